// Cycles and simple forcing chains. A search over sets finds how short the shortest chain is, and
// only the nodes that could then win get a search that keeps its path.
#include "logic/techniques/chain_memory.h"

#include <limits.h>
#include <string.h>

enum { NO_NODE = BS_MAX_NODES, LONGEST = 2 * BS_MAX_NODES };

typedef struct {
    bs_technique technique;
    int rating; // before the surcharge for length
} move_kind;

typedef struct {
    bs_link_rules rules;
    move_kind cycle;
    move_kind chain;
} pass;

static const pass passes[] = {
    {{.cell_links = false, .strong_house_links = true}, {BS_X_CYCLE, 65}, {BS_X_CHAIN, 66}},
    {{.cell_links = true, .strong_house_links = false}, {BS_Y_CYCLE, 65}, {BS_NO_TECHNIQUE, 0}},
    {{.cell_links = true, .strong_house_links = true}, {BS_XY_CYCLE, 70}, {BS_FORCING_CHAIN, 70}},
};

// How a breadth-first search first turned a node on.
typedef struct {
    uint16_t node;
    uint16_t off;    // the node whose being off did it
    uint16_t parent; // the visit that turned that one off, or NO_NODE
    uint16_t length; // statements so far
} visit;

typedef struct {
    bs_scan *scan;
    const bs_graph *graph;
    bs_hops *hops;
    int best_rating; // of the move in scan->step
    int best_length;
    int visit_count;
    visit visits[BS_MAX_NODES + 1];
    bool visited[BS_MAX_NODES];
} search;

// The greatest length at which a move of this kind would beat the best so far.
static int longest_useful(const search *state, move_kind kind) {
    if (kind.technique == BS_NO_TECHNIQUE) {
        return 0;
    }
    if (state->best_rating == INT_MAX) {
        return LONGEST;
    }
    for (int length = 4;; length += 2) {
        int rating = kind.rating + bs_length_surcharge(length);
        if (rating > state->best_rating ||
            (rating == state->best_rating && length >= state->best_length)) {
            return length - 2;
        }
    }
}

static void begin(search *state, move_kind kind, int length) {
    state->best_rating = kind.rating + bs_length_surcharge(length);
    state->best_length = length;
    bs_scan_begin(state->scan, kind.technique, state->best_rating, 0);
}

static inline void add_visit(search *state, visit next) {
    state->visits[state->visit_count] = next;
    state->visit_count += !state->visited[next.node];
    state->visited[next.node] = true;
}

static void start_from(search *state, int statement) {
    int node = bs_node_of(statement);
    state->scan->budget -= 2 * state->visit_count;
    state->visit_count = 0;
    memset(state->visited, 0, state->graph->node_count);
    if (bs_is_on(statement)) {
        add_visit(state, (visit){node, NO_NODE, NO_NODE, 1});
        return;
    }
    for (int i = 0; i < state->hops->strong_count[node]; i++) {
        add_visit(state, (visit){state->hops->strong[node][i].on, node, NO_NODE, 2});
    }
}

static inline void expand(search *state, int index) {
    const bs_hops *hops = state->hops;
    visit from = state->visits[index];
    uint32_t end = hops->first[from.node + 1];
    for (uint32_t i = hops->first[from.node]; i < end; i++) {
        add_visit(state, (visit){hops->list[i].on, hops->list[i].off, index, from.length + 2});
    }
}

// Marks the statements from the assumption to a visit, then `tail` and, for a cycle, the way back.
static void draw(search *state, int index, int tail, bool closed) {
    bs_step *step = state->scan->step;
    uint16_t path[LONGEST + 2];
    int count = 0;
    if (tail != NO_NODE) {
        path[count++] = bs_off(tail);
    }
    do {
        path[count++] = bs_on(state->visits[index].node);
        if (state->visits[index].off != NO_NODE) {
            path[count++] = bs_off(state->visits[index].off);
        }
        index = state->visits[index].parent;
    } while (index != NO_NODE);
    bs_graph_mark(state->graph, step, BS_ROLE_PIVOT, bs_node_of(path[count - 1]));
    for (int i = count - 1; i >= 0; i--) {
        bs_graph_mark_statement(state->graph, step, path[i]);
        if (i > 0 || closed) {
            bs_graph_link(state->graph, step, path[i], path[i > 0 ? i - 1 : count - 1]);
        }
    }
}

// Looks for a chain of at most `length` statements from an assumption to its opposite.
static bool try_chain(search *state, move_kind kind, int assumption, int length) {
    int source = bs_node_of(assumption);
    bool from_on = bs_is_on(assumption);
    start_from(state, assumption);
    for (int i = 0; i < state->visit_count && state->visits[i].length <= length; i++) {
        int node = state->visits[i].node;
        if (from_on ? bs_set_has(bs_hops_weak_set(state->hops, node), source) : node == source) {
            begin(state, kind, length);
            bs_graph_conclude(state->graph, state->scan->step, bs_opposite(assumption));
            if (state->scan->explain) {
                draw(state, i, from_on ? source : NO_NODE, false);
            }
            return true;
        }
        if (state->visits[i].length + 2 <= length) {
            expand(state, i);
        }
    }
    return false;
}

// Either every "on" of a cycle is true or every "off" is, so a candidate outside its cells that
// sees one of each is false. The cycle runs to visit `last` and returns through node `tail`.
static bool try_cycle(search *state, move_kind kind, int last, int tail) {
    const bs_graph *graph = state->graph;
    uint16_t ons[BS_MAX_NODES];
    uint16_t offs[BS_MAX_NODES];
    int count = 0;
    for (int i = last; i != NO_NODE; i = state->visits[i].parent) {
        if (state->visits[i].off == tail) {
            return false;
        }
        ons[count] = state->visits[i].node;
        offs[count++] = i == 0 ? tail : state->visits[i].off;
    }
    bool found = false;
    for (int b = 0; b < state->hops->blocks; b++) {
        bs_block sees_on = {0};
        bs_block sees_off = {0};
        for (int i = 0; i < count; i++) {
            sees_on |= bs_hops_weak_set(state->hops, ons[i])[b];
            sees_off |= bs_hops_weak_set(state->hops, offs[i])[b];
        }
        for (int word = 0; word < 4; word++) {
            for (uint64_t rest = sees_on[word] & sees_off[word]; rest; rest &= rest - 1) {
                int node = b * BS_BLOCK_NODES + word * 64 + __builtin_ctzll(rest);
                bool inside = false;
                for (int i = 0; i < count; i++) {
                    inside |= (graph->nodes[ons[i]].cell == graph->nodes[node].cell) |
                              (graph->nodes[offs[i]].cell == graph->nodes[node].cell);
                }
                if (!inside && !found) {
                    begin(state, kind, 2 * count);
                    found = true;
                }
                if (!inside) {
                    bs_graph_conclude(graph, state->scan->step, bs_off(node));
                }
            }
        }
    }
    state->scan->budget -= 2 * count;
    if (found && state->scan->explain) {
        draw(state, last, tail, true);
    }
    return found;
}

// Looks for the first cycle through `source`, of `shortest` to `longest` links, that removes
// something.
static bool try_cycles(search *state, move_kind kind, int source, int shortest, int longest) {
    const bs_hops *hops = state->hops;
    bs_block closers[BS_MAX_BLOCKS]; // the nodes that hop back to the source
    for (int b = 0; b < hops->blocks; b++) {
        closers[b] = (bs_block){0};
        for (int i = 0; i < hops->strong_count[source]; i++) {
            closers[b] |= bs_hops_weak_set(hops, hops->strong[source][i].on)[b];
        }
    }
    start_from(state, bs_on(source));
    for (int i = 0; i < state->visit_count; i++) {
        visit from = state->visits[i];
        bool closes = from.length + 1 >= shortest && bs_set_has(closers, from.node);
        for (uint32_t h = hops->first[from.node]; closes && h < hops->first[from.node + 1]; h++) {
            if (hops->list[h].on == source && try_cycle(state, kind, i, hops->list[h].off)) {
                return true;
            }
        }
        if (from.length + 3 <= longest) {
            expand(state, i);
        }
    }
    return false;
}

// A chain from "off" starts with a strong link, to a node that a chain as short refutes.
static bool may_be_proved(const bs_hops *hops, int node) {
    bool possible = false;
    for (int i = 0; i < hops->strong_count[node]; i++) {
        possible |= bs_set_has(hops->refuted, hops->strong[node][i].on);
    }
    return possible;
}

static void run_pass(search *state, const pass *rules) {
    bs_hops *hops = state->hops;
    int longest_cycle = longest_useful(state, rules->cycle);
    if (longest_cycle < 4 || !bs_hops_build(hops, rules->rules, state->scan)) {
        return;
    }
    // Whatever a cycle removes, a chain at most two longer refutes too.
    int chain_length = bs_hops_shortest_chain(hops, longest_cycle + 2, state->scan);
    if (chain_length == 0) {
        return;
    }
    int shortest_cycle = BS_MAX(chain_length - 2, 4);
    bool chain_wanted = chain_length <= longest_useful(state, rules->chain);
    if (chain_wanted) {
        // A chain of that length is certain, so only what ties with it or beats it matters.
        state->best_rating = rules->chain.rating + bs_length_surcharge(chain_length);
        state->best_length = chain_length + 1;
        longest_cycle = longest_useful(state, rules->cycle);
    }
    for (int n = 0; n < state->graph->node_count && bs_scan_spend(state->scan, 1); n++) {
        bool cycle_wanted = hops->strong_count[n] && shortest_cycle <= longest_cycle &&
                            (longest_cycle >= chain_length || bs_hops_may_undercut(hops, n));
        if ((cycle_wanted && try_cycles(state, rules->cycle, n, shortest_cycle, longest_cycle)) ||
            (chain_wanted && bs_set_has(hops->refuted, n) &&
             try_chain(state, rules->chain, bs_on(n), chain_length)) ||
            (chain_wanted && may_be_proved(hops, n) &&
             try_chain(state, rules->chain, bs_off(n), chain_length))) {
            longest_cycle = longest_useful(state, rules->cycle);
            chain_wanted = chain_length <= longest_useful(state, rules->chain);
        }
    }
}

bool bs_find_cycle_or_chain(bs_scan *scan, const bs_rung *rung) {
    (void)rung;
    search state;
    state.scan = scan;
    state.graph = &scan->chains->graph;
    state.hops = &scan->chains->hops;
    state.best_rating = state.best_length = INT_MAX;
    state.visit_count = 0;
    if (!bs_graph_build(&scan->chains->graph, scan)) {
        return false;
    }
    bs_hops_attach(state.hops, state.graph);
    for (int i = 0; i < BS_COUNT(passes); i++) {
        run_pass(&state, &passes[i]);
    }
    return state.best_rating != INT_MAX;
}
