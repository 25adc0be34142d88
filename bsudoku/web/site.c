#include "web/site.h"

#include <stdlib.h>
#include <string.h>

#include "runtime/console.h"
#include "runtime/system.h"
#include "web/messages.h"
#include "web/routes/routes.h"

enum {
    BANK_TIMEOUT_SECONDS = 3,
    COUNT_TIMEOUT_SECONDS = 300,
    // A client may save up this many requests' worth of solver time, and earns it at half the rate
    // of the clock.
    SAVED_REQUESTS = 16,
};

static void site_init(struct site *site, const struct site_options *options) {
    site->options = *options;
    routes_label_traffic(site);
    struct store_options bank = options->bank;
    bank.relaxed_sync = true; // or each request in the queue would wait for the disk
    bank.timeout_seconds = COUNT_TIMEOUT_SECONDS;
    bank.cancel = &site->closing;
    pool_init(&site->counter, &bank, 1);
    bank.cancel = options->bank.cancel;
    bank.timeout_seconds = BANK_TIMEOUT_SECONDS;
    // SQLite has one writer at a time, and a queue is fairer than its sleeping and retrying.
    pool_init(&site->pool, &bank, strncmp(bank.url, "sqlite:", 7) == 0 ? 1 : POOL_MAX);
    stock_cache_init(&site->survey, &site->pool, NULL);
    stock_cache_init(&site->totals, &site->pool, &site->counter);
    workers_init(&site->workers, BS_MAX(4, 2 * usable_cores()));
    allowance_init(&site->takes, options->take_limit, 3600);
    double saved = SAVED_REQUESTS * options->solve_seconds;
    allowance_init(&site->work, saved, 2 * saved);
}

// The first connection must be made before there are threads. It also finds a wrong URL or schema.
static bs_status try_bank(struct site *site, bs_error *error) {
    struct store *store = NULL;
    bs_status status = store_open(&site->pool.options, &store, error);
    store_close(store);
    if (status != BS_RETRY) {
        return status;
    }
    console_message("%s; answering 503 until it is back", error->message);
    site->pool.health = BS_RETRY;
    return BS_OK;
}

static bs_status serve(struct site *site, const atomic_bool *stop, bs_error *error) {
    BS_TRY(print_check_site_url(site->options.site_url, error));
    BS_TRY(messages_write(&site->messages, error));
    BS_TRY(theme_read(site->options.theme, &site->theme, error));
    BS_TRY(try_bank(site, error));
    return server_run(&site->options.server, routes_answer, site, stop, error);
}

bs_status site_run(const struct site_options *options, const atomic_bool *stop, bs_error *error) {
    struct site *site = calloc(1, sizeof *site);
    if (!site) {
        return bs_fail_memory(error);
    }
    json_object_seed(0);
    site_init(site, options);
    bs_status status = serve(site, stop, error);
    site->closing = true;
    stock_cache_close(&site->survey);
    stock_cache_close(&site->totals);
    pool_close(&site->pool);
    pool_close(&site->counter);
    bs_buffer_free(&site->messages);
    theme_free(&site->theme);
    free(site);
    return status;
}
