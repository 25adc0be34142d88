// The solver page, and its ways to open, save and generate a puzzle.
#include <stdio.h>
#include <string.h>

#include "format/exchange.h"
#include "format/writer.h"
#include "render/record.h"
#include "runtime/language.h"
#include "runtime/system.h"
#include "web/analysis.h"
#include "web/fields.h"
#include "web/link.h"
#include "web/making.h"
#include "web/routes/routes.h"
#include "web/views/views.h"

// What opened.html wants.
static json_t *opened_view(const struct grid *grid) {
    char line[BS_MAX_CELLS + 1];
    bs_grid_to_line(grid->shape, grid->cells, line);
    return JSON_OF({"board", board_view(grid->shape, line, line)},
                   {"warning", json_sentence(grid->caveat)});
}

bs_status solver_page(struct exchange *exchange, bs_error *error) {
    struct grid grid;
    BS_TRY(grid_from_link(exchange, &grid, error));
    json_t *data = JSON_WITH(opened_view(&grid), {"title", json_string(_("Solver"))},
                             {"script", json_string("solver")},
                             {"sizes", size_options_view(NULL, grid.shape->size)},
                             {"choices", generator_choices_view()});
    return reply_page(exchange, "solver", data, error);
}

// A bare line cannot show its boxes or its rules. So a picked size stays where it has no layout,
// and a puzzle that does not fit it is read as it stands.
static bs_status read_pasted(struct exchange *exchange, struct grid *grid, bool *more,
                             bs_error *error) {
    const bs_buffer *text = &exchange->request->body;
    bs_size picked = grid->shape->size;
    BS_TRY(grid_from_text(exchange, text->data, text->length, NULL, grid, more, error));
    if (bs_size_is_usual(picked) || bs_size_has_pieces(picked) ||
        !bs_size_is_usual(grid->shape->size) ||
        bs_size_cell_count(picked) != grid->shape->cell_count) {
        return BS_OK;
    }
    struct grid again;
    bs_read_options options = {.size = picked, .fixed_boxes = true};
    bs_status status =
        grid_from_text(exchange, text->data, text->length, &options, &again, more, error);
    if (status == BS_OK) {
        *grid = again;
    }
    return status == BS_INVALID ? BS_OK : status;
}

// The body is a file or pasted text. Without one the board is that of the fields, as in a link.
bs_status board_fragment(struct exchange *exchange, bs_error *error) {
    struct grid grid;
    BS_TRY(grid_from_link(exchange, &grid, error));
    bool more = false;
    if (exchange->request->body.length > 0) {
        BS_TRY(read_pasted(exchange, &grid, &more, error));
    }
    // A solution that changes a clue is read as another puzzle.
    if (more && !grid.caveat[0]) {
        snprintf(grid.caveat, sizeof grid.caveat,
                 N_("only the first puzzle was read; what follows it is another puzzle, "
                    "or a solution that does not fit"));
    }
    return reply_page(exchange, "opened", opened_view(&grid), error);
}

bs_status generate_post(struct exchange *exchange, bs_error *error) {
    struct grid grid;
    bs_recipe recipe = {.kind = BS_ANY_9X9};
    BS_TRY(request_read_form(exchange->request, error));
    BS_TRY(grid_from_fields(exchange, &grid, error));
    BS_TRY(read_kind(exchange, &recipe.kind, error));
    recipe.base = bs_grid_count_filled(grid.shape, grid.cells) > 0 ? grid.cells : NULL;
    if (recipe.base && grid_check_layout(&grid, error) != BS_OK) {
        return bs_fail(error, BS_INVALID,
                       N_("regions and cages are only made on an empty board; press Clear first"));
    }
    BS_TRY(fresh_seed(&recipe.seed, error));
    recipe.kind.symmetry = BS_MAX(recipe.kind.symmetry, BS_SYMMETRY_NONE);
    BS_TRY(make_puzzle(exchange, &recipe, &grid, error));
    return reply_json(exchange,
                      JSON_OF({"puzzle", grid_to_json(grid.shape, grid.cells)},
                              {"layout", json_string(grid.shape->layout.text)}),
                      error);
}

static void write_text(bs_buffer *out, bool as_line, const bs_shape *shape, const uint8_t *cells) {
    if (as_line) {
        bs_write_line(out, shape, cells);
    } else if (bs_size_is_variant(shape->size)) { // a drawing alone may not show its rules
        render_bare_puzzle(out, (struct record_style){.format = RECORD_GRID}, 0, shape, cells);
    } else {
        bs_write_grid(out, shape, cells, NULL);
    }
}

typedef bs_status word_writer(bs_buffer *out, const bs_shape *shape, const uint8_t *givens,
                              bs_error *error);

// NULL unless the format is one word, as an id or a link is.
static word_writer *word_writer_of(const char *format) {
    return strcmp(format, "solo") == 0       ? bs_write_solo_id
           : strcmp(format, "fpuzzles") == 0 ? bs_write_fpuzzles_link
           : strcmp(format, "perfect") == 0  ? bs_write_perfect
                                             : NULL;
}

// The writers' own messages name formats and sizes as the command line does.
static bs_status refuse_format(const char *format, bs_error *error) {
    if (strcmp(format, "perfect") == 0) {
        return bs_fail(error, BS_INVALID,
                       N_("that format holds only a 9×9 killer without clues; save a text grid or "
                          "one line"));
    }
    return bs_fail(error, BS_INVALID,
                   N_("that format cannot hold this puzzle's rules; save a text grid or one line"));
}

// `solution` may be NULL.
static bs_status reply_file(struct exchange *exchange, const bs_shape *shape, const uint8_t *givens,
                            const uint8_t *solution, bs_error *error) {
    bs_buffer *out = &exchange->response->body;
    const char *format = request_field(exchange->request, "format");
    const char *extension = "txt";
    bool as_line = format && strcmp(format, "line") == 0;
    if (!format || as_line || strcmp(format, "grid") == 0) {
        write_text(out, as_line, shape, givens);
        if (solution) {
            bs_buffer_puts(out, "\nSolution\n");
            write_text(out, as_line, shape, solution);
        }
    } else if (solution && strcmp(format, bs_file_kind_names[BS_FILE_QSUDOKU]) != 0) {
        return bs_fail(error, BS_INVALID, N_("that format has no place for a solution"));
    } else if (word_writer_of(format)) {
        bs_status status = word_writer_of(format)(out, shape, givens, error);
        BS_TRY(status == BS_INVALID ? refuse_format(format, error) : status);
    } else {
        int kind = 0;
        BS_TRY(field_choice(exchange->request, "format", bs_file_kind_names, &kind, error));
        if (bs_file_check(kind, shape->size, error) != BS_OK) {
            return refuse_format(format, error);
        }
        bs_write_file_start(out, kind);
        bs_write_file_puzzle(out, kind, 0, shape, givens);
        if (solution) {
            bs_write_qsudoku_solution(out, shape, solution);
        }
        bs_write_file_end(out, kind);
        extension = bs_file_extension(kind);
    }
    exchange->response->type = "text/plain; charset=utf-8";
    response_header(exchange->response, "Content-Disposition", "attachment; filename=\"sudoku.%s\"",
                    extension);
    return bs_buffer_status(out, error);
}

static bs_status reply_solved_file(const struct analysis *analysis, bs_error *error) {
    const bs_solve_report *report = &analysis->report;
    if (report->verdict != BS_UNIQUE) {
        return bs_fail(error, BS_INVALID, N_("there is no one solution to save: %s"),
                       report->reason);
    }
    return reply_file(analysis->exchange, report->shape, report->givens, report->solutions[0],
                      error);
}

bs_status save_post(struct exchange *exchange, bs_error *error) {
    struct grid grid;
    bool solved = false;
    BS_TRY(request_read_form(exchange->request, error));
    BS_TRY(grid_from_fields(exchange, &grid, error));
    BS_TRY(grid_check_layout(&grid, error));
    BS_TRY(field_switch(exchange->request, "solution", &solved, error));
    return solved ? analyse(exchange, &grid, (bs_solve_request){.under_headline = true},
                            reply_solved_file, error)
                  : reply_file(exchange, grid.shape, grid.cells, NULL, error);
}
