#include "web/views/views.h"

#include "render/report.h"
#include "runtime/language.h"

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

static json_t *solution_options_view(int count) {
    json_t *options = json_array();
    for (int i = 0; i < count; i++) {
        const char *label = count == 1 ? _("Solution")
                            : i == 0   ? _("First solution")
                                       : _("Second solution");
        json_append(&options, option_view(i == 0 ? "0" : "1", label, i == 0));
    }
    return count > 0 ? JSON_OF({"options", options}) : options;
}

json_t *verdict_view(const bs_solve_report *report) {
    static const char *const headlines[BS_VERDICT_COUNT] = {
        [BS_UNIQUE] = N_("One solution"),     [BS_MULTIPLE] = N_("More than one solution"),
        [BS_NO_SOLUTION] = N_("No solution"), [BS_CLASH] = N_("Two clues clash"),
        [BS_UNDECIDED] = N_("Undecided"),
    };
    bool unique = report->verdict == BS_UNIQUE;
    bool spare = unique && report->removable.count > 0;
    bs_clash clash;
    bool misses_sum = bs_grid_find_clash(report->shape, report->givens, &clash) && !clash.value;
    const char *headline = misses_sum ? _("A cage misses its sum") : _(headlines[report->verdict]);
    bool clashes = report->verdict == BS_CLASH;
    bool suspects = report->verdict == BS_NO_SOLUTION && report->removable.count > 0;
    const bs_cell_list *blamed = clashes ? &report->conflicts : &report->removable;
    json_t *marks = JSON_OF(
        {"solutions", solutions_to_json(report)},
        {"redundant", spare ? cell_list_to_json(report->shape, &report->removable) : json_array()},
        {"blamed", clashes || suspects ? cell_list_to_json(report->shape, blamed) : json_array()},
        {"conflicts",
         clashes ? json_array() : cell_list_to_json(report->shape, &report->conflicts)});
    return JSON_OF(
        {"verdict", json_string(bs_verdict_names[report->verdict])},
        {"headline", json_string(headline)}, {"reason", json_sentence(report->reason)},
        {"views", solution_options_view(report->solution_count)}, {"spare", json_boolean(spare)},
        {"minimal", json_boolean(unique && !spare && report->untested.count == 0 &&
                                 bs_grid_count_filled(report->shape, report->givens) > 0)},
        {"suspects", json_boolean(suspects)}, {"marks", marks});
}
