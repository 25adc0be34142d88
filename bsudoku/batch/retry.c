#include "batch/retry.h"

#include "base/util.h"
#include "runtime/stop.h"
#include "runtime/system.h"

static const double first_delay = 0.05;
static const double longest_delay = 5;

double retry_delay(int failures, bs_random *random) {
    double ceiling = BS_MIN(first_delay * (1 << BS_MIN(failures - 1, 16)), longest_delay);
    return ceiling * (500 + bs_random_below(random, 501)) / 1000;
}

bool retry_again(struct retry *retry, bs_status status) {
    double now = monotonic_seconds();
    if (retry->failures++ == 0) {
        retry->since = now;
    }
    double left = retry->since + retry->seconds - now;
    if (status != BS_RETRY || left <= 0 || stop_reason() != STOP_NONE) {
        retry->failures = 0;
        return false;
    }
    double delay = retry_delay(retry->failures, &retry->random);
    stop_sleep(BS_MIN(delay, left));
    return true;
}
