// What a step of any kind is called.
#pragma once

#include "logic/step.h"

// "x-wing", or "guess".
static inline const char *bs_step_name(const bs_step *step) {
    return step->kind == BS_DEDUCE ? bs_techniques[step->technique].name
                                   : bs_step_kind_names[step->kind];
}

static inline const char *bs_step_title(const bs_catalogue *catalogue, const bs_step *step) {
    static const char *const titles[BS_STEP_KIND_COUNT] = {
        [BS_GUESS] = NC_("step", "Guess"),
        [BS_CONTRADICTION] = NC_("step", "Contradiction"),
        [BS_BACKTRACK] = NC_("step", "Backtrack"),
    };
    return bs_gettext(catalogue, step->kind == BS_DEDUCE ? bs_techniques[step->technique].title
                                                         : titles[step->kind]);
}
