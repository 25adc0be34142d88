// The front page and its two forms.
#include <inttypes.h>
#include <string.h>

#include "web/fields.h"
#include "web/routes/routes.h"
#include "web/views/board.h"
#include "web/views/choices.h"
#include "web/views/labels.h"

bs_status home_page(struct exchange *exchange, bs_error *error) {
    json_t *stock = NULL;
    BS_TRY(stock_cache_get(&exchange->site->stock, &stock, error));
    bs_kind kind = {.size = BS_SIZE_9X9, .level = BS_EASY, .symmetry = BS_SYMMETRY_ANY};
    choose_size_from_stock(stock, &kind);
    choose_level_from_stock(stock, &kind);
    json_t *data = stock_choices_view(stock, &kind, CHOOSE_ANY);
    json_decref(stock);
    const bs_shape *shape = bs_shape_cache_get(&exchange->site->shapes, kind.size);
    json_t *board = shape ? pattern_view(shape, kind.symmetry) : NULL;
    data = json_merge(data, json_pack("{ss, so}", "script", "choose", "board", board));
    return reply_page(exchange, "home", data, error);
}

bs_status pattern_fragment(struct exchange *exchange, bs_error *error) {
    bs_kind kind;
    const bs_shape *shape = NULL;
    BS_TRY(field_kind(exchange->request, &kind, error));
    BS_TRY(find_shape(exchange, kind.size, &shape, error));
    json_t *data = json_pack("{so}", "board", pattern_view(shape, kind.symmetry));
    return reply_page(exchange, "board", data, error);
}

bs_status take_form(struct exchange *exchange, bs_error *error) {
    bs_kind kind;
    BS_TRY(request_read_form(exchange->request, error));
    BS_TRY(fields_only(exchange->request, FIELDS(KIND_FIELDS), error));
    BS_TRY(field_kind(exchange->request, &kind, error));
    BS_TRY(take_puzzles(exchange, &kind, 1, error));
    if (exchange->records.count == 0) {
        return bs_fail(error, BS_SHORT,
                       "no %s puzzle like that is in stock; try another level or symmetry",
                       kind_label(kind.size, kind.level).text);
    }
    reply_redirect(exchange, "puzzle/%" PRId64, exchange->records.items[0].id);
    return BS_OK;
}

bs_status find_form(struct exchange *exchange, bs_error *error) {
    // People copy the number as it is printed: "No. 1234", "#1234" or "1,234".
    const char *text = request_field(exchange->request, "id");
    int64_t id = 0;
    for (text = text ? text + strspn(text, "NnOo.# ") : ""; *text && id < INT64_MAX / 100; text++) {
        if (*text >= '0' && *text <= '9') {
            id = 10 * id + (*text - '0');
        } else if (*text != ',' && *text != ' ') {
            break;
        }
    }
    if (*text || id == 0) {
        return bs_fail(error, BS_INVALID,
                       "type the number that is printed by the puzzle, such as 1234");
    }
    reply_redirect(exchange, "puzzle/%" PRId64, id);
    return BS_OK;
}
