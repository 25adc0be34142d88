#include "search/learner.h"

#include <stdlib.h>

#include "search/blame.h"
#include "search/chooser.h"

enum { RESTART_UNIT = 250, FIRST_REDUCTION = 2000, REDUCTION_STEP = 300 };

struct bs_learner {
    bs_cover cover;
    bs_trail trail;
    bs_blame blame;
    bs_chooser chooser;
    bool solved; // the trail holds a solution that the caller has had
    uint64_t restarts;
    int64_t conflicts_to_restart;
    int clause_limit;
};

bs_learner *bs_learner_new(const bs_shape *shape) {
    bs_learner *learner = calloc(1, sizeof *learner);
    if (learner && bs_cover_init(&learner->cover, shape) &&
        bs_trail_init(&learner->trail, &learner->cover) &&
        bs_blame_init(&learner->blame, learner->cover.max_variables)) {
        return learner;
    }
    bs_learner_free(learner);
    return NULL;
}

void bs_learner_free(bs_learner *learner) {
    if (learner) {
        bs_cover_free(&learner->cover);
        bs_trail_free(&learner->trail);
        bs_blame_free(&learner->blame);
        free(learner);
    }
}

void bs_learner_start(bs_learner *learner, const bs_mask *candidates, const uint8_t *preferred,
                      bs_random random) {
    bs_cover_build(&learner->cover, candidates);
    bs_trail_start(&learner->trail);
    bs_chooser_start(&learner->chooser, &learner->cover, preferred, random);
    learner->solved = false;
    learner->restarts = 1;
    learner->conflicts_to_restart = RESTART_UNIT;
    learner->clause_limit = FIRST_REDUCTION;
}

static void backjump(bs_learner *learner, int depth) {
    if (depth < learner->trail.depth) {
        bs_chooser_remember(&learner->chooser, &learner->trail, depth);
        bs_trail_backjump(&learner->trail, depth);
    }
}

// Takes a clause that is all false, its first literal alone being from the last guess. Jumps back
// to where the clause would have forced that literal, and forces it.
static void learn(bs_learner *learner, bs_literal *clause, int length, int glue) {
    bs_trail *trail = &learner->trail;
    int depth = 0;
    for (int i = 1; i < length; i++) {
        bs_literal literal = clause[i];
        if (trail->origins[bs_variable_of(literal)].depth > depth) {
            depth = trail->origins[bs_variable_of(literal)].depth;
            clause[i] = clause[1]; // the second watch must be the first to be taken back
            clause[1] = literal;
        }
    }
    backjump(learner, depth);
    bs_reason reason = {NULL, 0};
    if (length > 1) {
        reason = (bs_reason){bs_clauses_add(&trail->clauses, clause, length, glue), length};
    }
    bs_trail_force(trail, clause[0], reason);
}

// The guesses lead to this solution and no other, so one of them must go.
static void forbid_solution(bs_learner *learner) {
    const bs_trail *trail = &learner->trail;
    bs_literal clause[BS_MAX_CELLS] = {0};
    for (int i = 0; i < trail->depth; i++) {
        clause[i] = bs_not(trail->literals[trail->guess_at[trail->depth - 1 - i]]);
    }
    learn(learner, clause, trail->depth, 0);
}

// Luby's sequence, from index 1: 1 1 2 1 1 2 4 1 1 2 1 1 2 4 8 ...
static int64_t luby(uint64_t index) {
    for (;;) {
        uint64_t power = (uint64_t)1 << (63 - __builtin_clzll(index));
        if (index == 2 * power - 1) {
            return (int64_t)power;
        }
        index -= power - 1;
    }
}

static void restart_if_due(bs_learner *learner) {
    bs_trail *trail = &learner->trail;
    if (learner->conflicts_to_restart <= 0) {
        backjump(learner, 0);
        learner->conflicts_to_restart = RESTART_UNIT * luby(++learner->restarts);
    }
    if (trail->clauses.count >= learner->clause_limit || bs_clauses_are_crowded(&trail->clauses)) {
        backjump(learner, 0);
        bs_clauses_reduce(&trail->clauses, trail->truth, learner->cover.variable_count);
        learner->clause_limit = BS_MIN(learner->clause_limit + REDUCTION_STEP, BS_MAX_CLAUSES);
    }
}

// Propagates and learns until there is no conflict. False if one remains without any guess.
static bool settle(bs_learner *learner) {
    bs_trail *trail = &learner->trail;
    bs_blame *blame = &learner->blame;
    for (;;) {
        bs_reason conflict = bs_trail_propagate(trail);
        if (conflict.length == 0 || trail->depth == 0) {
            return conflict.length == 0;
        }
        bs_blame_conflict(blame, trail, conflict);
        bs_chooser_note_conflict(&learner->chooser, blame->involved, blame->involved_count);
        learner->conflicts_to_restart--;
        if (bs_clauses_have_room(&trail->clauses, blame->length)) {
            learn(learner, blame->clause, blame->length, blame->glue);
        } else {
            backjump(learner, 0); // room is made before the next guess
        }
    }
}

static void read_solution(const bs_learner *learner, uint8_t *grid) {
    const bs_cover *cover = &learner->cover;
    for (int group = 0; group < cover->open_count; group++) {
        int variable = cover->starts[group] + __builtin_ctz(learner->trail.alive[group]);
        grid[cover->open_cells[group]] = cover->values[variable];
    }
}

bs_search_result bs_learner_next(bs_learner *learner, bs_search_limit *limit, uint8_t *grid) {
    if (learner->solved) {
        if (learner->trail.depth == 0) {
            return BS_SEARCH_NONE;
        }
        forbid_solution(learner);
    }
    while (settle(learner)) {
        restart_if_due(learner);
        bs_literal guess = bs_chooser_pick(&learner->chooser, &learner->trail);
        if (guess == BS_NO_LITERAL) {
            read_solution(learner, grid);
            learner->solved = true;
            return BS_SEARCH_FOUND;
        }
        if (!bs_search_spend_guess(limit)) {
            return BS_SEARCH_STOPPED;
        }
        bs_trail_guess(&learner->trail, guess);
    }
    return BS_SEARCH_NONE;
}
