// The places in a message where values go: `{name}`, or printf's conversions in that of an error.
#pragma once

#include "base/catalogue.h"

typedef struct {
    const char *start;
    const char *end;
    int argument; // from 1, as in "%2$s"
    char type;    // 's', 'c', 'f', or 'd' for any whole number
} bs_conversion;

// Start from {0}. False after the last.
bool bs_next_conversion(const char *format, bs_conversion *conversion);

// The argument whose number chooses between two formats, or 0.
int bs_counting_argument(const char *one, const char *many);

// A translation must have the placeholders of the English and no others. A plural's form may leave
// out the count, and whatever one of the English forms does. `many` is NULL without a plural.
bs_status bs_check_placeholders(const char *one, const char *many, const char *translation,
                                bs_error *error);
