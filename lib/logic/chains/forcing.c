// Nishio, multiple and dynamic forcing chains: an assumption whose branch contradicts itself is
// false, and a statement that every one of a full set of alternatives derives is true.
#include "logic/chains/branch.h"

#include <string.h>

typedef bs_forcing_move move;

typedef struct {
    bs_scan *scan;
    const bs_graph *graph;
    bs_branch *branch;
    move best;      // no form until one is found
    int listed;     // for a sink, every statement; otherwise 0
    move *best_for; // by conclusion, for those that are listed
    // By statement: how many of a group's branches derived it (the high half), and their sizes.
    uint32_t votes[BS_MAX_STATEMENTS];
} search;

enum { ONE_VOTE = 1 << 20 };

// Moves of one form must be offered in the order that breaks their ties.
static inline void offer(search *state, move found) {
    move *best =
        found.conclusion < state->listed ? &state->best_for[found.conclusion] : &state->best;
    if (found.length < best->length || (found.length == best->length && found.form < best->form)) {
        *best = found;
        state->branch->size_limit = state->best.length;
    }
}

static void follow(search *state, int assumption) {
    bs_branch *branch = state->branch;
    bs_branch_run(branch, assumption);
    if (branch->clash != BS_NO_STATEMENT && branch->rules.dynamic) {
        int length = branch->sizes[branch->clash] + branch->sizes[bs_opposite(branch->clash)];
        offer(state, (move){length, BS_REFUTED, assumption, bs_opposite(assumption)});
    }
}

// Keeps what the branch from `node` derived, "on" statements first.
static bool record(search *state, int node) {
    bs_branch *branch = state->branch;
    uint32_t used = branch->first_outcome[node];
    if (used + branch->on_count + branch->off_count >= BS_MAX_OUTCOMES) {
        state->scan->budget = -1;
        return false;
    }
    for (int i = 0; i < branch->on_count + branch->off_count; i++) {
        int statement = i < branch->on_count ? bs_on(branch->ons[i])
                                             : bs_off(branch->offs[i - branch->on_count]);
        branch->outcomes[used] = (bs_consequence){statement, branch->sizes[statement]};
        used += branch->sizes[statement] < branch->size_limit;
    }
    branch->first_outcome[node + 1] = used;
    return true;
}

// Compares the branch just run, from `node` off, with the one recorded from it on.
static void offer_both_ways(search *state, int node) {
    const bs_branch *branch = state->branch;
    for (uint32_t i = branch->first_outcome[node]; i < branch->first_outcome[node + 1]; i++) {
        bs_consequence shared = branch->outcomes[i];
        int size = branch->sizes[shared.statement];
        if (size && shared.statement != branch->clash) {
            offer(state, (move){shared.size + size, BS_BOTH_WAYS, bs_on(node), shared.statement});
        }
    }
}

static void offer_group(search *state, int index) {
    const bs_branch *branch = state->branch;
    bs_node_group group = state->graph->groups[index];
    const uint16_t *members = &state->graph->members[group.first];
    const bs_consequence *begin = &branch->outcomes[branch->first_outcome[members[0]]];
    const bs_consequence *end = &branch->outcomes[branch->first_outcome[members[0] + 1]];
    // Only the first branch's statements are read, so only their counts need to start right.
    for (const bs_consequence *outcome = begin; outcome < end; outcome++) {
        state->votes[outcome->statement] = ONE_VOTE + outcome->size;
    }
    for (int m = 1; m < group.count; m++) {
        uint32_t last = branch->first_outcome[members[m] + 1];
        for (uint32_t i = branch->first_outcome[members[m]]; i < last; i++) {
            state->votes[branch->outcomes[i].statement] += ONE_VOTE + branch->outcomes[i].size;
        }
    }
    int form = group.house == BS_NO_HOUSE ? BS_EVERY_CANDIDATE : BS_EVERY_PLACE;
    for (const bs_consequence *outcome = begin; outcome < end; outcome++) {
        uint32_t length = state->votes[outcome->statement] - group.count * (uint32_t)ONE_VOTE;
        if (length <= state->best.length) {
            offer(state, (move){length, form, index, outcome->statement});
        }
    }
    state->scan->budget -= (end - begin) * group.count / 4;
}

static bool has_three_candidates(const bs_graph *graph, int node) {
    return graph->groups[graph->nodes[node].groups[0]].count >= 3;
}

// A group is tried at its first member. Multiple chains pass over cells of two candidates, and
// so over the houses whose first place lies in one.
static void offer_groups(search *state) {
    const bs_graph *graph = state->graph;
    memset(state->votes, 0, sizeof(uint32_t) * 2 * graph->node_count);
    for (int n = 0; n < graph->node_count && bs_scan_spend(state->scan, 1); n++) {
        const bs_node *node = &graph->nodes[n];
        bool visited = state->branch->rules.dynamic || has_three_candidates(graph, n);
        for (int g = 0; visited && g < node->group_count; g++) {
            if (graph->members[graph->groups[node->groups[g]].first] == n) {
                offer_group(state, node->groups[g]);
            }
        }
    }
}

static void follow_every_node(search *state) {
    bs_branch_rules rules = state->branch->rules;
    state->branch->first_outcome[0] = 0;
    for (int n = 0; n < state->graph->node_count && bs_scan_spend(state->scan, 1); n++) {
        const bs_node *node = &state->graph->nodes[n];
        if (bs_scan_skips_assumption(state->scan, node->cell, node->digit)) {
            state->branch->first_outcome[n + 1] = state->branch->first_outcome[n];
            continue;
        }
        follow(state, bs_on(n));
        if (rules.cell_links && !record(state, n)) {
            return;
        }
        if (rules.dynamic) {
            follow(state, bs_off(n));
        }
        if (rules.dynamic && rules.cell_links && has_three_candidates(state->graph, n)) {
            offer_both_ways(state, n);
        }
    }
}

static void draw_branch(search *state, int assumption, int statement) {
    bs_branch_run(state->branch, assumption);
    bs_branch_draw(state->branch, statement, true);
}

// Runs the winner's branches again. Drawing costs no budget, so that it cannot change a result.
static void draw(search *state, move best) {
    bs_branch *branch = state->branch;
    bs_step *step = state->scan->step;
    int64_t budget = state->scan->budget;
    branch->size_limit = UINT16_MAX;
    if (best.form == BS_REFUTED) {
        bs_branch_run(branch, best.origin);
        bs_graph_mark(state->graph, step, BS_ROLE_CONFLICT, bs_node_of(branch->clash));
        bs_branch_draw(branch, bs_opposite(branch->clash), true);
        bs_branch_draw(branch, branch->clash, false);
    } else if (best.form == BS_BOTH_WAYS) {
        draw_branch(state, best.origin, best.conclusion);
        draw_branch(state, bs_opposite(best.origin), best.conclusion);
    } else {
        bs_node_group group = state->graph->groups[best.origin];
        if (group.house != BS_NO_HOUSE) {
            bs_step_mark_house(step, BS_ROLE_PATTERN, group.house);
        }
        for (int m = 0; m < group.count; m++) {
            draw_branch(state, bs_on(state->graph->members[group.first + m]), best.conclusion);
        }
    }
    state->scan->budget = budget;
}

static bool report(search *state, bs_technique technique, move best) {
    bs_scan *scan = state->scan;
    if (!best.form) {
        return false;
    }
    bs_scan_begin(scan, technique, 0);
    scan->step->rating = bs_chain_rating(technique, best.length);
    scan->step->form = best.form;
    bs_graph_conclude(state->graph, scan->step, best.conclusion);
    if (scan->explain) {
        draw(state, best);
    }
    return bs_scan_report(scan);
}

bool bs_find_forcing_chains(bs_scan *scan, bs_technique technique) {
    bs_branch_rules rules = {
        .cell_links = technique != BS_NISHIO,
        .dynamic = technique != BS_MULTIPLE_CHAINS,
        .patterns = technique == BS_DYNAMIC_CHAINS_PLUS,
    };
    search state;
    state.scan = scan;
    state.graph = scan->graph;
    state.branch = scan->branch;
    state.best_for = scan->branch->best_moves;
    state.best = (move){.length = UINT16_MAX};
    if (!bs_graph_build(scan->graph, scan)) {
        return false;
    }
    state.listed = scan->sink ? 2 * state.graph->node_count : 0;
    for (int statement = 0; statement < state.listed; statement++) {
        state.best_for[statement] = state.best;
    }
    bs_branch_attach(state.branch, state.graph, rules, scan);
    follow_every_node(&state);
    if (rules.cell_links && bs_scan_spend(scan, 0)) {
        offer_groups(&state);
    }
    for (int statement = 0; statement < state.listed && bs_scan_spend(scan, 1); statement++) {
        report(&state, technique, state.best_for[statement]);
    }
    return report(&state, technique, state.best);
}
