// Puzzles that readers send, and solving them within the site's limits.
#pragma once

#include "format/reader.h"
#include "solve/solve.h"
#include "web/exchange.h"

struct grid {
    const bs_shape *shape;
    uint8_t cells[BS_MAX_CELLS];
};

// Reads the first puzzle of a text in any format. `options` may be NULL. Sets *more, unless that
// is NULL, to whether another follows.
bs_status grid_from_text(struct exchange *exchange, const bs_buffer *text,
                         const bs_read_options *options, struct grid *grid, bool *more,
                         bs_error *error);

// Reads the field `size`, and the line in the field `name`. Without that the grid is empty.
bs_status grid_from_fields(struct exchange *exchange, const char *name, struct grid *grid,
                           bs_error *error);

// Gives the caller the JSON of `bsudoku solve`. With `grade`, a unique puzzle also has that of
// `bsudoku grade` under the key "grade". Running out of time shows in the result, not the status.
bs_status analyse(struct exchange *exchange, const struct grid *grid, bs_solve_request request,
                  bool grade, json_t **result, bs_error *error);

// Adds `cut_short`, for steps.html, to such a result. Takes it, and gives NULL if out of memory.
json_t *steps_view(json_t *result);
