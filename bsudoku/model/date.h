// Times in UTC, and days of the calendar in UTC or in a time zone.
#pragma once

#include <stdint.h>

#include "board/size.h"

// Microseconds since 1970, UTC.
typedef int64_t utc_time;
enum { UTC_NEVER = 0, UTC_SECOND = 1000000 };

// Reads "2030-01-31T02:30:00.000000Z", or the same as SQL writes it. The fraction may be shorter or
// absent, and a date alone is its midnight. False, leaving *time alone, for anything else.
bool utc_time_parse(const char *text, utc_time *time);

// "2030-01-31 02:30:00.000000", as SQL writes it.
bs_name utc_time_text(utc_time time);

// Days since 1970-01-01.
typedef int day_number;

enum { SECONDS_A_DAY = 86400, DAYS_A_WEEK = 7, LAST_DAY = 2932896 }; // which is 9999-12-31

// Reads "2030-01-31" and nothing looser. BS_INVALID for a day before 1970 too.
bs_status day_parse(const char *text, day_number *day, bs_error *error);

// "2030-01-31".
bs_name day_text(day_number day);

// 0 for Monday.
static inline int day_of_week(day_number day) {
    return (day + 3) % DAYS_A_WEEK;
}

enum { MAX_ZONE_NAME = 64 };

// The day that it is at `time`, from 1970 on, in a zone such as "Europe/London". It reads the
// system's zone file, which "UTC" does not need, and any thread may call it. BS_INVALID if there is
// no such zone.
bs_status day_in_zone(const char *zone, utc_time time, day_number *day, bs_error *error);
