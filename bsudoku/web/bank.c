#include "web/bank.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "runtime/system.h"
#include "store/tiers.h"
#include "web/fields.h"

static bool has_no_tiers(struct store *store) {
    struct tiers tiers;
    bool none = store_read_tiers(store, &tiers, &(bs_error){0}) == BS_OK && tiers.count == 0;
    free(tiers.items);
    return none;
}

// The store's own refusals are for its owner: they name the database, the account or a command.
static bs_status settle_kind(struct store *store, bs_kind *kind, bs_error *error) {
    bool by_tier = kind->tier.text[0], may = false;
    BS_TRY(store_may(store, by_tier ? STORE_READ_TIERS : STORE_READ_COLUMNS, &may, error));
    if (!may) {
        return bs_fail(error, BS_INVALID,
                       N_("this site cannot choose by '%s' until its owner runs 'bsudoku "
                          "migrate' and grants the rights in grants.sql"),
                       by_tier ? "tier" : "hardest");
    }
    bs_status status = store_settle_kind(store, kind, NULL, error);
    if (status == BS_INVALID && by_tier && has_no_tiers(store)) {
        return bs_fail(error, BS_INVALID, N_("unknown tier '%s'; this site has no tiers"),
                       kind->tier.text);
    }
    return status;
}

bs_status read_kind(struct exchange *exchange, bs_kind *kind, bs_error *error) {
    bs_status status = field_kind(exchange->request, kind, error);
    // A page shows symmetries by their labels, and only the API by their names.
    if (status != BS_OK && !is_api(exchange) &&
        bs_symmetry_check(kind->size, kind->symmetry, error) != BS_OK) {
        return bs_fail(error, BS_INVALID,
                       N_("this board's outline does not have that symmetry; choose another"));
    }
    BS_TRY(status);
    if (!kind->tier.text[0] && !kind->hardest) {
        return BS_OK;
    }
    struct pool *pool = &exchange->site->pool;
    struct store *store = NULL;
    BS_TRY(pool_borrow(pool, &store, error));
    return pool_return(pool, store, settle_kind(store, kind, error), error);
}

static bs_status spend_takes(struct exchange *exchange, int count, bs_error *error) {
    struct site *site = exchange->site;
    double wait = allowance_spend(&site->takes, exchange->client, count, monotonic_seconds());
    if (wait == 0) {
        return BS_OK;
    }
    bool ever = count <= site->options.take_limit;
    if (ever) {
        response_header(exchange->response, "Retry-After", "%.0f", ceil(wait));
    }
    return refuse(exchange, 429, error,
                  ever ? N_("one reader may take %d puzzles an hour; try again later")
                       : N_("one reader may take %d puzzles an hour; ask for fewer"),
                  site->options.take_limit);
}

static bs_status take_with(__typeof__(store_take) *take, struct exchange *exchange,
                           const bs_kind *kind, int count, bool fresh, bs_error *error) {
    struct site *site = exchange->site;
    BS_TRY(spend_takes(exchange, count, error));
    struct store *store = NULL;
    bs_status status = pool_borrow(&site->pool, &store, error);
    if (status == BS_OK) {
        status = take(store, kind, count, (struct taker){"site", fresh}, &exchange->records, error);
        pool_return(&site->pool, store, status, error);
    }
    int64_t taken = exchange->records.count;
    exchange->taken = taken;
    allowance_adjust(&site->takes, exchange->client, (double)(taken - count), monotonic_seconds());
    if (status == BS_SHORT) {
        exchange->response->status = 409;
    }
    return status;
}

bs_status take_puzzles(struct exchange *exchange, const bs_kind *kind, int count, bool fresh,
                       bs_error *error) {
    return take_with(store_take, exchange, kind, count, fresh, error);
}

bs_status take_mix(struct exchange *exchange, const bs_kind *kind, int count, bool fresh,
                   bs_error *error) {
    return take_with(store_take_mix, exchange, kind, count, fresh, error);
}

void give_back_puzzles(struct exchange *exchange) {
    struct site *site = exchange->site;
    int64_t count = exchange->taken;
    if (count == 0) {
        return;
    }
    exchange->taken = 0;
    struct store *store = NULL;
    bs_error error;
    if (pool_borrow(&site->pool, &store, &error) == BS_OK) {
        pool_return(&site->pool, store, store_give_back(store, &exchange->records, 0, &error),
                    &error);
    }
    allowance_adjust(&site->takes, exchange->client, (double)-count, monotonic_seconds());
}

bs_status view_puzzle(struct exchange *exchange, bs_error *error) {
    struct pool *pool = &exchange->site->pool;
    struct store *store = NULL;
    BS_TRY(pool_borrow(pool, &store, error));
    bs_status status = store_view(store, exchange->id, &exchange->records, error);
    if (pool_return(pool, store, status, error) == BS_SHORT) {
        return bs_fail(error, BS_SHORT, N_("no puzzle has been published with the number %" PRId64),
                       exchange->id);
    }
    return status;
}

static bs_status read_titles(struct store *store, struct tiers *tiers, bs_error *error) {
    bs_status status = store_read_tiers(store, tiers, error);
    return status == BS_FAILED ? BS_OK : status; // levels will do, and the survey logs the damage
}

bs_status load_tiers(struct exchange *exchange, bs_error *error) {
    for (int i = 0; i < exchange->records.count; i++) {
        if (exchange->records.items[i].tier.text[0]) {
            struct pool *pool = &exchange->site->pool;
            struct store *store = NULL;
            BS_TRY(pool_borrow(pool, &store, error));
            return pool_return(pool, store, read_titles(store, &exchange->tiers, error), error);
        }
    }
    return BS_OK;
}

bs_status load_stock(struct exchange *exchange, bs_error *error) {
    double age = 0;
    return stock_cache_get(&exchange->site->survey, &exchange->inventory, &age, error);
}

bs_status load_totals(struct exchange *exchange, double *age, bs_error *error) {
    return stock_cache_get(&exchange->site->totals, &exchange->inventory, age, error);
}
