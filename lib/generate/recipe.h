// What to make. A recipe numbers its attempts from 0. Each attempt fills a fresh board, digs it,
// and gives one puzzle or none; the outcome depends on the recipe and that number alone.
#pragma once

#include <stdint.h>

#include "base/random.h"
#include "board/kind.h"

typedef struct {
    // The symmetry must be a definite one. With BS_LEVEL_ANY puzzles are dug as far as they go and
    // then graded, so one stream can feed every level.
    bs_kind kind;
    const char *technique; // a technique that the solve path must use, or NULL
    const uint8_t *base;   // a grid of clues that every puzzle keeps, or NULL; borrowed
    uint64_t seed;
    uint32_t call_limit; // guesses allowed in one uniqueness check; 0 for the size's default
    bool rate;           // give each puzzle its rating and effort
} bs_recipe;

// BS_INVALID for a request that makes no sense, such as a base that clashes. BS_SHORT, with the
// reason, for a kind that is known not to exist.
bs_status bs_recipe_check(const bs_recipe *recipe, bs_error *error);

// The part of that check which should come before a base is read: whether the size takes one.
bs_status bs_base_size_check(bs_size size, bs_error *error);

// After this many attempts in a row without a new puzzle, the kind is exhausted or too rare.
uint64_t bs_recipe_patience(const bs_recipe *recipe);

// The same once `attempts` have made `made` puzzles. A rare kind has long gaps, and a long run of
// it would meet a gap beyond any fixed patience.
uint64_t bs_patience_after(uint64_t patience, uint64_t attempts, uint64_t made);

// Whether two attempts could plausibly give the same puzzle: a small board, or a base.
bool bs_recipe_may_repeat(const bs_recipe *recipe);

// How many attempts one bs_generator_run needs to reach full speed. Any count gives the same
// puzzles, and a smaller one costs no more time, so ask for few when few are wanted.
int bs_recipe_batch_size(const bs_recipe *recipe);

// BS_SHORT with the reason for a person, once patience has run out. `made_any` says whether the
// recipe gave puzzles before that.
bs_status bs_recipe_give_up(const bs_recipe *recipe, bool made_any, bs_error *error);

// The recipe's limit, or the default for its size.
uint32_t bs_recipe_call_limit(const bs_recipe *recipe);

// Writes the orbits that hold no clue of the base, and returns how many there are.
int bs_recipe_orbits(const bs_recipe *recipe, const bs_shape *shape, bs_orbit *orbits);

// Where one attempt's dig stops: anywhere in the range of clues, or 0 if there is none.
int bs_recipe_clue_target(const bs_recipe *recipe, const bs_shape *shape, bs_random *random);

// Whether a puzzle must be rated to know if it is wanted. Such puzzles keep their rating.
bool bs_recipe_selects_by_rating(const bs_recipe *recipe);

// False if no puzzle of this level can have the rating and the techniques asked for.
bool bs_recipe_level_can_fit(const bs_recipe *recipe, bs_level level);

typedef struct {
    bs_level test; // the level whose techniques check each removal, or BS_DIFFICULT for search
    bool in_lanes; // in the search lanes rather than the level solver's
} bs_dig_plan;

// The hardest level that a dig may reach.
bs_level bs_recipe_dig_level(const bs_recipe *recipe);

// The fastest way to dig for a recipe.
bs_dig_plan bs_recipe_dig_plan(const bs_recipe *recipe);

// What filling one board by search may spend.
enum { BS_FILL_GUESSES = 200000 };

// The ratings that puzzles of a level can have.
bs_range bs_level_ratings(bs_size size, bs_level level);

// Those of puzzles whose rating this technique sets; any for NULL.
bs_range bs_hardest_ratings(const char *hardest);

// Those that both the kind's rating and its hardest technique allow. None if `min` is above `max`.
bs_range bs_kind_ratings(const bs_kind *kind);
