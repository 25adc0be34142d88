#include "bank/series.h"

#include "model/array.h"
#include "runtime/console.h"
#include "store/series.h"

bs_status series_in_force(struct store *store, const struct plan *plan, struct series_list *list,
                          bs_error *error) {
    *list = (struct series_list){0};
    for (int i = 0; i < plan->series.count; i++) {
        BS_TRY(array_add(list->items, list->count, plan->series.items[i], error));
    }
    if (plan->lists_series || !store) {
        return BS_OK;
    }
    BS_TRY(store_list_series(store, list, error));
    int kept = 0;
    for (int i = 0; i < list->count; i++) {
        if (!list->items[i].ended) {
            list->items[kept++] = list->items[i];
        }
    }
    list->count = kept;
    return kept <= MAX_SERIES
               ? BS_OK
               : bs_fail(error, BS_FAILED,
                         "the bank has over %d series; list those to keep in the plan", MAX_SERIES);
}

// Each midnight brings one more day within reach, which waits for the next fill. That is no fault:
// it shows in that only the last day is open, and the one before it was booked before today.
static bs_status awaits_next_fill(struct store *store, const struct series *series,
                                  const struct open_days *open, bool *awaits, bs_error *error) {
    day_number today = 0, booked_on = 0;
    BS_TRY(series_today(series, &today, error));
    day_number last = today + series->days_ahead;
    if (open->count != 1 || open->days[0] != last || last == today) {
        return BS_OK;
    }
    struct store_records before = {0};
    bs_status status = store_calendar(store, series, last - 1, last - 1, &before, error);
    if (status == BS_OK && before.count == 1) {
        status = day_in_zone(series->zone, before.items->last_shown, &booked_on, error);
        *awaits = booked_on < today;
    }
    store_records_free(&before);
    return status;
}

static bs_status check_list(struct store *store, const struct series_list *list, bool *behind,
                            bs_error *error) {
    for (int i = 0; i < list->count; i++) {
        const struct series *series = &list->items[i];
        struct open_days open;
        bool awaits = false;
        BS_TRY(store_open_days(store, series, &open, error));
        BS_TRY(awaits_next_fill(store, series, &open, &awaits, error));
        if (open.count > 0 && !awaits) {
            console_message("series %s: %d day%s not booked, the first on %s", series->name.text,
                            open.count, plural(open.count), day_text(open.days[0]).text);
            *behind = true;
        }
    }
    return BS_OK;
}

bs_status series_check(struct store *store, const struct plan *plan, bool *behind,
                       bs_error *error) {
    struct series_list list;
    bs_status status = series_in_force(store, plan, &list, error);
    if (status == BS_OK) {
        status = check_list(store, &list, behind, error);
    }
    free(list.items);
    return status;
}
