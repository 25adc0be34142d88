#include "search/blame.h"

#include <stdlib.h>
#include <string.h>

// How far back to look for a proof that a literal is implied.
enum { MAX_PROOF_DEPTH = 24 };

enum mark { UNSEEN, IMPLIED, NOT_IMPLIED };

bool bs_blame_init(bs_blame *blame, int max_variables) {
    *blame = (bs_blame){
        .clause = malloc(max_variables * sizeof *blame->clause),
        .involved = malloc(max_variables * sizeof *blame->involved),
        .marks = calloc(max_variables, sizeof *blame->marks),
        .depth_seen = calloc(BS_MAX_CELLS + 1, sizeof *blame->depth_seen),
    };
    return blame->clause && blame->involved && blame->marks && blame->depth_seen;
}

void bs_blame_free(bs_blame *blame) {
    free(blame->clause);
    free(blame->involved);
    free(blame->marks);
    free(blame->depth_seen);
}

static void mark(bs_blame *blame, int variable, enum mark value) {
    blame->marks[variable] = value;
    blame->involved[blame->marked_count++] = variable;
}

// Puts a reason's literals from earlier guesses in the clause. Returns how many new ones it has
// from the last guess.
static int take_reason(bs_blame *blame, const bs_trail *trail, bs_reason reason) {
    int recent = 0;
    for (int i = 0; i < reason.length; i++) {
        int variable = bs_variable_of(reason.literals[i]);
        int depth = trail->origins[variable].depth;
        if (blame->marks[variable] != UNSEEN || depth == 0) {
            continue;
        }
        mark(blame, variable, IMPLIED);
        if (depth == trail->depth) {
            recent++;
        } else {
            blame->clause[blame->length++] = reason.literals[i];
            blame->glue += !blame->depth_seen[depth];
            blame->depth_seen[depth] = true;
        }
    }
    return recent;
}

// Whether the rest of the clause accounts for every cause of this variable.
static bool is_implied(bs_blame *blame, const bs_trail *trail, int variable, int reach) {
    bs_reason reason = bs_trail_reason(trail, variable);
    for (int i = 0; i < reason.length; i++) {
        int cause = bs_variable_of(reason.literals[i]);
        int depth = trail->origins[cause].depth;
        if (cause == variable || depth == 0) {
            continue;
        }
        if (blame->marks[cause] == UNSEEN) {
            bool implied =
                reach > 0 && blame->depth_seen[depth] && is_implied(blame, trail, cause, reach - 1);
            mark(blame, cause, implied ? IMPLIED : NOT_IMPLIED);
        }
        if (blame->marks[cause] == NOT_IMPLIED) {
            return false;
        }
    }
    return reason.length > 0;
}

void bs_blame_conflict(bs_blame *blame, const bs_trail *trail, bs_reason conflict) {
    blame->length = blame->glue = 1;
    blame->marked_count = 0;
    int recent = take_reason(blame, trail, conflict);
    for (int at = trail->length - 1;; at--) {
        int variable = bs_variable_of(trail->literals[at]);
        if (blame->marks[variable] == UNSEEN) {
            continue;
        }
        if (recent == 1) {
            blame->clause[0] = bs_not(trail->literals[at]);
            break;
        }
        recent += take_reason(blame, trail, bs_trail_reason(trail, variable)) - 1;
    }
    blame->involved_count = blame->marked_count;

    int kept = 1;
    for (int i = 1; i < blame->length; i++) {
        blame->clause[kept] = blame->clause[i];
        kept += !is_implied(blame, trail, bs_variable_of(blame->clause[i]), MAX_PROOF_DEPTH);
    }
    blame->length = kept;

    for (int i = 0; i < blame->marked_count; i++) {
        blame->marks[blame->involved[i]] = UNSEEN;
    }
    memset(blame->depth_seen, false, trail->depth);
}
