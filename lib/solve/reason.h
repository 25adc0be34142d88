// Why a puzzle is not unique. Each function writes the analyst's reason and the report's conflicts.
#pragma once

#include "solve/workspace.h"

void bs_reason_for_clash(bs_analyst *analyst, bs_solve_report *report);
void bs_reason_for_multiple(bs_analyst *analyst, bs_solve_report *report);
void bs_reason_for_undecided(bs_analyst *analyst, uint64_t guesses_made);

// After the walk, which `refuted` the puzzle or was cut, and the search for removable givens.
void bs_reason_for_none(bs_analyst *analyst, bool refuted, bs_solve_report *report);
