#include "logic/step.h"

const char *const bs_step_kind_names[BS_STEP_KIND_COUNT + 1] = {
    "deduce",
    "guess",
    "contradiction",
    "backtrack",
};

const char *const bs_role_names[BS_ROLE_COUNT + 1] = {
    "pattern", "pivot", "cover", "conflict", "on", "off",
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
    add_mark(step, (bs_mark){role, cell, BS_NO_HOUSE, values});
}

void bs_step_mark_house(bs_step *step, bs_role role, int house) {
    add_mark(step, (bs_mark){role, BS_NO_CELL, house, 0});
}

void bs_step_link(bs_step *step, bs_candidate from, bs_candidate to, bool strong) {
    if (step->link_count < BS_MAX_LINKS) {
        step->links[step->link_count++] = (bs_link){from, to, strong};
    }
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
