// The bank's stock. Counting it takes longer as the bank grows, so a count is kept for twenty times
// as long as it took, and is made on a connection of its own, where it delays no take.
#pragma once

#include <jansson.h>

#include "web/pool.h"

struct stock_cache {
    struct pool
        *probe; // borrowed; its short timeout finds a silent bank before a count waits on it
    struct pool pool;
    pthread_mutex_t counting;
    pthread_mutex_t lock; // for the fields below
    json_t *rows;         // NULL before the first count and after a failed one
    double fresh_until;
};

void stock_cache_init(struct stock_cache *cache, const struct store_options *options,
                      struct pool *probe);
void stock_cache_close(struct stock_cache *cache);

// Gives the caller an array of {size, level, symmetry, total, unshown}.
bs_status stock_cache_get(struct stock_cache *cache, json_t **rows, bs_error *error);
