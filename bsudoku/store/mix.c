// A take spread over the levels. A plain take goes by id, and a bank is filled a level at a time.
#include "store/store.h"

// Deals `count` out a puzzle at a time, to each level in turn that still has one. Gives what is
// left.
static int64_t deal(int64_t count, const int64_t *supply, int64_t *shares) {
    for (int64_t before = -1; count != before;) {
        before = count;
        for (int level = 0; level < BS_LEVEL_COUNT && count > 0; level++) {
            if (shares[level] < supply[level]) {
                shares[level]++;
                count--;
            }
        }
    }
    return count;
}

static bs_status take_unshown(struct store *store, bs_kind kind, int64_t count, struct taker taker,
                              struct store_records *records, bs_error *error) {
    int64_t supply[BS_LEVEL_COUNT];
    int64_t shares[BS_LEVEL_COUNT] = {0};
    for (kind.level = 0; kind.level < BS_LEVEL_COUNT; kind.level++) {
        BS_TRY(store_count_unshown(store, &kind, count, &supply[kind.level], error));
    }
    if (deal(count, supply, shares) > 0 && taker.fresh) {
        return BS_OK; // it is going to be refused
    }
    for (kind.level = 0; kind.level < BS_LEVEL_COUNT; kind.level++) {
        bs_status status = store_take(store, &kind, shares[kind.level], taker, records, error);
        BS_TRY(status == BS_SHORT ? BS_OK : status); // another taker came first
    }
    return BS_OK;
}

// A level's supply shows only when it runs short, and what it lacks is then dealt to the others.
static bs_status take_repeats(struct store *store, bs_kind kind, int64_t count, struct taker taker,
                              struct store_records *records, bs_error *error) {
    int64_t supply[BS_LEVEL_COUNT];
    int64_t taken[BS_LEVEL_COUNT] = {0};
    for (int level = 0; level < BS_LEVEL_COUNT; level++) {
        supply[level] = count;
    }
    for (bool ran_short = true; ran_short;) {
        int64_t shares[BS_LEVEL_COUNT] = {0};
        deal(count, supply, shares);
        ran_short = false;
        for (kind.level = 0; kind.level < BS_LEVEL_COUNT; kind.level++) {
            int64_t before = records->count;
            BS_TRY(store_take(store, &kind, shares[kind.level] - taken[kind.level], taker, records,
                              error));
            taken[kind.level] += records->count - before;
            if (taken[kind.level] < shares[kind.level]) {
                supply[kind.level] = taken[kind.level];
                ran_short = true;
            }
        }
    }
    return BS_OK;
}

bs_status store_take_mix(struct store *store, const bs_kind *kind, int64_t count,
                         struct taker taker, struct store_records *records, bs_error *error) {
    int64_t end = records->count + count;
    if (kind->level == BS_LEVEL_ANY && !kind->tier.text[0]) {
        BS_TRY(take_unshown(store, *kind, count, taker, records, error));
        if (!taker.fresh) {
            BS_TRY(take_repeats(store, *kind, end - records->count, taker, records, error));
        }
    }
    return store_take(store, kind, end - records->count, taker, records, error);
}
