// A few words returned by value, so that they need no buffer: bs_label_of(...).text.
#pragma once

#include "base/catalogue.h"

// It has room for any name in any script. What is longer ends in "…", after a whole character.
typedef struct {
    char text[512];
} bs_label;

// `text` with its placeholders replaced, as by bs_fill_in.
bs_label bs_label_of(const char *text, ...) __attribute__((sentinel));

// A number, to fill a placeholder with.
typedef struct {
    char text[24];
} bs_numeral;
bs_numeral bs_numeral_of(int64_t number);
