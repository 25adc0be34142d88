// The pages of one puzzle of the bank.
#include "web/views/puzzle.h"
#include "web/analysis.h"
#include "web/routes/routes.h"

static bs_status find_puzzle(struct exchange *exchange, const bs_shape **shape, bs_error *error) {
    BS_TRY(view_puzzle(exchange, error));
    return find_shape(exchange, exchange->records.items->puzzle.size, shape, error);
}

bs_status puzzle_page(struct exchange *exchange, bs_error *error) {
    const bs_shape *shape = NULL;
    BS_TRY(find_puzzle(exchange, &shape, error));
    const struct record *record = exchange->records.items;
    json_t *data = json_merge(puzzle_view(shape, record, record->puzzle.givens, ""),
                              json_pack("{ss}", "script", "play"));
    return reply_page(exchange, "puzzle", data, error);
}

bs_status solution_page(struct exchange *exchange, bs_error *error) {
    const bs_shape *shape = NULL;
    BS_TRY(find_puzzle(exchange, &shape, error));
    const struct record *record = exchange->records.items;
    json_t *data = puzzle_view(shape, record, record->puzzle.solution, ", solution");
    return reply_page(exchange, "solution", data, error);
}

bs_status explanation_page(struct exchange *exchange, bs_error *error) {
    struct grid grid;
    json_t *result = NULL;
    BS_TRY(find_puzzle(exchange, &grid.shape, error));
    const struct record *record = exchange->records.items;
    BS_TRY(bs_grid_from_line(grid.shape, record->puzzle.givens, grid.cells, error));
    BS_TRY(analyse(exchange, &grid, (bs_solve_request){.explain = true}, false, &result, error));
    json_t *data = json_merge(
        steps_view(result), puzzle_view(grid.shape, record, record->puzzle.givens, ", explained"));
    data = json_merge(data, json_pack("{ss}", "script", "explanation"));
    return reply_page(exchange, "explanation", data, error);
}

bs_status hint_post(struct exchange *exchange, bs_error *error) {
    struct grid givens;
    struct grid entries;
    json_t *result = NULL;
    BS_TRY(request_read_form(exchange->request, error));
    BS_TRY(grid_from_fields(exchange, "puzzle", &givens, error));
    BS_TRY(grid_from_fields(exchange, "entries", &entries, error));
    bs_solve_request request = {.entries = entries.cells, .placements = 1};
    BS_TRY(analyse(exchange, &givens, request, false, &result, error));
    return reply_json(exchange, result, error);
}
