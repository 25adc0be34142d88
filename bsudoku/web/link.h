// The puzzle in a link to the solver, which may have been through a mail or chat program.
#pragma once

#include "web/grid.h"

// As grid_from_fields, but blanks may be zeros. A line that lost its last dots gets them back, with
// a caveat. A `puzzle` that comes without a size is read as pasted text is.
bs_status grid_from_link(struct exchange *exchange, struct grid *grid, bs_error *error);
