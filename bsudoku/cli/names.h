// Names for a run of files, from a pattern such as "gazette-{date}.eps".
#pragma once

#include "model/record.h"

// The placeholders, as a set.
enum { NAME_ID = 1, NAME_DATE = 2, NAME_N = 4 };

// BS_INVALID for a word in braces that is none of them.
bs_status names_placeholders(const char *pattern, unsigned *placeholders, bs_error *error);

// Appends the name for a record, which is the nth of its run.
void names_put(bs_buffer *out, const char *pattern, const struct record *record, int64_t n);
