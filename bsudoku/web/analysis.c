#include "web/analysis.h"

#include <stdio.h>
#include <string.h>

#include "board/words.h"
#include "render/report.h"
#include "runtime/language.h"
#include "runtime/system.h"
#include "web/fields.h"

// As JSON in memory, a step takes about ten kilobytes.
enum { MAX_STEPS = 3000, WORK_A_SECOND = 1000 };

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

struct solving {
    struct exchange *exchange;
    const struct grid *grid;
    bs_solve_request request;
    analysis_reply *reply;
};

static bs_status solve_and_reply(struct solving *solving, bs_analyst *analyst, bs_error *error) {
    struct analysis analysis = {
        .exchange = solving->exchange, .grid = solving->grid, .analyst = analyst};
    bs_solve_report *report = &analysis.report;
    if (bs_solve(analyst, solving->grid->shape, solving->grid->cells, &solving->request, report,
                 error) == BS_NO_MEMORY) {
        return BS_NO_MEMORY;
    }
    bs_history first;
    if (report->steps && report->steps->count > MAX_STEPS) {
        first = *report->steps;
        first.count = MAX_STEPS;
        report->steps = &first;
        report->truncated = true;
    }
    return solving->reply(&analysis, error);
}

static bs_status run_solving(void *context, const atomic_bool *cancel, bs_error *error) {
    struct solving *solving = context;
    solving->request.budget.cancel = cancel;
    bs_analyst *analyst = bs_analyst_new(chosen_kernel());
    bs_status status = analyst ? solve_and_reply(solving, analyst, error) : bs_fail_memory(error);
    bs_analyst_free(analyst);
    return status;
}

uint32_t analysis_work(const struct exchange *exchange) {
    return exchange->site->options.solve_seconds * WORK_A_SECOND;
}

bs_status analyse(struct exchange *exchange, const struct grid *grid, bs_solve_request request,
                  analysis_reply *reply, bs_error *error) {
    BS_TRY(grid_check_layout(grid, error));
    if (request.budget.work == 0) {
        request.budget.work = analysis_work(exchange);
    }
    request.progress = (bs_progress){grid->entries, grid->candidates, grid->candidates_bind};
    request.catalogue = language();
    return run_work(exchange, run_solving, &(struct solving){exchange, grid, request, reply},
                    error);
}

bs_status reply_report(const struct analysis *analysis, bs_error *error) {
    const bs_solve_report *report = &analysis->report;
    json_t *json =
        report->request.hint ? hint_report_to_json(report) : solve_report_to_json(report);
    if (analysis->grid->caveat[0]) {
        json = JSON_WITH(json, {"warning", json_string(analysis->grid->caveat)});
    }
    return reply_json(analysis->exchange, json, error);
}

json_t *steps_view(const bs_solve_report *report) {
    static const char *const warnings[BS_VERDICT_COUNT] = {
        [BS_MULTIPLE] = N_("This puzzle has more than one solution."),
        [BS_NO_SOLUTION] = N_("This puzzle has no solution."),
        [BS_UNDECIDED] = N_("This puzzle may have no solution, or several."),
    };
    const char *warning = warnings[report->verdict];
    const char *note =
        report->truncated
            ? _("The steps stop here, because the rest would take too long to work out.")
            : "";
    json_t *steps = report->steps ? steps_to_json(report->shape, report->steps) : json_null();
    return JSON_OF({"steps", steps}, {"cut_short", json_string(note)},
                   {"verdict", json_string(bs_verdict_names[report->verdict])},
                   {"warning", json_string(warning ? _(warning) : "")},
                   {"reason", json_sentence(report->reason)},
                   {"jigsaw", json_boolean(bs_size_has(report->shape->size, BS_JIGSAW))},
                   {"killer", json_boolean(bs_size_has(report->shape->size, BS_KILLER))});
}
