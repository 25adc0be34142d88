#include "logic/chains/implications.h"

#include <string.h>

void bs_implications_attach(bs_implications *implied, const bs_graph *graph) {
    implied->graph = graph;
    implied->blocks = (graph->node_count + BS_BLOCK_NODES - 1) / BS_BLOCK_NODES;
    memset(implied->weak_sets, 0, sizeof(bs_bitset) * graph->node_count * implied->blocks);
    for (int n = 0; n < graph->node_count; n++) {
        bs_bitset *set = &implied->weak_sets[n * implied->blocks];
        for (uint32_t i = graph->nodes[n].weak; i < graph->nodes[n].weak_end; i++) {
            bs_set_add(set, graph->weak[i]);
        }
    }
}

static void list_strong_links(bs_implications *implied, bs_link_rules rules) {
    const bs_graph *graph = implied->graph;
    memset(implied->strong_count, 0, graph->node_count);
    for (int g = 0; g < graph->group_count; g++) {
        bs_node_group group = graph->groups[g];
        bool allowed = group.house == BS_NO_HOUSE ? rules.cell_links : rules.strong_house_links;
        if (group.count != 2 || !allowed) {
            continue;
        }
        int a = graph->members[group.first];
        int b = graph->members[group.first + 1];
        bool listed = false;
        for (int i = 0; i < implied->strong_count[a]; i++) {
            listed |= implied->strong[a][i].on == b;
        }
        if (!listed) {
            implied->strong[a][implied->strong_count[a]++] = (bs_implication){a, b};
            implied->strong[b][implied->strong_count[b]++] = (bs_implication){b, a};
        }
    }
}

bool bs_implications_build(bs_implications *implied, bs_link_rules rules, bs_scan *scan) {
    enum { MOST_FROM_ONE_NODE = (BS_MAX_SIDE + BS_MAX_PEERS) * BS_NODE_GROUPS };
    const bs_graph *graph = implied->graph;
    list_strong_links(implied, rules);
    uint32_t used = 0;
    for (int n = 0; n < graph->node_count; n++) {
        if (used > BS_MAX_IMPLICATIONS - MOST_FROM_ONE_NODE) {
            scan->budget = -1;
            return false;
        }
        const bs_node *node = &graph->nodes[n];
        uint32_t end = node->weak_end;
        implied->first[n] = used;
        for (uint32_t i = rules.cell_links ? node->weak : node->weak_houses; i < end; i++) {
            // Copying a whole row and keeping a part of it is faster than a loop of unknown length.
            int off = graph->weak[i];
            memcpy(&implied->list[used], implied->strong[off], sizeof implied->strong[off]);
            used += implied->strong_count[off];
        }
    }
    implied->first[graph->node_count] = used;
    return bs_scan_spend(scan, graph->weak_count / 4);
}

// From the nodes that each node turns off within k implications, those within k + 1. False if no
// set grew.
BS_INLINE bool spread(const bs_implications *implied, const bs_bitset *from, bs_bitset *to,
                      int blocks) {
    bs_bitset grown = {0};
    for (int n = 0; n < implied->graph->node_count; n++) {
        for (int b = 0; b < blocks; b++) {
            bs_bitset reach = from[n * blocks + b];
            for (uint32_t i = implied->first[n]; i < implied->first[n + 1]; i++) {
                reach |= from[implied->list[i].on * blocks + b];
            }
            grown |= reach ^ from[n * blocks + b];
            to[n * blocks + b] = reach;
        }
    }
    return bs_set_any(&grown);
}

// Searches from every node at once. The sets include weak cell links even when the rules do not,
// which is harmless: without cell links a search stays on one digit.
int bs_implications_shortest_chain(bs_implications *implied, int longest, bs_scan *scan) {
    int count = implied->graph->node_count;
    int64_t cost = (int64_t)(count + implied->first[count]) * implied->blocks / 4;
    const bs_bitset *from = implied->weak_sets;
    for (int length = 4; length <= longest && bs_scan_spend(scan, cost); length += 2) {
        bs_bitset *to = implied->reach[length / 2 % 2];
        if (!(implied->blocks == 1 ? spread(implied, from, to, 1)
                                   : spread(implied, from, to, implied->blocks))) {
            return 0;
        }
        bool any = false;
        memset(implied->refuted, 0, sizeof(bs_bitset) * implied->blocks);
        for (int n = 0; n < count; n++) {
            if (bs_set_has(&to[n * implied->blocks], n)) {
                bs_set_add(implied->refuted, n);
                any = true;
            }
        }
        if (any) {
            implied->nearly = from;
            return length;
        }
        from = to;
    }
    return 0;
}

// The cycle reaches what it removes both from the node and, backwards, from a strong partner.
bool bs_implications_may_undercut(const bs_implications *implied, int node) {
    bs_bitset found = {0};
    for (int i = 0; i < implied->strong_count[node]; i++) {
        int partner = implied->strong[node][i].on;
        for (int b = 0; b < implied->blocks; b++) {
            found |= implied->refuted[b] & implied->nearly[node * implied->blocks + b] &
                     implied->nearly[partner * implied->blocks + b];
        }
    }
    return bs_set_any(&found);
}
