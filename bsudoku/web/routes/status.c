// Routes for monitors.
#include <inttypes.h>

#include "web/routes/routes.h"

bs_status health_get(struct exchange *exchange, bs_error *error) {
    BS_TRY(pool_ping(&exchange->site->pool, error));
    return reply_json(exchange, json_pack("{ss}", "status", "ok"), error);
}

static void declare(bs_buffer *out, const char *name, const char *type, const char *help) {
    bs_buffer_printf(out, "# HELP %s %s\n# TYPE %s %s\n", name, help, name, type);
}

static void append_stock(bs_buffer *out, const json_t *stock, const char *name, const char *key,
                         const char *help) {
    declare(out, name, "gauge", help);
    for (size_t i = 0; i < json_array_size(stock); i++) {
        const json_t *row = json_array_get(stock, i);
        bs_buffer_printf(out, "%s{size=\"%s\",level=\"%s\",symmetry=\"%s\"} %lld\n", name,
                         json_string_value(json_object_get(row, "size")),
                         json_string_value(json_object_get(row, "level")),
                         json_string_value(json_object_get(row, "symmetry")),
                         (long long)json_integer_value(json_object_get(row, key)));
    }
}

static void append_traffic(bs_buffer *out, const struct site *site) {
    const char *method = NULL;
    const char *path = NULL;
    declare(out, "bsudoku_http_responses_total", "counter", "Responses, by route and status.");
    for (int route = 0; (path = route_label(route, &method)); route++) {
        for (int hundreds = 0; hundreds < STATUS_CLASSES; hundreds++) {
            int64_t count = site->responses[route][hundreds];
            if (count > 0) {
                bs_buffer_printf(out,
                                 "bsudoku_http_responses_total{method=\"%s\",route=\"%s\","
                                 "status=\"%dxx\"} %" PRId64 "\n",
                                 method, path, hundreds, count);
            }
        }
    }
    declare(out, "bsudoku_http_seconds_total", "counter", "Time spent answering, by route.");
    for (int route = 0; (path = route_label(route, &method)); route++) {
        bs_buffer_printf(out, "bsudoku_http_seconds_total{method=\"%s\",route=\"%s\"} %.6f\n",
                         method, path, (double)site->microseconds[route] / 1e6);
    }
}

bs_status metrics_get(struct exchange *exchange, bs_error *error) {
    struct site *site = exchange->site;
    bs_buffer *out = &exchange->response->body;
    json_t *stock = NULL;
    bool up = pool_ping(&site->pool, error) == BS_OK &&
              stock_cache_get(&site->stock, &stock, error) == BS_OK;
    declare(out, "bsudoku_bank_up", "gauge", "Whether the bank answers.");
    bs_buffer_printf(out, "bsudoku_bank_up %d\n", up);
    append_stock(out, stock, "bsudoku_stock_puzzles", "total", "Puzzles in the bank.");
    append_stock(out, stock, "bsudoku_stock_unshown", "unshown", "Puzzles never shown.");
    json_decref(stock);
    declare(out, "bsudoku_taken_total", "counter", "Puzzles taken through this server.");
    bs_buffer_printf(out, "bsudoku_taken_total %" PRId64 "\n", (int64_t)site->taken);
    declare(out, "bsudoku_workers_busy", "gauge", "Requests that are solving or drawing.");
    bs_buffer_printf(out, "bsudoku_workers_busy %d\n", (int)site->workers.busy);
    append_traffic(out, site);
    exchange->response->type = "text/plain; version=0.0.4; charset=utf-8";
    return bs_buffer_status(out, error);
}
