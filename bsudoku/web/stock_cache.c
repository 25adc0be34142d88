#include "web/stock_cache.h"

#include <string.h>
#include <time.h>

#include "base/util.h"
#include "runtime/console.h"
#include "runtime/system.h"

enum {
    KEEP_FACTOR = 20,
    MAX_KEEP_SECONDS = 60,
    MAX_SURVEY_KEEP_SECONDS = 2, // a slow survey means a stall, not a large bank
    // How far into a reading a request waits, with an older one to make do with and without.
    WAIT_SECONDS = 3,
    FIRST_WAIT_SECONDS = 20,
};

void stock_cache_init(struct stock_cache *cache, struct pool *pool, struct pool *counter) {
    *cache = (struct stock_cache){.pool = pool,
                                  .counter = counter,
                                  .lock = PTHREAD_MUTEX_INITIALIZER,
                                  .done = PTHREAD_COND_INITIALIZER};
}

void stock_cache_close(struct stock_cache *cache) {
    if (cache->started) {
        pthread_join(cache->thread, NULL);
    }
    inventory_free(&cache->inventory);
}

// `cost` is in seconds, and decides how long it is until the next reading.
static bs_status survey(struct stock_cache *cache, struct inventory *inventory, double *cost,
                        bs_error *error) {
    struct store *store = NULL;
    BS_TRY(pool_borrow(cache->pool, &store, error));
    double start = monotonic_seconds();
    bs_status status = inventory_read(store, SURVEY_CAP, inventory, error);
    // An empty bank is cheap to survey, and its first puzzles should show at once.
    *cost = status == BS_OK && inventory->stock.count > 0 ? monotonic_seconds() - start : 0;
    return pool_return(cache->pool, store, status, error);
}

// A count that fails has a cost too: the server may still be at it.
static bs_status count(struct stock_cache *cache, struct inventory *inventory, double *cost,
                       bs_error *error) {
    BS_TRY(pool_ping(cache->pool, error)); // its short timeout finds a silent bank
    struct store *store = NULL;
    BS_TRY(pool_borrow(cache->counter, &store, error));
    double start = monotonic_seconds();
    bs_status status = inventory_read(store, 0, inventory, error);
    *cost = monotonic_seconds() - start;
    return pool_return(cache->counter, store, status, error);
}

static void *refresh(void *context) {
    struct stock_cache *cache = context;
    struct inventory inventory = {0};
    double cost = 0;
    bs_error error; // the pool logs it
    bs_status status = (cache->counter ? count : survey)(cache, &inventory, &cost, &error);
    double now = monotonic_seconds();
    pthread_mutex_lock(&cache->lock);
    if (status == BS_OK) {
        const char *fault = inventory.fault.message;
        if (*fault && strcmp(fault, cache->inventory.fault.message) != 0) {
            console_message("%s", fault);
        }
        inventory_free(&cache->inventory);
        cache->inventory = inventory;
        cache->known = true;
        cache->read_at = now - cost;
    } else {
        inventory_free(&inventory);
    }
    int longest = cache->counter ? MAX_KEEP_SECONDS : MAX_SURVEY_KEEP_SECONDS;
    cache->next_reading = now + BS_MIN(KEEP_FACTOR * cost, longest);
    cache->reading = false;
    cache->finished++;
    pthread_cond_broadcast(&cache->done);
    pthread_mutex_unlock(&cache->lock);
    return NULL;
}

// Call this and the next under the lock.
static bool start_if_due(struct stock_cache *cache) {
    if (cache->reading || monotonic_seconds() < cache->next_reading) {
        return false;
    }
    if (cache->started) {
        pthread_join(cache->thread, NULL);
    }
    clock_gettime(CLOCK_REALTIME, &cache->began);
    cache->started = pthread_create(&cache->thread, NULL, refresh, cache) == 0;
    cache->reading = cache->started;
    return cache->started;
}

static void wait_for_reading(struct stock_cache *cache) {
    struct timespec deadline = cache->began;
    deadline.tv_sec += cache->known ? WAIT_SECONDS : FIRST_WAIT_SECONDS;
    // Not for a later reading, which another request may start before this one wakes.
    int64_t finished = cache->finished;
    while (cache->reading && cache->finished == finished &&
           pthread_cond_timedwait(&cache->done, &cache->lock, &deadline) == 0) {
    }
}

void stock_cache_renew(struct stock_cache *cache) {
    pthread_mutex_lock(&cache->lock);
    wait_for_reading(cache); // one that is under way may have begun too early
    cache->next_reading = 0;
    start_if_due(cache);
    wait_for_reading(cache);
    pthread_mutex_unlock(&cache->lock);
}

bs_status stock_cache_get(struct stock_cache *cache, struct inventory *copy, double *age,
                          bs_error *error) {
    *copy = (struct inventory){0};
    pthread_mutex_lock(&cache->lock);
    if (start_if_due(cache) || !cache->known) {
        wait_for_reading(cache);
    }
    bs_status status = cache->known ? inventory_copy(&cache->inventory, copy, error)
                                    : bs_fail(error, BS_RETRY, "the stock is not known yet");
    *age = monotonic_seconds() - cache->read_at;
    pthread_mutex_unlock(&cache->lock);
    return status;
}
