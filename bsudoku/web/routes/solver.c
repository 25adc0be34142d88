// The solver page, and its ways to open, save and generate a puzzle.
#include <string.h>

#include "format/writer.h"
#include "generate/generator.h"
#include "runtime/system.h"
#include "web/analysis.h"
#include "web/fields.h"
#include "web/routes/routes.h"
#include "web/views/board.h"
#include "web/views/choices.h"

static json_t *clues_view(const struct grid *grid) {
    char line[BS_MAX_CELLS + 1];
    bs_grid_to_line(grid->shape, grid->cells, line);
    return json_pack("{so}", "board", board_view(grid->shape, line, line));
}

// A link that names no size is read as pasted text is.
static bs_status grid_from_link(struct exchange *exchange, struct grid *grid, bs_error *error) {
    const char *puzzle = request_field(exchange->request, "puzzle");
    if (!puzzle || request_field(exchange->request, "size")) {
        return grid_from_fields(exchange, "puzzle", grid, error);
    }
    bs_buffer text = {0};
    bs_buffer_puts(&text, puzzle);
    bs_status status = text.failed ? bs_fail_memory(error)
                                   : grid_from_text(exchange, &text, NULL, grid, NULL, error);
    bs_buffer_free(&text);
    return status;
}

bs_status solver_page(struct exchange *exchange, bs_error *error) {
    struct grid grid;
    BS_TRY(grid_from_link(exchange, &grid, error));
    json_t *data =
        json_pack("{ss, ss, so, so}", "title", "Solver", "script", "solver", "sizes",
                  size_options_view(NULL, grid.shape->size), "choices", generator_choices_view());
    return reply_page(exchange, "solver", json_merge(data, clues_view(&grid)), error);
}

// The body is a file or pasted text. Without one the board is empty.
bs_status board_fragment(struct exchange *exchange, bs_error *error) {
    struct grid grid;
    BS_TRY(grid_from_fields(exchange, "puzzle", &grid, error));
    const bs_shape *picked = grid.shape;
    const bs_buffer *text = &exchange->request->body;
    if (text->length > 0) {
        BS_TRY(grid_from_text(exchange, text, NULL, &grid, NULL, error));
    }
    // A bare line cannot show its boxes, so unusual ones that the reader picked stay.
    if (text->length > 0 && strchr(picked->name.text, ':') && !strchr(grid.shape->name.text, ':') &&
        picked->cell_count == grid.shape->cell_count) {
        BS_TRY(grid_from_text(exchange, text, &(bs_read_options){picked->size, true}, &grid, NULL,
                              error));
    }
    return reply_page(exchange, "board", clues_view(&grid), error);
}

struct generation {
    bs_recipe recipe;
    char puzzle[BS_MAX_CELLS + 1];
};

static bool keep_puzzle(void *context, uint64_t attempt, bs_puzzle *puzzle) {
    (void)attempt;
    struct generation *generation = context;
    memcpy(generation->puzzle, puzzle->givens, (size_t)bs_size_cell_count(puzzle->size));
    return false;
}

static bs_status generate(void *context, const atomic_bool *cancel, bs_error *error) {
    struct generation *generation = context;
    bs_generator *generator = NULL;
    BS_TRY(bs_recipe_check(&generation->recipe, error));
    bs_status status =
        bs_generator_new(&generation->recipe, chosen_kernel(), cancel, &generator, error);
    uint64_t patience = bs_recipe_patience(&generation->recipe);
    uint64_t full_batch = (uint64_t)bs_recipe_batch_size(&generation->recipe);
    for (uint64_t made = 0; status == BS_OK && !generation->puzzle[0] && made < patience;) {
        // A batch gives nothing until it ends and one puzzle is enough, so they start small.
        int batch = (int)BS_MIN(made + 1, full_batch);
        status = bs_generator_run(generator, made, batch, keep_puzzle, generation, error);
        made += batch;
    }
    bs_generator_free(generator);
    if (generation->puzzle[0]) {
        return BS_OK;
    }
    if (status != BS_OK && status != BS_CANCELLED) {
        return status;
    }
    return bs_fail(error, BS_SHORT,
                   "no puzzle of that kind turned up; try fewer clues or another level");
}

bs_status generate_post(struct exchange *exchange, bs_error *error) {
    struct grid base;
    struct generation generation = {0};
    bs_recipe *recipe = &generation.recipe;
    BS_TRY(request_read_form(exchange->request, error));
    BS_TRY(grid_from_fields(exchange, "puzzle", &base, error));
    BS_TRY(field_kind(exchange->request, &recipe->kind, error));
    BS_TRY(fresh_seed(&recipe->seed, error));
    recipe->kind.symmetry = BS_MAX(recipe->kind.symmetry, BS_SYMMETRY_NONE);
    recipe->base = bs_grid_count_filled(base.shape, base.cells) > 0 ? base.cells : NULL;
    BS_TRY(run_work(exchange, generate, &generation, error));
    return reply_json(exchange, json_pack("{ss}", "puzzle", generation.puzzle), error);
}

static bs_status find_solution(struct exchange *exchange, const struct grid *grid,
                               uint8_t *solution, bs_error *error) {
    json_t *result = NULL;
    BS_TRY(analyse(exchange, grid, (bs_solve_request){0}, false, &result, error));
    const char *reason = json_string_value(json_object_get(result, "reason"));
    const char *line = json_string_value(json_array_get(json_object_get(result, "solutions"), 0));
    bs_status status =
        reason ? bs_fail(error, BS_INVALID, "there is no one solution to save: %s", reason)
               : bs_grid_from_line(grid->shape, line, solution, error);
    json_decref(result);
    return status;
}

static void write_text(bs_buffer *out, bool as_line, const bs_shape *shape, const uint8_t *cells) {
    if (as_line) {
        bs_write_line(out, shape->size, cells);
    } else {
        bs_write_grid(out, shape, cells, NULL);
    }
}

// Gives the file's extension. `solution` may be NULL.
static bs_status write_file(struct exchange *exchange, const struct grid *grid,
                            const uint8_t *solution, const char **extension, bs_error *error) {
    bs_buffer *out = &exchange->response->body;
    const char *format = request_field(exchange->request, "format");
    if (!format || strcmp(format, "grid") == 0 || strcmp(format, "line") == 0) {
        bool as_line = format && strcmp(format, "line") == 0;
        write_text(out, as_line, grid->shape, grid->cells);
        if (solution) {
            bs_buffer_puts(out, "\nSolution\n");
            write_text(out, as_line, grid->shape, solution);
        }
        *extension = "txt";
        return BS_OK;
    }
    int kind = 0;
    BS_TRY(field_choice(exchange->request, "format", bs_file_kind_names, &kind, error));
    if (solution && kind != BS_FILE_QSUDOKU) {
        return bs_fail(error, BS_INVALID, "that format has no place for a solution");
    }
    bs_write_file_start(out, kind);
    bs_write_file_puzzle(out, kind, 0, grid->shape, grid->cells);
    if (solution) {
        bs_write_qsudoku_solution(out, grid->shape, solution);
    }
    bs_write_file_end(out, kind);
    *extension = bs_file_extension(kind);
    return BS_OK;
}

bs_status save_post(struct exchange *exchange, bs_error *error) {
    struct grid grid;
    uint8_t solution[BS_MAX_CELLS];
    bool solved = false;
    const char *extension = NULL;
    BS_TRY(request_read_form(exchange->request, error));
    BS_TRY(grid_from_fields(exchange, "puzzle", &grid, error));
    BS_TRY(field_switch(exchange->request, "solution", &solved, error));
    if (solved) {
        BS_TRY(find_solution(exchange, &grid, solution, error));
    }
    BS_TRY(write_file(exchange, &grid, solved ? solution : NULL, &extension, error));
    exchange->response->type = "text/plain; charset=utf-8";
    response_header(exchange->response, "Content-Disposition", "attachment; filename=\"sudoku.%s\"",
                    extension);
    return bs_buffer_status(&exchange->response->body, error);
}
