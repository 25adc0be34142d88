// The candidates of a classic 9x9 as nodes, with their links. Nodes are numbered once for a puzzle,
// by cell and then by digit, and keep their numbers and weak links as others go.
#pragma once

#include "logic/chains/implications.h"
#include "logic/shortcuts/bitboards.h"

// So a node fits in a byte, and a set of them in one bs_bitset.
enum { BS_NO_NODE = BS_BLOCK_NODES - 1 };

// A node's groups are its cell and then its houses, in the order in which implications are drawn.
enum { BS_9X9_GROUPS = 4 };

enum { BS_MAX_9X9_STRONG_LINKS = 9 * BS_9X9_HOUSES + 81 };

// A node is turned on by those that exclude one of its partners: 8 in a cell and 20 outside it.
enum { BS_MAX_9X9_IMPLICATIONS = BS_BLOCK_NODES * BS_9X9_GROUPS * 28 };

typedef struct {
    uint8_t a;
    uint8_t b;
} bs_node_pair;

typedef struct {
    int count; // 0 until the nodes are numbered
    uint8_t cells[BS_BLOCK_NODES];
    uint8_t digits[BS_BLOCK_NODES];
    uint8_t node_at[81][9];
    _Alignas(sizeof(bs_bitset)) bs_bitset alone[BS_BLOCK_NODES]; // the set of each node
    bs_bitset weak[BS_BLOCK_NODES];
    bs_bitset in_cell[81];
    bs_bitset in_house[BS_9X9_HOUSES];
    bs_bitset of_digit[9];

    // As the position is now.
    bs_bitset alive;
    bs_cell_set places[9];
    uint8_t partners[BS_BLOCK_NODES][BS_9X9_GROUPS]; // by strong links; else BS_NO_NODE
    int house_link_count;
    int strong_count;
    bs_node_pair strong[BS_MAX_9X9_STRONG_LINKS]; // those in houses, then those in cells
} bs_links;

// Call once, before the first puzzle.
void bs_links_init(bs_links *links);

// The position must have no single. False if it has too many candidates.
bool bs_links_update(bs_links *links, const bs_bitboards *boards);

// Lists the nodes of a set in order, and returns how many.
BS_INLINE int bs_set_list(const bs_bitset *set, uint8_t *nodes) {
    int count = 0;
    for (int word = 0; word < 4; word++) {
        for (uint64_t rest = (*set)[word]; rest; rest &= rest - 1) {
            nodes[count++] = 64 * word + __builtin_ctzll(rest);
        }
    }
    return count;
}

// Lists the implications among some nodes, from the set of `causes` that turn each on. Returns how
// many. It takes one from each word of the sets in turn, to spare a loop of unknown length for
// each.
BS_INLINE int bs_list_implications(const uint8_t *nodes, int node_count, const bs_bitset *causes,
                                   const bs_bitset *among, bs_node_pair *implications) {
    uint64_t words[4 * BS_BLOCK_NODES];
    bs_node_pair bases[4 * BS_BLOCK_NODES];
    int left = 0;
    for (int i = 0; i < node_count; i++) {
        for (int word = 0; word < 4; word++) {
            words[left] = causes[nodes[i]][word] & (*among)[word];
            bases[left] = (bs_node_pair){64 * word, nodes[i]};
            left += words[left] != 0;
        }
    }
    int count = 0;
    while (left > 0) {
        int before = left;
        left = 0;
        for (int i = 0; i < before; i++) {
            uint64_t word = words[i];
            bs_node_pair base = bases[left] = bases[i];
            implications[count++] = (bs_node_pair){base.a + __builtin_ctzll(word), base.b};
            words[left] = word & (word - 1);
            left += words[left] != 0;
        }
    }
    return count;
}
