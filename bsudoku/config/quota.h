// One line of work: a kind of puzzle, and how many of it the bank should get.
#pragma once

#include <stdint.h>

#include "generate/recipe.h"
#include "model/tier.h"

enum quota_mode {
    QUOTA_UNSHOWN, // top the kind up to `target` puzzles never shown
    QUOTA_ADD,     // add `target` puzzles a run
};

// One combination of the values that an entry of `stock` lists.
struct quota {
    bs_kind kind; // what counts; the symmetry is a definite one, unless the kind names a tier
    enum quota_mode mode;
    int64_t target;
    int every_days;      // 0 for every run
    uint32_t call_limit; // 0 for the size's default
    bool no_rating;
    const char *technique; // or NULL
    const uint8_t *base;   // a grid, or NULL

    int booking_round; // from 1 if its puzzles are for the open days of series; else 0

    // For a kind that names a tier.
    const char *place;         // "FILE:LINE" of the name, or NULL for a flag
    const struct tiers *tiers; // once bound; borrowed
    bs_kind aim;               // once bound: what to make, of which an earlier tier may take some
};

typedef struct {
    char text[272];
} quota_text;

// Without a seed, and without rating: that is left until a puzzle is known to be kept.
bs_recipe quota_recipe(const struct quota *quota);

// Looks the quota's tier up, if it names one. BS_INVALID as tiers_settle_kind gives it.
bs_status quota_bind(struct quota *quota, const struct tiers *tiers, bs_error *error);

// BS_SHORT, with the reason, for a quota whose puzzles are known not to exist.
bs_status quota_check(const struct quota *quota, bs_error *error);

// Whether a puzzle of the quota's recipe counts for it.
bool quota_counts(const struct quota *quota, const bs_puzzle *puzzle);

// For people: "9x9 difficult rotate180, using x-wing".
quota_text quota_describe(const struct quota *quota);

// For the bank, where runs with the same name share a quota and every_days is remembered by it.
// It is the same in every release, and leaves out what an operator may tune, such as the target.
quota_text quota_name(const struct quota *quota);
