// One breadth-first search runs from all nodes at once, a source to a bit. That settles the chains,
// whose effect does not depend on their path. A cycle's does, so the few nodes that may lie on one
// get a search of their own, in the order of chains/alternating.c.
#include "logic/shortcuts/cycles.h"

#include <limits.h>
#include <string.h>

#include "simd/build.h"

typedef struct {
    bs_technique cycle;
    bs_technique chain;
    int first_group; // of those that give links: 1 leaves out the cell
    int strong_end;  // the groups before this one give strong links
} pass;

static const pass on_one_digit = {BS_X_CYCLE, BS_X_CHAIN, 1, BS_9X9_GROUPS};
static const pass through_cells = {BS_Y_CYCLE, BS_NO_TECHNIQUE, 0, 1};
static const pass with_any_links = {BS_XY_CYCLE, BS_FORCING_CHAIN, 0, BS_9X9_GROUPS};

typedef struct {
    bs_scan *scan;
    const bs_links *links;
    int best_rating; // of the move in scan->step
    int best_length;

    const pass *rules;
    int strong_count;
    bs_node_pair strong[BS_MAX_9X9_STRONG_LINKS]; // those that the pass may use
    bs_bitset linked; // the nodes on those links; no other can be turned on
    int node_count;
    uint8_t nodes[BS_BLOCK_NODES];
    int implication_count;
    bs_node_pair *implications; // between those nodes: if a is on, so is b

    // By node, sets of sources: those that turn it on, those that have just done so, and the next.
    _Alignas(sizeof(bs_bitset)) bs_bitset reached[BS_BLOCK_NODES];
    bs_bitset frontier[BS_BLOCK_NODES];
    bs_bitset arriving[BS_BLOCK_NODES];
    bs_bitset refuted; // the sources that turn themselves off
} search;

static bool would_win(const search *state, bs_technique technique, int length) {
    if (technique == BS_NO_TECHNIQUE) {
        return false;
    }
    int rating = bs_chain_rating(technique, length);
    return rating < state->best_rating ||
           (rating == state->best_rating && length < state->best_length);
}

static void begin(search *state, bs_technique technique, int length) {
    state->best_rating = bs_chain_rating(technique, length);
    state->best_length = length;
    bs_scan_begin(state->scan, technique, 0);
    state->scan->step->rating = state->best_rating;
}

static void remove_node(search *state, int node) {
    bs_step_remove(state->scan->step, state->links->cells[node],
                   bs_bit(state->links->digits[node]));
}

// How the search from one source first turned a node on.
typedef struct {
    uint8_t node;
    uint8_t off; // the node whose being off did it
    uint8_t parent;
} visit;

// The cycle runs to visit `last` and returns through node `tail`.
static bool try_cycle(search *state, const visit *visits, int last, int tail, int length) {
    const bs_links *links = state->links;
    bs_bitset sees_on = {0};
    bs_bitset sees_off = {0};
    bs_bitset inside = {0};
    for (int i = last; i != BS_NO_NODE; i = visits[i].parent) {
        if (visits[i].off == tail) {
            return false;
        }
        int off = i == 0 ? tail : visits[i].off;
        sees_on |= links->weak[visits[i].node];
        sees_off |= links->weak[off];
        inside |= links->in_cell[links->cells[visits[i].node]] | links->in_cell[links->cells[off]];
    }
    bs_bitset victims = sees_on & sees_off & ~inside & links->alive;
    if (!bs_set_any(&victims)) {
        return false;
    }
    begin(state, state->rules->cycle, length);
    uint8_t nodes[BS_BLOCK_NODES];
    for (int i = 0, count = bs_set_list(&victims, nodes); i < count; i++) {
        remove_node(state, nodes[i]);
    }
    return true;
}

// Lists those of `among` that a node turns off, group by group, and takes them out of it.
static int take_weak_links(const search *state, int node, bs_bitset *among, uint8_t *offs) {
    const bs_links *links = state->links;
    const uint8_t *houses = state->scan->grid->position.shape->cells[links->cells[node]].houses;
    bs_bitset found = links->weak[node] & *among;
    int count = 0;
    for (int g = state->rules->first_group; g < BS_9X9_GROUPS && bs_set_any(&found); g++) {
        bs_bitset members = found & (g == 0 ? links->in_cell[links->cells[node]]
                                            : links->in_house[houses[g - 1]] &
                                                  links->of_digit[links->digits[node]]);
        count += bs_set_list(&members, offs + count);
        found &= ~members;
        *among &= ~members;
    }
    return count;
}

// Tries the cycles of this length through the source, until one removes something.
static void try_cycles(search *state, int source, int length) {
    const bs_links *links = state->links;
    const pass *rules = state->rules;
    visit visits[BS_BLOCK_NODES];
    visits[0] = (visit){source, BS_NO_NODE, BS_NO_NODE};
    bool visited[BS_BLOCK_NODES] = {[BS_NO_NODE] = true};
    visited[source] = true;
    bs_bitset not_off = state->linked;
    uint8_t offs[BS_BLOCK_NODES];
    int next = 0;
    int count = 1;
    for (int so_far = 2; so_far < length; so_far += 2) {
        for (int end = count; next < end; next++) {
            int off_count = take_weak_links(state, visits[next].node, &not_off, offs);
            for (int i = 0; i < off_count; i++) {
                for (int g = rules->first_group; g < rules->strong_end; g++) {
                    int on = links->partners[offs[i]][g];
                    visits[count] = (visit){on, offs[i], next};
                    // A node that does not lead back is on no path to one that does.
                    count += !visited[on] & bs_set_has(&state->reached[source], on);
                    visited[on] = true;
                }
            }
        }
    }
    bs_bitset partners = {0};
    for (int g = rules->first_group; g < rules->strong_end; g++) {
        partners |= links->alone[links->partners[source][g]];
    }
    for (; next < count; next++) {
        bs_bitset tails = partners;
        int tail_count = take_weak_links(state, visits[next].node, &tails, offs);
        for (int i = 0; i < tail_count; i++) {
            if (try_cycle(state, visits, next, offs[i], length)) {
                return;
            }
        }
    }
}

// Takes each source one implication far.
static void start(search *state) {
    const bs_links *links = state->links;
    bs_bitset linked = {0};
    for (int i = 0; i < state->strong_count; i++) {
        bs_node_pair link = state->strong[i];
        linked |= links->alone[link.a] | links->alone[link.b];
        state->reached[link.a] = state->reached[link.b] = (bs_bitset){0};
    }
    for (int i = 0; i < state->strong_count; i++) {
        bs_node_pair link = state->strong[i];
        state->reached[link.a] |= links->weak[link.b];
        state->reached[link.b] |= links->weak[link.a];
    }
    state->linked = linked;
    state->node_count = bs_set_list(&linked, state->nodes);
    bs_bitset refuted = {0};
    for (int i = 0; i < state->node_count; i++) {
        int node = state->nodes[i];
        state->reached[node] &= state->rules->first_group
                                    ? links->alive & links->of_digit[links->digits[node]]
                                    : links->alive;
        state->frontier[node] = state->reached[node] & ~links->alone[node];
        state->arriving[node] = (bs_bitset){0};
        refuted |= state->frontier[node] & links->weak[node];
    }
    state->implication_count = bs_list_implications(
        state->nodes, state->node_count, state->frontier, &state->linked, state->implications);
    state->refuted = refuted;
}

// Takes each source one implication further, and finds those that this brings back to themselves.
// False if none reached a new node.
static bool advance(search *state, bs_bitset *returned) {
    const bs_links *links = state->links;
    const bs_node_pair *implications = state->implications;
    for (int i = 0, count = state->implication_count; i < count; i++) {
        bs_node_pair implied = implications[i];
        state->arriving[implied.b] |= state->frontier[implied.a];
    }
    bs_bitset home = {0};
    bs_bitset moved = {0};
    bs_bitset refuted = state->refuted;
    for (int i = 0, count = state->node_count; i < count; i++) {
        int node = state->nodes[i];
        bs_bitset fresh = state->arriving[node] & ~state->reached[node];
        home |= state->arriving[node] & links->alone[node];
        state->arriving[node] = (bs_bitset){0};
        state->frontier[node] = fresh;
        state->reached[node] |= fresh;
        refuted |= fresh & links->weak[node];
        moved |= fresh;
    }
    *returned = home;
    state->refuted = refuted;
    return bs_set_any(&moved);
}

// Finds the nodes whose being off turns them on: a strong partner has just reached them.
static void find_proved(const search *state, bs_bitset *proved) {
    const bs_bitset *alone = state->links->alone;
    for (int i = 0; i < state->strong_count; i++) {
        bs_node_pair link = state->strong[i];
        if (bs_set_has(&state->frontier[link.a], link.b)) {
            *proved |= alone[link.a];
        }
        if (bs_set_has(&state->frontier[link.b], link.a)) {
            *proved |= alone[link.b];
        }
    }
}

// What a cycle removes is refuted by a chain at most two longer, and turns on every node of the
// cycle, by going round it one way or the other.
static bool may_remove(const search *state, int node) {
    bs_bitset victims = {0};
    for (int g = state->rules->first_group; g < state->rules->strong_end; g++) {
        int partner = state->links->partners[node][g];
        if (partner != BS_NO_NODE) {
            victims |= state->reached[partner];
        }
    }
    victims &= state->reached[node] & state->refuted;
    return bs_set_any(&victims);
}

// Among moves of one rating and length the first node wins, with a cycle before a chain. Returns
// whether there was a chain.
static bool run_pass(search *state, const pass *rules) {
    state->rules = rules;
    if (!would_win(state, rules->cycle, 4)) {
        return false;
    }
    start(state);
    bool moving = true;
    for (int length = 4; moving && would_win(state, rules->cycle, length); length += 2) {
        bs_bitset refuted = {0};
        bs_bitset proved = {0};
        if (bs_set_any(&state->refuted) && would_win(state, rules->chain, length)) {
            refuted = state->refuted;
            find_proved(state, &proved);
        }
        bs_bitset returned;
        moving = advance(state, &returned);
        if (!bs_set_any(&state->refuted)) {
            continue;
        }
        bs_bitset sources = returned | refuted | proved;
        uint8_t nodes[BS_BLOCK_NODES];
        int source_count = bs_set_list(&sources, nodes);
        for (int i = 0; i < source_count && would_win(state, rules->cycle, length); i++) {
            int node = nodes[i];
            if (bs_set_has(&returned, node) && may_remove(state, node)) {
                try_cycles(state, node, length);
            }
            if (bs_set_has(&refuted, node) && would_win(state, rules->chain, length)) {
                begin(state, rules->chain, length);
                remove_node(state, node);
            }
            if (bs_set_has(&proved, node) && would_win(state, rules->chain, length)) {
                begin(state, rules->chain, length);
                bs_scan_place(state->scan, state->links->cells[node], state->links->digits[node]);
            }
        }
    }
    return bs_set_any(&state->refuted);
}

// A digit that has no chain has no cycle that removes anything, and gets neither until it changes.
static void run_pass_on_digits(search *state, bs_cell_set *chainless) {
    const bs_links *links = state->links;
    bs_mask changed = 0;
    for (int digit = 0; digit < 9; digit++) {
        changed |= (bs_mask)!bs_cell_set_equal(chainless[digit], links->places[digit]) << digit;
    }
    bs_node_pair *strong = state->strong;
    int count = 0;
    for (int i = 0; i < links->house_link_count; i++) {
        strong[count] = links->strong[i];
        count += changed >> links->digits[strong[count].a] & 1;
    }
    state->strong_count = count;
    if (!run_pass(state, &on_one_digit)) {
        for (int digit = 0; digit < 9; digit++) {
            chainless[digit] = links->places[digit];
        }
    }
}

// A cycle enters a cell by one digit and leaves by the other, so it has a neighbour for each.
static void run_pass_through_cells(search *state, const bs_bitboards *boards) {
    const bs_links *links = state->links;
    bs_node_pair *strong = state->strong;
    int count = links->strong_count - links->house_link_count;
    memcpy(strong, links->strong + links->house_link_count, count * sizeof *strong);
    bs_cell_set cells = boards->bivalue;
    for (int before = 0; count != before;) {
        before = count;
        count = 0;
        for (int i = 0; i < before; i++) {
            bs_node_pair link = strong[count] = strong[i];
            int cell = links->cells[link.a];
            bs_cell_set near = cells & bs_peers_of(boards, cell);
            bool kept = (int)bs_cell_set_any(near & boards->places[links->digits[link.a]]) &
                        bs_cell_set_any(near & boards->places[links->digits[link.b]]);
            cells &= ~(bs_cell_set_of(cell) & ((uint64_t)kept - 1));
            count += kept;
        }
    }
    state->strong_count = count;
    run_pass(state, &through_cells);
}

static void run_pass_with_any_links(search *state) {
    state->strong_count = state->links->strong_count;
    memcpy(state->strong, state->links->strong, state->strong_count * sizeof *state->strong);
    run_pass(state, &with_any_links);
}

bool BS_BUILT(bs_find_linked_cycle_or_chain)(bs_scan *scan, const bs_bitboards *boards,
                                             const bs_links *links, bs_cycle_memory *memory) {
    search state;
    state.scan = scan;
    state.links = links;
    state.implications = memory->implications;
    state.best_rating = state.best_length = INT_MAX;
    run_pass_on_digits(&state, memory->chainless);
    run_pass_through_cells(&state, boards);
    run_pass_with_any_links(&state);
    return state.best_rating != INT_MAX;
}
