#include "batch/booking.h"

#include <stdlib.h>
#include <string.h>

#include "bank/series.h"
#include "runtime/console.h"

static const char *tier_of(const struct series *series, day_number day) {
    return series->week[day_of_week(day)].text;
}

static bs_status bear(struct series_progress *progress, bs_status status, const bs_error *error) {
    if (status == BS_FAILED) {
        progress->obstacle = *error;
        progress->obstacle.status = BS_FAILED;
        return BS_OK;
    }
    return status;
}

bs_status bookings_read(struct bookings *bookings, const struct demand *demand, struct store *store,
                        bs_error *error) {
    const struct plan *plan = &demand->plan;
    bookings_free(bookings);
    bool stored = false;
    BS_TRY(store ? store_may(store, STORE_READ_SERIES, &stored, error) : BS_OK);
    if (store && !stored && plan->series.count > 0 && !store_upgrades_itself(store)) {
        return store_require(store, STORE_READ_SERIES, error);
    }
    BS_TRY(series_in_force(stored ? store : NULL, plan, &bookings->series, error));
    bookings->progress = calloc((size_t)bookings->series.count + 1, sizeof *bookings->progress);
    if (!bookings->progress) {
        return bs_fail_memory(error);
    }
    for (int i = 0; i < bookings->series.count; i++) {
        const struct series *series = &bookings->series.items[i];
        struct series_progress *progress = &bookings->progress[i];
        if (series_check_week(series, &demand->tiers, error) != BS_OK) {
            if (plan->lists_series) {
                return bs_error_prefix(error, "%s: series %s: week", plan->path, series->name.text);
            }
            bs_error_set(&progress->obstacle, BS_SHORT, "%s", error->message);
        }
        BS_TRY(bear(progress,
                    store_open_days(stored ? store : NULL, series, &progress->open, error), error));
        if (progress->obstacle.status == BS_SHORT && progress->open.count == 0) {
            console_message("series %s will run out, unless a plan gives it a new week: %s",
                            series->name.text, progress->obstacle.message);
        }
    }
    return BS_OK;
}

void bookings_free(struct bookings *bookings) {
    free(bookings->series.items);
    free(bookings->progress);
    *bookings = (struct bookings){0};
}

static void report_change(const struct series *before, const struct series *after) {
    const char *name = before->name.text;
    if (!after) {
        console_message("series %s has left the plan; its booked days stay, and no more are added",
                        name);
        return;
    }
    bool same_week = true;
    for (int i = 0; i < DAYS_A_WEEK; i++) {
        same_week &= strcmp(before->week[i].text, after->week[i].text) == 0;
    }
    if (!same_week) {
        console_message("series %s has a new week; days that are booked keep their puzzles, unless "
                        "you withdraw them",
                        name);
    }
    if (strcmp(before->zone, after->zone) != 0) {
        console_message("series %s has a new zone; its days keep their puzzles, and begin in %s",
                        name, after->zone);
    }
}

bs_status bookings_store(const struct plan *plan, struct store *store, bool quiet,
                         bs_error *error) {
    if (!plan->lists_series) {
        return BS_OK;
    }
    struct series_list before;
    bs_status status = store_list_series(store, &before, error);
    if (status == BS_OK || status == BS_FAILED) { // storing mends a damaged row
        status = store_keep_series(store, &plan->series, error);
    }
    for (int i = 0; status == BS_OK && !quiet && i < before.count; i++) {
        if (!before.items[i].ended) {
            report_change(&before.items[i], series_find(&plan->series, before.items[i].name.text));
        }
    }
    free(before.items);
    return status;
}

// Once a tier has run out for a day of the week, that day of later weeks is not tried.
static bs_status book_days(struct store *store, const struct series *series, struct open_days *open,
                           int *booked, bs_error *error) {
    BS_TRY(store_open_days(store, series, open, error));
    bool run_out[DAYS_A_WEEK] = {false};
    int left = 0;
    for (int i = 0; i < open->count; i++) {
        day_number day = open->days[i];
        int64_t id = 0;
        bs_status status =
            run_out[day_of_week(day)] ? BS_SHORT : store_book(store, series, day, &id, error);
        *booked += id != 0;
        if (status == BS_SHORT) {
            run_out[day_of_week(day)] = true;
            open->days[left++] = day;
        } else {
            BS_TRY(status);
        }
    }
    open->count = left;
    return BS_OK;
}

bs_status bookings_make(struct bookings *bookings, struct store *store, bs_error *error) {
    for (int i = 0; i < bookings->series.count; i++) {
        struct series_progress *progress = &bookings->progress[i];
        if (progress->obstacle.status != BS_FAILED) {
            BS_TRY(bear(progress,
                        book_days(store, &bookings->series.items[i], &progress->open,
                                  &bookings->booked[i], error),
                        error));
        }
    }
    return BS_OK;
}

static int count_open(const struct bookings *bookings, int index, const char *tier) {
    const struct series_progress *progress = &bookings->progress[index];
    int count = 0;
    for (int i = 0; progress->obstacle.status != BS_FAILED && i < progress->open.count; i++) {
        count += strcmp(tier_of(&bookings->series.items[index], progress->open.days[i]), tier) == 0;
    }
    return count;
}

bs_status bookings_demand(const struct bookings *bookings, int round, struct demand *demand,
                          bs_error *error) {
    for (int place = 0; place < demand->tiers.count; place++) {
        bs_tier_name tier = demand->tiers.items[place].name;
        int count = 0;
        for (int i = 0; !bookings->given_up[place] && i < bookings->series.count; i++) {
            count += count_open(bookings, i, tier.text);
        }
        BS_TRY(demand_add(demand, tier, count, round, error));
    }
    return BS_OK;
}

void bookings_give_up(struct bookings *bookings, const struct quota *quota, const bs_error *why) {
    const char *tier = quota->kind.tier.text;
    bookings->given_up[tiers_find(quota->tiers, tier) - quota->tiers->items] = true;
    for (int i = 0; i < bookings->series.count; i++) {
        if (count_open(bookings, i, tier) > 0) {
            bs_error_set(&bookings->progress[i].obstacle, BS_SHORT, "tier %s: %s", tier,
                         why->message);
        }
    }
}

bool bookings_preview(const struct bookings *bookings, bs_buffer *out) {
    bool hindered = false;
    for (int i = 0; i < bookings->series.count; i++) {
        const struct series_progress *progress = &bookings->progress[i];
        int count = progress->open.count;
        bool stuck = progress->obstacle.status == BS_FAILED ||
                     (progress->obstacle.status != BS_OK && count > 0);
        bs_buffer_printf(out, "%10d  day%s of series %s %s%s\n", count, plural(count),
                         bookings->series.items[i].name.text,
                         stuck ? "would not all be booked: " : "would be booked",
                         stuck ? progress->obstacle.message : "");
        hindered |= stuck;
    }
    return hindered;
}
