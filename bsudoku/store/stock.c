// Counting what is in the bank.
#include "model/array.h"
#include "store/steps.h"
#include "store/tiers.h"

// Rows with unknown names are left for `check` to report.
static bs_status read_stock_row(void *context, const char *const *columns, bs_error *error) {
    struct stock *stock = context;
    struct stock_row row = {.total = sql_to_number(columns[3]),
                            .unshown = sql_to_number(columns[4])};
    if (bs_size_parse(sql_to_text(columns[0]), &row.size, error) != BS_OK ||
        bs_level_parse(sql_to_text(columns[1]), &row.level, error) != BS_OK ||
        bs_symmetry_parse(sql_to_text(columns[2]), &row.symmetry, error) != BS_OK) {
        return BS_OK;
    }
    return array_add(stock->rows, stock->count, row, error);
}

// Not from the view, for which a restore that stopped early leaves a placeholder.
static bs_status list_stock(struct store *store, void *context, bs_error *error) {
    ((struct stock *)context)->count = 0;
    sql_add_long_select(store);
    sql_add(store, "size, level, symmetry, COUNT(*), COUNT(*) - COUNT(last_shown) "
                   "FROM puzzles WHERE " SQL_NOT_WITHDRAWN " GROUP BY size, level, symmetry");
    return sql_read(store, read_stock_row, context, error);
}

static int compare_rows(const void *left, const void *right) {
    const struct stock_row *a = left;
    const struct stock_row *b = right;
    int by_size = bs_size_compare(a->size, b->size);
    return by_size                ? by_size
           : a->level != b->level ? a->level - b->level
                                  : a->symmetry - b->symmetry;
}

bs_status store_stock(struct store *store, struct stock *stock, bs_error *error) {
    *stock = (struct stock){0};
    BS_TRY(store_attempt(store, list_stock, stock, error));
    if (stock->count > 0) {
        qsort(stock->rows, (size_t)stock->count, sizeof *stock->rows, compare_rows);
    }
    return BS_OK;
}

struct census {
    const bs_kind *kind;
    int64_t cap;
    int64_t count;
};

static bs_status count_kind(struct store *store, void *context, bs_error *error) {
    struct census *census = context;
    return count_unshown(store, census->kind, census->cap, &census->count, error);
}

bs_status store_count_unshown(struct store *store, const bs_kind *kind, int64_t cap, int64_t *count,
                              bs_error *error) {
    struct census census = {.kind = kind, .cap = cap};
    bs_status status = store_attempt(store, count_kind, &census, error);
    *count = census.count;
    return status;
}

struct tier_census {
    int cap;
    struct tiers tiers;
    struct tier_stock *stock;
};

// NULL sorts first and the held last, so the front of a tier holds all that a cap needs.
static bs_status count_tier(struct store *store, int cap, struct tier_count *row, bs_error *error) {
    sql_add_long_select(store);
    sql_add(store, "COUNT(*), COUNT(*) - COUNT(last_shown) FROM %spuzzles %s WHERE tier = '%s'",
            cap > 0 ? "(SELECT last_shown FROM " : "", store->driver->by_tier, row->tier.name.text);
    if (cap > 0) {
        sql_add(store, " ORDER BY last_shown LIMIT %d) AS front", cap);
    }
    sql_add(store, " %s", cap > 0 ? "WHERE " SQL_NOT_HELD : "AND " SQL_NOT_WITHDRAWN);
    int64_t counts[2] = {0};
    BS_TRY(sql_read_numbers(store, counts, 2, error));
    row->total = counts[0];
    row->unshown = counts[1];
    return BS_OK;
}

static bs_status count_tiers(struct store *store, void *context, bs_error *error) {
    struct tier_census *census = context;
    struct tier_stock *stock = census->stock;
    stock->count = 0;
    BS_TRY(read_tiers(store, &census->tiers, error));
    for (int i = 0; i < census->tiers.count; i++) {
        struct tier_count row = {.tier = census->tiers.items[i]};
        BS_TRY(count_tier(store, census->cap, &row, error));
        BS_TRY(array_add(stock->rows, stock->count, row, error));
    }
    return BS_OK;
}

bs_status store_tier_stock(struct store *store, int cap, struct tier_stock *stock,
                           bs_error *error) {
    *stock = (struct tier_stock){0};
    struct tier_census census = {.cap = cap, .stock = stock};
    bs_status status = store_attempt(store, count_tiers, &census, error);
    free(census.tiers.items);
    return status;
}
