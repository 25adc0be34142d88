// Table `series`: what the plan last said of each.
#include <stdio.h>
#include <string.h>

#include "model/array.h"
#include "runtime/system.h"
#include "store/steps.h"

static bs_status write_series(struct store *store, const struct series *series, bs_error *error) {
    // In two steps, since the dialects differ in how an update reads the row that it met.
    sql_add(store,
            "INSERT INTO series (name, title, zone, days_ahead, week) VALUES ('%s', '', '', 0, '')"
            "%s ended = ended",
            series->name.text, store->driver->or_set);
    BS_TRY(sql_run(store, error));
    sql_add(store, "UPDATE series SET title = ");
    sql_add_text(store, series->title);
    sql_add(store, ", zone = ");
    sql_add_text(store, series->zone);
    sql_add(store, ", days_ahead = %d, ended = %d, week = '", series->days_ahead, series->ended);
    for (int i = 0; i < DAYS_A_WEEK; i++) {
        sql_add(store, "%s%s", i ? "," : "", series->week[i].text);
    }
    sql_add(store, "' WHERE name = '%s'", series->name.text);
    return sql_run(store, error);
}

static bs_status keep_series(struct store *store, void *context, bs_error *error) {
    const struct series_list *list = context;
    BS_TRY(store_require(store, STORE_WRITE_SERIES, error));
    BS_TRY(sql_run_text(store, "UPDATE series SET ended = 1", error));
    for (int i = 0; i < list->count; i++) {
        BS_TRY(write_series(store, &list->items[i], error));
    }
    return BS_OK;
}

bs_status store_keep_series(struct store *store, const struct series_list *list, bs_error *error) {
    return store_transact(store, keep_series, &(struct series_list){list->items, list->count},
                          error);
}

static bs_status read_week(const char *text, struct series *series, bs_error *error) {
    for (int i = 0; i < DAYS_A_WEEK; i++) {
        char name[2 * sizeof(bs_tier_name)];
        int length = (int)strcspn(text, ",");
        snprintf(name, sizeof name, "%.*s", length, text);
        BS_TRY(bs_tier_name_parse(name, &series->week[i], error));
        text += length + (text[length] == ',');
    }
    return BS_OK;
}

static bs_status read_series(void *context, const char *const *columns, bs_error *error) {
    struct series_list *list = context;
    int64_t days_ahead = sql_to_number(columns[3]);
    struct series series = {.days_ahead = (int)days_ahead, .ended = sql_to_number(columns[5]) != 0};
    snprintf(series.title, sizeof series.title, "%s", sql_to_text(columns[1]));
    snprintf(series.zone, sizeof series.zone, "%s", sql_to_text(columns[2]));
    if (bs_tier_name_parse(sql_to_text(columns[0]), &series.name, error) != BS_OK ||
        read_week(sql_to_text(columns[4]), &series, error) != BS_OK || days_ahead < 0 ||
        days_ahead > MAX_DAYS_AHEAD) {
        return bs_fail(error, BS_FAILED,
                       "table series is damaged at '%.40s'; run 'bsudoku fill' with its plan",
                       sql_to_text(columns[0]));
    }
    return array_add(list->items, list->count, series, error);
}

static bs_status list_series(struct store *store, void *context, bs_error *error) {
    ((struct series_list *)context)->count = 0;
    bool may;
    BS_TRY(store_may(store, STORE_READ_SERIES, &may, error));
    if (!may) {
        return BS_OK;
    }
    sql_add(store, "SELECT name, title, zone, days_ahead, week, ended FROM series ORDER BY name");
    return sql_read(store, read_series, context, error);
}

bs_status store_list_series(struct store *store, struct series_list *list, bs_error *error) {
    *list = (struct series_list){0};
    return store_attempt(store, list_series, list, error);
}

static bs_status pick_series(const struct series_list *list, const char *name,
                             struct series *series, bs_error *error) {
    const struct series *found = series_find(list, name);
    if (found) {
        *series = *found;
        return BS_OK;
    }
    bs_buffer names = {0};
    for (int i = 0; i < list->count; i++) {
        bs_buffer_printf(&names, "%s%s", i ? ", " : "it has ", list->items[i].name.text);
    }
    bs_error_set(error, BS_SHORT, "the bank has no series '%.40s'; %s", name,
                 list->count ? bs_buffer_text(&names) : "'bsudoku fill' stores those of its plan");
    bs_buffer_free(&names);
    return BS_SHORT;
}

static bs_status find_series(struct store *store, const char *name, struct series *series,
                             bs_error *error) {
    BS_TRY(store_require(store, STORE_READ_SERIES, error));
    struct series_list list = {0};
    bs_status status = list_series(store, &list, error);
    if (status == BS_OK) {
        status = pick_series(&list, name, series, error);
    }
    free(list.items);
    return status;
}

struct search {
    const char *name;
    struct series *series;
};

static bs_status search_series(struct store *store, void *context, bs_error *error) {
    const struct search *search = context;
    return find_series(store, search->name, search->series, error);
}

bs_status store_find_series(struct store *store, const char *name, struct series *series,
                            bs_error *error) {
    return store_attempt(store, search_series, &(struct search){name, series}, error);
}

bs_status series_today(const struct series *series, day_number *today, bs_error *error) {
    if (day_in_zone(series->zone, utc_now(), today, error) != BS_OK) {
        error->status = BS_FAILED;
        return bs_error_prefix(error, "series %s", series->name.text);
    }
    return BS_OK;
}

bs_status booking_has_begun(struct store *store, const struct booking *booking, bool *begun,
                            bs_error *error) {
    struct series series;
    day_number today = 0;
    *begun = false;
    bs_status status = find_series(store, booking->series.text, &series, error);
    if (status != BS_OK) {
        return status == BS_SHORT ? BS_OK : status; // its row was deleted by hand
    }
    BS_TRY(series_today(&series, &today, error));
    *begun = booking->day <= today;
    return BS_OK;
}
