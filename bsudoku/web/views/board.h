// Boards, as board.html wants them. Each function gives NULL when out of memory.
#pragma once

#include <jansson.h>

#include "board/symmetry.h"

// Shows the line `values`, marking as clues the cells that `givens` fills. NULL is an empty line.
json_t *board_view(const bs_shape *shape, const char *givens, const char *values);

// A picture of a symmetry: clues without symbols.
json_t *pattern_view(const bs_shape *shape, bs_symmetry symmetry);
