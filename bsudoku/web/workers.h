// Long work, such as solving, runs on a bounded number of threads that yield to page serving.
#pragma once

#include <semaphore.h>
#include <stdatomic.h>

#include "base/error.h"

// Should return soon after `cancel` is set.
typedef bs_status work_function(void *context, const atomic_bool *cancel, bs_error *error);

struct workers {
    sem_t free;
    atomic_int busy;
};

void workers_init(struct workers *workers, int limit);

// Runs the work and waits for it, cancelling it after `seconds`. BS_RETRY if all stay busy for a
// moment, which is long enough for a burst of quick jobs to pass.
bs_status workers_run(struct workers *workers, int seconds, work_function *work, void *context,
                      bs_error *error);
