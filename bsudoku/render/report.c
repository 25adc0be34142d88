#include "render/report.h"

#include <string.h>

#include "base/label.h"
#include "format/writer.h"
#include "runtime/language.h"

const char *const report_format_names[] = {"line", "grid", "csv", "json", NULL};

const char solve_csv_header[] =
    "size,puzzle,verdict,solution,other_solution,reason,redundant,untested";
const char hint_csv_header[] = "size,puzzle,verdict,reason,wrong,doubtful,steps,truncated";
const char grade_csv_header[] =
    "size,puzzle,verdict,level,rating,rating_is_lower_bound,effort,clues,techniques,"
    "techniques_truncated,reason";

static void write_cells(bs_buffer *out, const bs_shape *shape, const uint8_t *grid) {
    char line[BS_MAX_CELLS + 1];
    bs_grid_to_line(shape, grid, line);
    bs_buffer_append(out, line, shape->cell_count);
}

static void write_word(bs_buffer *out, char separator, const char *word) {
    bs_buffer_putc(out, separator);
    bs_buffer_puts(out, word);
}

static void write_cell_names(bs_buffer *out, const bs_shape *shape, const bs_cell_list *list) {
    for (int i = 0; i < list->count; i++) {
        bs_buffer_printf(out, "%s%s", i > 0 ? " " : "", bs_cell_name(shape, list->cells[i]).text);
    }
}

static void write_techniques_for_people(bs_buffer *out, const bs_grade_report *report) {
    size_t start = out->length;
    bs_write_techniques(out, &report->rated);
    if (report->techniques_truncated) {
        bs_buffer_puts(out, out->length > start ? " ..." : "...");
    }
}

static void start_csv_row(bs_buffer *out, struct report_style style, const bs_shape *shape,
                          const uint8_t *givens, bs_verdict verdict) {
    render_csv_size(out, shape->size, bs_shape_layout(shape), style.layout_column);
    bs_buffer_putc(out, ',');
    write_cells(out, shape, givens);
    write_word(out, ',', bs_verdict_names[verdict]);
}

// A reason has commas, and in some languages quotes, but none of the user's own text.
static void write_csv_reason(bs_buffer *out, const char *reason) {
    bs_buffer_puts(out, *reason ? ",\"" : ",");
    for (const char *next = reason; *next; next++) {
        bs_buffer_append(out, next, *next == '"');
        bs_buffer_putc(out, *next);
    }
    bs_buffer_puts(out, *reason ? "\"" : "");
}

static void write_sentence(bs_buffer *out, const char *text) {
    bs_buffer_printf(out, "%s\n", text);
}

static void write_sentence_with(bs_buffer *out, const char *text, const char *name,
                                const char *value) {
    bs_fill_in(out, text, name, value, NULL);
    bs_buffer_putc(out, '\n');
}

// The list is the sentence's {cells}. Without any there is no sentence.
static void write_about_cells(bs_buffer *out, const char *text, const bs_shape *shape,
                              const bs_cell_list *list) {
    if (list->count > 0) {
        bs_buffer names = {0};
        write_cell_names(&names, shape, list);
        write_sentence_with(out, text, "cells", bs_buffer_text(&names));
        out->failed |= names.failed;
        bs_buffer_free(&names);
    }
}

static void write_verdict(bs_buffer *out, bs_verdict verdict, const char *reason) {
    static const char *const verdicts[BS_VERDICT_COUNT] = {
        [BS_UNIQUE] = N_("Verdict: unique"),       [BS_MULTIPLE] = N_("Verdict: multiple"),
        [BS_NO_SOLUTION] = N_("Verdict: none"),    [BS_CLASH] = N_("Verdict: clash"),
        [BS_UNDECIDED] = N_("Verdict: undecided"),
    };
    write_sentence(out, bs_gettext(language(), verdicts[verdict]));
    if (*reason) {
        write_sentence_with(out, _("Reason: {reason}"), "reason", reason);
    }
}

static void write_solve_line(bs_buffer *out, const bs_solve_report *report) {
    write_cells(out, report->shape, report->givens);
    write_word(out, ' ', bs_verdict_names[report->verdict]);
    for (int i = 0; i < report->solution_count; i++) {
        bs_buffer_putc(out, ' ');
        write_cells(out, report->shape, report->solutions[i]);
    }
    bs_write_line_end(out, report->shape->size, bs_shape_layout(report->shape));
}

static void write_solve_csv(bs_buffer *out, struct report_style style,
                            const bs_solve_report *report) {
    start_csv_row(out, style, report->shape, report->givens, report->verdict);
    for (int i = 0; i < BS_COUNT(report->solutions); i++) {
        bs_buffer_putc(out, ',');
        if (i < report->solution_count) {
            write_cells(out, report->shape, report->solutions[i]);
        }
    }
    write_csv_reason(out, report->reason);
    bs_buffer_putc(out, ',');
    if (report->verdict == BS_UNIQUE) {
        write_cell_names(out, report->shape, &report->removable);
    }
    bs_buffer_putc(out, ',');
    write_cell_names(out, report->shape, &report->untested);
    render_csv_end(out, bs_shape_layout(report->shape), style.layout_column);
}

static void write_solve_details(bs_buffer *out, struct report_style style,
                                const bs_solve_report *report) {
    if (report->request.redundant && report->verdict == BS_UNIQUE) {
        write_about_cells(out, _("Redundant givens: {cells}"), report->shape, &report->removable);
        if (report->removable.count == 0) {
            write_sentence(out, _("No redundant given found"));
        }
    }
    write_about_cells(out, _("Givens left untested at the work limit: {cells}"), report->shape,
                      &report->untested);
    if (report->steps) {
        render_steps(out, style, report->shape, report->steps);
    }
    if (report->guesses > 0) {
        write_sentence_with(out,
                            P_("Logic alone was not enough: these steps include {count} guess.",
                               "Logic alone was not enough: these steps include {count} guesses.",
                               report->guesses),
                            "count", bs_numeral_of(report->guesses).text);
    }
    if (report->truncated) {
        write_sentence(out, report->guesses == BS_MAX_GUESSES
                                ? _("The history is cut here, at the guess limit.")
                                : _("The history is cut here, at the work limit."));
    }
}

static void write_solve_grid(bs_buffer *out, struct report_style style,
                             const bs_solve_report *report) {
    const bs_shape *shape = report->shape;
    const uint8_t *bold = style.terminal ? report->givens : NULL;
    bs_write_line_in(out, shape, report->givens, style.first_symbol);
    bs_write_legend(out, language(), shape->size);
    write_verdict(out, report->verdict, report->reason);
    if (report->steps && memcmp(report->reached, report->givens, shape->cell_count) != 0) {
        bs_write_grid_in(out, shape, report->givens, bold,
                         style.first_symbol); // to follow the steps on
    }
    write_solve_details(out, style, report);
    for (int i = 0; i < report->solution_count; i++) {
        if (report->verdict != BS_UNIQUE) {
            write_sentence(out, i == 0 ? _("One solution:") : C_("solution", "Another:"));
        }
        bs_write_grid_in(out, shape, report->solutions[i], bold, style.first_symbol);
    }
    if (report->solution_count == 0) {
        bs_write_grid_in(out, shape, report->steps ? report->reached : report->givens, bold,
                         style.first_symbol);
    }
    bs_buffer_putc(out, '\n');
}

void render_solve_report(bs_buffer *out, struct report_style style, const bs_solve_report *report) {
    switch (style.format) {
    case REPORT_LINE:
        write_solve_line(out, report);
        break;
    case REPORT_GRID:
        write_solve_grid(out, style, report);
        break;
    case REPORT_CSV:
        write_solve_csv(out, style, report);
        break;
    case REPORT_JSON:
        render_json_line(out, solve_report_to_json(report));
        break;
    }
}

static void write_cells_with(bs_buffer *out, const char *before, const bs_shape *shape,
                             const bs_cell_list *list) {
    if (list->count > 0) {
        bs_buffer_puts(out, before);
        write_cell_names(out, shape, list);
    }
}

static void write_hint_line(bs_buffer *out, const bs_solve_report *report) {
    write_cells(out, report->shape, report->givens);
    write_word(out, ' ', bs_verdict_names[report->verdict]);
    write_cells_with(out, " wrong: ", report->shape, &report->wrong);
    write_cells_with(out, " doubtful: ", report->shape, &report->doubtful);
    bs_buffer_puts(out, report->steps->count > 0 ? " " : "");
    render_effects(out, report->shape, report->steps);
    bs_buffer_puts(out, report->truncated ? " ..." : "");
    bs_write_line_end(out, report->shape->size, bs_shape_layout(report->shape));
}

static void write_hint_csv(bs_buffer *out, struct report_style style,
                           const bs_solve_report *report) {
    start_csv_row(out, style, report->shape, report->givens, report->verdict);
    write_csv_reason(out, report->reason);
    bs_buffer_putc(out, ',');
    write_cell_names(out, report->shape, &report->wrong);
    bs_buffer_putc(out, ',');
    write_cell_names(out, report->shape, &report->doubtful);
    bs_buffer_putc(out, ',');
    render_effects(out, report->shape, report->steps);
    bs_buffer_printf(out, ",%d", report->truncated);
    render_csv_end(out, bs_shape_layout(report->shape), style.layout_column);
}

static void write_why_no_move(bs_buffer *out, const bs_solve_report *report) {
    static const char *const limits[] = {
        // TRANSLATORS: {technique} is its name on the command line, such as x-wing.
        [BS_NOT_IN_KILLERS] = N_("The technique {technique} does not hold in a killer."),
        [BS_ONLY_KILLERS] = N_("The technique {technique} is only for killers."),
        [BS_ONLY_JIGSAWS] = N_("The technique {technique} is only for jigsaws."),
        [BS_ONLY_VARIANTS] = N_("The technique {technique} is only for boards with diagonals, "
                                "windows, regions or cages."),
    };
    bs_technique technique = report->request.hint->technique;
    const char *name = technique == BS_NO_TECHNIQUE ? NULL : bs_techniques[technique].name;
    if (name && !bs_technique_suits(technique, report->shape->size)) {
        write_sentence_with(out, bs_gettext(language(), limits[bs_technique_limit(technique)]),
                            "technique", name);
    } else if (!report->truncated) {
        write_sentence_with(
            out, name ? _("No {technique} is on offer here.") : _("No move is on offer here."),
            "technique", name);
    }
}

static void write_why_no_step(bs_buffer *out, const bs_solve_report *report) {
    if (report->verdict != BS_UNIQUE) {
        write_sentence(out, _("A hint needs a puzzle with one solution."));
    } else if (report->wrong.count > 0) {
        write_about_cells(out,
                          P_("Wrong entry: {cells}. Correct that, then ask again.",
                             "Wrong entries: {cells}. Correct that, then ask again.",
                             report->wrong.count),
                          report->shape, &report->wrong);
    } else if (!memchr(report->reached, 0, report->shape->cell_count)) {
        write_sentence(out, _("Every cell is filled, and right."));
    } else {
        write_why_no_move(out, report);
    }
}

static void write_hint_grid(bs_buffer *out, struct report_style style,
                            const bs_solve_report *report) {
    const bs_shape *shape = report->shape;
    bs_write_line_in(out, shape, report->givens, style.first_symbol);
    bs_write_legend(out, language(), shape->size);
    write_verdict(out, report->verdict, report->reason);
    bs_write_grid_in(out, shape, report->reached, style.terminal ? report->givens : NULL,
                     style.first_symbol);
    render_steps(out, style, shape, report->steps);
    if (report->steps->count == 0) {
        write_why_no_step(out, report);
    }
    write_about_cells(out,
                      _("These cells' marks lack the right symbol, so they are ignored: {cells}"),
                      shape, &report->doubtful);
    if (report->truncated) {
        write_sentence(
            out, report->crowded
                     ? _("The search is cut here: chains need a position with fewer candidates.")
                     : _("The search is cut here, at the work limit."));
    }
    bs_buffer_putc(out, '\n');
}

void render_hint_report(bs_buffer *out, struct report_style style, const bs_solve_report *report) {
    switch (style.format) {
    case REPORT_LINE:
        write_hint_line(out, report);
        break;
    case REPORT_GRID:
        write_hint_grid(out, style, report);
        break;
    case REPORT_CSV:
        write_hint_csv(out, style, report);
        break;
    case REPORT_JSON:
        render_json_line(out, hint_report_to_json(report));
        break;
    }
}

static void write_grade_line(bs_buffer *out, const bs_grade_report *report) {
    const bs_rated *rated = &report->rated;
    write_cells(out, report->shape, report->givens);
    if (report->level == BS_LEVEL_ANY) {
        write_word(out, ' ', bs_verdict_names[report->verdict]);
    } else {
        write_word(out, ' ', bs_level_names[report->level]);
        write_word(out, ' ', rated->rating.tenths ? bs_rating_name(rated->rating).text : "-");
        bs_buffer_printf(out, rated->effort ? " %ds " : " - ", rated->effort);
        write_techniques_for_people(out, report);
    }
    bs_write_line_end(out, report->shape->size, bs_shape_layout(report->shape));
}

static void write_grade_csv(bs_buffer *out, struct report_style style,
                            const bs_grade_report *report) {
    bs_rating rating = report->rated.rating;
    start_csv_row(out, style, report->shape, report->givens, report->verdict);
    write_word(out, ',', report->level == BS_LEVEL_ANY ? "" : bs_level_names[report->level]);
    write_word(out, ',', bs_rating_name((bs_rating){.tenths = rating.tenths}).text);
    write_word(out, ',', rating.lower_bound ? "1" : "0");
    bs_buffer_printf(out, ",%.0d,%d,", report->rated.effort, report->clues); // an effort of 0 is ""
    bs_write_techniques(out, &report->rated);
    write_word(out, ',', report->techniques_truncated ? "1" : "0");
    write_csv_reason(out, report->reason);
    render_csv_end(out, bs_shape_layout(report->shape), style.layout_column);
}

static void write_grade_grid(bs_buffer *out, struct report_style style,
                             const bs_grade_report *report) {
    const bs_rated *rated = &report->rated;
    if (bs_size_is_variant(report->shape->size)) {
        bs_buffer_printf(out, "# %s\n", report->shape->name.text);
        bs_write_legend(out, language(), report->shape->size);
    }
    bs_write_grid_in(out, report->shape, report->givens, NULL, style.first_symbol);
    write_verdict(out, report->verdict, report->reason);
    bs_buffer_printf(out, "Clues: %d\n", report->clues);
    if (report->level != BS_LEVEL_ANY) {
        bs_buffer_printf(out, "Level: %s\n", bs_level_names[report->level]);
        if (rated->rating.tenths) {
            bs_buffer_printf(out, "Rating: %s\n", bs_rating_name(rated->rating).text);
        }
        if (rated->hardest) {
            bs_buffer_printf(out, "Hardest: %s\n", rated->hardest);
        }
        if (rated->effort) {
            bs_buffer_printf(out, "Effort: about %d min\n", (rated->effort + 59) / 60);
        }
        bs_buffer_puts(out, "Techniques: ");
        write_techniques_for_people(out, report);
        bs_buffer_putc(out, '\n');
    }
    bs_buffer_putc(out, '\n');
}

void render_grade_report(bs_buffer *out, struct report_style style, const bs_grade_report *report) {
    switch (style.format) {
    case REPORT_LINE:
        write_grade_line(out, report);
        break;
    case REPORT_GRID:
        write_grade_grid(out, style, report);
        break;
    case REPORT_CSV:
        write_grade_csv(out, style, report);
        break;
    case REPORT_JSON:
        render_json_line(out, grade_report_to_json(report));
        break;
    }
}
