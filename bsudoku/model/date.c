#include "model/date.h"

#include <stdio.h>
#include <string.h>
#include <time.h>

bool utc_time_parse(const char *text, utc_time *time) {
    struct tm parts = {0};
    const char *rest = strptime(text, "%Y-%m-%d", &parts);
    if (rest && (*rest == 'T' || *rest == ' ')) {
        rest = strptime(rest + 1, "%H:%M:%S", &parts);
    }
    if (!rest) {
        return false;
    }
    int day = parts.tm_mday; // timegm turns 30 February into a day of March
    utc_time parsed = (utc_time)timegm(&parts) * UTC_SECOND;
    if (*rest == '.') {
        rest++;
        for (utc_time unit = UTC_SECOND / 10; *rest >= '0' && *rest <= '9'; unit /= 10) {
            parsed += (*rest++ - '0') * unit;
        }
    }
    if (parts.tm_mday != day || (*rest && strcmp(rest, "Z") != 0 && strcmp(rest, "+00:00") != 0)) {
        return false;
    }
    *time = parsed;
    return true;
}

bs_name utc_time_text(utc_time time) {
    int fraction = (int)((time % UTC_SECOND + UTC_SECOND) % UTC_SECOND);
    time_t seconds = (time - fraction) / UTC_SECOND;
    struct tm parts;
    gmtime_r(&seconds, &parts);
    bs_name name = {""};
    size_t length = strftime(name.text, sizeof name.text, "%Y-%m-%d %H:%M:%S", &parts);
    snprintf(name.text + length, sizeof name.text - length, ".%06d", fraction);
    return name;
}

bs_status day_parse(const char *text, day_number *day, bs_error *error) {
    utc_time time = 0;
    bool parsed = utc_time_parse(text, &time) && time >= 0;
    *day = (day_number)(time / UTC_SECOND / SECONDS_A_DAY);
    return parsed && strcmp(day_text(*day).text, text) == 0
               ? BS_OK
               : bs_fail(error, BS_INVALID, N_("'%.40s' is not a day; write it like 2030-01-31"),
                         text);
}

bs_name day_text(day_number day) {
    bs_name name = utc_time_text((utc_time)day * SECONDS_A_DAY * UTC_SECOND);
    name.text[strcspn(name.text, " ")] = '\0';
    return name;
}
