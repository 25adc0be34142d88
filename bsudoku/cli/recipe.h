// The options that say what to make, which `generate` and `fill` share.
#pragma once

#include "cli/options.h"
#include "generate/recipe.h"

#define RECIPE_OPTIONS                                                                             \
    KIND_OPTIONS, &option_technique, &option_base, &option_seed, &option_call_limit,               \
        &option_no_rating

// Reads RECIPE_OPTIONS, without calling bs_recipe_check. The symmetry defaults to rotate180 and the
// seed to a fresh one. `base` is room for BS_MAX_CELLS, which the recipe may point to.
bs_status options_recipe(const struct arguments *arguments, bs_recipe *recipe, uint8_t *base,
                         bs_error *error);
