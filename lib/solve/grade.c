#include "solve/grade.h"

#include "logic/level.h"
#include "solve/workspace.h"

// A killer has no rating whose steps could be counted, so its basics are, as far as they go.
static void count_basics(bs_analyst *analyst, bs_grade_report *report) {
    bs_position start;
    bs_position_init(&start, report->shape, report->givens);
    bs_scan scan = {.step = &analyst->step, .budget = INT64_MAX};
    bs_pencil_grid *grid = bs_climber_load(analyst->climber, &start, &scan);
    int cleared = 0;
    while (bs_climb(&scan, bs_basics_for(report->shape), false, &cleared) == BS_LADDER_STEP &&
           scan.step->kind == BS_DEDUCE) {
        report->rated.techniques[scan.step->technique]++;
        bs_pencil_apply(grid, scan.step);
    }
    report->techniques_truncated = grid->position.empty_count > 0;
}

bs_status bs_grade_solved(bs_analyst *analyst, const bs_solve_report *solved, bs_grade_depth depth,
                          bs_grade_report *report, bs_error *error) {
    const bs_shape *shape = solved->shape;
    const uint8_t *givens = solved->givens;
    *report = (bs_grade_report){
        .shape = shape,
        .givens = givens,
        .clues = bs_grid_count_filled(shape, givens),
        .verdict = solved->verdict,
        .reason = solved->reason,
        .level = BS_LEVEL_ANY,
    };
    if (solved->verdict != BS_UNIQUE) {
        return BS_OK;
    }
    report->solution = solved->solutions[0];
    if (depth >= BS_GRADE_LEVEL) {
        report->level = bs_level_of(shape, givens, report->solution);
    }
    if (depth <= BS_GRADE_LEVEL) {
        return BS_OK;
    }
    if (shape->cage_count > 0) {
        count_basics(analyst, report);
        return BS_OK;
    }

    bs_rate_settings settings = {
        .ceiling = depth == BS_GRADE_RATING ? 0 : BS_HARDEST_PATTERN,
        .cancel = solved->request.budget.cancel,
        .kernel = analyst->kernel,
    };
    if (!bs_rate(analyst->climber, shape, givens, report->solution, &settings, &report->rated)) {
        report->rated = (bs_rated){0};
        return bs_fail_cancelled(error);
    }
    report->techniques_truncated = report->rated.rating.lower_bound;
    if (depth != BS_GRADE_RATING) {
        report->rated.rating = (bs_rating){0};
        report->rated.effort = 0;
        report->rated.hardest = NULL;
    }
    return BS_OK;
}

bs_status bs_grade(bs_analyst *analyst, const bs_shape *shape, const uint8_t *givens,
                   bs_grade_depth depth, bs_budget budget, bs_grade_report *report,
                   bs_error *error) {
    bs_solve_report solved;
    bs_status status =
        bs_solve(analyst, shape, givens, &(bs_solve_request){.budget = budget}, &solved, error);
    if (status == BS_NO_MEMORY) {
        return status;
    }
    BS_TRY(bs_grade_solved(analyst, &solved, depth, report, error));
    return status;
}

void bs_write_techniques(bs_buffer *out, const bs_rated *rated) {
    const char *separator = "";
    for (int technique = 0; technique < BS_TECHNIQUE_COUNT; technique++) {
        if (rated->techniques[technique] > 0) {
            bs_buffer_printf(out, "%s%s=%d", separator, bs_techniques[technique].name,
                             rated->techniques[technique]);
            separator = " ";
        }
    }
}
