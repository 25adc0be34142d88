// The pages of one puzzle of the bank.
#include "runtime/language.h"
#include "web/analysis.h"
#include "web/routes/routes.h"
#include "web/views/views.h"

bs_status prepare_puzzle(struct exchange *exchange, const bs_shape **shape, bs_error *error) {
    const struct record *record = exchange->records.items;
    BS_TRY(load_tiers(exchange, error));
    BS_TRY(record->day ? load_stock(exchange, error) : BS_OK); // for again_view
    return puzzle_shape(exchange, record->puzzle.size, record->puzzle.layout, shape, error);
}

json_t *prepared_view(const struct exchange *exchange, const bs_shape *shape, const char *shown,
                      const char *suffix) {
    const struct record *record = exchange->records.items;
    const struct tier *tier = tiers_find(&exchange->tiers, record->tier.text);
    return JSON_WITH(puzzle_view(shape, record, tier, shown, suffix),
                     {"again", again_view(record, tier, &exchange->inventory)});
}

static bs_status find_puzzle(struct exchange *exchange, const bs_shape **shape, bs_error *error) {
    BS_TRY(view_puzzle(exchange, error));
    return prepare_puzzle(exchange, shape, error);
}

bs_status puzzle_page(struct exchange *exchange, bs_error *error) {
    const bs_shape *shape = NULL;
    BS_TRY(find_puzzle(exchange, &shape, error));
    const struct record *record = exchange->records.items;
    json_t *data = prepared_view(exchange, shape, record->puzzle.givens, "");
    return reply_page(exchange, "puzzle", JSON_WITH(data, {"script", json_string("play")}), error);
}

bs_status solution_page(struct exchange *exchange, bs_error *error) {
    const bs_shape *shape = NULL;
    BS_TRY(find_puzzle(exchange, &shape, error));
    const struct record *record = exchange->records.items;
    json_t *data =
        prepared_view(exchange, shape, record->puzzle.solution, C_("page title", "solution"));
    json_put(&data, "script", json_string("solution"));
    return reply_page(exchange, "solution", data, error);
}

static bs_status reply_explanation(const struct analysis *analysis, bs_error *error) {
    const struct record *record = analysis->exchange->records.items;
    json_t *data = prepared_view(analysis->exchange, analysis->report.shape, record->puzzle.givens,
                                 C_("page title", "explained"));
    data = json_merge(data, steps_view(&analysis->report));
    json_put(&data, "script", json_string("explanation"));
    return reply_page(analysis->exchange, "explanation", data, error);
}

bs_status explanation_page(struct exchange *exchange, bs_error *error) {
    struct grid grid = {0};
    BS_TRY(find_puzzle(exchange, &grid.shape, error));
    BS_TRY(
        bs_grid_from_line(grid.shape, exchange->records.items->puzzle.givens, grid.cells, error));
    return analyse(exchange, &grid, (bs_solve_request){.explain = true}, reply_explanation, error);
}
