#include "logic/techniques/hops.h"

#include <string.h>

void bs_hops_attach(bs_hops *hops, const bs_graph *graph) {
    hops->graph = graph;
    hops->blocks = (graph->node_count + BS_BLOCK_NODES - 1) / BS_BLOCK_NODES;
    memset(hops->weak_sets, 0, sizeof(bs_block) * graph->node_count * hops->blocks);
    for (int n = 0; n < graph->node_count; n++) {
        bs_block *set = &hops->weak_sets[n * hops->blocks];
        for (uint32_t i = graph->nodes[n].weak; i < graph->nodes[n].weak_end; i++) {
            bs_set_add(set, graph->weak[i]);
        }
    }
}

static void list_strong_links(bs_hops *hops, bs_link_rules rules) {
    const bs_graph *graph = hops->graph;
    memset(hops->strong_count, 0, graph->node_count);
    for (int g = 0; g < graph->group_count; g++) {
        bs_group group = graph->groups[g];
        bool allowed = group.house == BS_NO_HOUSE ? rules.cell_links : rules.strong_house_links;
        if (group.count != 2 || !allowed) {
            continue;
        }
        int a = graph->members[group.first];
        int b = graph->members[group.first + 1];
        bool listed = false;
        for (int i = 0; i < hops->strong_count[a]; i++) {
            listed |= hops->strong[a][i].on == b;
        }
        if (!listed) {
            hops->strong[a][hops->strong_count[a]++] = (bs_hop){a, b};
            hops->strong[b][hops->strong_count[b]++] = (bs_hop){b, a};
        }
    }
}

bool bs_hops_build(bs_hops *hops, bs_link_rules rules, bs_scan *scan) {
    enum { MOST_FROM_ONE_NODE = (BS_MAX_SIDE + BS_MAX_PEERS) * BS_NODE_GROUPS };
    const bs_graph *graph = hops->graph;
    list_strong_links(hops, rules);
    uint32_t used = 0;
    for (int n = 0; n < graph->node_count; n++) {
        if (used > BS_MAX_HOPS - MOST_FROM_ONE_NODE) {
            scan->budget = -1;
            return false;
        }
        const bs_node *node = &graph->nodes[n];
        uint32_t end = node->weak_end;
        hops->first[n] = used;
        for (uint32_t i = rules.cell_links ? node->weak : node->weak_houses; i < end; i++) {
            // Copying a whole row and keeping a part of it is faster than a loop of unknown length.
            int off = graph->weak[i];
            memcpy(&hops->list[used], hops->strong[off], sizeof hops->strong[off]);
            used += hops->strong_count[off];
        }
    }
    hops->first[graph->node_count] = used;
    return bs_scan_spend(scan, graph->weak_count / 4);
}

// From the nodes that each node turns off within k hops, those within k + 1. False if no set grew.
BS_INLINE bool spread(const bs_hops *hops, const bs_block *from, bs_block *to, int blocks) {
    bs_block grown = {0};
    for (int n = 0; n < hops->graph->node_count; n++) {
        for (int b = 0; b < blocks; b++) {
            bs_block reach = from[n * blocks + b];
            for (uint32_t i = hops->first[n]; i < hops->first[n + 1]; i++) {
                reach |= from[hops->list[i].on * blocks + b];
            }
            grown |= reach ^ from[n * blocks + b];
            to[n * blocks + b] = reach;
        }
    }
    return (grown[0] | grown[1] | grown[2] | grown[3]) != 0;
}

// Searches from every node at once. The sets include weak cell links even when the rules do not,
// which is harmless: without cell links a search stays on one digit.
int bs_hops_shortest_chain(bs_hops *hops, int longest, bs_scan *scan) {
    int count = hops->graph->node_count;
    int64_t cost = (int64_t)(count + hops->first[count]) * hops->blocks / 4;
    const bs_block *from = hops->weak_sets;
    for (int length = 4; length <= longest && bs_scan_spend(scan, cost); length += 2) {
        bs_block *to = hops->reach[length / 2 % 2];
        if (!(hops->blocks == 1 ? spread(hops, from, to, 1)
                                : spread(hops, from, to, hops->blocks))) {
            return 0;
        }
        bool any = false;
        memset(hops->refuted, 0, sizeof(bs_block) * hops->blocks);
        for (int n = 0; n < count; n++) {
            if (bs_set_has(&to[n * hops->blocks], n)) {
                bs_set_add(hops->refuted, n);
                any = true;
            }
        }
        if (any) {
            hops->nearly = from;
            return length;
        }
        from = to;
    }
    return 0;
}

// The cycle reaches what it removes both from the node and, backwards, from a strong partner.
bool bs_hops_may_undercut(const bs_hops *hops, int node) {
    bs_block found = {0};
    for (int i = 0; i < hops->strong_count[node]; i++) {
        int partner = hops->strong[node][i].on;
        for (int b = 0; b < hops->blocks; b++) {
            found |= hops->refuted[b] & hops->nearly[node * hops->blocks + b] &
                     hops->nearly[partner * hops->blocks + b];
        }
    }
    return (found[0] | found[1] | found[2] | found[3]) != 0;
}
