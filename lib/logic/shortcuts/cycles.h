// Finds the move that bs_find_cycle_or_chain does, on the links of a classic 9x9.
#pragma once

#include "logic/shortcuts/links.h"
#include "simd/dispatch.h"

typedef struct {
    // Lasts for a puzzle. For each digit, places among which it had no X-chain.
    bs_cell_set chainless[9];
    bs_node_pair implications[BS_MAX_9X9_IMPLICATIONS]; // too many for a caller's stack
} bs_cycle_memory;

typedef bool bs_cycle_finder(bs_scan *scan, const bs_bitboards *boards, const bs_links *links,
                             bs_cycle_memory *memory);
bs_cycle_finder BS_BUILDS(bs_find_linked_cycle_or_chain, 9x9);
