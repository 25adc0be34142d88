// The bank as JSON.
#include "render/record.h"
#include "render/stock.h"
#include "web/fields.h"
#include "web/routes/routes.h"

enum { MAX_TAKE = 100 };

bs_status take_api(struct exchange *exchange, bs_error *error) {
    bs_kind kind = BS_ANY_9X9;
    int count = 1;
    bool fresh = false;
    BS_TRY(request_read_form(exchange->request, error));
    BS_TRY(fields_only(exchange->request, FIELDS(BS_KIND_KEYS, "count", "fresh"), error));
    BS_TRY(read_kind(exchange, &kind, error));
    BS_TRY(field_number(exchange->request, "count", 1, MAX_TAKE, &count, error));
    BS_TRY(field_switch(exchange->request, "fresh", &fresh, error));
    BS_TRY(take_puzzles(exchange, &kind, count, fresh, error));
    json_t *puzzles = json_array();
    for (int64_t i = 0; i < exchange->records.count; i++) {
        json_append(&puzzles, record_to_json(&exchange->records.items[i], true));
    }
    return reply_json(exchange, JSON_OF({"puzzles", puzzles}), error);
}

bs_status puzzle_api(struct exchange *exchange, bs_error *error) {
    BS_TRY(view_puzzle(exchange, error));
    return reply_json(exchange, record_to_json(exchange->records.items, true), error);
}

static json_t *series_stock_to_json(const struct inventory *inventory) {
    json_t *list = json_array();
    for (int i = 0; i < inventory->series_count; i++) {
        const struct series_stock *row = &inventory->series[i];
        json_t *until = row->booked_days > 0
                            ? json_string(day_text(row->today + row->booked_days - 1).text)
                            : json_null();
        json_append(&list, JSON_OF({"series", json_string(row->series.name.text)},
                                   {"title", json_text(row->series.title)},
                                   {"zone", json_text(row->series.zone)},
                                   {"days_ahead", json_integer(row->series.days_ahead)},
                                   {"booked_days", json_integer(row->booked_days)},
                                   {"booked_until", until}));
    }
    return list;
}

bs_status stock_api(struct exchange *exchange, bs_error *error) {
    double age = 0;
    BS_TRY(load_totals(exchange, &age, error));
    response_header(exchange->response, "Age", "%d", (int)age);
    const struct inventory *inventory = &exchange->inventory;
    json_t *data = JSON_OF({"stock", stock_to_json(&inventory->stock)});
    if (inventory->tiers.count > 0) {
        json_put(&data, "tiers", tier_stock_to_json(&inventory->tiers));
    }
    if (inventory->series_count > 0) {
        json_put(&data, "series", series_stock_to_json(inventory));
    }
    return reply_json(exchange, data, error);
}
