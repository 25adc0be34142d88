// A quota as the workers see it: how many puzzles are wanted, and those that wait to be written.
#pragma once

#include "batch/pile.h"
#include "config/plan.h"

struct order {
    const struct quota *quota;
    int64_t remaining; // what the bank last said it wants
    int64_t held;      // accepted and not yet settled: in the pile, or being written
    int64_t surplus;   // made beyond `remaining`, because some will be duplicates
    struct pile pile;
    uint64_t salt; // changes the seed once the bank turns out to have seen this one
    uint64_t duplicates_in_a_row;
    bool made_any;
    bool may_repeat;
    uint64_t *recent; // hashes of puzzles accepted, if they may repeat
    bs_error end;     // why no more can be made; BS_OK while they can
};

// What the bank said after a write, or by itself.
struct receipt {
    int64_t offered;
    int64_t added;
    int64_t duplicates;
    int64_t remaining;
    uint64_t run_id;
};

// An order for a kind that cannot exist has ended from the start.
void order_start(struct order *order, const struct quota *quota);
void order_free(struct order *order);

bool order_is_open(const struct order *order);
int64_t order_wanted(const struct order *order);

// Whether the puzzle was wanted and new, and is now in the pile.
bool order_accept(struct order *order, const bs_puzzle *puzzle);

void order_settle(struct order *order, const struct receipt *receipt);

// Ends the order if this many attempts in a row without a new puzzle are too many.
void order_check_patience(struct order *order, uint64_t fruitless);
