// A series' puzzle of the day, which /daily gives when it is asked for one. Nothing is stamped.
#include <string.h>

#include "render/record.h"
#include "runtime/language.h"
#include "store/series.h"
#include "web/fields.h"
#include "web/routes/routes.h"
#include "web/views/views.h"

enum { NEAR_DAYS = 7 }; // listed on each side of a page's day

struct issue {
    struct series series;
    day_number day, today;
    bool found; // the series is, though the day may have no puzzle
};

static bs_status find_series(struct store *store, const char *name, struct series *series,
                             bs_error *error) {
    bool may = false;
    BS_TRY(store_may(store, STORE_READ_SERIES, &may, error));
    if (!may) {
        return bs_fail(error, BS_SHORT,
                       N_("this site has no series until its owner runs 'bsudoku migrate' and "
                          "grants the rights in grants.sql"));
    }
    bs_status status = store_find_series(store, name, series, error);
    return status == BS_SHORT ? bs_fail(error, BS_SHORT, N_("there is no series '%.40s'"), name)
                              : status;
}

static bs_status read_issue(struct store *store, struct exchange *exchange, struct issue *issue,
                            bs_error *error) {
    BS_TRY(find_series(store, request_field(exchange->request, "series"), &issue->series, error));
    BS_TRY(series_today(&issue->series, &issue->today, error));
    issue->day = issue->today;
    BS_TRY(field_day(exchange->request, &issue->day, error));
    issue->found = true;
    return store_series_puzzle(store, &issue->series, issue->day, &exchange->records, error);
}

static bs_status find_issue(struct exchange *exchange, struct issue *issue, bs_error *error) {
    struct pool *pool = &exchange->site->pool;
    struct store *store = NULL;
    BS_TRY(pool_borrow(pool, &store, error));
    return pool_return(pool, store, read_issue(store, exchange, issue, error), error);
}

bs_status find_series_puzzle(struct exchange *exchange, struct series *series, bs_error *error) {
    struct issue issue = {0};
    bs_status status = find_issue(exchange, &issue, error);
    *series = issue.series;
    return status;
}

bs_status series_api(struct exchange *exchange, bs_error *error) {
    if (fields_name_size(exchange->request) || request_field(exchange->request, "level")) {
        return bs_fail(error, BS_INVALID,
                       N_("a series has one puzzle a day, so it takes no size, box or level"));
    }
    struct issue issue = {0};
    BS_TRY(find_issue(exchange, &issue, error));
    json_t *puzzle = JSON_WITH(record_to_json(exchange->records.items, true),
                               {"date", json_string(day_text(issue.day).text)},
                               {"series", json_string(issue.series.name.text)},
                               {"series_title", json_text(issue.series.title)});
    return reply_json(exchange, puzzle, error);
}

// Appends to the records those of the days around the issue's that have begun.
static bs_status find_near_days(struct exchange *exchange, const struct issue *issue,
                                bs_error *error) {
    day_number middle = BS_MIN(issue->day, issue->today);
    struct pool *pool = &exchange->site->pool;
    struct store *store = NULL;
    BS_TRY(pool_borrow(pool, &store, error));
    bs_status status =
        store_calendar(store, &issue->series, BS_MAX(middle - NEAR_DAYS, 0),
                       BS_MIN(middle + NEAR_DAYS, issue->today), &exchange->records, error);
    return pool_return(pool, store, status, error);
}

// Those records from `first` on, latest first, less the issue's own and the withdrawn.
static json_t *near_days_view(const struct exchange *exchange, const struct issue *issue,
                              int first) {
    json_t *days = json_array();
    for (int i = exchange->records.count - 1; i >= first; i--) {
        const struct record *record = &exchange->records.items[i];
        const struct tier *tier = tiers_find(&exchange->tiers, record->tier.text);
        if (record->day != issue->day && record->last_shown != UTC_WITHDRAWN) {
            bs_label kind = kind_label(record->puzzle.size, record->puzzle.level);
            json_append(&days, JSON_OF({"date", json_string(day_text(record->day).text)},
                                       {"date_label", day_label(record->day)},
                                       {"kind", json_text(tier ? tier->title : kind.text)}));
        }
    }
    return days;
}

// The date, if the records have that day's puzzle, or else "".
static json_t *booked_date(const struct store_records *records, day_number day) {
    for (int i = 0; i < records->count; i++) {
        if (records->items[i].day == day && records->items[i].last_shown != UTC_WITHDRAWN) {
            return json_string(day_text(day).text);
        }
    }
    return json_string("");
}

// "New York" for America/New_York. Etc/GMT+5 stays whole, since it is five hours behind GMT.
static json_t *zone_label(const char *zone) {
    const char *slash = strstr(zone, "Etc/") ? NULL : strrchr(zone, '/');
    bs_buffer label = {0};
    for (const char *next = slash ? slash + 1 : zone; *next; next++) {
        bs_buffer_putc(&label, *next == '_' ? ' ' : *next);
    }
    return json_from_buffer(&label);
}

static json_t *issue_view(const struct exchange *exchange, const struct issue *issue,
                          const bs_shape *shape) {
    const struct record *record = exchange->records.items;
    json_t *daily = JSON_OF({"date_label", day_label(issue->day)},
                            {"query", json_sprintf("series=%s", issue->series.name.text)},
                            {"previous", booked_date(&exchange->records, issue->day - 1)},
                            {"next", booked_date(&exchange->records, issue->day + 1)});
    return JSON_WITH(prepared_view(exchange, shape, record->puzzle.givens, ""), {"daily", daily},
                     {"script", json_string("play")});
}

bs_status series_page(struct exchange *exchange, bs_error *error) {
    struct issue issue = {0};
    bs_status status = find_issue(exchange, &issue, error);
    if (status != BS_OK && !(issue.found && (status == BS_SHORT || status == BS_GONE))) {
        return status;
    }
    bs_error absence = *error;
    int first_near = exchange->records.count;
    BS_TRY(find_near_days(exchange, &issue, error));

    json_t *data = NULL;
    if (status == BS_OK) {
        const bs_shape *shape = NULL;
        BS_TRY(prepare_puzzle(exchange, &shape, error));
        data = issue_view(exchange, &issue, shape);
    } else {
        BS_TRY(load_tiers(exchange, error));
        exchange->response->status = status == BS_GONE ? 410 : 404;
        data = JSON_OF({"notice", json_sentence(absence.message)});
    }
    json_t *series =
        JSON_OF({"name", json_string(issue.series.name.text)},
                {"title", json_text(issue.series.title)}, {"zone", zone_label(issue.series.zone)},
                {"days", near_days_view(exchange, &issue, first_near)});
    data = JSON_WITH(data, {"title", json_text(issue.series.title)}, {"series", series},
                     {"date", json_string(day_text(issue.day).text)},
                     {"today", json_string(day_text(issue.today).text)});
    return reply_page(exchange, "daily", data, error);
}
