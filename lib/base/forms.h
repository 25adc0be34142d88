// Cases and word orders that English lacks. The translation of a phrase may list several forms of
// it, parted by '|', and a sentence picks one by a number after the placeholder:
//     "the rising diagonal"   "die steigende Diagonale|der steigenden Diagonale"
//     "In {house}, ..."       "In {house}[2] ..."
// Forms count from 1. The first serves where none is picked, or the one picked is missing.
#pragma once

#include "base/catalogue.h"

enum { BS_FIRST_FORM = 1 };

// Writes what a placeholder stands for. `name` is without its braces. False if it is unknown.
typedef bool bs_filler(const void *context, const char *name, size_t length, int form);

// Appends one form of `text`, in which `fill` writes the placeholders. It may be NULL.
void bs_write_form(bs_buffer *out, const char *text, int form, bs_filler *fill,
                   const void *context);

// As bs_fill_in, where the values have forms. So none of them is a user's text.
void bs_inflect(bs_buffer *out, const char *text, ...) __attribute__((sentinel));
