// The stages of a run, from its connection to its record.
#include "batch/fill.h"

#include <malloc.h>
#include <sys/resource.h>

#include "base/util.h"
#include "batch/series_stage.h"
#include "runtime/console.h"
#include "runtime/stop.h"
#include "runtime/system.h"
#include "store/tiers.h"

enum {
    LEASE_SECONDS = 30,
    OPEN_RETRY_SECONDS = 2, // a database that is not there at the start is more often a typo
};

// Gives the rows that lack it their tier. A stop ends it early, and the next run goes on.
static bs_status sort_rows(struct writer *writer, bool *done) {
    const struct demand *demand = &writer->demand;
    bs_error *error = writer->error;
    bool may = demand_uses_tiers(demand);
    struct tier_sorting sorting = {.edition = may ? tiers_edition(&demand->tiers) : 0};
    if (!may) {
        BS_TRY(RETRYING(writer, store_may(writer->store, STORE_WRITE_TIERS, &may, error)));
    }
    sorting.done = !may;
    while (!sorting.done && stop_reason() == STOP_NONE) {
        BS_TRY(RETRYING(writer, store_sort_tiers(writer->store, &sorting, error)));
        BS_TRY(sorting.done ? BS_OK : renew_if_due(writer));
    }
    report_sorted(&writer->report, sorting.moved);
    *done = sorting.done;
    return BS_OK;
}

// After this, the bank has the run's tiers and every row is in its own, so stock can be counted.
static bs_status settle_tiers(struct writer *writer) {
    const struct plan *plan = &writer->demand.plan;
    bool replaced = false;
    if (plan->lists_tiers) {
        BS_TRY(RETRYING(writer,
                        store_write_tiers(writer->store, &plan->tiers, &replaced, writer->error)));
    }
    if (replaced && !writer->report.quiet) {
        console_message("replaced the bank's tiers with those of %s", plan->path);
    }
    bool done = false;
    BS_TRY(sort_rows(writer, &done));
    return done ? BS_OK : report_stopped_sorting(writer->error);
}

// The series come before the stock, which then makes up for what they took.
static bs_status run_stages(struct writer *writer, const struct fill *fill) {
    int dead_tiers = demand_report_dead_tiers(&writer->demand);
    BS_TRY(settle_tiers(writer));
    BS_TRY(book_series(writer, fill));
    BS_TRY(stock_beside_series(writer, fill));
    // The new rows have their tiers, but passing them spares the next run that.
    BS_TRY(sort_rows(writer, &(bool){false}));
    bs_error unbooked;
    bs_status booked = report_bookings(&writer->report, &writer->bookings, &unbooked);
    bs_status status = report_outcome(&writer->quotas, dead_tiers, writer->error);
    if (booked == BS_FAILED || (booked != BS_OK && status == BS_OK)) {
        *writer->error = unbooked;
        return booked;
    }
    return status;
}

static bs_status record_end(struct writer *writer, bs_status status) {
    if (status == BS_RETRY) {
        return status; // the next run to start marks this one abandoned
    }
    bs_error *error = writer->error;
    bs_error cause = *error;
    enum store_run_outcome outcome = status == BS_OK                ? STORE_RUN_DONE
                                     : status != BS_SHORT           ? STORE_RUN_FAILED
                                     : stop_reason() == STOP_SIGNAL ? STORE_RUN_STOPPED
                                                                    : STORE_RUN_SHORT;
    const char *message = status == BS_OK ? NULL : cause.message;
    bs_status ended =
        RETRYING(writer, store_run_end(writer->store, &writer->run, outcome, message, error));
    if (ended != BS_OK && outcome != STORE_RUN_FAILED) {
        return ended;
    }
    *error = cause;
    return status;
}

static bs_status connect_and_run(struct writer *writer, const struct fill *fill) {
    bs_error *error = writer->error;
    struct store_options options = fill->bank;
    options.mode = STORE_CREATE;
    options.cancel = stop_flag();
    writer->retry.seconds = BS_MIN(fill->plan->retry_time, OPEN_RETRY_SECONDS);
    BS_TRY(RETRYING(writer, store_open(&options, &writer->store, error)));
    writer->retry.seconds = fill->plan->retry_time;
    BS_TRY(RETRYING(writer, demand_read(&writer->demand, fill->plan, writer->store, error)));
    if (!fill->alone || fill->plan->lists_series) {
        BS_TRY(RETRYING(writer,
                        bookings_read(&writer->bookings, &writer->demand, writer->store, error)));
    }
    BS_TRY(RETRYING(writer, store_run_begin(writer->store, &writer->run, error)));

    bs_status status = record_end(writer, run_stages(writer, fill));
    report_end(&writer->report, &writer->quotas, store_name(writer->store), status);
    return status;
}

static bs_status pick_seeds(struct writer *writer, const struct plan *plan) {
    BS_TRY(fresh_seed(&writer->retry.random.state, writer->error));
    return plan->seeded ? BS_OK : fresh_seed(&writer->run.seed, writer->error);
}

// Left to itself, glibc learns to keep freed lists in each thread's heap, which then creeps up.
static void return_large_blocks(void) {
#ifdef M_MMAP_THRESHOLD
    mallopt(M_MMAP_THRESHOLD, 128 << 10);
#endif
}

bs_status fill_run(const struct fill *fill, bs_error *error) {
    const struct plan *plan = fill->plan;
    struct writer writer = {
        .run = {.plan = fill->alone ? NULL : plan->path,
                .seed = plan->seed,
                .lease_seconds = LEASE_SECONDS},
        .report = report_begin(fill->quiet),
        .error = error,
    };
    if (plan->nice > 0 && plan->nice > getpriority(PRIO_PROCESS, 0)) {
        setpriority(PRIO_PROCESS, 0, plan->nice); // threads started later inherit it
    }
    return_large_blocks();
    stop_after(plan->time_limit);
    bs_status status = pick_seeds(&writer, plan);
    if (status == BS_OK) {
        status = connect_and_run(&writer, fill);
    }
    stop_after(0);
    close_factory(&writer);
    store_close(writer.store);
    bookings_free(&writer.bookings);
    demand_free(&writer.demand);
    return status;
}
