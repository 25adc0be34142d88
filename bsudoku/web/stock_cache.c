#include "web/stock_cache.h"

#include <stdlib.h>

#include "base/util.h"
#include "render/stock.h"
#include "runtime/system.h"

enum { KEEP_FACTOR = 20, MAX_KEEP_SECONDS = 60 };

void stock_cache_init(struct stock_cache *cache, const struct store_options *options,
                      struct pool *probe) {
    *cache = (struct stock_cache){
        .probe = probe, .counting = PTHREAD_MUTEX_INITIALIZER, .lock = PTHREAD_MUTEX_INITIALIZER};
    pool_init(&cache->pool, options, 1);
}

void stock_cache_close(struct stock_cache *cache) {
    json_decref(cache->rows);
    pool_close(&cache->pool);
}

static bs_status count_stock(struct pool *pool, json_t **rows, bs_error *error) {
    struct store *store = NULL;
    struct stock_row *stock = NULL;
    int count = 0;
    BS_TRY(pool_borrow(pool, &store, error));
    BS_TRY(pool_return(pool, store, store_stock(store, &stock, &count, error), error));
    *rows = json_array();
    for (int i = 0; i < count && *rows; i++) {
        if (json_array_append_new(*rows, stock_row_to_json(&stock[i])) != 0) {
            json_decref(*rows);
            *rows = NULL;
        }
    }
    free(stock);
    return *rows ? BS_OK : bs_fail_memory(error);
}

static bs_status refresh(struct stock_cache *cache, json_t **rows, bs_error *error) {
    json_t *counted = NULL;
    bs_status status = pool_ping(cache->probe, error);
    double start = monotonic_seconds();
    if (status == BS_OK) {
        status = count_stock(&cache->pool, &counted, error);
    }
    double now = monotonic_seconds();
    pthread_mutex_lock(&cache->lock);
    json_decref(cache->rows);
    cache->rows = counted;
    cache->fresh_until = counted ? now + BS_MIN(KEEP_FACTOR * (now - start), MAX_KEEP_SECONDS) : 0;
    *rows = json_deep_copy(counted);
    pthread_mutex_unlock(&cache->lock);
    return status;
}

// Sets *rows to the last count, if there is one. True if it is fresh.
static bool look(struct stock_cache *cache, json_t **rows) {
    pthread_mutex_lock(&cache->lock);
    *rows = json_deep_copy(cache->rows);
    bool fresh = monotonic_seconds() < cache->fresh_until;
    pthread_mutex_unlock(&cache->lock);
    return fresh;
}

bs_status stock_cache_get(struct stock_cache *cache, json_t **rows, bs_error *error) {
    if (!look(cache, rows)) {
        if (pthread_mutex_trylock(&cache->counting) == 0) {
            json_decref(*rows);
            bs_status status = refresh(cache, rows, error);
            pthread_mutex_unlock(&cache->counting);
            BS_TRY(status);
        } else if (!*rows) {
            // Another request is counting, and there is no older count to make do with.
            pthread_mutex_lock(&cache->counting);
            pthread_mutex_unlock(&cache->counting);
            look(cache, rows);
        }
    }
    return *rows ? BS_OK : bs_fail(error, BS_RETRY, "the bank is not answering");
}
