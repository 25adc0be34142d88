#include "solve/workspace.h"

const char *const bs_path_names[BS_PATH_COUNT + 1] = {"short", "rating"};

// The report is large and mostly lists, which need only their counts set.
static void start_report(bs_solve_report *report, const bs_shape *shape, const uint8_t *givens,
                         const bs_solve_request *request) {
    report->shape = shape;
    report->givens = givens;
    report->request = *request;
    report->conflicts.count = report->removable.count = 0;
    report->untested.count = report->wrong.count = report->doubtful.count = 0;
    report->steps = NULL;
    report->reached = NULL;
    report->truncated = report->crowded = false;
    report->guesses = 0;
}

static void set_start(bs_analyst *analyst, const bs_solve_report *report) {
    bs_position_init(&analyst->start, report->shape, report->givens);
    for (int cell = 0; analyst->allowed && cell < report->shape->cell_count; cell++) {
        if (analyst->allowed[cell]) {
            analyst->start.candidates[cell] &= analyst->allowed[cell];
        }
    }
}

static bool wants_steps(const bs_solve_request *request) {
    return request->explain || request->placements > 0;
}

// False when out of memory, here and below.
static bool add_steps(bs_analyst *analyst, bs_solve_report *report) {
    if (!wants_steps(&report->request)) {
        return true;
    }
    if (report->verdict == BS_CLASH) {
        report->steps = &analyst->history;
        report->reached = report->givens;
        return true;
    }
    set_start(analyst, report);
    return bs_walk(analyst, report->request.placements, report) != BS_WALK_NO_MEMORY;
}

// Sets aside one part in `parts` of the work, for the caller to add back.
static int64_t reserve_work(bs_analyst *analyst, int parts) {
    int64_t reserved = BS_MAX(analyst->work, 0) / parts;
    analyst->work -= reserved;
    return reserved;
}

// The steps may refute a grid that the search could not.
static bool explain_unsolved(bs_analyst *analyst, bs_solve_report *report, uint64_t guesses_made) {
    int64_t reserved = reserve_work(analyst, 2);
    set_start(analyst, report);
    bs_walk_end end = bs_walk(analyst, report->request.placements, report);
    analyst->work += reserved;
    if (end == BS_WALK_REFUTED || report->verdict == BS_NO_SOLUTION) {
        report->verdict = BS_NO_SOLUTION;
        bs_find_removable(analyst, report);
        bs_reason_for_none(analyst, end == BS_WALK_REFUTED, report);
    } else {
        bs_reason_for_undecided(analyst, report, guesses_made);
        report->steps = wants_steps(&report->request) ? report->steps : NULL;
    }
    return end != BS_WALK_NO_MEMORY;
}

static bool add_details(bs_analyst *analyst, bs_solve_report *report, uint64_t guesses_made) {
    if (report->verdict == BS_CLASH) {
        bs_reason_for_clash(analyst, report);
    } else if (analyst->solutions.count == 0) {
        return explain_unsolved(analyst, report, guesses_made);
    } else if (report->verdict == BS_MULTIPLE) {
        bs_reason_for_multiple(analyst, report);
    } else if (report->verdict == BS_UNDECIDED) {
        bs_reason_for_undecided(analyst, report, guesses_made);
    } else if (report->request.redundant) {
        int64_t reserved = wants_steps(&report->request) ? reserve_work(analyst, 2) : 0;
        bs_find_removable(analyst, report);
        analyst->work += reserved;
    }
    return add_steps(analyst, report);
}

bs_status bs_solve(bs_analyst *analyst, const bs_shape *shape, const uint8_t *givens,
                   const bs_solve_request *request, bs_solve_report *report, bs_error *error) {
    if (!bs_analyst_begin(analyst, shape, request->budget)) {
        return bs_fail_memory(error);
    }
    analyst->allowed = request->progress.candidates_bind ? request->progress.candidates : NULL;
    start_report(report, shape, givens, request);
    uint64_t guesses_made;
    int64_t reserved = reserve_work(analyst, 8); // even an undecided puzzle has its first steps
    report->verdict = bs_analyst_solve(analyst, givens, &guesses_made);
    analyst->work += reserved;
    report->solution_count = request->placements > 0 ? 0 : analyst->solutions.count;
    for (int i = 0; i < BS_COUNT(report->solutions); i++) {
        report->solutions[i] = i < report->solution_count ? analyst->solutions.grids[i] : NULL;
    }
    if (!add_details(analyst, report, guesses_made) ||
        (request->hint && !bs_hint(analyst, report)) || analyst->reason.failed) {
        return bs_fail_memory(error);
    }
    report->reason = bs_buffer_text(&analyst->reason);
    return bs_cancelled(analyst->cancel) ? bs_fail_cancelled(error) : BS_OK;
}
