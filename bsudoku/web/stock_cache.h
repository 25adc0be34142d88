// The last good reading of the bank's stock. A reading is kept for twenty times as long as it took.
// One is made at a time, on a thread of its own, so it may take longer than a request will wait.
#pragma once

#include "web/inventory.h"
#include "web/pool.h"

struct stock_cache {
    struct pool *pool;    // borrowed
    struct pool *counter; // likewise; NULL for a survey
    pthread_mutex_t lock; // for the fields below
    pthread_cond_t done;
    pthread_t thread;
    bool started; // so `thread` must be joined
    bool reading;
    int64_t finished;      // readings, good or not
    struct timespec began; // the latest reading, on the clock of `done`
    double next_reading;
    bool known;
    struct inventory inventory;
    double read_at;
};

// With a `counter` it holds exact totals, which are counted there so as to delay no take. Without,
// it holds a survey up to SURVEY_CAP.
void stock_cache_init(struct stock_cache *cache, struct pool *pool, struct pool *counter);

// Waits for a reading that is under way.
void stock_cache_close(struct stock_cache *cache);

// Reads it again, so that the next page shows what has just been taken.
void stock_cache_renew(struct stock_cache *cache);

// BS_RETRY until one reading has succeeded. `age` is in seconds. Free the copy whatever the status.
bs_status stock_cache_get(struct stock_cache *cache, struct inventory *copy, double *age,
                          bs_error *error);
