// The player alone, for a frame on another site's page. Only the POST takes a puzzle.
#include <inttypes.h>
#include <string.h>

#include "web/fields.h"
#include "web/routes/routes.h"
#include "web/views/views.h"

// The fields that name a kind, as a query, or "" for a series or a number alone. It follows the
// reader from puzzle to puzzle, so that each is what the publisher chose.
static json_t *chosen_kind(const struct request *request) {
    bs_buffer query = {0};
    for (const char *const *key = FIELDS(BS_KIND_KEYS); *key; key++) {
        if (request_field(request, *key)) {
            query_add(&query, *key, request_field(request, *key));
        }
    }
    if (!query.length && !request_field(request, "id") && !request_field(request, "series")) {
        query_add(&query, "size", "9x9");
    }
    return json_from_buffer(&query);
}

static bs_status reply_embed(struct exchange *exchange, json_t *data, bs_error *error) {
    json_put(&data, "chosen_kind", chosen_kind(exchange->request));
    return reply_page(exchange, "embed", data, error);
}

// `series` is NULL for a puzzle by its number.
static bs_status reply_player(struct exchange *exchange, const struct series *series,
                              bs_error *error) {
    const bs_shape *shape = NULL;
    BS_TRY(prepare_puzzle(exchange, &shape, error));
    const struct record *record = exchange->records.items;
    json_t *data = JSON_WITH(prepared_view(exchange, shape, record->puzzle.givens, ""),
                             {"again", json_null()}, {"script", json_string("play")});
    if (series) {
        data = JSON_WITH(data, {"series", JSON_OF({"title", json_text(series->title)})},
                         {"daily", JSON_OF({"date_label", day_label(record->day)})});
    }
    return reply_embed(exchange, data, error);
}

static bs_status embed_number(struct exchange *exchange, bs_error *error) {
    const char *text = request_field(exchange->request, "id");
    uint64_t id = 0;
    if (bs_parse_number(text, 0, INT64_MAX, &id, error) != BS_OK) {
        return bs_error_prefix(error, "id");
    }
    exchange->id = (int64_t)id;
    BS_TRY(view_puzzle(exchange, error));
    return reply_player(exchange, NULL, error);
}

static bs_status embed_series(struct exchange *exchange, bs_error *error) {
    struct series series;
    BS_TRY(fields_only(exchange->request, FIELDS("series", "date"), error));
    BS_TRY(find_series_puzzle(exchange, &series, error));
    return reply_player(exchange, &series, error);
}

static json_t *kind_title(const struct tier_stock *tiers, const bs_kind *kind) {
    for (int i = 0; i < tiers->count; i++) {
        if (strcmp(tiers->rows[i].tier.name.text, kind->tier.text) == 0) {
            return json_text(tiers->rows[i].tier.title);
        }
    }
    return json_text(kind_label(kind->size, kind->level).text);
}

static bs_status embed_start(struct exchange *exchange, bs_error *error) {
    bs_kind kind = BS_ANY_9X9;
    const bs_shape *shape = NULL;
    BS_TRY(read_kind(exchange, &kind, error));
    BS_TRY(load_stock(exchange, error));
    BS_TRY(shape_of(kind.size, &shape, error));
    json_t *data = JSON_OF({"title", kind_title(&exchange->inventory.tiers, &kind)},
                           {"start", JSON_OF({"board", pattern_view(shape, kind.symmetry)})});
    return reply_embed(exchange, data, error);
}

bs_status embed_page(struct exchange *exchange, bs_error *error) {
    const struct request *request = exchange->request;
    if (request_field(request, "series")) {
        return embed_series(exchange, error);
    }
    if (request_field(request, "date")) {
        return bs_fail(error, BS_INVALID, N_("a date needs a series"));
    }
    BS_TRY(fields_only(request, FIELDS("id", "series", "date", BS_KIND_KEYS), error));
    return request_field(request, "id") ? embed_number(exchange, error)
                                        : embed_start(exchange, error);
}

bs_status embed_form(struct exchange *exchange, bs_error *error) {
    bs_kind kind = BS_ANY_9X9;
    BS_TRY(take_from_form(exchange, &kind, error));
    if (exchange->records.count == 0) {
        return bs_fail(error, BS_SHORT, N_("no puzzle like this is in stock; try again later"));
    }
    json_t *query = chosen_kind(exchange->request);
    if (!query) {
        return bs_fail_memory(error);
    }
    reply_redirect(exchange, "embed?%s&id=%" PRId64, json_string_value(query),
                   exchange->records.items->id);
    json_decref(query);
    return BS_OK;
}

bs_status reply_embed_error(struct exchange *exchange, json_t *failure, bs_error *error) {
    int status = exchange->response->status;
    bool lost = request_field(exchange->request, "id") && (status == 404 || status == 410);
    bool may_pass = status == 429 || status == 503 || (status == 404 && !lost);
    json_t *data =
        JSON_WITH(failure, {"lost", json_boolean(lost)}, {"may_pass", json_boolean(may_pass)});
    return reply_embed(exchange, data, error);
}
