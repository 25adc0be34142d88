// The plan's `series` list.
#include <stdio.h>

#include "config/lists.h"
#include "model/array.h"
#include "model/history.h"

enum { DEFAULT_DAYS_AHEAD = 7 };

static bs_status read_name(const struct group *entry, const struct series_list *list,
                           struct series *series) {
    BS_TRY(read_name_and_title(entry, "series", "series", "gazette", &series->name, series->title));
    if (taker_is_reserved(series->name.text)) {
        return group_fail(entry, "name", "the ledger has '%s' for other takes; choose another",
                          series->name.text);
    }
    if (series_find(list, series->name.text)) {
        return group_fail(entry, "name", "the plan lists series %s twice; keep one",
                          series->name.text);
    }
    return BS_OK;
}

static bs_status read_zone(const struct group *entry, struct series *series) {
    const char *zone = "UTC";
    day_number day = 0;
    BS_TRY(group_text(entry, "zone", "Europe/London", &zone));
    BS_TRY(group_locate(entry, "zone", day_in_zone(zone, 0, &day, entry->error)));
    snprintf(series->zone, sizeof series->zone, "%s", zone);
    return BS_OK;
}

static bs_status read_week(const struct group *entry, const struct plan *plan,
                           struct series *series) {
    int count = 0;
    BS_TRY(group_count_texts(entry, "week", "gentle", &count));
    if (count != 1 && count != DAYS_A_WEEK) {
        return group_fail(
            entry, "week",
            "name one tier for every day, or seven from Monday to Sunday; this has %d", count);
    }
    for (int i = 0; i < DAYS_A_WEEK; i++) {
        const char *text = group_text_at(entry, "week", i % count);
        BS_TRY(
            group_locate(entry, "week", bs_tier_name_parse(text, &series->week[i], entry->error)));
    }
    return plan->lists_tiers
               ? group_locate(entry, "week", series_check_week(series, &plan->tiers, entry->error))
               : BS_OK;
}

static bs_status read_entry(const struct group *entry, void *context) {
    static const char *const keys[] = {"name", "title", "zone", "days_ahead", "week", NULL};
    struct plan *plan = context;
    struct series_list *list = &plan->series;
    struct series series = {.days_ahead = DEFAULT_DAYS_AHEAD};
    if (list->count == MAX_SERIES) {
        return group_fail(entry, "series", "a plan has at most %d", MAX_SERIES);
    }
    BS_TRY(group_check_keys(entry, keys));
    BS_TRY(read_name(entry, list, &series));
    BS_TRY(read_zone(entry, &series));
    BS_TRY(group_int(entry, "days_ahead", 0, MAX_DAYS_AHEAD, &series.days_ahead));
    BS_TRY(read_week(entry, plan, &series));
    return array_add(list->items, list->count, series, entry->error);
}

bs_status series_read(const struct group *top, struct plan *plan) {
    plan->lists_series = group_has(top, "series");
    return group_each(top, "series", "{ name = \"gazette\"; week = \"gentle\"; }", read_entry,
                      plan);
}
