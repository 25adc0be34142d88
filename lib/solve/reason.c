#include "solve/workspace.h"

#include "base/forms.h"
#include "board/words.h"
#include "search/hall_set.h"
#include "search/singles.h"

// A reason is one line for a person. The report's lists are complete.
enum { MAX_NAMED_CELLS = 24, MAX_NAMED_CLASHES = 24 };

// An exact count is worth having when it is small and comes cheaply.
enum { MAX_COUNTED_SOLUTIONS = 100, MAX_COUNTING_GUESSES = 1000 };

static bs_label name_cells(const bs_solve_report *report, const bs_cell_list *list,
                           const char *separator) {
    bs_buffer names = {0};
    for (int i = 0; i < BS_MIN(list->count, MAX_NAMED_CELLS); i++) {
        bs_buffer_printf(&names, "%s%s", i > 0 ? separator : "",
                         bs_cell_name(report->shape, list->cells[i]).text);
    }
    int more = list->count - MAX_NAMED_CELLS;
    bs_label label =
        bs_label_of(more > 0 ? bs_ngettext(report->request.catalogue, "{cells} and {count} more",
                                           "{cells} and {count} more", more)
                             : "{cells}",
                    "cells", bs_buffer_text(&names), "count", bs_numeral_of(more).text, NULL);
    bs_buffer_free(&names);
    return label;
}

static const char *translated(const bs_solve_report *report, const char *message) {
    return bs_gettext(report->request.catalogue, message);
}

// A sum is missed by all the givens of the cage.
static void involve(const bs_solve_report *report, const bs_clash *clash, bool *involved) {
    const bs_cell *cells = report->shape->cells;
    involved[clash->cells[0]] = involved[clash->cells[1]] = true;
    for (int cell = clash->cells[0]; clash->value == 0 && cell < clash->cells[1]; cell++) {
        involved[cell] |= report->givens[cell] && cells[cell].cage == cells[clash->cells[0]].cage;
    }
}

void bs_reason_for_clash(bs_analyst *analyst, bs_solve_report *report) {
    const bs_shape *shape = report->shape;
    bs_clash clashes[BS_MAX_HOUSES * BS_MAX_SIDE];
    int count = bs_grid_list_clashes(shape, report->givens, clashes, BS_COUNT(clashes));
    bool involved[BS_MAX_CELLS] = {false};
    for (int i = 0; i < count; i++) {
        involve(report, &clashes[i], involved);
        if (i < MAX_NAMED_CLASHES) {
            bs_buffer_puts(&analyst->reason, i > 0 ? "; " : "");
            bs_write_clash(&analyst->reason, report->request.catalogue, shape, &clashes[i],
                           report->request.first_symbol);
        }
    }
    if (count > MAX_NAMED_CLASHES) {
        int more = count - MAX_NAMED_CLASHES;
        bs_buffer_puts(&analyst->reason, "; ");
        // TRANSLATORS: it ends a list of clashes.
        bs_fill_in(
            &analyst->reason,
            bs_ngettext(report->request.catalogue, "and {count} more", "and {count} more", more),
            "count", bs_numeral_of(more).text, NULL);
    }
    for (int cell = 0; cell < shape->cell_count; cell++) {
        if (involved[cell]) {
            bs_cell_list_add(&report->conflicts, cell);
        }
    }
}

static const char *how_many(const bs_solve_request *request, bool exact, int count) {
    const bs_catalogue *catalogue = request->catalogue;
    if (!request->under_headline) {
        return bs_gettext(
            catalogue,
            !exact ? N_("more than one solution (at least {count}; two of them differ at {cells})")
            : count == 2
                ? N_("more than one solution (exactly 2; they differ at {cells})")
                : N_("more than one solution (exactly {count}; two of them differ at {cells})"));
    }
    if (!exact) {
        return bs_ngettext(
            catalogue, "at least {count} solutions fit, and two of them differ at {cells}",
            "at least {count} solutions fit, and two of them differ at {cells}", count);
    }
    return count == 2
               ? bs_gettext(catalogue, "exactly two solutions fit, and they differ at {cells}")
               : bs_ngettext(
                     catalogue, "exactly {count} solutions fit, and two of them differ at {cells}",
                     "exactly {count} solutions fit, and two of them differ at {cells}", count);
}

void bs_reason_for_multiple(bs_analyst *analyst, bs_solve_report *report) {
    for (int cell = 0; cell < report->shape->cell_count; cell++) {
        if (analyst->solutions.grids[0][cell] != analyst->solutions.grids[1][cell]) {
            bs_cell_list_add(&report->conflicts, cell);
        }
    }
    bs_query query = {.givens = report->givens, .wanted = MAX_COUNTED_SOLUTIONS};
    bs_solutions found;
    bool exact = bs_analyst_search(analyst, &query, MAX_COUNTING_GUESSES, &found) == BS_SEARCH_NONE;
    int count = BS_MAX(found.count, 2);
    bs_fill_in(&analyst->reason, how_many(&report->request, exact, count), "count",
               bs_numeral_of(count).text, "cells", name_cells(report, &report->conflicts, " ").text,
               NULL);
}

static const char *why_undecided(const bs_catalogue *catalogue, bool stopped, bool found,
                                 int64_t guesses) {
    if (stopped && found) {
        return bs_ngettext(catalogue,
                           "the search was stopped after {count} guess, with one solution found "
                           "and a second not ruled out",
                           "the search was stopped after {count} guesses, with one solution found "
                           "and a second not ruled out",
                           guesses);
    }
    if (stopped) {
        return bs_ngettext(
            catalogue, "the search was stopped after {count} guess, with no solution found yet",
            "the search was stopped after {count} guesses, with no solution found yet", guesses);
    }
    if (found) {
        return bs_ngettext(catalogue,
                           "the work limit was reached after {count} guess, with one solution "
                           "found and a second not ruled out",
                           "the work limit was reached after {count} guesses, with one solution "
                           "found and a second not ruled out",
                           guesses);
    }
    return bs_ngettext(
        catalogue, "the work limit was reached after {count} guess, with no solution found yet",
        "the work limit was reached after {count} guesses, with no solution found yet", guesses);
}

void bs_reason_for_undecided(bs_analyst *analyst, const bs_solve_report *report,
                             uint64_t guesses_made) {
    int64_t guesses = (int64_t)guesses_made;
    bs_fill_in(&analyst->reason,
               why_undecided(report->request.catalogue, bs_cancelled(analyst->cancel),
                             analyst->solutions.count > 0, guesses),
               "count", bs_numeral_of(guesses).text, NULL);
}

static void name_broken_sum(bs_analyst *analyst, bs_solve_report *report, bool at_once,
                            bs_buffer *cause) {
    const bs_equation *sum = &analyst->step.sums[0];
    for (bs_cell_walk at = bs_cells_of(sum->plus | sum->minus); bs_next_cell(&at);) {
        bs_cell_list_add(&report->conflicts, at.cell);
    }
    bs_describe_broken_sum(report->request.catalogue, report->shape, &analyst->step, at_once,
                           cause);
}

// The walk's last step shows one contradiction, but several cells may have no candidate.
static void name_contradiction(bs_analyst *analyst, bs_solve_report *report, bs_buffer *cause) {
    bool at_once = analyst->history.count == 1 && !report->request.placements;
    const bs_shape *shape = report->shape;
    const bs_position *position = &analyst->position;
    for (int cell = 0; cell < shape->cell_count; cell++) {
        if (position->values[cell] == 0 && position->candidates[cell] == 0) {
            bs_cell_list_add(&report->conflicts, cell);
        }
    }
    if (report->conflicts.count > 0) {
        bs_fill_in(cause,
                   translated(report, at_once ? N_("no candidate at {cells}")
                                              : N_("solving leaves no candidate at {cells}")),
                   "cells", name_cells(report, &report->conflicts, ", ").text, NULL);
        return;
    }
    if (analyst->step.sum_count > 0) {
        name_broken_sum(analyst, report, at_once, cause);
        return;
    }
    int house = analyst->step.marks[0].house;
    char symbol = bs_symbol_from(report->request.first_symbol, bs_mask_first(analyst->step.values));
    bs_inflect(cause,
               translated(report, at_once ? N_("no place for {symbol} in {house}")
                                          : N_("solving leaves no place for {symbol} in {house}")),
               "symbol", (char[]){symbol, '\0'}, "house",
               bs_house_forms(report->request.catalogue, shape, house).text, NULL);
    for (int i = 0; i < shape->side; i++) {
        bs_cell_list_add(&report->conflicts, shape->houses[house].cells[i]);
    }
}

// A contradiction that the ladder has no step for.
static bool name_hall_set(bs_analyst *analyst, bs_solve_report *report, bs_buffer *cause) {
    const bs_shape *shape = report->shape;
    bs_mask candidates[BS_MAX_CELLS];
    bs_hall_set hall_set;
    bs_singles_apply(shape, &(bs_query){.givens = report->givens, .allowed = analyst->allowed},
                     candidates);
    if (!bs_find_hall_set(shape, candidates, &hall_set)) {
        return false;
    }
    for (int i = 0; i < shape->side; i++) {
        if (hall_set.positions >> i & 1) {
            bs_cell_list_add(&report->conflicts, shape->houses[hall_set.house].cells[i]);
        }
    }
    int count = bs_mask_count(hall_set.values);
    const char *message = bs_ngettext(
        report->request.catalogue,
        "{number} cells of {house} have only {count} candidate between them ({cells})",
        "{number} cells of {house} have only {count} candidates between them ({cells})", count);
    bs_inflect(cause, message, "number", bs_numeral_of(report->conflicts.count).text, "house",
               bs_house_forms(report->request.catalogue, shape, hall_set.house).text, "count",
               bs_numeral_of(count).text, "cells", name_cells(report, &report->conflicts, " ").text,
               NULL);
    return true;
}

static void name_culprits(bs_buffer *reason, const bs_solve_report *report) {
    const bs_shape *shape = report->shape;
    if (report->removable.count > 0) {
        const char *message = report->removable.count > 1
                                  ? N_("removing any one of {cells} would make it solvable")
                                  : N_("removing {cells} would make it solvable");
        bs_buffer_puts(reason, "; ");
        bs_fill_in(reason, translated(report, message), "cells",
                   name_cells(report, &report->removable, ", ").text, NULL);
    } else if (report->untested.count == 0 &&
               (shape->cage_count == 0 || bs_grid_count_filled(shape, report->givens) > 0)) {
        const char *message = report->request.under_headline
                                  ? N_("removing one clue is not enough")
                                  : N_("removing one given is not enough");
        bs_buffer_printf(reason, "; %s", translated(report, message));
    }
}

// One mistyped sum is the usual reason why a killer has no solution.
static void name_wrong_total(bs_buffer *reason, const bs_solve_report *report) {
    const bs_shape *shape = report->shape;
    int cells = 0;
    int total = 0;
    for (int cage = 0; cage < shape->cage_count; cage++) {
        cells += shape->cages[cage].cell_count;
        total += shape->cages[cage].sum;
    }
    int right = shape->cell_count * (shape->side + 1) / 2;
    if (cells == shape->cell_count && total != right) {
        bs_buffer_puts(reason, "; ");
        bs_fill_in(reason, translated(report, N_("the cages add up to {total}, not {right}")),
                   "total", bs_numeral_of(total).text, "right", bs_numeral_of(right).text, NULL);
    }
}

void bs_reason_for_none(bs_analyst *analyst, bool refuted, bs_solve_report *report) {
    bs_buffer cause = {0};
    if (refuted) {
        name_contradiction(analyst, report, &cause);
    } else if (!name_hall_set(analyst, report, &cause)) {
        bs_buffer_puts(
            &cause,
            translated(report, N_("a search proves it, but the steps are too many to list")));
    }
    // TRANSLATORS: {cause} is such as "no candidate at r1c2". More may follow, after semicolons.
    const char *whole = translated(report, N_("no solution (no givens clash): {cause}"));
    bs_fill_in(&analyst->reason, report->request.under_headline ? "{cause}" : whole, "cause",
               bs_buffer_text(&cause), NULL);
    analyst->reason.failed |= cause.failed;
    bs_buffer_free(&cause);
    name_culprits(&analyst->reason, report);
    name_wrong_total(&analyst->reason, report);
}
