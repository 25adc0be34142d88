#include "runtime/system.h"

#include <errno.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "runtime/console.h"

double monotonic_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

int64_t utc_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return (int64_t)now.tv_sec * 1000000 + now.tv_nsec / 1000;
}

int usable_cores(void) {
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) {
        return CPU_COUNT(&allowed);
    }
    long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 0 ? (int)online : 1;
}

// False, with the best kernel, if BSUDOKU_KERNEL is set to something that is no kernel.
static bool read_kernel(bs_kernel *kernel) {
    const char *name = getenv("BSUDOKU_KERNEL");
    for (*kernel = 0; name && *kernel < BS_KERNEL_COUNT; ++*kernel) {
        if (strcmp(name, bs_kernel_names[*kernel]) == 0) {
            return true;
        }
    }
    *kernel = bs_kernel_best();
    return !name || !name[0];
}

bs_kernel chosen_kernel(void) {
    bs_kernel kernel;
    read_kernel(&kernel);
    return kernel;
}

bs_status check_chosen_kernel(bs_error *error) {
    bs_kernel kernel;
    if (!read_kernel(&kernel)) { // no error, since release 1.0.0 took any value
        console_message("BSUDOKU_KERNEL is not portable, avx2 or avx512; using %s",
                        bs_kernel_names[kernel]);
    }
    if (kernel > bs_kernel_best()) {
        return bs_fail(error, BS_INVALID,
                       "BSUDOKU_KERNEL is %s, which this CPU cannot run; unset it to use %s",
                       bs_kernel_names[kernel], bs_kernel_names[bs_kernel_best()]);
    }
    return BS_OK;
}

bs_status fresh_seed(uint64_t *seed, bs_error *error) {
    if (getentropy(seed, sizeof *seed) != 0) {
        return bs_fail(error, BS_FAILED, "cannot get a random seed: %s", strerror(errno));
    }
    return BS_OK;
}
