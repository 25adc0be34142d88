// A bank's tiers: named kinds, in order. A puzzle belongs to the first that it fits.
#pragma once

#include "model/record.h"

enum { MAX_TIERS = 100, MAX_TIER_TITLE = 255 };

struct tier {
    bs_tier_name name;
    char title[MAX_TIER_TITLE + 1]; // UTF-8
    bs_kind kind;                   // its limits, which name no tier
};

// Start from {0}. Its owner frees `items`.
struct tiers {
    struct tier *items;
    int count;
};

bs_status tiers_append(struct tiers *tiers, const struct tiers *more, bs_error *error);

// NULL if there is none of this name.
const struct tier *tiers_find(const struct tiers *tiers, const char *name);

// The name of the puzzle's tier, which is empty if it fits none.
bs_tier_name tiers_sort(const struct tiers *tiers, const bs_puzzle *puzzle);

// Every puzzle of the tier, whatever its size.
bs_kind kind_of_tier(bs_tier_name name);

// For a kind that names a tier: gives it the tier's size. BS_INVALID for an unknown tier, with the
// known ones, and for other limits that leave none of the tier's puzzles.
bs_status tiers_settle_kind(const struct tiers *tiers, bs_kind *kind, bs_error *error);

// Keeps the puzzles of `kind` that also meet the limits of `other`. False if none can.
bool kind_narrow(bs_kind *kind, const bs_kind *other);

// A positive number that stands for all that decides where puzzles go, and so for no title.
int64_t tiers_edition(const struct tiers *tiers);

// In their titles too.
bool tiers_are_same(const struct tiers *a, const struct tiers *b);

// By every limit of the kind, the tier too.
bool kind_includes_record(const bs_kind *kind, const struct record *record);

struct tier_count {
    struct tier tier;
    int64_t total;
    int64_t unshown;
};

// In the tiers' order. Its owner frees `rows`.
struct tier_stock {
    struct tier_count *rows;
    int count;
};
