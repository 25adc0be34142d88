// What the program asks of the machine: clocks, cores, the CPU's kernel and entropy.
#pragma once

#include <stdint.h>

#include "base/error.h"
#include "simd/dispatch.h"

// Seconds on a clock that never jumps.
double monotonic_seconds(void);

// Microseconds since 1970, UTC.
int64_t utc_now(void);

// The cores that this process may run on.
int usable_cores(void);

// The kernel that BSUDOKU_KERNEL names, or else the best.
bs_kernel chosen_kernel(void);

// Fails if this CPU cannot run that kernel, and warns of a name that is none. Call it first.
bs_status check_chosen_kernel(bs_error *error);

bs_status fresh_seed(uint64_t *seed, bs_error *error);
