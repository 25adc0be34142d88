// Long work, such as solving, runs on a bounded number of threads that yield to page serving.
#pragma once

#include <stdatomic.h>

#include "base/error.h"

// Should return soon after `cancel` is set.
typedef bs_status work_function(void *context, const atomic_bool *cancel, bs_error *error);

struct workers {
    int limit;
    atomic_int busy;
};

// Runs the work and waits for it, cancelling it after `seconds`. BS_RETRY at once if all are busy.
bs_status workers_run(struct workers *workers, int seconds, work_function *work, void *context,
                      bs_error *error);
