// The bank as JSON.
#include "render/record.h"
#include "web/fields.h"
#include "web/routes/routes.h"

enum { MAX_TAKE = 100 };

bs_status take_api(struct exchange *exchange, bs_error *error) {
    bs_kind kind;
    int count = 1;
    BS_TRY(request_read_form(exchange->request, error));
    BS_TRY(fields_only(exchange->request, FIELDS(KIND_FIELDS, "count"), error));
    BS_TRY(field_kind(exchange->request, &kind, error));
    BS_TRY(field_number(exchange->request, "count", 1, MAX_TAKE, &count, error));
    BS_TRY(take_puzzles(exchange, &kind, count, error));
    json_t *puzzles = json_array();
    for (int64_t i = 0; i < exchange->records.count; i++) {
        if (json_array_append_new(puzzles, record_to_json(&exchange->records.items[i], true)) !=
            0) {
            json_decref(puzzles);
            give_back_puzzles(exchange);
            return bs_fail_memory(error);
        }
    }
    return reply_json(exchange, json_pack("{so}", "puzzles", puzzles), error);
}

bs_status puzzle_api(struct exchange *exchange, bs_error *error) {
    BS_TRY(view_puzzle(exchange, error));
    return reply_json(exchange, record_to_json(exchange->records.items, true), error);
}

bs_status stock_api(struct exchange *exchange, bs_error *error) {
    json_t *stock = NULL;
    BS_TRY(stock_cache_get(&exchange->site->stock, &stock, error));
    return reply_json(exchange, json_pack("{so}", "stock", stock), error);
}
