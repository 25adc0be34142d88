// Waiting out a database that is down, busy or silent.
#pragma once

#include <stdbool.h>

#include "base/error.h"
#include "base/random.h"

// Set `seconds` and `random`; the rest starts from 0.
struct retry {
    int seconds; // from the first failure until giving up
    bs_random random;
    int failures; // in a row
    double since;
};

// How long to wait after this many failures in a row. It doubles up to a cap, and is jittered so
// that hosts do not all come back at once.
double retry_delay(int failures, bs_random *random);

// Takes the status of a call. If another try may help and there is time for it, waits and returns
// true. Being asked to stop cuts the wait short, and makes that try the last.
bool retry_again(struct retry *retry, bs_status status);
