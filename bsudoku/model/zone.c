// Reads the system's zone files, whose format is in tzfile(5). The C library knows one zone for the
// whole process, which threads cannot switch, and takes a name that it does not know for UTC.
#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "base/buffer.h"
#include "base/util.h"
#include "model/date.h"

enum { HOUR = 3600, MAX_FILE_BYTES = 1 << 16, HEADER_BYTES = 44, TYPE_BYTES = 6 };

// A file ends with the rule for all times after its table, such as "GMT0BST,M3.5.0/1,M10.5.0".
// These functions move `*at` past what they read, and give false if it is not there.

static bool skip(const char **at, char character) {
    bool found = **at == character;
    *at += found;
    return found;
}

static bool skip_abbreviation(const char **at) {
    const char *start = *at;
    if (skip(at, '<')) {
        *at += strcspn(*at, ">");
        return skip(at, '>');
    }
    while (isalpha((unsigned char)**at)) {
        ++*at;
    }
    return *at > start;
}

static bool read_number(const char **at, int *number) {
    int digits = 0;
    for (*number = 0; digits < 3 && bs_is_digit(**at); digits++) {
        *number = *number * 10 + *(*at)++ - '0';
    }
    return digits > 0;
}

// [+-]hours[:minutes[:seconds]]
static bool read_seconds(const char **at, int *seconds) {
    int sign = !skip(at, '+') && skip(at, '-') ? -1 : 1;
    *seconds = 0;
    for (int unit = HOUR, part = 0; read_number(at, &part); unit /= 60) {
        *seconds += sign * part * unit;
        if (unit == 1 || !skip(at, ':')) {
            return true;
        }
    }
    return false;
}

static time_t midnight(int year, int month, int day) {
    return timegm(&(struct tm){.tm_year = year - 1900, .tm_mon = month - 1, .tm_mday = day});
}

// Mmonth.week.weekday, where week 5 is the last and weekday 0 is Sunday; or a day of the year,
// which after a J counts from 1 and leaves out 29 February.
static bool read_date(const char **at, int year, time_t *date) {
    int month = 0, week = 0, day = 0;
    if (!skip(at, 'M')) {
        bool julian = skip(at, 'J');
        bool found = read_number(at, &day);
        *date =
            julian && day >= 60 ? midnight(year, 3, day - 59) : midnight(year, 1, day + !julian);
        return found;
    }
    if (!read_number(at, &month) || !skip(at, '.') || !read_number(at, &week) || !skip(at, '.') ||
        !read_number(at, &day)) {
        return false;
    }
    time_t from = week == 5 ? midnight(year, month + 1, -6) : midnight(year, month, 7 * week - 6);
    struct tm parts;
    gmtime_r(&from, &parts);
    *date = from + (time_t)((day - parts.tm_wday + 7) % 7) * SECONDS_A_DAY;
    return true;
}

// ,date[/time] on the clock as it stands before the change.
static bool read_change(const char **at, int year, time_t *change) {
    int time = 2 * HOUR;
    bool found =
        skip(at, ',') && read_date(at, year, change) && (!skip(at, '/') || read_seconds(at, &time));
    *change += time;
    return found;
}

// A rule counts its offsets westwards.
static bool offset_by_rule(const char *at, time_t now, int *offset) {
    int standard = 0;
    if (!skip_abbreviation(&at) || !read_seconds(&at, &standard)) {
        return false;
    }
    *offset = -standard;
    if (!skip_abbreviation(&at)) {
        return true;
    }
    int summer = standard - HOUR;
    struct tm local;
    gmtime_r(&(time_t){now - standard}, &local);
    time_t start = 0, end = 0;
    if ((*at != ',' && !read_seconds(&at, &summer)) ||
        !read_change(&at, local.tm_year + 1900, &start) ||
        !read_change(&at, local.tm_year + 1900, &end)) {
        return false;
    }
    bool started = now >= start + standard, ended = now >= end + summer;
    if (start < end ? started && !ended : started || !ended) {
        *offset = -summer;
    }
    return true;
}

static uint64_t big_endian(const char *bytes, int length) {
    uint64_t number = 0;
    for (int i = 0; i < length; i++) {
        number = number << 8 | (uint8_t)bytes[i];
    }
    return number;
}

// A file has its table twice: with times of 4 bytes, and then of 8.
struct table {
    uint64_t change_count, type_count;
    const char *changes; // their times, and then the number of each one's type
    const char *types;   // each starts with its offset
    const char *end;
};

// A table with leap seconds is refused: it is for a clock that counts them.
static bool find_table(const char *start, const char *limit, int time_bytes, struct table *table) {
    enum { UNIVERSAL, STANDARD, LEAPS, CHANGES, TYPES, LETTERS, COUNTS };
    if (limit - start < HEADER_BYTES || memcmp(start, "TZif", 4) != 0) {
        return false;
    }
    uint64_t counts[COUNTS];
    for (ptrdiff_t i = 0; i < COUNTS; i++) {
        counts[i] = big_endian(start + HEADER_BYTES - 4 * (COUNTS - i), 4);
    }
    const char *body = start + HEADER_BYTES;
    uint64_t change_bytes = counts[CHANGES] * (uint64_t)(time_bytes + 1);
    uint64_t bytes = change_bytes + counts[TYPES] * TYPE_BYTES + counts[LETTERS] +
                     counts[STANDARD] + counts[UNIVERSAL];
    if (counts[LEAPS] > 0 || bytes > (uint64_t)(limit - body)) {
        return false;
    }
    *table =
        (struct table){counts[CHANGES], counts[TYPES], body, body + change_bytes, body + bytes};
    return true;
}

static bool offset_by_file(const bs_buffer *file, time_t now, int *offset) {
    const char *limit = file->data + file->length;
    struct table table;
    if (!find_table(file->data, limit, 4, &table) || !find_table(table.end, limit, 8, &table)) {
        return false;
    }
    uint64_t passed = 0;
    while (passed < table.change_count &&
           (int64_t)big_endian(table.changes + 8 * passed, 8) <= now) {
        passed++;
    }
    const char *rule = table.end;
    if (!skip(&rule, '\n')) {
        return false;
    }
    if (passed == table.change_count && *rule != '\n') {
        return offset_by_rule(rule, now, offset);
    }
    uint64_t type = passed ? (uint8_t)table.changes[8 * table.change_count + passed - 1] : 0;
    if (type >= table.type_count) {
        return false;
    }
    *offset = (int32_t)big_endian(table.types + type * TYPE_BYTES, 4);
    return true;
}

// Zones start with a capital, which leaves out "localtime": that differs from host to host.
static bool is_zone_name(const char *zone) {
    size_t length = 0;
    while (isalnum((unsigned char)zone[length]) || (zone[length] && strchr("/_+-", zone[length]))) {
        length++;
    }
    return isupper((unsigned char)zone[0]) && !zone[length] && length <= MAX_ZONE_NAME;
}

static bs_status read_zone(const char *zone, bs_buffer *bytes, bs_error *error) {
    const char *folder = getenv("TZDIR");
    folder = folder && *folder ? folder : "/usr/share/zoneinfo";
    char path[4096];
    snprintf(path, sizeof path, "%s/%s", folder, zone);
    char *room = bs_buffer_extend(bytes, MAX_FILE_BYTES);
    if (!room) {
        return bs_fail_memory(error);
    }
    errno = ENOENT;
    FILE *file = is_zone_name(zone) ? fopen(path, "re") : NULL;
    bs_buffer_truncate(bytes, file ? fread(room, 1, MAX_FILE_BYTES, file) : 0);
    int cause = !file || ferror(file) ? errno : 0;
    if (file) {
        fclose(file);
    }
    if (cause == ENOENT || cause == EISDIR || cause == ENOTDIR) {
        return bs_fail(error, BS_INVALID,
                       "'%.80s' is not a time zone in %s (from the package tzdata); name one like "
                       "Europe/London, with its capitals",
                       zone, folder);
    }
    return cause ? bs_fail(error, BS_FAILED, "cannot read %s: %s", path, strerror(cause)) : BS_OK;
}

bs_status day_in_zone(const char *zone, utc_time time, day_number *day, bs_error *error) {
    time_t now = time / UTC_SECOND;
    int offset = 0;
    if (strcmp(zone, "UTC") != 0) {
        bs_buffer file = {0};
        bs_status status = read_zone(zone, &file, error);
        if (status == BS_OK && !offset_by_file(&file, now, &offset)) {
            status = bs_fail(error, BS_INVALID, "the file of the time zone %s is damaged", zone);
        }
        bs_buffer_free(&file);
        BS_TRY(status);
    }
    *day = (day_number)((now + offset) / SECONDS_A_DAY);
    return BS_OK;
}
