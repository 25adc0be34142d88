#include "runtime/system.h"

#include <errno.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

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

bs_kernel chosen_kernel(void) {
    const char *name = getenv("BSUDOKU_KERNEL");
    return name && strcmp(name, "portable") == 0 ? BS_KERNEL_PORTABLE : bs_kernel_best();
}

bs_status fresh_seed(uint64_t *seed, bs_error *error) {
    if (getentropy(seed, sizeof *seed) != 0) {
        return bs_fail(error, BS_FAILED, "cannot get a random seed: %s", strerror(errno));
    }
    return BS_OK;
}
