#include "model/tier.h"

#include <stdio.h>
#include <string.h>
#include <xxhash.h>

#include "model/array.h"

bs_status tiers_append(struct tiers *tiers, const struct tiers *more, bs_error *error) {
    for (int i = 0; i < more->count; i++) {
        BS_TRY(array_add(tiers->items, tiers->count, more->items[i], error));
    }
    return BS_OK;
}

const struct tier *tiers_find(const struct tiers *tiers, const char *name) {
    for (int i = 0; i < tiers->count; i++) {
        if (strcmp(tiers->items[i].name.text, name) == 0) {
            return &tiers->items[i];
        }
    }
    return NULL;
}

bs_tier_name tiers_sort(const struct tiers *tiers, const bs_puzzle *puzzle) {
    for (int i = 0; i < tiers->count; i++) {
        if (bs_kind_includes(&tiers->items[i].kind, puzzle)) {
            return tiers->items[i].name;
        }
    }
    return (bs_tier_name){""};
}

bs_kind kind_of_tier(bs_tier_name name) {
    bs_kind kind = BS_ANY_9X9;
    kind.tier = name;
    kind.size_from_tier = true;
    return kind;
}

bool kind_narrow(bs_kind *kind, const bs_kind *other) {
    kind->level = kind->level == BS_LEVEL_ANY ? other->level : kind->level;
    kind->symmetry = kind->symmetry == BS_SYMMETRY_ANY ? other->symmetry : kind->symmetry;
    kind->hardest = kind->hardest ? kind->hardest : other->hardest;
    return bs_size_equal(kind->size, other->size) &&
           (other->level == BS_LEVEL_ANY || other->level == kind->level) &&
           (other->symmetry == BS_SYMMETRY_ANY || other->symmetry == kind->symmetry) &&
           (!other->hardest || strcmp(other->hardest, kind->hardest) == 0) &&
           bs_range_narrow(&kind->rating, other->rating) &&
           bs_range_narrow(&kind->clues, other->clues) &&
           bs_range_narrow(&kind->effort, other->effort);
}

static bs_status refuse_unknown(const struct tiers *tiers, const char *name, bs_error *error) {
    if (tiers->count == 0) {
        return bs_fail(error, BS_INVALID,
                       "unknown tier '%s'; there are none until 'bsudoku fill' runs a plan that "
                       "lists tiers",
                       name);
    }
    const char *names[MAX_TIERS + 1] = {NULL};
    for (int i = 0; i < tiers->count && i < MAX_TIERS; i++) {
        names[i] = tiers->items[i].name.text;
    }
    return bs_fail(error, BS_INVALID, N_("unknown tier '%s'; use %s"), name,
                   bs_alternatives(names).text);
}

bs_status tiers_settle_kind(const struct tiers *tiers, bs_kind *kind, bs_error *error) {
    const struct tier *tier = tiers_find(tiers, kind->tier.text);
    if (!tier) {
        return refuse_unknown(tiers, kind->tier.text, error);
    }
    if (kind->size_from_tier) {
        kind->size = tier->kind.size;
        kind->size_from_tier = false;
    }
    BS_TRY(bs_kind_check_grades(kind, error));
    bs_kind both = *kind;
    if (!kind_narrow(&both, &tier->kind)) {
        both = *kind;
        both.tier = (bs_tier_name){""};
        return bs_fail(error, BS_INVALID, N_("tier %s is %s, so none of its puzzles is %s"),
                       tier->name.text, bs_kind_describe(&tier->kind).text,
                       bs_kind_describe(&both).text);
    }
    return BS_OK;
}

// It hashes numbers and lasting names, so that releases agree on it.
int64_t tiers_edition(const struct tiers *tiers) {
    uint64_t hash = 0;
    for (int i = 0; i < tiers->count; i++) {
        const bs_kind *kind = &tiers->items[i].kind;
        char text[256];
        int length = snprintf(text, sizeof text, "%s %s %d %d %d-%d %d-%d %d-%d %.32s",
                              tiers->items[i].name.text, bs_size_name(kind->size).text, kind->level,
                              kind->symmetry, kind->rating.min, kind->rating.max, kind->clues.min,
                              kind->clues.max, kind->effort.min, kind->effort.max,
                              kind->hardest ? kind->hardest : "");
        hash = XXH3_64bits_withSeed(text, (size_t)length, hash);
    }
    return (int64_t)(hash >> 2) + 1;
}

bool tiers_are_same(const struct tiers *a, const struct tiers *b) {
    bool same = a->count == b->count && tiers_edition(a) == tiers_edition(b);
    for (int i = 0; same && i < a->count; i++) {
        same = strcmp(a->items[i].title, b->items[i].title) == 0;
    }
    return same;
}

bool kind_includes_record(const bs_kind *kind, const struct record *record) {
    return (!kind->tier.text[0] || strcmp(kind->tier.text, record->tier.text) == 0) &&
           bs_kind_includes(kind, &record->puzzle);
}
