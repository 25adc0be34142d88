// A puzzle of the bank, as the templates heading, facts, board and play want it.
#pragma once

#include <jansson.h>

#include "model/record.h"

// `shown` is the line on the board, and `suffix` ends the page's title. NULL when out of memory.
json_t *puzzle_view(const bs_shape *shape, const struct record *record, const char *shown,
                    const char *suffix);
