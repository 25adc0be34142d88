// Draws one board: its shading, edges, cages and symbols.
#pragma once

#include "booklet/text.h"

// A killer's sums are then 4.4 points.
#define LEAST_CELL_WITH_SUM (5 * MM)

// `solution` is NULL for a puzzle. In a solution the givens are bold, and cages are left out if
// their sums would be too small.
void board_draw(cairo_t *cairo, const struct symbol_font fonts[WEIGHT_COUNT], const bs_shape *shape,
                const uint8_t *givens, const uint8_t *solution, struct rectangle square);
