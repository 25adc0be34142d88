// Takers may get to a puzzle in stock that a series counted on, so booking works in rounds, each of
// which makes what the open days still need. The rounds have only a head start: a tier that is slow
// to make must not keep the rest of the plan waiting.
#include "batch/series_stage.h"

#include <math.h>

#include "base/util.h"
#include "runtime/stop.h"
#include "runtime/system.h"

enum { MAX_ROUNDS = 10 };
static const double head_start_seconds = 5;

// Notes what the quotas for series came to. They are the last, and leave the run's list, since
// their days are reported instead.
static void retire_series_quotas(struct writer *writer) {
    struct plan_progress *quotas = &writer->quotas;
    for (; quotas->count > 0 && quotas->items[quotas->count - 1].quota->booking_round > 0;
         quotas->count--) {
        const struct quota_progress *progress = &quotas->items[quotas->count - 1];
        writer->report.added_for_series += progress->counter.added;
        if (progress->counter.remaining > 0 && progress->end) {
            bookings_give_up(&writer->bookings, progress->quota, progress->end);
        }
    }
}

static bs_status make_and_book(struct writer *writer, const struct plan *plan,
                               const struct fill *fill, double deadline) {
    struct bookings *bookings = &writer->bookings;
    BS_TRY(open_factory(writer, plan, fill));
    bool for_series = false;
    for (int i = 0; i < writer->quotas.count; i++) {
        if (plan->quotas[i].booking_round > 0) {
            writer->quotas.items[i].counter.waiting =
                (struct waiting_series){&bookings->series, bookings->booked};
            for_series = true;
        }
    }
    bs_status status = meet_quotas(writer, deadline);
    retire_series_quotas(writer);
    BS_TRY(status);
    return for_series ? RETRYING(writer, bookings_make(bookings, writer->store, writer->error))
                      : BS_OK;
}

static bs_status run_rounds(struct writer *writer, const struct fill *fill, struct demand *needs) {
    struct plan bare = writer->demand.plan;
    bare.quota_count = 0;
    bare.tiers = writer->demand.tiers;
    double seconds =
        bare.time_limit ? BS_MIN(bare.time_limit / 4.0, head_start_seconds) : head_start_seconds;
    double deadline = monotonic_seconds() + seconds;
    for (int round = 1; round <= MAX_ROUNDS; round++) {
        BS_TRY(demand_read(needs, &bare, NULL, writer->error));
        BS_TRY(bookings_demand(&writer->bookings, round, needs, writer->error));
        if (needs->plan.quota_count == 0 || monotonic_seconds() >= deadline ||
            stop_reason() != STOP_NONE) {
            break;
        }
        bs_status status = make_and_book(writer, &needs->plan, fill, deadline);
        close_factory(writer);
        BS_TRY(status);
    }
    return BS_OK;
}

bs_status book_series(struct writer *writer, const struct fill *fill) {
    // Even a run for one kind stores the plan's tiers, and the series' weeks must follow them.
    BS_TRY(RETRYING(writer, bookings_store(fill->plan, writer->store, fill->quiet, writer->error)));
    if (fill->alone) {
        bookings_free(&writer->bookings);
        return BS_OK;
    }
    BS_TRY(RETRYING(writer, bookings_make(&writer->bookings, writer->store, writer->error)));
    struct demand needs = {0};
    bs_status status = run_rounds(writer, fill, &needs);
    demand_free(&needs);
    return status;
}

bs_status stock_beside_series(struct writer *writer, const struct fill *fill) {
    BS_TRY(bookings_demand(&writer->bookings, MAX_ROUNDS + 1, &writer->demand, writer->error));
    return make_and_book(writer, &writer->demand.plan, fill, INFINITY);
}
