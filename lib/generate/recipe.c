#include "generate/recipe.h"

#include "base/util.h"
#include "generate/maker.h"
#include "logic/technique.h"
#include "simd/dispatch.h"

static bool is_large(const bs_recipe *recipe) {
    return bs_size_cell_count(recipe->kind.size) > BS_MAX_SMALL_CELLS;
}

// Diagonals let a puzzle do with fewer clues, so that its checks are much harder.
static bool is_x(const bs_recipe *recipe) {
    return bs_size_has(recipe->kind.size, BS_X);
}

// A variant that is dug all the way is seldom rated low, so for a rating below that of any
// difficult puzzle its dig stops sooner.
bs_level bs_recipe_dig_level(const bs_recipe *recipe) {
    const bs_kind *kind = &recipe->kind;
    if (kind->level != BS_LEVEL_ANY || !bs_size_is_variant(kind->size)) {
        return kind->level == BS_LEVEL_ANY ? BS_DIFFICULT : kind->level;
    }
    int most = bs_kind_ratings(kind).max;
    return most >= bs_level_ratings(BS_SIZE_9X9, BS_DIFFICULT).min ? BS_DIFFICULT
           : most > bs_level_ratings(kind->size, BS_MEDIUM).max    ? BS_HARD
           : most >= bs_level_ratings(BS_SIZE_9X9, BS_MEDIUM).min  ? BS_MEDIUM
                                                                   : BS_EASY;
}

bs_dig_plan bs_recipe_dig_plan(const bs_recipe *recipe) {
    bs_level level = bs_recipe_dig_level(recipe);
    if (bs_size_cell_count(recipe->kind.size) > 81) {
        return (bs_dig_plan){level, level == BS_DIFFICULT && !is_large(recipe) && !is_x(recipe)};
    }
    if (is_x(recipe) && (level == BS_MEDIUM || level == BS_HARD)) {
        return (bs_dig_plan){level, false}; // a dig by search would nearly always go past these
    }
    // When a dig by search ends within a level, a dig with that level's techniques would have
    // made the very same puzzle. Up to 9x9 it is quicker to search and discard the rest.
    return (bs_dig_plan){level <= BS_EASY ? level : BS_DIFFICULT, true};
}

uint32_t bs_recipe_call_limit(const bs_recipe *recipe) {
    if (recipe->call_limit != 0) {
        return recipe->call_limit;
    }
    // On the largest boards most checks either end in a few guesses or outlast any limit, so a
    // higher limit costs time and removes almost no more clues.
    int largest_quick = bs_size_has(recipe->kind.size, BS_JIGSAW) ? 9 : is_x(recipe) ? 12 : 16;
    return bs_size_side(recipe->kind.size) > largest_quick ? 200 : 100000;
}

int bs_recipe_orbits(const bs_recipe *recipe, const bs_shape *shape, bs_orbit *orbits) {
    int count = bs_symmetry_orbits(shape, recipe->kind.symmetry, orbits);
    int kept = 0;
    for (int i = 0; i < count; i++) {
        bool in_base = false;
        for (int j = 0; recipe->base && j < orbits[i].cell_count; j++) {
            in_base |= recipe->base[orbits[i].cells[j]] != 0;
        }
        orbits[kept] = orbits[i];
        kept += !in_base;
    }
    return kept;
}

int bs_recipe_clue_target(const bs_recipe *recipe, const bs_shape *shape, bs_random *random) {
    bs_range clues = recipe->kind.clues;
    if (!bs_range_is_set(clues)) {
        return 0;
    }
    int most = BS_MIN(clues.max, shape->cell_count - 1);
    return clues.min + (int)bs_random_below(random, (uint32_t)(most - clues.min + 1));
}

bool bs_recipe_selects_by_rating(const bs_recipe *recipe) {
    return bs_kind_needs_rating(&recipe->kind) || recipe->technique;
}

// Whether a puzzle of this level may need a subset too large for the rating's ladder, and so any of
// its techniques. In a house of nine, a subset of five leaves one of at most four.
static bool outruns_ladder(bs_size size, bs_level level) {
    return level == BS_HARD &&
           (bs_size_is_variant(size) ? bs_size_side(size) > 9 : !bs_size_equal(size, BS_SIZE_9X9));
}

bs_range bs_level_ratings(bs_size size, bs_level level) {
    // The least is the lowest rung that goes beyond the level below, and the most is the highest
    // rung of the level's own techniques.
    static const bs_range ratings[BS_LEVEL_COUNT] = {
        [BS_VERY_EASY] = {10, 23},
        [BS_EASY] = {12, 23},
        [BS_MEDIUM] = {17, 28},
        [BS_HARD] = {20, 54},
        [BS_DIFFICULT] = {32, BS_MAX_RATING},
    };
    if (bs_size_equal(size, BS_SIZE_9X9)) {
        return ratings[level];
    }
    if (level == BS_MEDIUM && bs_technique_suits(BS_COMMON_PEERS, size)) {
        return (bs_range){10, bs_techniques[BS_COMMON_PEERS].rating};
    }
    // Elsewhere a spent budget can leave any lower bound.
    return (bs_range){10, outruns_ladder(size, level) ? BS_MAX_RATING : ratings[level].max};
}

// BS_NO_TECHNIQUE for NULL.
static bs_technique technique_named(const char *name) {
    bs_technique technique = BS_NO_TECHNIQUE;
    bs_error unknown;
    return name && bs_rated_technique_parse(name, &technique, &unknown) == BS_OK ? technique
                                                                                 : BS_NO_TECHNIQUE;
}

bs_range bs_hardest_ratings(const char *hardest) {
    bs_technique technique = technique_named(hardest);
    if (technique == BS_NO_TECHNIQUE) {
        return (bs_range){1, BS_MAX_RATING};
    }
    int least = bs_techniques[technique].rating;
    if (technique == BS_HIDDEN_SINGLE) {
        return (bs_range){least, BS_HIDDEN_SINGLE_IN_LINE};
    }
    if (technique == BS_UNIQUE_RECTANGLE || technique == BS_UNIQUE_LOOP || technique == BS_BUG) {
        return (bs_range){least, BS_HARDEST_PATTERN};
    }
    return (bs_range){least, least > BS_HARDEST_PATTERN ? BS_MAX_RATING : least};
}

bs_range bs_kind_ratings(const bs_kind *kind) {
    bs_range ratings = bs_hardest_ratings(kind->hardest);
    bs_range_narrow(&ratings, kind->rating);
    return ratings;
}

static bool level_can_use(bs_size size, bs_level level, const char *name) {
    bs_technique technique = technique_named(name);
    return technique == BS_NO_TECHNIQUE ||
           (bs_technique_suits(technique, size) &&
            (level >= bs_techniques[technique].level || outruns_ladder(size, level)));
}

bool bs_recipe_level_can_fit(const bs_recipe *recipe, bs_level level) {
    const bs_kind *kind = &recipe->kind;
    bs_range ratings = bs_kind_ratings(kind);
    return bs_range_narrow(&ratings, bs_level_ratings(kind->size, level)) &&
           level_can_use(kind->size, level, recipe->technique) &&
           level_can_use(kind->size, level, kind->hardest);
}

bool bs_recipe_may_repeat(const bs_recipe *recipe) {
    // A symmetric jigsaw may have few layouts, and each of those few solutions.
    bs_size size = recipe->kind.size;
    return recipe->base || bs_size_side(size) <= (bs_size_has(size, BS_JIGSAW) ? 9 : 6);
}

int bs_recipe_batch_size(const bs_recipe *recipe) {
    int cells = bs_size_cell_count(recipe->kind.size);
    bs_dig_plan plan = bs_recipe_dig_plan(recipe);
    if (bs_size_has_pieces(recipe->kind.size)) {
        return 64;
    }
    if (!plan.in_lanes) {
        return is_large(recipe) || plan.test == BS_DIFFICULT ? 8 : cells <= 81 ? 512 : 64;
    }
    if (is_x(recipe) && plan.test == BS_DIFFICULT) {
        return 2048; // slow attempts, of which a stop should not lose too many
    }
    // Many times the lane count, since lanes idle while the last attempts finish.
    return cells <= 81 ? 16384 : cells <= 192 ? 2048 : 256;
}

static uint64_t batch_microseconds(const bs_recipe *recipe) {
    static const uint8_t weights[BS_LEVEL_COUNT] = {1, 1, 4, 8, 32};
    static const uint8_t samurai_weights[BS_LEVEL_COUNT] = {1, 1, 2, 2, 4};
    uint64_t cells = (uint64_t)bs_size_cell_count(recipe->kind.size);
    bs_level test = bs_recipe_dig_plan(recipe).test;
    uint64_t weight = bs_size_has(recipe->kind.size, BS_SAMURAI) ? samurai_weights[test]
                      : cells > 81 || is_x(recipe)               ? weights[test]
                                                                 : 1;
    if (is_x(recipe) && cells > 81 && test == BS_DIFFICULT) {
        weight *= 3;
    }
    uint64_t cost = 2 + weight * cells * cells * cells / 30000;
    return recipe->base ? cost + cells / 2 : cost;
}

// A rough cost of one attempt. It sets how long a hopeless request runs, and nothing else.
static uint64_t attempt_microseconds(const bs_recipe *recipe) {
    const bs_maker *maker = bs_maker_of(recipe->kind.size);
    uint64_t cost = maker ? maker->microseconds(recipe) : batch_microseconds(recipe);
    return bs_recipe_selects_by_rating(recipe) ? 3 * cost : cost;
}

uint64_t bs_recipe_patience(const bs_recipe *recipe) {
    return BS_MAX(BS_MIN(4000000 / attempt_microseconds(recipe), 500000), 16);
}

uint64_t bs_patience_after(uint64_t patience, uint64_t attempts, uint64_t made) {
    enum { MEAN_GAPS = 30 }; // one gap in 10^13 is longer
    return BS_MAX(patience, made > 0 ? attempts / made * MEAN_GAPS : 0);
}

bs_status bs_recipe_give_up(const bs_recipe *recipe, bool made_any, bs_error *error) {
    const char *cause = "such puzzles are very rare or do not exist";
    if (made_any) {
        cause = bs_recipe_may_repeat(recipe) ? "there are few or no others"
                                             : "such puzzles are very rare";
    } else if (recipe->base) {
        cause = "the base may be too full for such a puzzle";
    } else if (bs_range_is_set(recipe->kind.effort) && !bs_range_is_set(recipe->kind.clues)) {
        cause = "such puzzles are very rare or do not exist, and a low effort needs extra clues";
    }
    return bs_fail(error, BS_SHORT, "%llu boards in a row gave no%s puzzle of this kind; %s",
                   (unsigned long long)bs_recipe_patience(recipe), made_any ? " new" : "", cause);
}
