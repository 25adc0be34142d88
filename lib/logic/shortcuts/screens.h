// A screen tells quickly where a rung can have no move. It may pass what the finder then refuses,
// but never the reverse, so the finder alone decides which move is made.
#pragma once

#include "logic/shortcuts/links.h"
#include "simd/dispatch.h"

// These read only the bands. They give the houses that are the base of locked candidates, the
// houses with a subset of any size, and the digits with a fish, where those remove something.
uint32_t bs_screen_locks(const bs_bitboards *boards);
typedef uint32_t bs_subset_screen(const bs_bitboards *boards);
bs_subset_screen BS_BUILDS(bs_screen_subsets, 9x9);
bs_subset_screen BS_BUILDS(bs_screen_fish, 9x9);

// These read the sets of cells too, and are false if there is no move.
bool bs_screen_xy_wings(const bs_bitboards *boards);
bool bs_screen_xyz_wings(const bs_bitboards *boards);
bool bs_screen_unique_loops(const bs_bitboards *boards, bs_leads *leads);
bool bs_screen_bug(const bs_bitboards *boards);
bool bs_screen_aligned_pairs(const bs_bitboards *boards);
bool bs_screen_aligned_triples(const bs_bitboards *boards);
bool bs_screen_nishio(const bs_bitboards *boards, bs_leads *leads);

// Working memory.
typedef struct {
    bs_node_pair implications[BS_MAX_9X9_IMPLICATIONS];
    // By a number of implications and a node: what the node turns on, and off.
    bs_bitset within[12][BS_BLOCK_NODES][2];
} bs_consequences;

// The links must be up to date.
bool bs_screen_multiple_chains(const bs_bitboards *boards, const bs_links *links,
                               bs_consequences *reach, bs_leads *leads);

// Lets a branch start from these digits in any cell.
static inline void bs_leads_assume(bs_leads *leads, bs_mask digits) {
    for (int cell = 0; cell < 81; cell++) {
        leads->assumptions[cell] = digits;
    }
}
