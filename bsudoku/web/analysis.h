// Solving a reader's puzzle within the site's limits.
#pragma once

#include "solve/solve.h"
#include "web/grid.h"

// It lasts while its reply runs.
struct analysis {
    struct exchange *exchange;
    const struct grid *grid;
    bs_analyst *analyst; // its next use ends the report
    bs_solve_report report;
};

typedef bs_status analysis_reply(const struct analysis *analysis, bs_error *error);

// The most work that one request may ask of the solver.
uint32_t analysis_work(const struct exchange *exchange);

// Solves and then replies, both as one piece of long work. A request without a budget gets
// analysis_work. Running out of time shows in the report, not the status.
bs_status analyse(struct exchange *exchange, const struct grid *grid, bs_solve_request request,
                  analysis_reply *reply, bs_error *error);

// The JSON of `bsudoku solve`, or of `bsudoku hint`, and a "warning" if the grid has a caveat.
analysis_reply reply_report;
