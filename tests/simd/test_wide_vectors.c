// The logic of the AVX-512 kernel, on any CPU that has AVX2: this program's builds of that kernel
// have its 512-bit vectors but not its instructions.
#include <stdlib.h>

#include "generate/batch.h"
#include "logic/effort.h"
#include "logic/ladder.h"
#include "logic/level.h"
#include "logic/rating.h"
#include "support/testing.h"

enum { ATTEMPTS = 700, CELLS = 81 }; // more than the lanes, so that some are used twice
enum { RATED = 200 };

static void assert_same_levels(const bs_batch *batch) {
    bs_level_question narrow[ATTEMPTS];
    bs_level_question wide[ATTEMPTS];
    for (int i = 0; i < ATTEMPTS; i++) {
        const bs_attempt *attempt = &batch->attempts[i];
        narrow[i] = wide[i] =
            (bs_level_question){attempt->givens, attempt->solution, BS_NO_CELL, BS_LEVEL_ANY};
    }
    bs_levels(batch->shape, BS_KERNEL_PORTABLE, BS_HARD, narrow, ATTEMPTS, NULL);
    bs_levels(batch->shape, BS_KERNEL_AVX512, BS_HARD, wide, ATTEMPTS, NULL);
    for (int i = 0; i < ATTEMPTS; i++) {
        assert_int_equal(wide[i].level, narrow[i].level);
    }
}

static void assert_same_play(const bs_attempt *attempt) {
    bs_play narrow = bs_play_through(BS_KERNEL_PORTABLE, attempt->givens, attempt->solution);
    bs_play wide = bs_play_through(BS_KERNEL_AVX512, attempt->givens, attempt->solution);
    assert_int_equal(wide.filled, narrow.filled);
    assert_int_equal(wide.milliseconds, narrow.milliseconds);
    assert_int_equal(wide.hardest, narrow.hardest);
    assert_int_equal(wide.needed_lines, narrow.needed_lines);
    assert_memory_equal(&wide.opening, &narrow.opening, sizeof wide.opening);
    assert_memory_equal(&wide.obstacles, &narrow.obstacles, sizeof wide.obstacles);
}

static void assert_same_ratings(const bs_batch *batch) {
    bs_climber *climber = bs_climber_new();
    for (const bs_attempt *at = batch->attempts; at < batch->attempts + RATED; at++) {
        bs_rated narrow;
        bs_rated wide;
        bs_rate_settings settings = {.kernel = BS_KERNEL_AVX512};
        assert_true(bs_rate(climber, batch->shape, at->givens, at->solution, NULL, &narrow));
        assert_true(bs_rate(climber, batch->shape, at->givens, at->solution, &settings, &wide));
        assert_int_equal(wide.rating.tenths, narrow.rating.tenths);
        assert_memory_equal(wide.techniques, narrow.techniques, sizeof wide.techniques);
    }
    free(climber);
}

static void assert_same_search(const bs_batch *narrow, const bs_batch *wide,
                               const uint8_t *givens) {
    bs_search_limit limits[2] = {{UINT64_MAX, NULL}, {UINT64_MAX, NULL}};
    bs_solutions found[2] = {{0}};
    assert_int_equal(bs_solver_solve(wide->solver, givens, &limits[0], &found[0]),
                     bs_solver_solve(narrow->solver, givens, &limits[1], &found[1]));
    assert_int_equal(limits[0].guesses, limits[1].guesses);
    assert_memory_equal(&found[0], &found[1], sizeof found[0]);
}

static void assert_same_results(bs_level level, bs_symmetry symmetry) {
    const bs_shape *shape = test_shape("9x9");
    bs_recipe recipe = {.kind = {.size = shape->size, .level = level, .symmetry = symmetry},
                        .seed = 512};
    bs_batch narrow;
    bs_batch wide;
    assert_true(bs_batch_init(&narrow, &recipe, shape, BS_KERNEL_PORTABLE, NULL));
    assert_true(bs_batch_init(&wide, &recipe, shape, BS_KERNEL_AVX512, NULL));
    assert_true(bs_batch_run(&narrow, 0, ATTEMPTS) && bs_batch_run(&wide, 0, ATTEMPTS));
    assert_int_equal(wide.attempt_count, ATTEMPTS);
    for (int i = 0; i < ATTEMPTS; i++) {
        assert_memory_equal(wide.attempts[i].solution, narrow.attempts[i].solution, CELLS);
        assert_memory_equal(wide.attempts[i].givens, narrow.attempts[i].givens, CELLS);
    }
    assert_same_levels(&wide);
    assert_same_ratings(&wide);
    for (int i = 0; i < ATTEMPTS; i++) {
        assert_same_play(&wide.attempts[i]);
        uint8_t *givens = wide.attempts[i].givens;
        assert_same_search(&narrow, &wide, givens);
        givens[i % CELLS] = (uint8_t)(givens[i % CELLS] ? 0 : 1 + i % 9); // several, or none
        assert_same_search(&narrow, &wide, givens);
    }
    bs_batch_free(&narrow);
    bs_batch_free(&wide);
}

static void wide_vectors_give_the_portable_results(void **state) {
    (void)state;
    if (bs_kernel_best() < BS_KERNEL_AVX2) {
        skip(); // no CPU-specific code runs here
    }
    assert_same_results(BS_LEVEL_ANY, BS_SYMMETRY_NONE);
    assert_same_results(BS_EASY, BS_ROTATE90);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(wide_vectors_give_the_portable_results)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
