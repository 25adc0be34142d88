// What a recipe can ask for beyond size and level, and what it is refused.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "generate/sequence.h"
#include "harvest.h"
#include "logic/ladder.h"
#include "logic/rating.h"
#include "support/testing.h"

static void assert_reproducible(bs_recipe recipe, int count) {
    harvest whole = harvest_in_steps(&recipe, count, BS_KERNEL_PORTABLE, count);
    for (bs_kernel kernel = BS_KERNEL_PORTABLE; kernel <= bs_kernel_best(); kernel++) {
        harvest pieces = harvest_in_steps(&recipe, count, kernel, count / 3 + 1);
        for (int i = 0; i < count; i++) {
            assert_int_equal(whole.attempts[i], pieces.attempts[i]);
            assert_string_equal(whole.puzzles[i].givens, pieces.puzzles[i].givens);
            assert_string_equal(whole.puzzles[i].solution, pieces.puzzles[i].solution);
            assert_int_equal(whole.puzzles[i].level, pieces.puzzles[i].level);
        }
        harvest_free(&pieces);
    }
    harvest_free(&whole);
}

static void kernel_and_batching_change_nothing(void **state) {
    (void)state;
    assert_reproducible(recipe_of("9x9", BS_LEVEL_ANY, BS_SYMMETRY_NONE), 700);
    assert_reproducible(recipe_of("9x9", BS_VERY_EASY, BS_ROTATE90), 400);
    assert_reproducible(recipe_of("6x6", BS_EASY, BS_DIAGONAL), 300);
    assert_reproducible(recipe_of("twin", BS_HARD, BS_ROTATE180), 10);
    assert_reproducible(recipe_of("20x20", BS_MEDIUM, BS_MIRROR_XY), 3);

    // With a limit that bites, the very order of the guesses shows in the puzzles.
    bs_recipe limited = recipe_of("9x9", BS_LEVEL_ANY, BS_SYMMETRY_NONE);
    limited.call_limit = 2;
    assert_reproducible(limited, 400);
    limited = recipe_of("14x14", BS_LEVEL_ANY, BS_ROTATE180);
    limited.call_limit = 10;
    assert_reproducible(limited, 3);
}

static void assert_clues_cover(bs_recipe recipe, bs_range clues, int count) {
    recipe.kind.clues = clues;
    harvest crop = harvest_of(&recipe, count);
    bs_range seen = {BS_MAX_CELLS, 0};
    for (int i = 0; i < count; i++) {
        assert_sound(&crop.puzzles[i]);
        seen.min = BS_MIN(seen.min, crop.puzzles[i].clues);
        seen.max = BS_MAX(seen.max, crop.puzzles[i].clues);
    }
    assert_int_equal(seen.min, clues.min);
    assert_int_equal(seen.max, clues.max);
    harvest_free(&crop);
}

static void clue_ranges_are_filled_and_kept_to(void **state) {
    (void)state;
    assert_clues_cover(recipe_of("9x9", BS_LEVEL_ANY, BS_SYMMETRY_NONE), (bs_range){36, 45}, 200);
    assert_clues_cover(recipe_of("9x9", BS_EASY, BS_ROTATE180), (bs_range){36, 40}, 200);
    assert_clues_cover(recipe_of("9x9", BS_HARD, BS_MIRROR_XY), (bs_range){34, 34}, 2);
    assert_clues_cover(recipe_of("9x9", BS_LEVEL_ANY, BS_SYMMETRY_NONE), (bs_range){22, 22}, 5);
    assert_clues_cover(recipe_of("12x12", BS_MEDIUM, BS_ROTATE180), (bs_range){58, 58}, 2);
    assert_clues_cover(recipe_of("18x18", BS_LEVEL_ANY, BS_ROTATE180), (bs_range){200, 200}, 2);
}

static void base_clues_stay_with_their_partners(void **state) {
    (void)state;
    uint8_t base[81] = {[30] = 2, [31] = 5, [32] = 1, [39] = 9, [0] = 7};
    for (bs_level level = BS_LEVEL_ANY; level < BS_LEVEL_COUNT; level++) {
        bs_recipe recipe = recipe_of("9x9", level, BS_ROTATE180);
        recipe.base = base;
        harvest crop = harvest_of(&recipe, 4);
        for (int i = 0; i < crop.count; i++) {
            assert_sound(&crop.puzzles[i]);
            for (int cell = 0; cell < 81; cell++) {
                assert_true(!base[cell] || crop.puzzles[i].givens[cell] == '0' + base[cell]);
            }
        }
        assert_string_not_equal(crop.puzzles[0].solution, crop.puzzles[1].solution);
        harvest_free(&crop);
    }
}

// The generator passes over a level that cannot fit without rating it, so this must hold.
static void no_real_puzzle_is_ruled_out_by_its_level(void **state) {
    (void)state;
    static const struct {
        const char *size;
        bs_level level;
        int count;
    } kinds[] = {
        {"9x9", BS_LEVEL_ANY, 400},   {"6x6", BS_LEVEL_ANY, 400},     {"8x8", BS_LEVEL_ANY, 400},
        {"6x6:x", BS_LEVEL_ANY, 100}, {"9x9:windoku", BS_MEDIUM, 50}, {"samurai", BS_MEDIUM, 3},
    };
    bs_climber *climber = bs_climber_new();
    for (int s = 0; s < BS_COUNT(kinds); s++) {
        const bs_shape *shape = test_shape(kinds[s].size);
        bs_recipe recipe = recipe_of(kinds[s].size, kinds[s].level, BS_ROTATE180);
        harvest crop = harvest_of(&recipe, test_rounds(kinds[s].count));
        for (const bs_puzzle *made = crop.puzzles; made < crop.puzzles + crop.count; made++) {
            bs_rated rated;
            bs_rate(climber, shape, test_grid(shape, made->givens).cells,
                    test_grid(shape, made->solution).cells, NULL, &rated);
            recipe.kind.rating = (bs_range){rated.rating.tenths, rated.rating.tenths};
            for (bs_technique technique = 0; technique < BS_TECHNIQUE_COUNT; technique++) {
                recipe.technique = bs_techniques[technique].name;
                assert_true(!rated.techniques[technique] ||
                            bs_recipe_level_can_fit(&recipe, made->level));
            }
        }
        harvest_free(&crop);
    }
    free(climber);
}

static void choosing_by_effort_drops_no_puzzle_that_fits(void **state) {
    (void)state;
    bs_recipe recipe = recipe_of("9x9", BS_LEVEL_ANY, BS_ROTATE180);
    recipe.rate = true;
    harvest all = harvest_of(&recipe, 300);
    for (int i = 0; i < 24; i++) {
        // Each band has a real puzzle's effort at one end, and some its rating too.
        const bs_puzzle *edge = &all.puzzles[i];
        int far = edge->effort + (i % 2 ? 150 : -150);
        recipe.kind.effort = (bs_range){BS_MIN(edge->effort, far), BS_MAX(edge->effort, far)};
        recipe.kind.rating = i % 3 ? (bs_range){0} : (bs_range){edge->rating.tenths, 90};
        int fitting[300];
        int count = 0;
        for (int j = 0; j < all.count; j++) {
            fitting[count] = j;
            count += bs_kind_includes(&recipe.kind, &all.puzzles[j]);
        }
        harvest chosen = harvest_in_steps(&recipe, count, bs_kernel_best(), all.count);
        for (int j = 0; j < count; j++) {
            const bs_puzzle *expected = &all.puzzles[fitting[j]];
            assert_string_equal(chosen.puzzles[j].givens, expected->givens);
            assert_int_equal(chosen.puzzles[j].rating.tenths, expected->rating.tenths);
            assert_int_equal(chosen.puzzles[j].effort, expected->effort);
        }
        harvest_free(&chosen);
    }
    harvest_free(&all);
}

static void kinds_that_do_not_exist_are_refused_with_the_reason(void **state) {
    (void)state;
    assert_refused(recipe_of("4x4", BS_DIFFICULT, BS_ROTATE180), BS_SHORT, "every 4x4");
    assert_refused(recipe_of("twin", BS_EASY, BS_MIRROR_X), BS_INVALID, "no mirror-x symmetry");

    bs_recipe recipe = recipe_of("9x9", BS_VERY_EASY, BS_ROTATE90);
    recipe.kind.clues = (bs_range){16, 16};
    assert_refused(recipe, BS_SHORT, "fewer than 17 clues");
    recipe.kind.clues = (bs_range){81, 90};
    assert_refused(recipe, BS_SHORT, "at most 80 clues");
    recipe.kind.clues = (bs_range){30, 31};
    assert_refused(recipe, BS_SHORT, "rotate90 symmetry adds clues in groups");

    recipe.kind.clues = (bs_range){0};
    recipe.kind.rating = (bs_range){70, 70};
    assert_refused(recipe, BS_SHORT, "very-easy puzzles are rated 2.3 at most");
    recipe.kind.rating = (bs_range){0};
    recipe.technique = "x-wing";
    assert_refused(recipe, BS_SHORT, "very-easy puzzles never need x-wing");
    recipe.technique = "y-wings";
    assert_refused(recipe, BS_INVALID, "xy-wing");
}

static void bad_bases_are_refused_with_the_cause(void **state) {
    (void)state;
    const bs_shape *shape = test_shape("6x6");
    static const struct {
        const char *line;
        bs_status status;
        const char *reason;
    } bases[] = {
        {"1..1................................", BS_INVALID, "1 twice in row 1 (r1c1,r1c4)"},
        {".23456......1.......................", BS_INVALID, "no solution"},
        {"...45...5...3.4....5.6......24.2.3..", BS_SHORT, "too full for hard"},
    };
    for (int i = 0; i < BS_COUNT(bases); i++) {
        test_cells base = test_grid(shape, bases[i].line);
        bs_recipe recipe = recipe_of("6x6", BS_HARD, BS_ROTATE180);
        recipe.base = base.cells;
        assert_refused(recipe, bases[i].status, bases[i].reason);
    }
}

// Settles the attempts up to `last`, of which that one alone gave a puzzle.
static bool accepts(bs_sequence *sequence, uint64_t last, const char *givens) {
    bs_error error;
    bs_attempt_span span = {.first = last, .count = 1};
    bs_outcome outcome = {.puzzle.givens = givens, .attempt = last};
    assert_int_equal(bs_list_add(&span.outcomes, &outcome, &error), BS_OK);
    bs_sequence_settle(sequence, &span);
    bool accepted = span.outcomes.items[0].accepted;
    bs_list_free(&span.outcomes);
    return accepted;
}

static void the_same_givens_on_another_layout_are_no_repeat(void **state) {
    (void)state;
    static const char *const layouts[] = {"3:r1c1r1c2", "3:r1c1r2c1", "3:r1c1r1c2"};
    bs_recipe recipe = recipe_of("4x4", BS_LEVEL_ANY, BS_ROTATE180);
    bs_sequence *sequence = NULL;
    bs_error error;
    assert_int_equal(bs_sequence_new(&recipe, (bs_sequence_settings){0}, &sequence, &error), BS_OK);
    bs_attempt_span span = {.count = BS_COUNT(layouts)};
    for (int i = 0; i < span.count; i++) {
        bs_outcome outcome = {.puzzle = {.givens = "................", .layout = layouts[i]}};
        assert_int_equal(bs_list_add(&span.outcomes, &outcome, &error), BS_OK);
    }
    bs_sequence_settle(sequence, &span);
    assert_true(span.outcomes.items[1].accepted);
    assert_false(span.outcomes.items[2].accepted);
    bs_list_free(&span.outcomes);
    bs_sequence_free(sequence);
}

static bs_status check_after(bs_sequence *sequence, uint64_t attempts, bs_error *error) {
    bs_sequence_settle(sequence, &(bs_attempt_span){.first = attempts});
    return bs_sequence_check(sequence, error);
}

static void a_sequence_drops_repeats_and_ends_when_dry(void **state) {
    (void)state;
    bs_recipe recipe = recipe_of("4x4", BS_LEVEL_ANY, BS_ROTATE180);
    uint64_t patience = bs_recipe_patience(&recipe);
    bs_sequence *sequence = NULL;
    bs_error error;
    assert_int_equal(bs_sequence_new(&recipe, (bs_sequence_settings){0}, &sequence, &error), BS_OK);
    assert_true(accepts(sequence, 0, "1..............2"));
    assert_false(accepts(sequence, 1, "1..............2"));
    assert_int_equal(check_after(sequence, patience, &error), BS_OK);
    assert_false(accepts(sequence, patience + 1, "3..............1"));
    assert_int_equal(check_after(sequence, patience + 1, &error), BS_SHORT);
    assert_contains(error.message, "no new puzzle");

    // A kind that has shown itself to be rare is waited for longer.
    assert_true(accepts(sequence, patience, "2..............1"));
    assert_int_equal(check_after(sequence, 10 * patience, &error), BS_OK);
    assert_int_equal(check_after(sequence, 20 * patience, &error), BS_SHORT);
    bs_sequence_free(sequence);
}

static void a_sequence_gives_the_recipes_puzzles_however_many_are_wanted(void **state) {
    (void)state;
    enum { COUNT = 40 };
    bs_recipe recipe = recipe_of("9x9", BS_HARD, BS_ROTATE180);
    harvest crop = harvest_of(&recipe, COUNT);
    const uint64_t wanted[] = {0, 1, 2, COUNT};
    for (size_t i = 0; i < sizeof wanted / sizeof *wanted; i++) {
        bs_sequence_settings settings = {.wanted = wanted[i], .kernel = bs_kernel_best()};
        bs_sequence *sequence = NULL;
        bs_error error;
        assert_int_equal(bs_sequence_new(&recipe, settings, &sequence, &error), BS_OK);
        for (uint64_t taken = 0; taken < (wanted[i] ? wanted[i] : COUNT); taken++) {
            bs_puzzle puzzle;
            assert_int_equal(bs_sequence_next(sequence, &puzzle, &error), BS_OK);
            assert_string_equal(puzzle.givens, crop.puzzles[taken].givens);
        }
        bs_sequence_free(sequence);
    }
    harvest_free(&crop);
}

static bool refuse_puzzle(void *context, uint64_t attempt, bs_puzzle *puzzle) {
    (void)context;
    fail_msg("attempt %d gave %s after a cancel", (int)attempt, puzzle->givens);
    return false;
}

static void a_cancelled_run_gives_no_half_dug_puzzle(void **state) {
    (void)state;
    static const char *const sizes[] = {"9x9", "16x16", "25x25"};
    atomic_bool cancel = true;
    for (int i = 0; i < BS_COUNT(sizes); i++) {
        bs_recipe recipe = recipe_of(sizes[i], BS_LEVEL_ANY, BS_ROTATE180);
        bs_generator *generator = NULL;
        bs_error error;
        assert_int_equal(bs_generator_new(&recipe, bs_kernel_best(), &cancel, &generator, &error),
                         BS_OK);
        assert_int_equal(bs_generator_run(generator, 0, 3, refuse_puzzle, NULL, &error),
                         BS_CANCELLED);
        bs_generator_free(generator);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(kernel_and_batching_change_nothing),
        cmocka_unit_test(clue_ranges_are_filled_and_kept_to),
        cmocka_unit_test(base_clues_stay_with_their_partners),
        cmocka_unit_test(no_real_puzzle_is_ruled_out_by_its_level),
        cmocka_unit_test(choosing_by_effort_drops_no_puzzle_that_fits),
        cmocka_unit_test(kinds_that_do_not_exist_are_refused_with_the_reason),
        cmocka_unit_test(bad_bases_are_refused_with_the_cause),
        cmocka_unit_test(a_sequence_drops_repeats_and_ends_when_dry),
        cmocka_unit_test(the_same_givens_on_another_layout_are_no_repeat),
        cmocka_unit_test(a_sequence_gives_the_recipes_puzzles_however_many_are_wanted),
        cmocka_unit_test(a_cancelled_run_gives_no_half_dug_puzzle),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
