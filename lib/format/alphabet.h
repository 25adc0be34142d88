// Which symbols a grid is written in: 1-9 then letters, 0-F, A-P, or numbers.
#pragma once

#include "format/finding.h"

// Fills `values`. Returns BS_NO_CELL, or the first cell whose mark is not allowed and, in
// `symbols`, what is allowed: "1-9, A-G".
int bs_alphabet_decode(const bs_marked_grid *grid, uint8_t *values, bs_name *symbols);
