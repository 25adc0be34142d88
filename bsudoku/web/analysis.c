#include "web/analysis.h"

#include <inttypes.h>
#include <string.h>

#include "render/report.h"
#include "runtime/system.h"
#include "web/fields.h"

// As JSON in memory, a step takes about ten kilobytes.
enum { MAX_STEPS = 3000, WORK_A_SECOND = 1000 };

static bs_status read_first(struct exchange *exchange, bs_reader *reader, struct grid *grid,
                            bool *more, bs_error *error) {
    bs_entry entry;
    BS_TRY(bs_reader_next(reader, &entry, error));
    if (entry.kind == BS_ENTRY_END) {
        return bs_fail(error, BS_INVALID, "%s", bs_reader_why_nothing(reader));
    }
    if (entry.kind == BS_ENTRY_MALFORMED) {
        return bs_fail(error, BS_INVALID, "line %" PRId64 ": %s", entry.line, entry.cause);
    }
    BS_TRY(find_shape(exchange, entry.size, &grid->shape, error));
    memcpy(grid->cells, entry.grid, (size_t)grid->shape->cell_count);
    if (more) {
        BS_TRY(bs_reader_next(reader, &entry, error));
        *more = entry.kind != BS_ENTRY_END;
    }
    return BS_OK;
}

bs_status grid_from_text(struct exchange *exchange, const bs_buffer *text,
                         const bs_read_options *options, struct grid *grid, bool *more,
                         bs_error *error) {
    bs_reader *reader = bs_reader_from_memory(bs_buffer_text(text), text->length, options);
    bs_status status =
        reader ? read_first(exchange, reader, grid, more, error) : bs_fail_memory(error);
    bs_reader_free(reader);
    return status;
}

bs_status grid_from_fields(struct exchange *exchange, const char *name, struct grid *grid,
                           bs_error *error) {
    bs_size size = BS_SIZE_9X9;
    *grid = (struct grid){0};
    BS_TRY(field_size(exchange->request, &size, error));
    BS_TRY(find_shape(exchange, size, &grid->shape, error));
    const char *line = request_field(exchange->request, name);
    return line ? bs_grid_from_line(grid->shape, line, grid->cells, error) : BS_OK;
}

struct analysis {
    const struct grid *grid;
    bs_solve_request request;
    bool grade;
    json_t *result;
};

static json_t *bounded_json(bs_solve_report report) {
    bs_history first;
    if (report.steps && report.steps->count > MAX_STEPS) {
        first = *report.steps;
        first.count = MAX_STEPS;
        report.steps = &first;
        report.truncated = true;
    }
    return solve_report_to_json(&report);
}

static json_t *solve_and_grade(bs_analyst *analyst, const struct analysis *analysis) {
    const struct grid *grid = analysis->grid;
    bs_error error;
    bs_solve_report report;
    if (bs_solve(analyst, grid->shape, grid->cells, &analysis->request, &report, &error) ==
        BS_NO_MEMORY) {
        return NULL;
    }
    json_t *result = bounded_json(report);
    if (!analysis->grade || report.verdict != BS_UNIQUE) {
        return result;
    }
    bs_grade_report grade;
    bs_status status = bs_grade(analyst, grid->shape, grid->cells, BS_GRADE_RATING,
                                analysis->request.budget, &grade, &error);
    return json_merge(result, status == BS_NO_MEMORY
                                  ? NULL
                                  : json_pack("{so}", "grade", grade_report_to_json(&grade)));
}

static bs_status run_analysis(void *context, const atomic_bool *cancel, bs_error *error) {
    struct analysis *analysis = context;
    analysis->request.budget.cancel = cancel;
    bs_analyst *analyst = bs_analyst_new();
    if (!analyst) {
        return bs_fail_memory(error);
    }
    bs_analyst_use_kernel(analyst, chosen_kernel());
    analysis->result = solve_and_grade(analyst, analysis);
    bs_analyst_free(analyst);
    return analysis->result ? BS_OK : bs_fail_memory(error);
}

bs_status analyse(struct exchange *exchange, const struct grid *grid, bs_solve_request request,
                  bool grade, json_t **result, bs_error *error) {
    // Half the time, so that a grade usually fits in what is left.
    request.budget.work = exchange->site->options.solve_seconds * WORK_A_SECOND / (grade ? 2 : 1);
    struct analysis analysis = {grid, request, grade, NULL};
    bs_status status = run_work(exchange, run_analysis, &analysis, error);
    *result = analysis.result;
    return status;
}

json_t *steps_view(json_t *result) {
    const char *note = "";
    if (json_is_true(json_object_get(result, "truncated"))) {
        note = "The steps stop here, because the rest would take too long to work out.";
    } else if (json_array_size(json_object_get(result, "steps")) == 0) {
        note = json_string_value(json_object_get(result, "reason"));
        note = note ? note : "Every cell is filled.";
    }
    return json_merge(result, json_pack("{so}", "cut_short", json_sentence(note)));
}
