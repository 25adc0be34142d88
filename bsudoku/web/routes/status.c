// Routes for monitors.
#include <inttypes.h>

#include "web/routes/routes.h"

bs_status health_get(struct exchange *exchange, bs_error *error) {
    BS_TRY(pool_ping(&exchange->site->pool, error));
    return reply_json(exchange, JSON_OF({"status", json_string("ok")}), error);
}

static void declare(bs_buffer *out, const char *name, const char *type, const char *help) {
    bs_buffer_printf(out, "# HELP %s %s\n# TYPE %s %s\n", name, help, name, type);
}

static void append_stock(bs_buffer *out, const struct stock *stock, bool only_unshown) {
    const char *name = only_unshown ? "bsudoku_stock_unshown" : "bsudoku_stock_puzzles";
    declare(out, name, "gauge", only_unshown ? "Puzzles never shown." : "Puzzles in the bank.");
    for (int i = 0; i < stock->count; i++) {
        const struct stock_row *row = &stock->rows[i];
        bs_buffer_printf(out, "%s{size=\"%s\",level=\"%s\",symmetry=\"%s\"} %" PRId64 "\n", name,
                         bs_size_name(row->size).text, bs_level_names[row->level],
                         bs_symmetry_names[row->symmetry],
                         only_unshown ? row->unshown : row->total);
    }
}

static void append_tiers(bs_buffer *out, const struct tier_stock *tiers, bool only_unshown) {
    const char *name = only_unshown ? "bsudoku_tier_unshown" : "bsudoku_tier_puzzles";
    declare(out, name, "gauge",
            only_unshown ? "A tier's puzzles never shown." : "A tier's puzzles.");
    for (int i = 0; i < tiers->count; i++) {
        const struct tier_count *row = &tiers->rows[i];
        bs_buffer_printf(out, "%s{tier=\"%s\"} %" PRId64 "\n", name, row->tier.name.text,
                         only_unshown ? row->unshown : row->total);
    }
}

static void append_series(bs_buffer *out, const struct inventory *inventory) {
    const char *name = "bsudoku_series_booked_days";
    declare(out, name, "gauge", "Days in a row, from today, for which a series has its puzzle.");
    for (int i = 0; i < inventory->series_count; i++) {
        const struct series_stock *row = &inventory->series[i];
        bs_buffer_printf(out, "%s{series=\"%s\"} %d\n", name, row->series.name.text,
                         row->booked_days);
    }
}

static void append_inventory(bs_buffer *out, const struct inventory *inventory) {
    append_stock(out, &inventory->stock, false);
    append_stock(out, &inventory->stock, true);
    if (inventory->tiers.count > 0) {
        append_tiers(out, &inventory->tiers, false);
        append_tiers(out, &inventory->tiers, true);
    }
    if (inventory->series_count > 0) {
        append_series(out, inventory);
    }
}

static void append_traffic(bs_buffer *out, const struct site *site) {
    declare(out, "bsudoku_http_responses_total", "counter", "Responses, by route and status.");
    for (const struct traffic *route = site->traffic; route->path; route++) {
        for (int hundreds = 0; hundreds < STATUS_CLASSES; hundreds++) {
            int64_t count = route->responses[hundreds];
            if (count > 0) {
                bs_buffer_printf(out,
                                 "bsudoku_http_responses_total{method=\"%s\",route=\"%s\","
                                 "status=\"%dxx\"} %" PRId64 "\n",
                                 route->method, route->path, hundreds, count);
            }
        }
    }
    declare(out, "bsudoku_http_seconds_total", "counter", "Time spent answering, by route.");
    for (const struct traffic *route = site->traffic; route->path; route++) {
        bs_buffer_printf(out, "bsudoku_http_seconds_total{method=\"%s\",route=\"%s\"} %.6f\n",
                         route->method, route->path, (double)route->microseconds / 1e6);
    }
}

bs_status metrics_get(struct exchange *exchange, bs_error *error) {
    struct site *site = exchange->site;
    bs_buffer *out = &exchange->response->body;
    bool up = pool_ping(&site->pool, error) == BS_OK;
    double age = 0;
    bool counted = load_totals(exchange, &age, error) == BS_OK;
    declare(out, "bsudoku_bank_up", "gauge", "Whether the bank answers.");
    bs_buffer_printf(out, "bsudoku_bank_up %d\n", up);
    append_inventory(out, &exchange->inventory);
    declare(out, "bsudoku_stock_age_seconds", "gauge", "Time since the stock was counted.");
    if (counted) {
        bs_buffer_printf(out, "bsudoku_stock_age_seconds %.3f\n", age);
    } else {
        bs_buffer_puts(out, "bsudoku_stock_age_seconds +Inf\n");
    }
    declare(out, "bsudoku_taken_total", "counter", "Puzzles taken through this server.");
    bs_buffer_printf(out, "bsudoku_taken_total %" PRId64 "\n", (int64_t)site->taken);
    declare(out, "bsudoku_workers_busy", "gauge", "Requests that are solving or drawing.");
    bs_buffer_printf(out, "bsudoku_workers_busy %d\n", (int)site->workers.busy);
    append_traffic(out, site);
    exchange->response->type = "text/plain; version=0.0.4; charset=utf-8";
    return bs_buffer_status(out, error);
}
