// The names of the solving techniques, in the order of the ladder.
#pragma once

#include "base/error.h"

typedef enum {
    BS_NO_TECHNIQUE = -1, // a guess, a contradiction or a backtrack
    BS_FULL_HOUSE,
    BS_HIDDEN_SINGLE,
    BS_DIRECT_POINTING,
    BS_DIRECT_CLAIMING,
    BS_DIRECT_HIDDEN_PAIR,
    BS_NAKED_SINGLE,
    BS_DIRECT_HIDDEN_TRIPLE,
    BS_POINTING,
    BS_CLAIMING,
    BS_NAKED_PAIR,
    BS_X_WING,
    BS_HIDDEN_PAIR,
    BS_NAKED_TRIPLE,
    BS_SWORDFISH,
    BS_HIDDEN_TRIPLE,
    BS_XY_WING,
    BS_XYZ_WING,
    BS_UNIQUE_RECTANGLE,
    BS_UNIQUE_LOOP,
    BS_NAKED_QUAD,
    BS_JELLYFISH,
    BS_HIDDEN_QUAD,
    BS_BUG,
    BS_ALIGNED_PAIR,
    BS_X_CYCLE,
    BS_Y_CYCLE,
    BS_X_CHAIN,
    BS_XY_CYCLE,
    BS_FORCING_CHAIN,
    BS_ALIGNED_TRIPLE,
    BS_NISHIO,
    BS_MULTIPLE_CHAINS,
    BS_DYNAMIC_CHAINS,
    BS_DYNAMIC_CHAINS_PLUS,
    BS_TECHNIQUE_COUNT,
} bs_technique;

// "x-wing". These names never change. "" for BS_NO_TECHNIQUE.
const char *bs_technique_name(bs_technique technique);

// "X-wing", to head a step. "" for BS_NO_TECHNIQUE.
const char *bs_technique_title(bs_technique technique);

// The error lists the known names.
bs_status bs_technique_parse(const char *text, bs_technique *technique, bs_error *error);
