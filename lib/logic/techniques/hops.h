// A hop is a weak link followed by a strong one: one node on, so another off, so a third on.
// Simple chains and cycles are paths of hops.
#pragma once

#include "logic/techniques/graph.h"

enum { BS_MAX_HOPS = 1 << 17, BS_BLOCK_NODES = 256, BS_MAX_BLOCKS = BS_MAX_NODES / BS_BLOCK_NODES };

typedef struct {
    uint16_t off;
    uint16_t on;
} bs_hop;

// A set of nodes is a few of these.
typedef uint64_t bs_block __attribute__((vector_size(BS_BLOCK_NODES / 8), aligned(16)));

static inline bool bs_set_has(const bs_block *set, unsigned node) {
    return ((const uint64_t *)set)[node / 64] >> node % 64 & 1;
}

static inline void bs_set_add(bs_block *set, unsigned node) {
    ((uint64_t *)set)[node / 64] |= UINT64_C(1) << node % 64;
}

// Which links a search may use. Weak links along houses always count.
typedef struct {
    bool cell_links;
    bool strong_house_links;
} bs_link_rules;

typedef struct {
    const bs_graph *graph;
    int blocks; // in each set of nodes
    uint8_t strong_count[BS_MAX_NODES];
    bs_hop strong[BS_MAX_NODES][BS_NODE_GROUPS]; // by the node that is off
    uint32_t first[BS_MAX_NODES + 1];            // of each node's hops
    bs_hop list[BS_MAX_HOPS];
    bs_block weak_sets[BS_MAX_NODES * BS_MAX_BLOCKS];
    bs_block reach[2][BS_MAX_NODES * BS_MAX_BLOCKS];
    // From bs_hops_shortest_chain: the nodes that a shortest chain refutes, and what each node
    // turns off in two statements fewer.
    bs_block refuted[BS_MAX_BLOCKS];
    const bs_block *nearly;
} bs_hops;

// Call once for each graph, before bs_hops_build.
void bs_hops_attach(bs_hops *hops, const bs_graph *graph);

// False if the budget is spent.
bool bs_hops_build(bs_hops *hops, bs_link_rules rules, bs_scan *scan);

// The nodes that `node` turns off when it is on.
static inline const bs_block *bs_hops_weak_set(const bs_hops *hops, int node) {
    return &hops->weak_sets[node * hops->blocks];
}

// The fewest statements in which any node, assumed on, turns itself off; `refuted` then tells
// which nodes do. 0 if none does within `longest`.
int bs_hops_shortest_chain(bs_hops *hops, int longest, bs_scan *scan);

// Whether `node` could lie on a cycle that is shorter than the shortest chain and removes
// something. Such a cycle is a shortest chain less its ends.
bool bs_hops_may_undercut(const bs_hops *hops, int node);
