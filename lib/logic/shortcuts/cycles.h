// Finds the move that bs_find_cycle_or_chain does, on the links of a classic 9x9.
#pragma once

#include "logic/shortcuts/links.h"
#include "simd/dispatch.h"

// `chainless` lasts for a puzzle. For each digit, it has places among which the digit had no
// X-chain.
typedef bool bs_cycle_finder(bs_scan *scan, const bs_bitboards *boards, const bs_links *links,
                             bs_cell_set *chainless);
bs_cycle_finder BS_BUILDS(bs_find_linked_cycle_or_chain, 9x9);
