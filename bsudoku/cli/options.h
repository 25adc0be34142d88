// The options that commands share, and what they mean.
#pragma once

#include "cli/arguments.h"
#include "generate/recipe.h"
#include "render/record.h"
#include "solving/input.h"

extern const struct cli_option option_size, option_box, option_level, option_symmetry,
    option_rating, option_clues, option_effort, option_hardest, option_tier, option_count,
    option_seed, option_threads, option_call_limit, option_time_limit, option_technique,
    option_base, option_no_rating, option_database, option_config, option_quiet, option_work_limit,
    option_record_format;

#define SIZE_OPTIONS &option_size, &option_box
#define GRADE_OPTIONS                                                                              \
    &option_level, &option_symmetry, &option_rating, &option_clues, &option_effort, &option_hardest
#define KIND_OPTIONS SIZE_OPTIONS, GRADE_OPTIONS, &option_tier
#define RECIPE_OPTIONS                                                                             \
    SIZE_OPTIONS, GRADE_OPTIONS, &option_technique, &option_base, &option_seed,                    \
        &option_call_limit, &option_no_rating
#define SOLVING_OPTIONS &option_threads, &option_work_limit
#define BANK_OPTIONS &option_database, &option_config

// The operands, or standard input without any, to be read as SIZE_OPTIONS say.
bs_status options_input(const struct arguments *arguments, struct input *input, bs_error *error);

// What is omitted is 9x9, with no other limit. store_settle_kind looks its tier up.
bs_status options_kind(const struct arguments *arguments, bs_kind *kind, bs_error *error);

// Reads RECIPE_OPTIONS, without calling bs_recipe_check. Without a tier the symmetry defaults to
// rotate180, and the seed to a fresh one. `base` is room for BS_MAX_CELLS, which the recipe may
// point to.
bs_status options_recipe(const struct arguments *arguments, bs_recipe *recipe, uint8_t *base,
                         bs_error *error);

struct id_list {
    int64_t *ids; // free it whatever the status
    int count;
};

// Reads up to `most` different ids from each use of `option`, which may be NULL, and then from the
// operands. Commas, spaces or line breaks go between them.
bs_status options_ids(const struct arguments *arguments, const struct cli_option *option, int most,
                      struct id_list *list, bs_error *error);

// Every usable core, unless --threads is given.
int options_threads(const struct arguments *arguments);

struct solving options_solving(const struct arguments *arguments);

// For a bank's records, in the format of option_record_format.
struct record_style options_record_style(const struct arguments *arguments);
