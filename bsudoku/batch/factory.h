// The worker threads, and the bounded queue between them and the writer. One thread, the writer,
// makes all the calls below. Orders are known by the index of their quota in the plan.
#pragma once

#include "batch/order.h"

struct factory;

// No thread runs yet, so the first receipts can say what is wanted. `threads` is at least 1.
bs_status factory_new(const struct plan *plan, int threads, struct factory **factory,
                      bs_error *error);
void factory_free(struct factory *factory);

// The workers stop by themselves once `stop` is set.
bs_status factory_start(struct factory *factory, uint64_t seed, const atomic_bool *stop,
                        bs_error *error);

// Ends the threads, even inside a puzzle. What they finished can still be collected.
void factory_stop(struct factory *factory);

// Waits up to `seconds` for the queue to be worth writing: it is full, or old, or all that is
// wanted. Then moves it into one pile for each order, and returns how many puzzles that is.
int factory_collect(struct factory *factory, double seconds, struct pile *piles);

// Every pile collected must be settled by a receipt.
void factory_settle(struct factory *factory, int order, const struct receipt *receipt);

// Tells how fast the bank is, so that the queue holds no more than it can write at short notice.
void factory_pace(struct factory *factory, int puzzles, double seconds);

// Puzzles that are made and not yet settled.
int64_t factory_held(struct factory *factory, int order);

// Why no more of an order can be made, or NULL while they can.
const bs_error *factory_end(struct factory *factory, int order);
