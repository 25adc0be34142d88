// Solving a puzzle that was sent in.
#include "solve/grade.h"
#include "web/analysis.h"
#include "web/fields.h"
#include "web/routes/routes.h"
#include "web/views/views.h"

static bs_status read_body(struct exchange *exchange, bool position, struct grid *grid,
                           bs_error *error) {
    const struct request *request = exchange->request;
    bs_read_options options = {.positions = position};
    BS_TRY(field_size(request, &options.size, &options.fixed_boxes, error));
    const bs_buffer *body = &request->body;
    if (bs_buffer_starts(body, "puzzle=")) {
        return bs_fail(error, BS_INVALID, "send the puzzle's text itself as the body, not a form");
    }
    bool more = false;
    BS_TRY(
        grid_from_text(exchange, bs_buffer_text(body), body->length, &options, grid, &more, error));
    if (more) {
        return bs_fail(error, BS_INVALID,
                       "the body holds more than one puzzle; send one at a time");
    }
    return BS_OK;
}

bs_status solve_api(struct exchange *exchange, bs_error *error) {
    const struct request *fields = exchange->request;
    bs_solve_request request = {0};
    int path = BS_PATH_SHORT;
    BS_TRY(
        fields_only(fields, FIELDS("steps", "explain", "path", "redundant", BS_SIZE_KEYS), error));
    BS_TRY(field_number(fields, "steps", 1, BS_MAX_CELLS, &request.placements, error));
    BS_TRY(field_switch(fields, "explain", &request.explain, error));
    BS_TRY(field_choice(fields, "path", bs_path_names, &path, error));
    BS_TRY(field_switch(fields, "redundant", &request.redundant, error));
    request.path = (bs_path)path;
    struct grid grid;
    BS_TRY(read_body(exchange, false, &grid, error));
    return analyse(exchange, &grid, request, reply_report, error);
}

bs_status hint_api(struct exchange *exchange, bs_error *error) {
    const struct request *fields = exchange->request;
    bs_hint_request hint = {.technique = BS_NO_TECHNIQUE};
    BS_TRY(fields_only(fields, FIELDS("all", "technique", BS_SIZE_KEYS), error));
    BS_TRY(field_switch(fields, "all", &hint.all, error));
    const char *technique = request_field(fields, "technique");
    if (technique) {
        BS_TRY(bs_technique_parse(technique, &hint.technique, error));
    }
    struct grid grid;
    BS_TRY(read_body(exchange, true, &grid, error));
    return analyse(exchange, &grid, (bs_solve_request){.hint = &hint}, reply_report, error);
}

static json_t *grade_view(bs_analyst *analyst, const bs_solve_report *report) {
    bs_grade_report grade;
    bs_error error;
    if (bs_grade(analyst, report->shape, report->givens, BS_GRADE_RATING, report->request.budget,
                 &grade, &error) == BS_NO_MEMORY) {
        return NULL;
    }
    return JSON_OF(
        {"level", json_string(grade.level == BS_LEVEL_ANY ? "" : level_label(grade.level))},
        {"rating", json_string(bs_rating_name(grade.rated.rating).text)},
        {"clues", json_integer(grade.clues)});
}

static bs_status reply_verdict(const struct analysis *analysis, bs_error *error) {
    json_t *view = verdict_view(&analysis->report);
    if (analysis->report.verdict == BS_UNIQUE) {
        view = json_merge(view, grade_view(analysis->analyst, &analysis->report));
    }
    return reply_page(analysis->exchange, "verdict", view, error);
}

bs_status verdict_fragment(struct exchange *exchange, bs_error *error) {
    struct grid grid;
    BS_TRY(request_read_form(exchange->request, error));
    BS_TRY(grid_from_fields(exchange, &grid, error));
    // Half the time, so that a grade usually fits in what is left.
    bs_solve_request request = {
        .redundant = true, .under_headline = true, .budget.work = analysis_work(exchange) / 2};
    return analyse(exchange, &grid, request, reply_verdict, error);
}

static bs_status reply_steps(const struct analysis *analysis, bs_error *error) {
    if (analysis->report.verdict == BS_CLASH) {
        return reply_verdict(analysis, error);
    }
    return reply_page(analysis->exchange, "steps", steps_view(&analysis->report), error);
}

bs_status steps_fragment(struct exchange *exchange, bs_error *error) {
    struct grid grid;
    bs_solve_request request = {.explain = true, .under_headline = true};
    BS_TRY(request_read_form(exchange->request, error));
    BS_TRY(grid_from_fields(exchange, &grid, error));
    BS_TRY(field_number(exchange->request, "steps", 1, BS_MAX_CELLS, &request.placements, error));
    return analyse(exchange, &grid, request, reply_steps, error);
}
