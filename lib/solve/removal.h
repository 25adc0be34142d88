// Tries the puzzle without each given in turn.
#pragma once

#include "solve/workspace.h"

// Fills in `removable` and `untested`, for a verdict of unique or none.
void bs_find_removable(bs_analyst *analyst, bs_solve_report *report);
