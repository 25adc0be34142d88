// The puzzle of the day, for each size and level. Days are UTC.
#include "model/date.h"
#include "render/record.h"
#include "runtime/language.h"
#include "runtime/system.h"
#include "web/fields.h"
#include "web/routes/routes.h"
#include "web/views/views.h"

// The first request for a day chooses its puzzle, which is the one way that a GET takes from the
// stock. Only recent days are chosen late, so crawlers cost one puzzle a day for each kind.
enum { LATE_DAYS = 7 };

static int today(void) {
    return (int)(utc_now() / UTC_SECOND / SECONDS_A_DAY);
}

static bool is_recent(int day) {
    return day >= today() - LATE_DAYS;
}

static bs_status read_fields(const struct request *request, bs_kind *kind, int *day,
                             bs_error *error) {
    int level = BS_EASY;
    BS_TRY(field_choice(request, "level", bs_level_names, &level, error));
    *kind = (bs_kind){.size = BS_SIZE_9X9, .level = level, .symmetry = BS_SYMMETRY_ANY};
    BS_TRY(field_size(request, &kind->size, NULL, error));
    *day = today();
    return field_day(request, day, error);
}

// Viewing it moves its last-shown time, as it does under its number.
static bs_status view_daily(struct store *store, const struct store_day *day, bool may_take,
                            struct store_records *records, bs_error *error) {
    BS_TRY(store_daily(store, day, may_take, records, error));
    struct store_records viewed = {0};
    bs_status status = store_view(store, records->items->id, &viewed, error);
    if (status == BS_OK) {
        records->items->last_shown = viewed.items->last_shown;
    }
    store_records_free(&viewed);
    return status == BS_SHORT ? BS_OK : status; // it stays the day's if its stamp was cleared
}

static bs_status find_daily(struct exchange *exchange, const bs_kind *kind, int day,
                            bs_error *error) {
    bs_name date = day_text(day);
    if (day > today()) {
        return bs_fail(error, BS_SHORT, N_("the puzzle for %s is not out yet"), date.text);
    }
    struct pool *pool = &exchange->site->pool;
    struct store *store = NULL;
    struct store_day wanted = {kind->size, kind->level, date.text};
    BS_TRY(pool_borrow(pool, &store, error));
    bs_status status = view_daily(store, &wanted, is_recent(day), &exchange->records, error);
    if (pool_return(pool, store, status, error) == BS_SHORT) {
        return bs_fail(error, BS_SHORT, N_("there is no %s puzzle for %s"),
                       kind_label(kind->size, kind->level).text, date.text);
    }
    return status;
}

bs_status daily_api(struct exchange *exchange, bs_error *error) {
    bs_kind kind;
    int day = 0;
    BS_TRY(fields_only(exchange->request, FIELDS(BS_SIZE_KEYS, "level", "series", "date"), error));
    if (request_field(exchange->request, "series")) {
        return series_api(exchange, error);
    }
    BS_TRY(read_fields(exchange->request, &kind, &day, error));
    BS_TRY(find_daily(exchange, &kind, day, error));
    json_t *puzzle = record_to_json(exchange->records.items, true);
    return reply_json(exchange, JSON_WITH(puzzle, {"date", json_string(day_text(day).text)}),
                      error);
}

// Leaves `date` empty unless a link to that day would open. It takes nothing.
static bs_status find_other_day(struct store *store, const bs_kind *kind, int day, bs_name *date,
                                bs_error *error) {
    bs_name text = day_text(day);
    struct store_records records = {0};
    bs_status status = store_daily(store, &(struct store_day){kind->size, kind->level, text.text},
                                   false, &records, error);
    store_records_free(&records);
    bool will_be_chosen = status == BS_SHORT ? is_recent(day) : day == today();
    if (status == BS_OK || will_be_chosen) {
        *date = text;
    }
    return status == BS_SHORT || status == BS_GONE ? BS_OK : status;
}

struct neighbours {
    bs_name previous, next;
};

static bs_status find_neighbours(struct pool *pool, const bs_kind *kind, int day,
                                 struct neighbours *days, bs_error *error) {
    struct store *store = NULL;
    BS_TRY(pool_borrow(pool, &store, error));
    bs_status status = find_other_day(store, kind, day - 1, &days->previous, error);
    if (status == BS_OK && day < today()) {
        status = find_other_day(store, kind, day + 1, &days->next, error);
    }
    return pool_return(pool, store, status, error);
}

static json_t *daily_view(const struct exchange *exchange, const bs_shape *shape, bs_level level,
                          int day, const struct neighbours *days) {
    bs_buffer query = {0};
    query_add(&query, "size", bs_size_name(shape->size).text);
    query_add(&query, "level", bs_level_names[level]);
    json_t *daily = JSON_OF({"date_label", day_label(day)}, {"query", json_from_buffer(&query)},
                            {"previous", json_string(days->previous.text)},
                            {"next", json_string(days->next.text)});
    const char *givens = exchange->records.items->puzzle.givens;
    return JSON_WITH(prepared_view(exchange, shape, givens, C_("page title", "daily")),
                     {"daily", daily}, {"by_level", json_true()}, {"script", json_string("play")});
}

static json_t *series_links_view(const struct inventory *inventory) {
    json_t *links = json_array();
    for (int i = 0; i < inventory->series_count; i++) {
        const struct series *series = &inventory->series[i].series;
        json_append(&links, JSON_OF({"name", json_string(series->name.text)},
                                    {"title", json_text(series->title)}));
    }
    return JSON_OF({"links", links});
}

bs_status daily_page(struct exchange *exchange, bs_error *error) {
    if (request_field(exchange->request, "series")) {
        return series_page(exchange, error);
    }
    bs_kind kind;
    int day = 0;
    const struct stock *stock = &exchange->inventory.stock;
    BS_TRY(read_fields(exchange->request, &kind, &day, error));
    BS_TRY(load_stock(exchange, error));
    if (!fields_name_size(exchange->request)) {
        choose_size_from_stock(stock, &kind);
    }
    if (!request_field(exchange->request, "level")) {
        choose_level_from_stock(stock, &kind);
    }
    const bs_shape *shape = NULL;
    struct neighbours days = {0};
    bs_status status = find_daily(exchange, &kind, day, error);
    if (status == BS_OK) {
        BS_TRY(prepare_puzzle(exchange, &shape, error));
        BS_TRY(find_neighbours(&exchange->site->pool, &kind, day, &days, error));
    } else if (status != BS_SHORT && status != BS_GONE) {
        return status;
    }

    json_t *data = JSON_WITH(
        stock_choices_view(stock, &kind, CHOOSE_DAILY), {"title", json_string(_("Daily puzzle"))},
        {"script", json_string("choose")}, {"date", json_string(day_text(day).text)},
        {"today", json_string(day_text(today()).text)});
    if (exchange->inventory.series_count > 0) {
        json_put(&data, "all_series", series_links_view(&exchange->inventory));
    }
    if (status == BS_OK) {
        data = json_merge(data, daily_view(exchange, shape, kind.level, day, &days));
    } else if (stock->count > 0 || status == BS_GONE) {
        exchange->response->status = status == BS_GONE ? 410 : 404;
        json_put(&data, "notice", json_sentence(error->message));
    }
    return reply_page(exchange, "daily", data, error);
}
