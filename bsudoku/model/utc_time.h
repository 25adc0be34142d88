// Moments, as the bank keeps them.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// Microseconds since 1970, UTC.
typedef int64_t utc_time;
enum { UTC_NEVER = 0, UTC_SECOND = 1000000 };

// Reads "2030-01-31T02:30:00.000000Z", or the same as SQL writes it. The fraction may be shorter or
// absent, and a date alone is its midnight. False, leaving *time alone, for anything else.
bool utc_time_parse(const char *text, utc_time *time);
