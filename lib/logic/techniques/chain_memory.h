// The working memory of the chain rungs: a few megabytes, of which a small board touches little.
#pragma once

#include "logic/techniques/branch.h"
#include "logic/techniques/finders.h"
#include "logic/techniques/hops.h"

// Enough for every branch of a 9x9 to derive a statement about every candidate.
enum { BS_MAX_OUTCOMES = 540000 };

// A statement that a branch derived.
typedef struct {
    uint16_t statement;
    uint16_t size;
} bs_outcome;

struct bs_chain_memory {
    bs_graph graph;
    bs_hops hops;
    bs_branch branch;
    uint32_t first_outcome[BS_MAX_NODES + 1]; // of the branch that assumes each node on
    bs_outcome outcomes[BS_MAX_OUTCOMES];
};
