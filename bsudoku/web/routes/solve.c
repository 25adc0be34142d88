// Solving a puzzle that was sent in.
#include <math.h>
#include <string.h>

#include "web/analysis.h"
#include "web/fields.h"
#include "web/routes/routes.h"
#include "web/views/choices.h"
#include "web/views/labels.h"

bs_status solve_api(struct exchange *exchange, bs_error *error) {
    const struct request *fields = exchange->request;
    bs_solve_request request = {0};
    bs_read_options options = {0};
    BS_TRY(fields_only(fields, FIELDS("steps", "explain", "redundant", "size"), error));
    BS_TRY(field_number(fields, "steps", 1, BS_MAX_CELLS, &request.placements, error));
    BS_TRY(field_switch(fields, "explain", &request.explain, error));
    BS_TRY(field_switch(fields, "redundant", &request.redundant, error));
    BS_TRY(field_size(fields, &options.size, error));
    options.fixed_boxes = options.size.box_rows && strchr(request_field(fields, "size"), ':');

    struct grid grid;
    bool more = false;
    if (strncmp(bs_buffer_text(&fields->body), "puzzle=", strlen("puzzle=")) == 0) {
        return bs_fail(error, BS_INVALID, "send the puzzle's text itself as the body, not a form");
    }
    BS_TRY(grid_from_text(exchange, &fields->body, &options, &grid, &more, error));
    if (more) {
        return bs_fail(error, BS_INVALID,
                       "the body holds more than one puzzle; send one at a time");
    }
    json_t *result = NULL;
    BS_TRY(analyse(exchange, &grid, request, false, &result, error));
    return reply_json(exchange, result, error);
}

static int index_of(const json_t *name, const char *const *names, int fallback) {
    int index = fallback;
    bs_error unused;
    if (json_is_string(name)) {
        bs_parse_name(json_string_value(name), names, "name", &index, &unused);
    }
    return index;
}

static json_t *views_view(size_t solution_count) {
    if (solution_count == 0) {
        return json_null();
    }
    if (solution_count == 1) {
        return json_pack("{s[o]}", "options", option_view("0", "Solution", true));
    }
    return json_pack("{s[oo]}", "options", option_view("0", "First solution", true),
                     option_view("1", "Second", false));
}

static json_t *grade_view(const json_t *grade) {
    bs_level level = index_of(json_object_get(grade, "level"), bs_level_names, BS_LEVEL_ANY);
    if (level == BS_LEVEL_ANY) {
        return json_object();
    }
    bs_rating rating = {
        .tenths = (uint8_t)lround(10 * json_number_value(json_object_get(grade, "rating"))),
        .lower_bound = json_is_true(json_object_get(grade, "rating_is_lower_bound")),
    };
    return json_pack("{ss, ss, sO}", "level", level_label(level), "rating",
                     bs_rating_name(rating).text, "clues", json_object_get(grade, "clues"));
}

static json_t *verdict_view(const json_t *result) {
    static const char *const headlines[BS_VERDICT_COUNT] = {
        [BS_UNIQUE] = "One solution",     [BS_MULTIPLE] = "More than one solution",
        [BS_NO_SOLUTION] = "No solution", [BS_CLASH] = "Two clues clash",
        [BS_UNDECIDED] = "Undecided",
    };
    bs_verdict verdict =
        index_of(json_object_get(result, "verdict"), bs_verdict_names, BS_UNDECIDED);
    const char *reason = json_string_value(json_object_get(result, "reason"));
    bool spare = json_array_size(json_object_get(result, "redundant")) > 0;
    bool untested = json_array_size(json_object_get(result, "untested")) > 0;
    // clang-format off
    json_t *view = json_pack("{ss, ss, so, so, sb, sb, s{sO, sO*, sO*}}",
        "verdict", bs_verdict_names[verdict],
        "headline", headlines[verdict],
        "reason", json_sentence(reason ? reason : ""),
        "views", views_view(json_array_size(json_object_get(result, "solutions"))),
        "spare", spare,
        "minimal", verdict == BS_UNIQUE && !spare && !untested,
        "marks",
            "solutions", json_object_get(result, "solutions"),
            "redundant", json_object_get(result, "redundant"),
            "conflicts", json_object_get(result, "conflicts"));
    // clang-format on
    return json_merge(view, grade_view(json_object_get(result, "grade")));
}

bs_status verdict_fragment(struct exchange *exchange, bs_error *error) {
    struct grid grid;
    json_t *result = NULL;
    BS_TRY(request_read_form(exchange->request, error));
    BS_TRY(grid_from_fields(exchange, "puzzle", &grid, error));
    BS_TRY(analyse(exchange, &grid, (bs_solve_request){.redundant = true}, true, &result, error));
    json_t *view = verdict_view(result);
    json_decref(result);
    return reply_page(exchange, "verdict", view, error);
}

bs_status steps_fragment(struct exchange *exchange, bs_error *error) {
    struct grid grid;
    bs_solve_request request = {.explain = true};
    json_t *result = NULL;
    BS_TRY(request_read_form(exchange->request, error));
    BS_TRY(grid_from_fields(exchange, "puzzle", &grid, error));
    BS_TRY(field_number(exchange->request, "steps", 1, BS_MAX_CELLS, &request.placements, error));
    BS_TRY(analyse(exchange, &grid, request, false, &result, error));
    return reply_page(exchange, "steps", steps_view(result), error);
}
