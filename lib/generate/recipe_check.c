// Refuses recipes that make no sense or are known to give nothing, and says why.
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "board/words.h"
#include "generate/maker.h"
#include "logic/effort.h"
#include "logic/level.h"
#include "logic/technique.h"
#include "search/solver.h"

// The proven minimums. Elsewhere: two symbols that both have no clue could be swapped.
static int fewest_possible_clues(const bs_shape *shape) {
    static const int proven[BS_MAX_SIDE + 1] = {[4] = 4, [6] = 8, [9] = 17};
    if (bs_size_has(shape->size, BS_KILLER)) {
        return 0;
    }
    if (bs_size_has(shape->size, BS_SAMURAI)) {
        return 4 * (proven[9] - 9); // each corner grid, even if its shared box were all known
    }
    return shape->classic && proven[shape->side] ? proven[shape->side] : shape->side - 1;
}

static bs_status check_clues(const bs_kind *kind, const bs_shape *shape, bs_error *error) {
    int fewest = fewest_possible_clues(shape);
    if (bs_range_is_set(kind->clues) && kind->clues.max < fewest) {
        return bs_fail(error, BS_SHORT, "no %s puzzle with one solution has fewer than %d clues",
                       shape->name.text, fewest);
    }
    if (kind->clues.min >= shape->cell_count) {
        return bs_fail(error, BS_SHORT, "a %s puzzle has at most %d clues", shape->name.text,
                       shape->cell_count - 1);
    }
    return BS_OK;
}

// Whether whole orbits can leave a clue count in the range.
static bs_status check_orbits(const bs_recipe *recipe, const bs_shape *shape, bs_error *error) {
    bs_orbit orbits[BS_MAX_CELLS];
    int orbit_count = bs_recipe_orbits(recipe, shape, orbits);
    bool removable[BS_MAX_CELLS + 1] = {true};
    int most = 0;
    for (int i = 0; i < orbit_count; i++) {
        for (int sum = most; sum >= 0; sum--) {
            removable[sum + orbits[i].cell_count] |= removable[sum];
        }
        most += orbits[i].cell_count;
    }
    for (int removed = 1; removed <= most; removed++) {
        if (removable[removed] &&
            bs_range_allows(recipe->kind.clues, shape->cell_count - removed)) {
            return BS_OK;
        }
    }
    int fixed = shape->cell_count - most;
    if (most == 0 || fixed > recipe->kind.clues.max) {
        return bs_fail(error, BS_SHORT,
                       "the base is too full: with its symmetric partners it has %d clues", fixed);
    }
    return bs_fail(
        error, BS_SHORT,
        "%s symmetry adds clues in groups, and no such pattern has a count in that range",
        bs_symmetry_names[recipe->kind.symmetry]);
}

static bool is_direct_claiming(const char *technique) {
    return technique && strcasecmp(technique, bs_techniques[BS_DIRECT_CLAIMING].name) == 0;
}

// `name` may be NULL.
static bs_status check_suits(const char *name, bs_size size, bs_error *error) {
    static const char *const limits[] = {
        [BS_NOT_IN_KILLERS] = "does not hold in a killer",
        [BS_ONLY_KILLERS] = "is only for killers",
        [BS_ONLY_JIGSAWS] = "is only for jigsaws",
        [BS_ONLY_VARIANTS] = "is only for boards with diagonals, windows, regions or cages",
    };
    bs_technique technique = BS_NO_TECHNIQUE;
    BS_TRY(name ? bs_rated_technique_parse(name, &technique, error) : BS_OK);
    if (name && !bs_technique_suits(technique, size)) {
        return bs_fail(error, BS_SHORT, "%s %s", name, limits[bs_technique_limit(technique)]);
    }
    return BS_OK;
}

static bs_status check_hardest(const bs_recipe *recipe, bs_error *error) {
    const bs_kind *kind = &recipe->kind;
    bs_range ratings = bs_hardest_ratings(kind->hardest);
    if (!bs_range_narrow(&(bs_range){ratings.min, ratings.max}, kind->rating)) {
        bool too_high = kind->rating.min > ratings.max;
        bs_rating bound = {.tenths = (uint8_t)(too_high ? ratings.max : ratings.min)};
        return bs_fail(error, BS_SHORT, "%s sets a rating of %s at %s", kind->hardest,
                       bs_rating_name(bound).text, too_high ? "most" : "least");
    }
    if (bs_hardest_ratings(recipe->technique).min > ratings.max) {
        return bs_fail(error, BS_SHORT, "%s is harder than %s", recipe->technique, kind->hardest);
    }
    bs_recipe alone = {.kind = {.size = kind->size, .hardest = kind->hardest}};
    if (kind->level != BS_LEVEL_ANY && !bs_recipe_level_can_fit(&alone, kind->level)) {
        return bs_fail(error, BS_SHORT, "%s is never the hardest technique of %s puzzles",
                       kind->hardest, bs_level_names[kind->level]);
    }
    return BS_OK;
}

// Every empty cell and every point of rating takes its time, however the puzzle goes.
static bs_status check_effort(const bs_kind *kind, const bs_shape *shape, bs_error *error) {
    int empty = bs_range_is_set(kind->clues) ? BS_MAX(shape->cell_count - kind->clues.max, 1) : 1;
    int least =
        bs_effort_seconds((bs_play){.filled = empty}, BS_MAX(bs_kind_ratings(kind).min, 10));
    if (bs_range_is_set(kind->effort) && kind->effort.max < least) {
        return bs_fail(error, BS_SHORT, "such a puzzle has an effort of at least %d seconds",
                       least);
    }
    return BS_OK;
}

// Small boards have so few solutions that all their puzzles have been tried.
static bs_level highest_level(const bs_kind *kind, const bs_shape *shape) {
    bool x = kind->size.rules == BS_X;
    if (shape->side == 4 && (x || shape->classic)) {
        return x && kind->symmetry == BS_SYMMETRY_NONE ? BS_EASY : BS_VERY_EASY;
    }
    if (shape->side == 6 && x && kind->symmetry == BS_MIRROR_XY) {
        return BS_MEDIUM;
    }
    return shape->side == 6 && x && kind->symmetry == BS_ROTATE90 ? BS_HARD : BS_DIFFICULT;
}

// A rating or a technique can ask for too high a level without naming it.
static bs_status check_small_board(const bs_recipe *recipe, const bs_shape *shape,
                                   bs_error *error) {
    const bs_kind *kind = &recipe->kind;
    bs_level highest = highest_level(kind, shape), lowest = kind->level;
    if (lowest == BS_LEVEL_ANY) {
        lowest = BS_VERY_EASY;
        while (lowest < BS_DIFFICULT && !bs_recipe_level_can_fit(recipe, lowest)) {
            lowest++;
        }
    }
    if (lowest <= highest) {
        return BS_OK;
    }
    const char *more = kind->level == BS_LEVEL_ANY ? ", so none has such a grade" : "";
    return shape->classic
               ? bs_fail(error, BS_SHORT, "every 4x4 puzzle is very-easy%s", more)
               : bs_fail(error, BS_SHORT, "no %s puzzle with symmetry %s is harder than %s%s",
                         shape->name.text, bs_symmetry_names[kind->symmetry],
                         bs_level_names[highest], more);
}

static bs_status check_grades(const bs_recipe *recipe, const bs_shape *shape, bs_error *error) {
    const bs_kind *kind = &recipe->kind;
    if (bs_range_is_set(kind->rating) && kind->rating.max < 10) {
        return bs_fail(error, BS_SHORT, "no rating is below 1.0");
    }
    // With three boxes to a band, the ladder always finds the same move by pointing first.
    if ((is_direct_claiming(recipe->technique) || is_direct_claiming(kind->hardest)) &&
        shape->classic && kind->size.box_rows <= 3 && kind->size.box_columns <= 3) {
        return bs_fail(error, BS_SHORT, "on this size direct-pointing always comes first");
    }
    BS_TRY(check_suits(recipe->technique, kind->size, error));
    BS_TRY(check_suits(kind->hardest, kind->size, error));
    BS_TRY(kind->hardest ? check_hardest(recipe, error) : BS_OK);
    BS_TRY(check_effort(kind, shape, error));
    BS_TRY(check_small_board(recipe, shape, error));
    if (kind->level == BS_LEVEL_ANY || bs_recipe_level_can_fit(recipe, kind->level)) {
        return BS_OK;
    }
    bs_range ratings = bs_level_ratings(kind->size, kind->level);
    const char *level = bs_level_names[kind->level];
    if (!bs_range_is_set(kind->rating) ||
        (kind->rating.min <= ratings.max && kind->rating.max >= ratings.min)) {
        return bs_fail(error, BS_SHORT, "%s puzzles never need %s", level, recipe->technique);
    }
    bool too_high = kind->rating.min > ratings.max;
    bs_rating bound = {.tenths = (uint8_t)(too_high ? ratings.max : ratings.min)};
    return bs_fail(error, BS_SHORT, "%s puzzles are rated %s at %s", level,
                   bs_rating_name(bound).text, too_high ? "most" : "least");
}

// A base with one solution caps the level: more clues can only make it easier.
static bs_status check_full_base(const bs_recipe *recipe, const bs_shape *shape,
                                 const uint8_t *solution, bs_error *error) {
    bs_orbit orbits[BS_MAX_CELLS];
    uint8_t givens[BS_MAX_CELLS];
    memcpy(givens, solution, (size_t)shape->cell_count);
    for (int i = bs_recipe_orbits(recipe, shape, orbits) - 1; i >= 0; i--) {
        for (int j = 0; j < orbits[i].cell_count; j++) {
            givens[orbits[i].cells[j]] = 0;
        }
    }
    bs_level level = bs_level_of(shape, givens, solution);
    if (level < recipe->kind.level) {
        return bs_fail(error, BS_SHORT,
                       "the base is too full for %s: with its symmetric partners it is already a "
                       "puzzle of level %s",
                       bs_level_names[recipe->kind.level], bs_level_names[level]);
    }
    return BS_OK;
}

static bs_status check_base(const bs_recipe *recipe, const bs_shape *shape, bs_error *error) {
    bs_clash clash;
    if (bs_grid_find_clash(shape, recipe->base, &clash)) {
        return bs_fail(error, BS_INVALID, "the base has %s", bs_clash_describe(shape, &clash).text);
    }
    bs_solver *solver = bs_solver_new(shape, BS_KERNEL_PORTABLE);
    if (!solver) {
        return bs_fail_memory(error);
    }
    bs_solutions solutions;
    bs_search_limit limit = {.guesses = BS_FILL_GUESSES};
    bs_verdict verdict = bs_solver_solve(solver, recipe->base, &limit, &solutions);
    free(solver);
    if (verdict == BS_NO_SOLUTION) {
        return bs_fail(error, BS_INVALID,
                       "the base has no solution, though no two of its clues clash");
    }
    if (solutions.count == 0) {
        return bs_fail(error, BS_SHORT, "no solution of the base was found in %d guesses",
                       BS_FILL_GUESSES);
    }
    return verdict == BS_UNIQUE ? check_full_base(recipe, shape, solutions.grids[0], error) : BS_OK;
}

bs_status bs_base_size_check(bs_size size, bs_error *error) {
    if (bs_size_has_pieces(size)) {
        return bs_fail(error, BS_INVALID, "each %s has a layout of its own, so it takes no base",
                       bs_size_name(size).text);
    }
    return BS_OK;
}

static bs_status check_with_pieces(const bs_recipe *recipe, const bs_shape *frame,
                                   bs_error *error) {
    BS_TRY(recipe->base ? bs_base_size_check(frame->size, error) : BS_OK);
    BS_TRY(check_clues(&recipe->kind, frame, error));
    BS_TRY(check_orbits(recipe, frame, error));
    if (!bs_size_has(frame->size, BS_KILLER)) {
        BS_TRY(check_grades(recipe, frame, error));
    } else if (recipe->technique) {
        return bs_fail(error, BS_INVALID,
                       "killers are not rated, so choose them by level, not by technique");
    }
    return bs_maker_of(frame->size)->check(recipe, frame, error);
}

static bs_status check_on_shape(const bs_recipe *recipe, const bs_shape *shape, bs_error *error) {
    if (bs_size_has_pieces(shape->size)) {
        return check_with_pieces(recipe, shape, error);
    }
    if (recipe->base) {
        BS_TRY(check_base(recipe, shape, error));
    }
    BS_TRY(check_clues(&recipe->kind, shape, error));
    BS_TRY(check_orbits(recipe, shape, error));
    return check_grades(recipe, shape, error);
}

bs_status bs_recipe_check(const bs_recipe *recipe, bs_error *error) {
    if (recipe->kind.symmetry == BS_SYMMETRY_ANY) {
        return bs_fail(error, BS_INVALID, "making puzzles needs one symmetry");
    }
    BS_TRY(bs_symmetry_check(recipe->kind.size, recipe->kind.symmetry, error));
    BS_TRY(bs_kind_check_grades(&recipe->kind, error));
    if (recipe->technique) {
        bs_technique technique = BS_NO_TECHNIQUE;
        BS_TRY(bs_rated_technique_parse(recipe->technique, &technique, error));
    }
    bs_shape *shape = bs_shape_new(recipe->kind.size);
    bs_status status = shape ? check_on_shape(recipe, shape, error) : bs_fail_memory(error);
    free(shape);
    return status;
}
