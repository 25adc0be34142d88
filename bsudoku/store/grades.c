// Correcting the grades of stored puzzles.
#include <stdlib.h>

#include "store/steps.h"

struct regrading {
    const struct record *records;
    int count;
    struct tiers tiers;
};

static bs_status set_grades(struct store *store, void *context, bs_error *error) {
    struct regrading *regrading = context;
    bool all_columns = false;
    BS_TRY(hold_tiers(store, &regrading->tiers, error));
    BS_TRY(store_may(store, STORE_READ_TIERS, &all_columns, error));
    BS_TRY(all_columns ? store_may(store, STORE_WRITE_COLUMNS, &all_columns, error) : BS_OK);
    if (!all_columns && regrading->tiers.count > 0) {
        return BS_FAILED; // their tiers would be left wrong, and the error names the right
    }
    for (int i = 0; i < regrading->count; i++) {
        const bs_puzzle *puzzle = &regrading->records[i].puzzle;
        bs_rating rating = puzzle->rating;
        sql_add(
            store,
            "UPDATE puzzles SET rating = %s, rating_is_lower_bound = %d, effort = NULLIF(%d, 0)",
            rating.tenths ? bs_rating_name((bs_rating){.tenths = rating.tenths}).text : "NULL",
            rating.lower_bound, puzzle->effort);
        if (all_columns) {
            sql_add(store, ", hardest = NULLIF('%s', ''), tier = NULLIF('%s', '')",
                    puzzle->hardest ? puzzle->hardest : "",
                    tiers_sort(&regrading->tiers, puzzle).text);
        }
        sql_add(store, " WHERE id = %" PRId64, regrading->records[i].id);
        BS_TRY(sql_run(store, error));
    }
    return BS_OK;
}

bs_status store_set_grades(struct store *store, const struct record *records, int count,
                           bs_error *error) {
    struct regrading regrading = {records, .count = count};
    bs_status status = store_transact(store, set_grades, &regrading, error);
    free(regrading.tiers.items);
    return status;
}
