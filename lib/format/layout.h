// From the rows of a grid to a puzzle: its boxes, and whether it is a twin.
#pragma once

#include "format/block.h"

// The block must be BS_BLOCK_GRID. `title` is the size that a comment above it names, if set.
void bs_found_block(bs_finding *finding, const bs_block *block, bs_size title);

// Whether the cells hold pencil marks, such as "137", rather than one value each.
bool bs_block_has_candidates(const bs_block *block);
