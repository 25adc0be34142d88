// A branch draws every consequence of one assumption, up to its first contradiction.
#pragma once

#include "logic/chains/graph.h"

enum {
    BS_MAX_STATEMENTS = 2 * BS_MAX_NODES,
    BS_MAX_PATTERN_PARENTS = 16 * BS_MAX_NODES,
    BS_MAX_OUTCOMES = 540000, // on a 9x9, every branch can derive one about every candidate
    BS_NO_STATEMENT = -1,
};

typedef struct {
    bool cell_links;
    bool dynamic;  // what is turned off makes new strong links
    bool patterns; // and new locked candidates, pairs and X-wings
} bs_branch_rules;

// The statements that another was first derived from: `statement` alone if `count` is 0, or else
// each of `nodes`, other than its own, being off.
typedef struct {
    const uint16_t *nodes;
    int16_t statement;
    uint16_t count;
} bs_parents;

// A statement that a branch derived.
typedef struct {
    uint16_t statement;
    uint16_t size;
} bs_consequence;

typedef struct {
    uint16_t length;
    uint16_t form;
    uint16_t origin; // the assumption, or the group whose members are assumed in turn
    uint16_t conclusion;
} bs_forcing_move;

typedef struct bs_branch {
    const bs_graph *graph;
    bs_scan *scan;
    bs_branch_rules rules;
    // Sizes below this are exact, and a branch ends once only larger ones can follow.
    int size_limit;

    // The statements derived, in order: the queues, read from the front.
    int on_count;
    int off_count;
    uint16_t ons[BS_MAX_NODES + 1];
    uint16_t offs[BS_MAX_NODES + 1];
    // By statement. A size counts the statement and its ancestors; 0 means not derived.
    uint16_t sizes[BS_MAX_STATEMENTS];
    bs_parents parents[BS_MAX_STATEMENTS];
    // The statement that contradicted an earlier one. It has a size and parents, but no queue.
    int clash;

    // For each group, how many members are left (the high half) and the sum of their numbers.
    uint32_t full_tallies[BS_MAX_GRAPH_GROUPS];
    uint32_t tallies[BS_MAX_GRAPH_GROUPS];
    uint32_t walk; // stamps the statements that the current walk over ancestors has met
    uint32_t met[BS_MAX_STATEMENTS];

    // For patterns: the position less what is off, and what stood in each pattern's way.
    bs_pencil_grid working;
    int pattern_parent_count;
    uint16_t pattern_parents[BS_MAX_PATTERN_PARENTS];
    bs_inner_pattern removed_by[BS_MAX_NODES];

    // Kept from run to run: what came of assuming each node on.
    uint32_t first_outcome[BS_MAX_NODES + 1];
    bs_consequence outcomes[BS_MAX_OUTCOMES];
    bs_forcing_move best_moves[BS_MAX_STATEMENTS]; // the finder's: too many for a caller's stack
} bs_branch;

// Call once for each graph and set of rules.
void bs_branch_attach(bs_branch *branch, const bs_graph *graph, bs_branch_rules rules,
                      bs_scan *scan);

void bs_branch_run(bs_branch *branch, int assumption);

// Marks the assumption, and links from it to a derived statement. Draws nothing twice in a run.
void bs_branch_draw(bs_branch *branch, int statement, bool first_of_run);
