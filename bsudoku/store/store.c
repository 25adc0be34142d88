// Opening a bank, and the retry loop that every operation runs in.
#include <stdlib.h>
#include <time.h>

#include "base/util.h"
#include "runtime/system.h"
#include "store/sql.h"

enum { DEFAULT_TIMEOUT_SECONDS = 30, CANCEL_GRACE_SECONDS = 2 };

bool store_wait_is_over(const struct store *store, double since) {
    double waited = monotonic_seconds() - since;
    return waited >= store->timeout_seconds ||
           (waited >= CANCEL_GRACE_SECONDS && bs_cancelled(store->cancel));
}

void store_nap(struct store *store, double seconds) {
    uint32_t nanoseconds = (uint32_t)(BS_MIN(seconds, 0.9) * 1e9);
    struct timespec time = {.tv_nsec = bs_random_below(&store->jitter, nanoseconds)};
    nanosleep(&time, NULL);
}

bs_status store_conflict(struct store *store, bs_error *error) {
    store->failure = FAILURE_CONFLICT;
    return bs_fail(error, BS_RETRY, "other clients keep getting in the way");
}

static void disconnect(struct store *store) {
    if (store->link) {
        store->driver->disconnect(store);
        store->link = NULL;
    }
}

struct job {
    store_work *work;
    void *context;
    bool transaction;
    bool commit_sent;
};

static bs_status run_once(struct store *store, struct job *job, bs_error *error) {
    store->failure = FAILURE_OTHER;
    job->commit_sent = false;
    bs_buffer_truncate(&store->sql, 0);
    if (!store->link) {
        BS_TRY(store->driver->connect(store, error));
    }
    if (!job->transaction) {
        return job->work(store, job->context, error);
    }
    BS_TRY(sql_run_text(store, store->driver->begin, error));
    bs_status status = job->work(store, job->context, error);
    if (status == BS_OK) {
        job->commit_sent = true;
        status = sql_run_text(store, "COMMIT", error);
    }
    if (status != BS_OK && store->failure != FAILURE_LOST) {
        enum failure cause = store->failure;
        bs_error ignored;
        if (sql_run_text(store, "ROLLBACK", &ignored) != BS_OK) {
            disconnect(store);
        }
        store->failure = cause;
    }
    return status;
}

static bs_status run_job(struct store *store, struct job *job, bs_error *error) {
    double start = monotonic_seconds();
    bool may_be_stale = store->link != NULL;
    for (int tries = 0;; tries++) {
        bs_status status = run_once(store, job, error);
        if (status == BS_OK) {
            return BS_OK;
        }
        bool again = store->failure == FAILURE_CONFLICT;
        if (store->failure == FAILURE_LOST) {
            disconnect(store);
            again = may_be_stale && !job->commit_sent;
            may_be_stale = false;
        }
        if (!again || store_wait_is_over(store, start)) {
            bool from_database = status == BS_RETRY || status == BS_FAILED;
            return from_database ? bs_error_prefix(error, "%s", store_name(store)) : status;
        }
        store_nap(store, 0.001 * BS_MIN(tries, 50));
    }
}

bs_status store_attempt(struct store *store, store_work *work, void *context, bs_error *error) {
    return run_job(store, &(struct job){.work = work, .context = context}, error);
}

bs_status store_transact(struct store *store, store_work *work, void *context, bs_error *error) {
    return run_job(store, &(struct job){.work = work, .context = context, .transaction = true},
                   error);
}

bs_status store_check_url(const char *url, bs_error *error) {
    struct url parsed;
    bs_status status = url_parse(url, NULL, &parsed, error);
    url_free(&parsed);
    return status;
}

static bs_status open_bank(struct store *store, const struct store_options *options,
                           bs_error *error) {
    BS_TRY(url_parse(options->url, options->folder, &store->url, error));
    BS_TRY(fresh_seed(&store->jitter.state, error));
    store->mode = options->mode;
    store->cancel = options->cancel;
    store->relaxed_sync = options->relaxed_sync;
    store->timeout_seconds = store->url.timeout_seconds ? store->url.timeout_seconds
                             : options->timeout_seconds ? options->timeout_seconds
                                                        : DEFAULT_TIMEOUT_SECONDS;
    store->driver = store->url.path ? &sqlite_driver : &mysql_driver;
    if (!store->url.path) {
        BS_TRY(url_add_credentials(&store->url, error));
    }
    return store_settle_schema(store, error);
}

bs_status store_open(const struct store_options *options, struct store **store, bs_error *error) {
    *store = calloc(1, sizeof **store);
    if (!*store) {
        return bs_fail_memory(error);
    }
    bs_status status = open_bank(*store, options, error);
    bool absent = options->mode == STORE_OPTIONAL && (*store)->versions.found == 0;
    if (status != BS_OK || absent) {
        store_close(*store);
        *store = NULL;
    }
    return status;
}

void store_close(struct store *store) {
    if (store) {
        disconnect(store);
        url_free(&store->url);
        bs_buffer_free(&store->sql);
        free(store);
    }
}

const char *store_name(const struct store *store) {
    return store->url.name;
}

struct store_versions store_versions(const struct store *store) {
    return store->versions;
}

static bs_status ping(struct store *store, void *context, bs_error *error) {
    (void)context;
    return sql_run_text(store, "SELECT MAX(version) FROM schema_migrations", error);
}

bs_status store_ping(struct store *store, bs_error *error) {
    return store_attempt(store, ping, NULL, error);
}
