#include "web/grid.h"

#include <stdio.h>
#include <string.h>

#include "board/words.h"
#include "web/fields.h"

// A solution in a grid of its own does not repeat the puzzle's rules, so the reader cannot judge
// it.
static void check_solution(const uint8_t *solution, struct grid *grid) {
    const bs_shape *shape = grid->shape;
    if (!solution || bs_grid_count_filled(shape, solution) < shape->cell_count) {
        return;
    }
    uint8_t cells[BS_MAX_CELLS];
    for (int cell = 0; cell < shape->cell_count; cell++) {
        cells[cell] = grid->cells[cell] ? grid->cells[cell] : solution[cell];
    }
    bs_clash clash;
    if (bs_grid_find_clash(shape, solution, &clash) || bs_grid_find_clash(shape, cells, &clash)) {
        char cause[128];
        snprintf(cause, sizeof cause, "%.127s", bs_clash_describe(shape, &clash).text);
        snprintf(grid->caveat, sizeof grid->caveat,
                 N_("the stated solution does not fit the puzzle: %s"), cause);
    }
}

static bs_status read_first(struct exchange *exchange, bs_reader *reader, struct grid *grid,
                            bool *more, bs_error *error) {
    bs_entry entry;
    BS_TRY(bs_reader_next(reader, &entry, error));
    if (entry.kind == BS_ENTRY_END) {
        return bs_fail(error, BS_INVALID, "%s", bs_reader_why_nothing(reader));
    }
    if (entry.kind == BS_ENTRY_MALFORMED) {
        return bs_fail(error, BS_INVALID, N_("line %lld: %s"), (long long)entry.line, entry.cause);
    }
    *grid = (struct grid){.candidates_bind = entry.progress.candidates_bind};
    snprintf(grid->caveat, sizeof grid->caveat, "%s", entry.cause ? entry.cause : "");
    BS_TRY(puzzle_shape(exchange, entry.size, entry.layout, &grid->shape, error));
    size_t count = (size_t)grid->shape->cell_count;
    memcpy(grid->cells, entry.grid, count);
    if (entry.progress.entries) {
        memcpy(grid->entries, entry.progress.entries, count);
    }
    if (entry.progress.candidates) {
        memcpy(grid->candidates, entry.progress.candidates, count * sizeof *grid->candidates);
    }
    if (more) {
        BS_TRY(bs_reader_next(reader, &entry, error));
        *more = entry.kind != BS_ENTRY_END;
        check_solution(bs_reader_skipped(reader, grid->shape->cell_count), grid);
    }
    return BS_OK;
}

bs_status grid_from_text(struct exchange *exchange, const char *text, size_t length,
                         const bs_read_options *options, struct grid *grid, bool *more,
                         bs_error *error) {
    bs_reader *reader = bs_reader_from_memory(text, length, options);
    bs_status status =
        reader ? read_first(exchange, reader, grid, more, error) : bs_fail_memory(error);
    bs_reader_free(reader);
    return status;
}

bs_status empty_grid_from_fields(struct exchange *exchange, struct grid *grid, bs_error *error) {
    const char *layout = request_field(exchange->request, "layout");
    bs_size size = BS_SIZE_9X9;
    *grid = (struct grid){0};
    BS_TRY(field_size(exchange->request, &size, NULL, error));
    return layout ? puzzle_shape(exchange, size, layout, &grid->shape, error)
                  : shape_of(size, &grid->shape, error);
}

bs_status grid_from_fields(struct exchange *exchange, struct grid *grid, bs_error *error) {
    const char *line = request_field(exchange->request, "puzzle");
    BS_TRY(empty_grid_from_fields(exchange, grid, error));
    return line ? bs_grid_from_line(grid->shape, line, grid->cells, error) : BS_OK;
}

bs_status grid_check_layout(const struct grid *grid, bs_error *error) {
    bs_pieces pieces;
    return bs_pieces_parse(bs_shape_layout(grid->shape), grid->shape->size, &pieces, error);
}
