#include "batch/writer.h"

#include <stdlib.h>

#include "base/util.h"
#include "batch/schedule.h"
#include "runtime/stop.h"
#include "runtime/system.h"

enum { MAX_RECOUNTS = 10 };
static const double renew_seconds = 1.0;
static const double collect_seconds = 0.1;

bool try_again(struct writer *writer, bs_status status) {
    struct retry *retry = &writer->retry;
    double now = monotonic_seconds();
    if (retry->failures++ == 0) {
        retry->since = now;
    }
    double left = retry->since + retry->seconds - now;
    if (status != BS_RETRY || left <= 0 || stop_reason() != STOP_NONE) {
        retry->failures = 0;
        return false;
    }
    if (writer->store && retry->failures == 1) {
        report_retry(&writer->report, writer->error, retry->seconds);
    }
    double delay = retry_delay(retry->failures, &retry->random);
    stop_sleep(BS_MIN(delay, left));
    return true;
}

static void settle(struct writer *writer, const struct quota_progress *progress, int offered) {
    factory_settle(writer->factory, (int)(progress - writer->quotas.items), &progress->counter,
                   offered, (uint64_t)writer->run.id);
}

static bs_status join(struct writer *writer, struct quota_progress *progress) {
    progress_aim(&writer->quotas, progress);
    BS_TRY(RETRYING(
        writer, store_quota_join(writer->store, &writer->run, &progress->counter, writer->error)));
    // Whether it rests is decided once. Meeting a lowered target must not put it to rest.
    progress->counter.rest_if_met_since = UTC_NEVER;
    settle(writer, progress, 0);
    return BS_OK;
}

static bs_status write_list(struct writer *writer, struct quota_progress *progress,
                            const bs_puzzle_list *list) {
    BS_TRY(RETRYING(writer, store_insert(writer->store, &writer->run, &progress->counter,
                                         list->items, list->count, writer->error)));
    settle(writer, progress, list->count);
    return BS_OK;
}

static bs_status write_queues(struct writer *writer) {
    int count = factory_collect(writer->factory, collect_seconds, writer->lists);
    double began = monotonic_seconds();
    bs_status status = BS_OK;
    for (int i = 0; i < writer->quotas.count; i++) {
        if (status == BS_OK && writer->lists[i].count > 0) {
            status = write_list(writer, &writer->quotas.items[i], &writer->lists[i]);
        }
        bs_list_free(&writer->lists[i]);
    }
    factory_pace(writer->factory, count, monotonic_seconds() - began);
    return status;
}

bs_status renew_if_due(struct writer *writer) {
    if (monotonic_seconds() - writer->renewed < renew_seconds) {
        return BS_OK;
    }
    BS_TRY(RETRYING(writer, store_run_renew(writer->store, &writer->run, writer->error)));
    for (int i = 0; i < writer->quotas.count; i++) {
        struct quota_progress *progress = &writer->quotas.items[i];
        if (progress->counter.remaining > 0) {
            BS_TRY(RETRYING(writer, store_quota_refresh(writer->store, &writer->run,
                                                        &progress->counter, writer->error)));
        }
        settle(writer, progress, 0);
    }
    writer->renewed = monotonic_seconds();
    return BS_OK;
}

// Notes the quotas whose workers gave up, once all that they made has been written.
static void note_ends(struct writer *writer) {
    for (int i = 0; i < writer->quotas.count; i++) {
        const bs_error *end = factory_end(writer->factory, i);
        if (end && factory_held(writer->factory, i) == 0) {
            writer->quotas.items[i].end = end;
        }
    }
}

static bs_status review_quotas(struct writer *writer, bool *any_open) {
    note_ends(writer);
    int64_t made = 0;
    int64_t total = 0;
    *any_open = false;
    for (int i = 0; i < writer->quotas.count; i++) {
        struct quota_progress *progress = writer->quotas.by_precedence[i];
        if (progress_must_recount(&writer->quotas, progress)) {
            BS_TRY(join(writer, progress));
        }
        *any_open |= progress_is_open(progress);
        int64_t to_come = progress_is_open(progress) ? progress->counter.remaining : 0;
        int64_t held = factory_held(writer->factory, (int)(progress - writer->quotas.items));
        made += progress->counter.added + BS_MIN(held, to_come);
        total += progress->counter.added + to_come;
    }
    report_progress(&writer->report, made, total);
    return BS_OK;
}

// Finds the puzzles that were deleted during the run. Those made for a series are not kept in
// stock.
static bs_status recount(struct writer *writer, bool *any_open) {
    static const bs_error drained = {.status = BS_SHORT,
                                     .message = "its puzzles keep being deleted"};
    bool last = ++writer->recounts >= MAX_RECOUNTS;
    for (int i = 0; i < writer->quotas.count; i++) {
        struct quota_progress *progress = writer->quotas.by_precedence[i];
        if (progress->counter.resting || progress->quota->booking_round > 0) {
            continue;
        }
        progress_aim(&writer->quotas, progress);
        BS_TRY(RETRYING(writer, store_quota_recount(writer->store, &writer->run, &progress->counter,
                                                    writer->error)));
        settle(writer, progress, 0);
        if (last && progress_is_open(progress)) {
            progress->end = &drained;
        }
    }
    return review_quotas(writer, any_open);
}

static bs_status make_puzzles(struct writer *writer, double deadline) {
    bool any_open = true;
    writer->renewed = monotonic_seconds();
    BS_TRY(factory_start(writer->factory, writer->run.seed, stop_flag(), writer->error));
    for (bool stopped = false; any_open && !stopped;) {
        stopped = stop_reason() != STOP_NONE || monotonic_seconds() >= deadline;
        if (stopped) {
            factory_stop(writer->factory);
        } else {
            BS_TRY(renew_if_due(writer));
        }
        BS_TRY(write_queues(writer));
        BS_TRY(review_quotas(writer, &any_open));
        if (!any_open) {
            BS_TRY(recount(writer, &any_open));
        }
    }
    return BS_OK;
}

bs_status meet_quotas(struct writer *writer, double deadline) {
    bool any_open = false;
    note_ends(writer);
    for (int i = 0; i < writer->quotas.count; i++) {
        BS_TRY(join(writer, writer->quotas.by_precedence[i]));
    }
    BS_TRY(review_quotas(writer, &any_open));
    bs_status status = any_open ? make_puzzles(writer, deadline) : BS_OK;
    factory_stop(writer->factory);
    return status;
}

void close_factory(struct writer *writer) {
    factory_free(writer->factory);
    progress_free(&writer->quotas);
    free(writer->lists);
    writer->factory = NULL;
    writer->quotas = (struct plan_progress){0};
    writer->lists = NULL;
}

bs_status open_factory(struct writer *writer, const struct plan *plan, const struct fill *fill) {
    bs_error *error = writer->error;
    for (int i = 0; i < plan->quota_count; i++) {
        if (plan->quotas[i].kind.hardest) {
            BS_TRY(RETRYING(writer, store_require(writer->store, STORE_WRITE_COLUMNS, error)));
        }
    }
    writer->lists = calloc((size_t)plan->quota_count + 1, sizeof(bs_puzzle_list));
    if (!writer->lists) {
        return bs_fail_memory(error);
    }
    BS_TRY(
        factory_new(plan, plan->threads ? plan->threads : usable_cores(), &writer->factory, error));
    return progress_new(plan, fill->met_since, fill->alone, &writer->quotas, error);
}
