// The writer: the one thread of a run that talks to the database. The stages of a run share it.
#pragma once

#include "batch/booking.h"
#include "batch/factory.h"
#include "batch/fill.h"
#include "batch/report.h"

struct retry {
    int seconds;  // from the first failure until giving up
    int failures; // in a row
    double since;
    bs_random random;
};

struct writer {
    struct store *store;
    struct store_run run;
    struct demand demand;
    struct bookings bookings;
    struct plan_progress quotas;
    struct factory *factory;
    bs_puzzle_list *lists; // by quota
    struct retry retry;
    struct report report;
    double renewed;
    int recounts;
    bs_error *error;
};

// Takes the status of a call. If another try may help and there is time for it, waits and returns
// true. Being asked to stop cuts the wait short, and makes that try the last.
bool try_again(struct writer *writer, bs_status status);

// Makes a call to the store until it works or there is no more hope.
#define RETRYING(writer, call)                                                                     \
    __extension__({                                                                                \
        bs_status status_;                                                                         \
        do {                                                                                       \
            status_ = (call);                                                                      \
        } while (try_again(writer, status_));                                                      \
        status_;                                                                                   \
    })

// Keeps the lease, and learns what other runs have added.
bs_status renew_if_due(struct writer *writer);

// Fixes the quotas to meet. The plan must last until the factory is closed.
bs_status open_factory(struct writer *writer, const struct plan *plan, const struct fill *fill);
void close_factory(struct writer *writer);

// Makes puzzles until no quota is open, the run is stopped, or the monotonic clock is at
// `deadline`.
bs_status meet_quotas(struct writer *writer, double deadline);
