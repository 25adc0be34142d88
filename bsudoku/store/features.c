// What a bank's schema and an account's rights allow. A server is asked with statements that touch
// no row, since its catalog leaves out the rights that come through roles.
#include <string.h>

#include "base/util.h"
#include "runtime/system.h"
#include "store/sql.h"

// A right that was granted meanwhile is noticed this soon.
enum { REFUSAL_SECONDS = 1 };

// Rights on one table. With no `rights` it is UPDATE on `columns`; otherwise they stand for all.
struct need {
    const char *table;
    const char *rights;
    const char *columns;
};

static const struct feature {
    const char *purpose;
    bool writes;
    struct need needs[4];
} features[STORE_FEATURE_COUNT] = {
    [STORE_READ_COLUMNS] = {"tiers, variants and the hardest technique", false, {{0}}},
    [STORE_WRITE_COLUMNS] = {"storing tiers, variants and the hardest technique",
                             true,
                             {{"puzzles", "", "tier, hardest, layout"}}},
    [STORE_READ_TIERS] = {"tiers",
                          false,
                          {{"tiers", "SELECT", NULL}, {"tier_sorting", "SELECT", NULL}}},
    [STORE_WRITE_TIERS] = {"storing tiers",
                           true,
                           {{"tiers", "SELECT, INSERT, UPDATE, DELETE", "name"},
                            {"tier_sorting", "SELECT, INSERT, UPDATE", "id"},
                            {"puzzles", "", "tier, hardest, layout"}}},
    [STORE_READ_LEDGER] = {"reading the ledger", false, {{"takes", "SELECT", NULL}}},
    [STORE_WRITE_LEDGER] = {"the ledger", true, {{"takes", "SELECT, INSERT, DELETE", NULL}}},
    [STORE_READ_SERIES] = {"series and withdrawals",
                           false,
                           {{"series", "SELECT", NULL},
                            {"bookings", "SELECT", NULL},
                            {"withdrawals", "SELECT", NULL}}},
    [STORE_WRITE_SERIES] = {"booking a series",
                            true,
                            {{"series", "SELECT, INSERT, UPDATE, DELETE", "name"},
                             {"bookings", "SELECT, INSERT, DELETE", NULL},
                             {"takes", "SELECT, INSERT, DELETE", NULL},
                             {"puzzles", "", "last_shown, times_shown"}}},
    [STORE_WITHDRAW] = {"withdrawing puzzles",
                        true,
                        {{"withdrawals", "SELECT, INSERT, DELETE", NULL},
                         {"bookings", "SELECT, INSERT, DELETE", NULL},
                         {"takes", "SELECT, INSERT, DELETE", NULL},
                         {"puzzles", "", "last_shown, times_shown"}}},
};

static bs_status try_update(struct store *store, const struct need *need, bs_error *error) {
    sql_add(store, "UPDATE %s SET ", need->table);
    for (const char *name = need->columns; *name; name += strspn(name, ", ")) {
        int length = (int)strcspn(name, ",");
        sql_add(store, "%s%.*s = %.*s", name > need->columns ? ", " : "", length, name, length,
                name);
        name += length;
    }
    sql_add(store, " WHERE 1 = 0");
    return sql_run(store, error);
}

static bs_status try_rights(struct store *store, const struct need *need, bs_error *error) {
    if (strstr(need->rights, "INSERT")) {
        sql_add(store, "INSERT INTO %s ", need->table);
    }
    if (strstr(need->rights, "SELECT")) {
        sql_add(store, "SELECT * FROM %s WHERE 1 = 0", need->table);
        BS_TRY(sql_run(store, error));
    }
    if (strstr(need->rights, "DELETE")) {
        sql_add(store, "DELETE FROM %s WHERE 1 = 0", need->table);
        BS_TRY(sql_run(store, error));
    }
    return need->columns ? try_update(store, need, error) : BS_OK;
}

static bs_status put_account(void *context, const char *const *columns, bs_error *error) {
    const char *account = sql_to_text(columns[0]), *at = strrchr(account, '@');
    if (at) {
        bs_buffer_printf(context, "'%.*s'@'%s'", (int)(at - account), account, at + 1);
    }
    return bs_buffer_status(context, error);
}

static bs_status explain_refusal(struct store *store, const struct feature *feature,
                                 const struct need *need, bs_error *reason, bs_error *error) {
    bs_buffer grant = {0};
    bs_buffer_printf(&grant, *need->rights ? "%s" : "UPDATE (%s)",
                     *need->rights ? need->rights : need->columns);
    bs_buffer_printf(&grant, " ON %s TO ", need->table);
    sql_add(store, "SELECT CURRENT_USER()");
    bs_status status = sql_read(store, put_account, &grant, error);
    bs_error_set(reason, BS_FAILED,
                 "this account lacks a right for %s: GRANT %s; (grants.sql says who needs what)",
                 feature->purpose, bs_buffer_text(&grant));
    bs_buffer_free(&grant);
    return status;
}

static bs_status ask_server(struct store *store, const struct feature *feature,
                            struct permission *permission, bs_error *error) {
    permission->granted = false;
    for (int i = 0; i < BS_COUNT(feature->needs) && feature->needs[i].table; i++) {
        bs_status status = try_rights(store, &feature->needs[i], error);
        if (store->failure == FAILURE_DENIED) {
            BS_TRY(explain_refusal(store, feature, &feature->needs[i], &permission->reason, error));
            permission->refused_until = monotonic_seconds() + REFUSAL_SECONDS;
            return BS_OK;
        }
        BS_TRY(status);
    }
    permission->granted = true;
    return BS_OK;
}

struct question {
    enum store_feature feature;
    bool *may;
};

static bs_status answer(struct store *store, void *context, bs_error *error) {
    const struct question *question = context;
    const struct feature *feature = &features[question->feature];
    struct permission *permission = &store->permissions[question->feature];
    if (store->version < 2) {
        bs_error_set(error, BS_FAILED,
                     "the bank's schema is version %d, too old for %s; run 'bsudoku migrate'",
                     store->version, feature->purpose);
        return BS_OK;
    }
    permission->granted |= store->url.path != NULL;
    if (!permission->granted && monotonic_seconds() >= permission->refused_until) {
        BS_TRY(ask_server(store, feature, permission, error));
    }
    *question->may = permission->granted;
    if (!permission->granted) {
        *error = permission->reason;
    }
    return BS_OK;
}

bs_status store_may(struct store *store, enum store_feature feature, bool *may, bs_error *error) {
    struct question question = {feature, may};
    *may = false;
    if (store->working) {
        return answer(store, &question, error);
    }
    if (features[feature].writes) {
        BS_TRY(store_upgrade_file(store, error));
    }
    return store_attempt(store, answer, &question, error);
}

bs_status store_require(struct store *store, enum store_feature feature, bs_error *error) {
    bool may;
    BS_TRY(store_may(store, feature, &may, error));
    if (may) {
        return BS_OK;
    }
    return store->working ? BS_FAILED : bs_error_prefix(error, "%s", store->url.name);
}
