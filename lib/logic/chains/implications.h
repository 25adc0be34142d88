// An implication is a weak link and then a strong one: one node on, so another off, so a third on.
// Simple chains and cycles are paths of implications.
#pragma once

#include "logic/chains/graph.h"

enum {
    BS_MAX_IMPLICATIONS = 1 << 17,
    BS_BLOCK_NODES = 256,
    BS_MAX_BLOCKS = BS_MAX_NODES / BS_BLOCK_NODES
};

typedef struct {
    uint16_t off;
    uint16_t on;
} bs_implication;

// A set of nodes is a few of these blocks.
typedef uint64_t bs_bitset __attribute__((vector_size(BS_BLOCK_NODES / 8), aligned(16)));

static inline bool bs_set_has(const bs_bitset *set, unsigned node) {
    return ((const uint64_t *)set)[node / 64] >> node % 64 & 1;
}

static inline void bs_set_add(bs_bitset *set, unsigned node) {
    ((uint64_t *)set)[node / 64] |= UINT64_C(1) << node % 64;
}

// Of one block.
BS_INLINE bool bs_set_any(const bs_bitset *set) {
    return ((*set)[0] | (*set)[1] | (*set)[2] | (*set)[3]) != 0;
}

// Which links a search may use. Weak links along houses always count.
typedef struct {
    bool cell_links;
    bool strong_house_links;
} bs_link_rules;

typedef struct bs_implications {
    const bs_graph *graph;
    int blocks; // in each set of nodes
    uint8_t strong_count[BS_MAX_NODES];
    bs_implication strong[BS_MAX_NODES][BS_NODE_GROUPS]; // by the node that is off
    uint32_t first[BS_MAX_NODES + 1];                    // of each node's implications
    bs_implication list[BS_MAX_IMPLICATIONS];
    bs_bitset weak_sets[BS_MAX_NODES * BS_MAX_BLOCKS];
    bs_bitset reach[2][BS_MAX_NODES * BS_MAX_BLOCKS];
    // From bs_implications_shortest_chain: the nodes that a shortest chain refutes, and what each
    // node turns off in two statements fewer.
    bs_bitset refuted[BS_MAX_BLOCKS];
    const bs_bitset *nearly;
} bs_implications;

// Call once for each graph, before bs_implications_build.
void bs_implications_attach(bs_implications *implied, const bs_graph *graph);

// False if the budget is spent.
bool bs_implications_build(bs_implications *implied, bs_link_rules rules, bs_scan *scan);

// The nodes that `node` turns off when it is on.
static inline const bs_bitset *bs_implications_weak_set(const bs_implications *implied, int node) {
    return &implied->weak_sets[node * implied->blocks];
}

// The fewest statements in which any node, assumed on, turns itself off; `refuted` then tells
// which nodes do. 0 if none does within `longest`.
int bs_implications_shortest_chain(bs_implications *implied, int longest, bs_scan *scan);

// Whether `node` could lie on a cycle that is shorter than the shortest chain and removes
// something. Such a cycle is a shortest chain less its ends.
bool bs_implications_may_undercut(const bs_implications *implied, int node);
