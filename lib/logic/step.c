#include "logic/step.h"

const char *const bs_step_kind_names[BS_STEP_KIND_COUNT + 1] = {
    "deduce",
    "guess",
    "contradiction",
    "backtrack",
};

const char *const bs_role_names[BS_ROLE_COUNT + 1] = {
    "pattern", "pivot", "cover", "conflict", "on", "off", "trusted",
};

void bs_step_remove(bs_step *step, int cell, bs_mask values) {
    for (; values && step->removal_count < BS_MAX_REMOVALS; values &= values - 1) {
        step->removals[step->removal_count++] = (bs_candidate){cell, bs_mask_first(values)};
    }
}

static void add_mark(bs_step *step, bs_mark mark) {
    if (step->mark_count < BS_MAX_MARKS) {
        step->marks[step->mark_count++] = mark;
    }
}

void bs_step_mark_cell(bs_step *step, bs_role role, int cell, bs_mask values) {
    add_mark(step, (bs_mark){.role = role, .cell = cell, .house = BS_NO_HOUSE, .values = values});
}

void bs_step_mark_house(bs_step *step, bs_role role, int house) {
    add_mark(step, (bs_mark){.role = role, .cell = BS_NO_CELL, .house = house});
}

void bs_step_state(bs_step *step, bs_candidate candidate, bool on, int house, bool grouped) {
    add_mark(step, (bs_mark){on ? BS_ROLE_ON : BS_ROLE_OFF, grouped, candidate.cell, house,
                             .values = bs_mask_of(candidate.value)});
}

void bs_step_link(bs_step *step, bs_candidate from, bs_candidate to, bool strong) {
    if (step->link_count < BS_MAX_LINKS) {
        step->links[step->link_count++] = (bs_link){from, to, strong};
    }
}

bs_mask bs_step_marked(const bs_step *step, bs_role role) {
    bs_mask values = 0;
    for (int i = 0; i < step->mark_count; i++) {
        values |= step->marks[i].role == role ? step->marks[i].values : 0;
    }
    return values;
}

void bs_step_guess(bs_step *step, bs_candidate guess, bs_mask candidates) {
    bs_step_begin(step, BS_GUESS);
    step->place = guess;
    step->values = candidates;
    bs_step_mark_cell(step, BS_ROLE_PIVOT, guess.cell, candidates);
}

void bs_step_backtrack(bs_step *step, bs_candidate guess) {
    bs_step_begin(step, BS_BACKTRACK);
    bs_step_remove(step, guess.cell, bs_mask_of(guess.value));
    bs_step_mark_cell(step, BS_ROLE_CONFLICT, guess.cell, bs_mask_of(guess.value));
}

int bs_cost_of_links(int strong_links, int grouped_marks, int rating) {
    return 10 * strong_links + 2 * grouped_marks +
           (rating - bs_techniques[BS_SKYSCRAPER].rating) / 5;
}

int bs_step_cost(const bs_step *step) {
    const bs_technique_row *row = &bs_techniques[step->technique];
    int links = 0;
    int grouped = 0;
    int cells = 0;
    for (const bs_mark *mark = step->marks; mark < step->marks + step->mark_count; mark++) {
        links += mark->role == BS_ROLE_ON && !mark->grouped;
        grouped += mark->grouped;
        cells += mark->cell != BS_NO_CELL;
    }
    // Each cell of an almost locked set, and each line of a trial or a fish, counts as a strong
    // link.
    if (step->technique == BS_ALS_XZ) {
        return bs_cost_of_links(cells, 0, step->rating);
    }
    if (step->technique == BS_TRIAL) {
        return bs_cost_of_links(cells - grouped, 0, step->rating);
    }
    if (row->find == bs_find_finned_fish) {
        return bs_cost_of_links(row->size, 3, step->rating);
    }
    // The rating scale puts an X-wing, which is two strong links, at 3.2.
    return links ? bs_cost_of_links(links, grouped, step->rating) : step->rating / 2 + 4;
}
