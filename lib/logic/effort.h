// Estimates how many seconds a typical player takes over a 9x9. docs/grading.md has the model.
#pragma once

#include "logic/sheet.h"

// Fills in the sheet, which must hold the givens. `rating` is in tenths.
int bs_effort_estimate(bs_sheet *sheet, const uint8_t *solution, int rating);
