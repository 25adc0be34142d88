// Finds the shortest trials, and keeps of each only the lines that its contradiction rests on.
#include "logic/scan.h"
#include "logic/sums/trial.h"

enum { MOST_LINES = BS_MAX_STEP_SUMS, MOST_REPORTED = 12 };

// A short trial ends the search. One of fair length is offered even beside much shorter ones.
enum { SHORT_LINES = 7, FAIR_LINES = 20 };

// The candidates of a cell that the trial removed before an event.
static bs_mask gone_before(const bs_trial *trial, int cell, int event) {
    bs_mask gone = 0;
    BS_EACH_BIT(digit, trial->position->candidates[cell] & ~trial->left[cell]) {
        gone |= trial->causes[cell][digit] < event ? bs_bit(digit) : 0;
    }
    return gone;
}

static void need(bs_trial *trial, int cell, bs_mask digits) {
    BS_EACH_BIT(digit, digits) {
        trial->events[trial->causes[cell][digit]].needed |= bs_bit(digit);
    }
}

// Whether the event's sum forces it from these candidates.
static bool forces(bs_trial *trial, const bs_trial_event *event, bs_group group) {
    const bs_open_sum *open = &trial->sums[event->sum];
    bs_mask denied = event->role == BS_ROLE_ON ? ~event->values : event->needed;
    bool lock = event->role == BS_ROLE_OFF && bs_exactly(denied, 1);
    for (int i = 0; event->role != BS_ROLE_CONFLICT && i < group.count; i++) {
        if (lock && bs_pencil_sees(trial->scan->grid, event->cell, open->cells[i])) {
            group.candidates[i] &= ~denied;
        } else if (open->cells[i] == event->cell) {
            group.candidates[i] &= denied;
        }
    }
    bs_mask needed = 0;
    trial->scan->budget -= bs_narrowing_cost(&group);
    return !bs_sum_narrow(open, &group, &needed);
}

// Puts the sum's candidates back, the last to go first, unless that spoils the event.
static void trace_sum(bs_trial *trial, int index) {
    const bs_open_sum *open = &trial->sums[trial->events[index].sum];
    bs_group group = open->group;
    bs_mask untried[BS_KILLER_SIDE] = {0};
    for (int i = 0; i < group.count; i++) {
        untried[i] = gone_before(trial, open->cells[i], index);
        group.candidates[i] &= ~untried[i];
    }
    for (;;) {
        int latest = 0; // what the assumption removes costs no line
        bs_candidate last = {0};
        for (int i = 0; i < group.count; i++) {
            BS_EACH_BIT(digit, untried[i]) {
                if (trial->causes[open->cells[i]][digit] > latest) {
                    latest = trial->causes[open->cells[i]][digit];
                    last = (bs_candidate){i, digit + 1};
                }
            }
        }
        if (latest == 0) {
            return;
        }
        bs_mask digit = bs_mask_of(last.value);
        untried[last.cell] &= ~digit;
        group.candidates[last.cell] |= digit;
        if (!forces(trial, &trial->events[index], group)) {
            group.candidates[last.cell] &= ~digit;
            need(trial, open->cells[last.cell], digit);
        }
    }
}

static void trace(bs_trial *trial, int index) {
    const bs_trial_event *event = &trial->events[index];
    if (event->sum != BS_NO_SUM) {
        trace_sum(trial, index);
    } else if (event->house == BS_NO_HOUSE) {
        need(trial, event->cell, gone_before(trial, event->cell, index));
    } else {
        for (int slot = 0; slot < trial->position->shape->side; slot++) {
            int cell = bs_pencil_cell(trial->scan->grid, event->house, slot);
            if (event->role != BS_ROLE_OFF ||
                !bs_pencil_sees(trial->scan->grid, event->cell, cell)) {
                need(trial, cell, gone_before(trial, cell, index) & event->values);
            }
        }
    }
}

// Sets `needed` in the events of a trial that failed. Returns how many lines they make, or any
// number above `most`.
static int trace_back(bs_trial *trial, int most) {
    trial->events[0].needed = trial->events[trial->event_count - 1].needed = UINT32_MAX;
    int lines = 1;
    for (int index = trial->event_count - 1; index > 0 && lines <= most; index--) {
        if (trial->events[index].needed) {
            trace(trial, index);
            lines++;
        }
    }
    return lines;
}

static void write_line(bs_trial *trial, const bs_trial_event *event, bs_step *step) {
    bs_mark *mark = &step->marks[step->mark_count++];
    *mark = (bs_mark){.role = event->role,
                      .cell = event->cell,
                      .house = event->house,
                      .values = event->role == BS_ROLE_OFF ? event->needed : event->values};
    if (event->sum == BS_NO_SUM) {
        return;
    }
    const bs_open_sum *open = &trial->sums[event->sum];
    step->sums[step->sum_count++] = open->sum;
    mark->sum = step->sum_count;
    for (int i = 0; event->role == BS_ROLE_CONFLICT && i < open->group.count; i++) {
        mark[i] = *mark;
        mark[i].cell = open->cells[i];
        mark[i].grouped = i > 0;
        step->mark_count += i > 0;
    }
}

static bool report(bs_trial *trial, bs_candidate candidate) {
    bs_scan *scan = trial->scan;
    bs_trial_run(trial, candidate);
    trace_back(trial, MOST_LINES);
    bs_scan_begin(scan, BS_TRIAL, bs_mask_of(candidate.value));
    bs_step_remove(scan->step, candidate.cell, bs_mask_of(candidate.value));
    bs_step_mark_cell(scan->step, BS_ROLE_PIVOT, candidate.cell, bs_mask_of(candidate.value));
    for (int index = 0; index < trial->event_count; index++) {
        if (trial->events[index].needed) {
            write_line(trial, &trial->events[index], scan->step);
        }
    }
    return bs_scan_report(scan);
}

// A short trial is easy to follow, and one among few alternatives gets the player further.
typedef struct {
    int count;
    struct refutation {
        bs_candidate candidate;
        int price;             // its lines, times its alternatives
    } list[MOST_REPORTED + 1]; // the cheapest first
} refutations;

// How many candidates are left of the candidate's cell, or of its digit in a house, if that is
// fewer.
static int alternatives(const bs_pencil_grid *grid, int cell, int digit) {
    const bs_membership *member = &grid->memberships[cell];
    int fewest = bs_mask_count(grid->position.candidates[cell]);
    for (int h = 0; h < member->house_count; h++) {
        fewest = BS_MIN(fewest, bs_mask_count(grid->places[member->houses[h]][digit]));
    }
    return fewest;
}

static void try_candidate(bs_trial *trial, bs_candidate candidate, int weight, refutations *best) {
    int most =
        best->count < MOST_REPORTED ? MOST_LINES : (best->list[best->count - 1].price - 1) / weight;
    int lines = bs_trial_run(trial, candidate) ? trace_back(trial, most) : most + 1;
    if (lines > most) {
        return;
    }
    int at = best->count;
    for (; at > 0 && best->list[at - 1].price > lines * weight; at--) {
        best->list[at] = best->list[at - 1];
    }
    best->list[at] = (struct refutation){candidate, lines * weight};
    best->count += best->count < MOST_REPORTED;
}

bool bs_find_trials(bs_scan *scan, bs_technique technique) {
    (void)technique;
    const bs_position *position = &scan->grid->position;
    bs_trial_attach(scan->trial, scan);
    refutations best = {0};
    for (int weight = 2; weight <= position->shape->side &&
                         (best.count == 0 || best.list[0].price > SHORT_LINES * weight);
         weight++) {
        for (int cell = 0; cell < position->shape->cell_count && bs_scan_spend(scan, 1); cell++) {
            BS_EACH_BIT(digit, position->candidates[cell]) {
                if (BS_MAX(alternatives(scan->grid, cell, digit), 2) == weight) {
                    try_candidate(scan->trial, (bs_candidate){cell, digit + 1}, weight, &best);
                }
            }
        }
    }
    int dearest = 2 * BS_MAX(best.list[0].price, FAIR_LINES);
    for (int i = 0; i < best.count && best.list[i].price <= dearest; i++) {
        if (report(scan->trial, best.list[i].candidate)) {
            return true;
        }
    }
    return false;
}
