// Steps as JSON.
#include <string.h>

#include "board/words.h"
#include "render/report.h"
#include "runtime/language.h"

json_t *cells_to_json(const bs_shape *shape, const uint16_t *cells, int count) {
    json_t *names = json_array();
    for (int i = 0; i < count; i++) {
        json_append(&names, json_string(bs_cell_name(shape, cells[i]).text));
    }
    return names;
}

// A value of 0, for a whole cell, is null.
static json_t *candidate_to_json(const bs_shape *shape, bs_candidate candidate) {
    char symbol[] = {bs_symbol(candidate.value), '\0'};
    return JSON_OF({"cell", json_string(bs_cell_name(shape, candidate.cell).text)},
                   {"value", json_text(candidate.value ? symbol : NULL)});
}

static json_t *candidates_to_json(const bs_shape *shape, const bs_candidate *list, int count) {
    json_t *array = json_array();
    for (int i = 0; i < count; i++) {
        json_append(&array, candidate_to_json(shape, list[i]));
    }
    return array;
}

static json_t *marks_to_json(const bs_shape *shape, const bs_step *step) {
    json_t *array = json_array();
    for (const bs_mark *mark = step->marks; mark < step->marks + step->mark_count; mark++) {
        if (mark->cell == BS_NO_CELL) {
            continue;
        }
        bs_mask values = mark->values;
        do {
            bs_candidate candidate = {mark->cell, values ? bs_mask_first(values) : 0};
            json_append(&array, JSON_WITH(candidate_to_json(shape, candidate),
                                          {"role", json_string(bs_role_names[mark->role])}));
            values &= values - 1;
        } while (values);
    }
    return array;
}

static json_t *houses_to_json(const bs_shape *shape, const bs_step *step) {
    json_t *array = json_array();
    for (const bs_mark *mark = step->marks; mark < step->marks + step->mark_count; mark++) {
        if (mark->cell == BS_NO_CELL) {
            json_t *cells = cells_to_json(shape, shape->houses[mark->house].cells, shape->side);
            json_append(
                &array,
                JSON_OF({"name", json_string(bs_house_label(language(), shape, mark->house).text)},
                        {"role", json_string(bs_role_names[mark->role])}, {"cells", cells}));
        }
    }
    return array;
}

// The cages that the step adds up. A trial shows only those that it fills.
static json_t *cages_to_json(const bs_shape *shape, const bs_step *step) {
    bs_cell_set caged = BS_NO_CELLS;
    for (const bs_equation *sum = step->sums; sum < step->sums + step->sum_count; sum++) {
        caged |= step->technique != BS_TRIAL || sum->kind == BS_CAGE_SUM ? sum->caged : BS_NO_CELLS;
    }
    json_t *array = json_array();
    for (const bs_cage *cage = shape->cages; cage < shape->cages + shape->cage_count; cage++) {
        if (bs_cell_set_has(caged, cage->cells[0])) {
            json_append(&array,
                        JSON_OF({"sum", json_integer(cage->sum)},
                                {"role", json_string(bs_role_names[BS_ROLE_PATTERN])},
                                {"cells", cells_to_json(shape, cage->cells, cage->cell_count)}));
        }
    }
    return array;
}

static json_t *links_to_json(const bs_shape *shape, const bs_step *step) {
    json_t *array = json_array();
    for (const bs_link *link = step->links; link < step->links + step->link_count; link++) {
        json_append(&array, JSON_OF({"from", candidate_to_json(shape, link->from)},
                                    {"to", candidate_to_json(shape, link->to)},
                                    {"strong", json_boolean(link->strong)}));
    }
    return array;
}

static json_t *lines_to_json(const char *text) {
    json_t *array = json_array();
    while (*text) {
        size_t length = strcspn(text, "\n");
        json_append(&array, json_stringn(text, length));
        text += length + (text[length] == '\n');
    }
    return array;
}

static json_t *definition_to_json(const bs_shape *shape, const bs_step *step) {
    bs_buffer text = {0};
    bs_step_define(language(), shape, step, &text);
    return json_from_buffer(&text);
}

static json_t *step_to_json(const bs_shape *shape, const bs_step *step, int depth) {
    bool deduced = step->kind == BS_DEDUCE;
    bs_buffer text = {0};
    bs_step_describe(language(), shape, NULL, step, &text);
    json_t *lines = lines_to_json(bs_buffer_text(&text));
    json_t *object =
        JSON_OF({"kind", json_string(bs_step_kind_names[step->kind])},
                {"technique", json_text(deduced ? bs_techniques[step->technique].name : NULL)},
                {"title", json_string(bs_step_title(language(), step))},
                {"definition", deduced ? definition_to_json(shape, step) : json_null()},
                {"rating", deduced ? json_real(step->rating / 10.0) : json_null()},
                {"text", json_from_buffer(&text)}, {"lines", lines}, {"depth", json_integer(depth)},
                {"place", candidates_to_json(shape, &step->place, step->place.value != 0)},
                {"remove", candidates_to_json(shape, step->removals, step->removal_count)},
                {"marks", marks_to_json(shape, step)}, {"houses", houses_to_json(shape, step)},
                {"links", links_to_json(shape, step)});
    return shape->cage_count > 0 ? JSON_WITH(object, {"cages", cages_to_json(shape, step)})
                                 : object;
}

json_t *steps_to_json(const bs_shape *shape, const bs_history *steps) {
    json_t *array = json_array();
    bs_step step;
    for (int i = 0; array && i < steps->count; i++) {
        int depth = bs_history_get(steps, i, &step);
        json_append(&array, step_to_json(shape, &step, depth));
    }
    return array;
}
