// A run's sign of life.
#pragma once

#include "store/runs.h"
#include "store/sql.h"

// Extends the lease and adds to the run's counts. A run that was given up for dead comes back.
bs_status extend_lease(struct store *store, const struct store_run *run, int64_t added,
                       int64_t duplicates, bs_error *error);
