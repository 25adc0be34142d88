// Puzzle ids as people write lists of them: with commas, spaces or line breaks between.
#pragma once

#include <stdint.h>

#include "base/error.h"

struct id_list {
    int64_t *ids; // the caller's
    int capacity;
    int count;
};

// Appends the ids in `text`. An id may be in the list only once.
bs_status id_list_read(struct id_list *list, const char *text, bs_error *error);
