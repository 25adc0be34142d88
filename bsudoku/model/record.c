#include "model/record.h"

#include <string.h>
#include <xxhash.h>

// printf would take longer than making the puzzle.
static char *put_number(char *end, unsigned number) {
    int digits = 1;
    for (unsigned rest = number; rest >= 10; rest /= 10) {
        digits++;
    }
    for (int i = digits - 1; i >= 0; i--, number /= 10) {
        end[i] = (char)('0' + number % 10);
    }
    return end + digits;
}

// A text field and its comma. Names and lines hold nothing that needs escaping.
static char *put_text(char *end, const char *text, bool quoted) {
    *end = '\'';
    end = stpcpy(end + quoted, text);
    *end = '\'';
    end[quoted] = ',';
    return end + quoted + 1;
}

void put_puzzle_columns_after_size(bs_buffer *out, const bs_puzzle *puzzle, bool sql) {
    const char *unknown = sql ? "NULL" : "";
    char text[2 * BS_MAX_CELLS + 128];
    text[0] = ',';
    char *end = put_text(text + 1, bs_symmetry_names[puzzle->symmetry], sql);
    end = put_text(end, bs_level_names[puzzle->level], sql);
    if (puzzle->rating.tenths) {
        end = put_number(end, puzzle->rating.tenths / 10U);
        *end++ = '.';
        end = put_number(end, puzzle->rating.tenths % 10U);
    } else {
        end = stpcpy(end, unknown);
    }
    end = stpcpy(end, puzzle->rating.lower_bound ? ",1," : ",0,");
    end = puzzle->effort ? put_number(end, (unsigned)puzzle->effort) : stpcpy(end, unknown);
    *end++ = ',';
    end = put_number(end, (unsigned)puzzle->clues);
    *end++ = ',';
    end = put_text(end, puzzle->givens, sql);
    end = put_text(end, puzzle->solution, sql);
    bs_buffer_append(out, text, (size_t)(end - 1 - text));
}

void put_puzzle_columns(bs_buffer *out, const bs_puzzle *puzzle, bool sql) {
    char text[sizeof(bs_name) + sizeof "'',"];
    char *end = put_text(text, bs_size_name(puzzle->size).text, sql);
    bs_buffer_append(out, text, (size_t)(end - 1 - text));
    put_puzzle_columns_after_size(out, puzzle, sql);
}

bs_status shape_of(bs_size size, const bs_shape **shape, bs_error *error) {
    static bs_shape_cache cache;
    *shape = bs_shape_cache_get(&cache, size);
    return *shape ? BS_OK : bs_fail_memory(error);
}

struct fingerprint fingerprint_of(const bs_puzzle *puzzle) {
    char text[sizeof(bs_name) + 1 + BS_MAX_CELLS + 1 + BS_MAX_LAYOUT_LENGTH];
    char *end = stpcpy(text, bs_size_name(puzzle->size).text);
    *end++ = ' ';
    end = mempcpy(end, puzzle->givens, strnlen(puzzle->givens, BS_MAX_CELLS));
    if (puzzle->layout) {
        *end++ = ' ';
        end = mempcpy(end, puzzle->layout, strnlen(puzzle->layout, BS_MAX_LAYOUT_LENGTH));
    }

    XXH128_canonical_t canonical;
    XXH128_canonicalFromHash(&canonical, XXH3_128bits(text, (size_t)(end - text)));
    struct fingerprint fingerprint;
    memcpy(fingerprint.bytes, canonical.digest, sizeof fingerprint.bytes);
    return fingerprint;
}

struct fingerprint_text fingerprint_text(const struct fingerprint *fingerprint) {
    struct fingerprint_text hex = {""};
    for (size_t i = 0; i < sizeof fingerprint->bytes; i++) {
        hex.text[2 * i] = "0123456789abcdef"[fingerprint->bytes[i] >> 4];
        hex.text[2 * i + 1] = "0123456789abcdef"[fingerprint->bytes[i] & 15];
    }
    return hex;
}
