// The front page and its two forms.
#include <inttypes.h>
#include <string.h>

#include "web/fields.h"
#include "web/making.h"
#include "web/routes/routes.h"
#include "web/views/views.h"

enum { SAMPLE_SEED = 0x5a3b1e };

bs_status home_page(struct exchange *exchange, bs_error *error) {
    BS_TRY(load_stock(exchange, error));
    const struct stock *stock = &exchange->inventory.stock;
    const struct tier_stock *tiers = &exchange->inventory.tiers;
    const struct tier *tier = choose_tier_from_stock(tiers, "");
    bs_kind kind = {.size = BS_SIZE_9X9, .level = BS_EASY, .symmetry = BS_SYMMETRY_ANY};
    choose_size_from_stock(stock, &kind);
    choose_level_from_stock(stock, &kind);
    const bs_shape *shape = NULL;
    BS_TRY(shape_of(tier && !bs_size_has_pieces(tier->kind.size) ? tier->kind.size : kind.size,
                    &shape, error));
    json_t *data = stock_choices_view(stock, &kind, CHOOSE_ANY);
    if (tier) {
        data = JSON_WITH(tier_choices_view(tiers, tier),
                         {"by_level", JSON_WITH(data, {"second", json_true()})});
    }
    json_put(&data, "board", pattern_view(shape, kind.symmetry));
    json_put(&data, "script", json_string("home"));
    return reply_page(exchange, "home", data, error);
}

// A jigsaw or a killer has no board without a puzzle, so one is made for the picture.
static bs_status sample_board(struct exchange *exchange, bs_kind kind, struct grid *grid,
                              bs_error *error) {
    kind.symmetry = kind.symmetry == BS_SYMMETRY_ANY ? BS_ROTATE180 : kind.symmetry;
    return make_puzzle(exchange, &(bs_recipe){.kind = kind, .seed = SAMPLE_SEED}, grid, error);
}

bs_status pattern_fragment(struct exchange *exchange, bs_error *error) {
    bs_kind kind = BS_ANY_9X9;
    struct grid grid = {0};
    BS_TRY(field_kind(exchange->request, &kind, error));
    BS_TRY(shape_of(kind.size, &grid.shape, error));
    char line[BS_MAX_CELLS + 1];
    bool sampled = bs_size_has_pieces(kind.size);
    if (sampled) {
        BS_TRY(sample_board(exchange, kind, &grid, error));
        bs_grid_to_line(grid.shape, grid.cells, line);
    }
    json_t *board =
        sampled ? board_view(grid.shape, line, NULL) : pattern_view(grid.shape, kind.symmetry);
    return reply_page(exchange, "board", JSON_OF({"board", board}), error);
}

bs_status take_from_form(struct exchange *exchange, bs_kind *kind, bs_error *error) {
    BS_TRY(request_read_form(exchange->request, error));
    BS_TRY(fields_only(exchange->request, FIELDS(BS_KIND_KEYS), error));
    BS_TRY(read_kind(exchange, kind, error));
    return take_puzzles(exchange, kind, 1, false, error);
}

bs_status take_form(struct exchange *exchange, bs_error *error) {
    bs_kind kind = BS_ANY_9X9;
    BS_TRY(take_from_form(exchange, &kind, error));
    if (exchange->records.count == 0 && kind.tier.text[0]) {
        return bs_fail(error, BS_SHORT, N_("no puzzle like that is in stock; try another kind"));
    }
    if (exchange->records.count == 0) {
        return bs_fail(error, BS_SHORT,
                       N_("no puzzle like that is in stock (%s); try another level or symmetry"),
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
                       N_("type the number that is printed by the puzzle, such as 1234"));
    }
    reply_redirect(exchange, "puzzle/%" PRId64, id);
    return BS_OK;
}
