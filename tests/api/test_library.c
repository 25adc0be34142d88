// The public header, through the shared library.
#include "support/testing.h"

#include <bsudoku/bsudoku.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

#include "base/util.h"

static const bsudoku_puzzle *next(bsudoku_generator *generator) {
    const bsudoku_puzzle *puzzle = NULL;
    assert_int_equal(bsudoku_generator_next(generator, &puzzle), BSUDOKU_OK);
    return puzzle;
}

static void check_next_fails(bsudoku_generator *generator, bsudoku_status status) {
    const bsudoku_puzzle *puzzle = (const void *)generator;
    assert_int_equal(bsudoku_generator_next(generator, &puzzle), status);
    assert_null(puzzle);
    assert_string_not_equal(bsudoku_generator_error(generator), "");
}

static void the_solver_agrees_with_the_generator(void **state) {
    (void)state;
    const char *sizes[] = {"4x4", "6x6", "6x6:3x2", "9x9", "twin"};
    bsudoku_generator *generator = bsudoku_generator_new(1);
    bsudoku_solver *solver = bsudoku_solver_new();
    for (int i = 0; i < BS_COUNT(sizes); i++) {
        assert_int_equal(bsudoku_generator_set_size(generator, sizes[i]), BSUDOKU_OK);
        for (int round = 0; round < test_rounds(5); round++) {
            const bsudoku_puzzle *made = next(generator);
            const bsudoku_puzzle *found = NULL;
            const char *size = strchr(sizes[i], ':') ? sizes[i] : NULL;
            assert_int_equal(
                bsudoku_solver_solve(solver, size, bsudoku_puzzle_givens(made), &found),
                BSUDOKU_OK);
            assert_string_equal(bsudoku_puzzle_size(found), sizes[i]);
            assert_string_equal(bsudoku_puzzle_solution(found), bsudoku_puzzle_solution(made));
            assert_null(bsudoku_puzzle_reason(found));
            assert_int_equal(bsudoku_puzzle_level(found), BSUDOKU_LEVEL_ANY);
            assert_int_equal(bsudoku_puzzle_rating(found), 0);

            // A solver may be given its own last puzzle.
            assert_int_equal(bsudoku_solver_grade(solver, bsudoku_puzzle_size(found),
                                                  bsudoku_puzzle_givens(found), &found),
                             BSUDOKU_OK);
            assert_int_equal(bsudoku_puzzle_clues(found), bsudoku_puzzle_clues(made));
            assert_int_equal(bsudoku_puzzle_level(found), bsudoku_puzzle_level(made));
            assert_int_equal(bsudoku_puzzle_rating(found), bsudoku_puzzle_rating(made));
            assert_int_equal(bsudoku_puzzle_effort(found), bsudoku_puzzle_effort(made));
            assert_in_range(bsudoku_puzzle_rating(found), 10, 120);
        }
    }
    bsudoku_solver_free(solver);
    bsudoku_generator_free(generator);
}

static void a_puzzle_that_is_not_unique_has_a_reason_and_no_grade(void **state) {
    (void)state;
    const char *cases[][2] = {
        {"................", "multiple"},
        {"11..............", "clash"},
        {"123....4........", "none"},
    };
    bsudoku_solver *solver = bsudoku_solver_new();
    for (int i = 0; i < 2 * BS_COUNT(cases); i++) {
        const bsudoku_puzzle *puzzle = NULL;
        assert_int_equal((i % 2 ? bsudoku_solver_grade
                                : bsudoku_solver_solve)(solver, NULL, cases[i / 2][0], &puzzle),
                         BSUDOKU_OK);
        assert_string_equal(bsudoku_verdict_name(bsudoku_puzzle_verdict(puzzle)), cases[i / 2][1]);
        assert_string_not_equal(bsudoku_puzzle_reason(puzzle), "");
        assert_null(bsudoku_puzzle_solution(puzzle));
        assert_null(bsudoku_level_name(bsudoku_puzzle_level(puzzle)));
    }
    bsudoku_solver_free(solver);
}

static void a_bad_line_is_refused_with_its_cause(void **state) {
    (void)state;
    const char *cases[][3] = {
        {NULL, "", "no board has 0 cells"},
        {NULL, ".........................", "no board has 25 cells"},
        {NULL, "......5.........", "r2c3"},
        {"9x9", "................", "81 expected"},
        {"7x7", "................", "not a board size"},
    };
    bsudoku_solver *solver = bsudoku_solver_new();
    for (int i = 0; i < BS_COUNT(cases); i++) {
        const bsudoku_puzzle *puzzle = (const void *)solver;
        assert_int_equal(bsudoku_solver_grade(solver, cases[i][0], cases[i][1], &puzzle),
                         BSUDOKU_INVALID);
        assert_null(puzzle);
        assert_contains(bsudoku_solver_error(solver), cases[i][2]);
    }
    bsudoku_solver_free(solver);
    bsudoku_solver_free(NULL);
}

static void a_setter_restarts_the_sequence_unless_it_fails(void **state) {
    (void)state;
    bsudoku_generator *generator = bsudoku_generator_new(2);
    char puzzles[2][82];
    for (int i = 0; i < 2; i++) {
        snprintf(puzzles[i], sizeof puzzles[i], "%s", bsudoku_puzzle_givens(next(generator)));
    }
    assert_int_equal(bsudoku_generator_set_clue_range(generator, 0, 0), BSUDOKU_OK);
    assert_string_equal(bsudoku_puzzle_givens(next(generator)), puzzles[0]);

    assert_int_equal(bsudoku_generator_set_size(generator, "6x6:3x3"), BSUDOKU_INVALID);
    assert_int_equal(bsudoku_generator_set_level(generator, 5), BSUDOKU_INVALID);
    assert_int_equal(bsudoku_generator_set_level(generator, -2), BSUDOKU_INVALID);
    assert_int_equal(bsudoku_generator_set_symmetry(generator, 7), BSUDOKU_INVALID);
    assert_int_equal(bsudoku_generator_set_symmetry(generator, -1), BSUDOKU_INVALID);
    assert_int_equal(bsudoku_generator_set_clue_range(generator, -1, 30), BSUDOKU_INVALID);
    assert_int_equal(bsudoku_generator_set_clue_range(generator, 30, 0), BSUDOKU_INVALID);
    assert_int_equal(bsudoku_generator_set_rating_range(generator, 10, 201), BSUDOKU_INVALID);
    assert_contains(bsudoku_generator_error(generator), "10 to 201");
    assert_string_equal(bsudoku_puzzle_givens(next(generator)), puzzles[1]);
    bsudoku_generator_free(generator);
    bsudoku_generator_free(NULL);
}

static void options_that_cannot_be_met_can_be_mended(void **state) {
    (void)state;
    bsudoku_generator *generator = bsudoku_generator_new(3);
    assert_int_equal(bsudoku_generator_set_symmetry(generator, BSUDOKU_SYMMETRY_MIRROR_X),
                     BSUDOKU_OK);
    assert_int_equal(bsudoku_generator_set_size(generator, "twin"), BSUDOKU_OK);
    check_next_fails(generator, BSUDOKU_INVALID);

    assert_int_equal(bsudoku_generator_set_size(generator, "4x4"), BSUDOKU_OK);
    assert_int_equal(bsudoku_generator_set_level(generator, BSUDOKU_LEVEL_DIFFICULT), BSUDOKU_OK);
    check_next_fails(generator, BSUDOKU_EXHAUSTED);
    check_next_fails(generator, BSUDOKU_EXHAUSTED);

    assert_int_equal(bsudoku_generator_set_level(generator, BSUDOKU_LEVEL_ANY), BSUDOKU_OK);
    assert_string_equal(bsudoku_puzzle_size(next(generator)), "4x4");
    bsudoku_generator_free(generator);
}

static void *cancel_soon(void *generator) {
    nanosleep(&(struct timespec){.tv_nsec = 20000000}, NULL);
    bsudoku_generator_cancel(generator);
    return NULL;
}

static void another_thread_can_end_a_long_search(void **state) {
    (void)state;
    bsudoku_generator *generator = bsudoku_generator_new(4);
    assert_int_equal(bsudoku_generator_set_clue_range(generator, 18, 19), BSUDOKU_OK);
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, cancel_soon, generator), 0);
    check_next_fails(generator, BSUDOKU_CANCELLED);
    pthread_join(thread, NULL);
    check_next_fails(generator, BSUDOKU_CANCELLED);
    bsudoku_generator_free(generator);
}

static void *sum_ratings(void *sum) {
    bsudoku_generator *generator = bsudoku_generator_new(5);
    bsudoku_solver *solver = bsudoku_solver_new();
    const bsudoku_puzzle *puzzle = NULL;
    for (int i = 0; i < 10; i++) {
        if (bsudoku_generator_next(generator, &puzzle) == BSUDOKU_OK &&
            bsudoku_solver_grade(solver, NULL, bsudoku_puzzle_givens(puzzle), &puzzle) ==
                BSUDOKU_OK) {
            *(int *)sum += bsudoku_puzzle_rating(puzzle);
        }
    }
    bsudoku_solver_free(solver);
    bsudoku_generator_free(generator);
    return NULL;
}

static void handles_on_different_threads_share_nothing(void **state) {
    (void)state;
    int sums[2] = {0};
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, sum_ratings, &sums[0]), 0);
    sum_ratings(&sums[1]);
    pthread_join(thread, NULL);
    assert_true(sums[0] >= 100);
    assert_int_equal(sums[0], sums[1]);
}

static void *make_and_grade_a_hard_one(void *rating) {
    bsudoku_generator *generator = bsudoku_generator_new(6);
    bsudoku_solver *solver = bsudoku_solver_new();
    const bsudoku_puzzle *puzzle = NULL;
    if (bsudoku_generator_set_rating_range(generator, 83, 90) == BSUDOKU_OK &&
        bsudoku_generator_next(generator, &puzzle) == BSUDOKU_OK &&
        bsudoku_solver_grade(solver, NULL, bsudoku_puzzle_givens(puzzle), &puzzle) == BSUDOKU_OK) {
        *(int *)rating = bsudoku_puzzle_rating(puzzle);
    }
    bsudoku_solver_free(solver);
    bsudoku_generator_free(generator);
    return NULL;
}

static void a_9x9_is_made_and_graded_on_a_small_stack(void **state) {
    (void)state;
    pthread_attr_t small;
    pthread_attr_init(&small);
    assert_int_equal(pthread_attr_setstacksize(&small, (size_t)THREAD_STACK_KB << 10), 0);
    // A large frame could step over a guard of one page.
    assert_int_equal(pthread_attr_setguardsize(&small, 1 << 20), 0);
    int rating = 0;
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, &small, make_and_grade_a_hard_one, &rating), 0);
    pthread_join(thread, NULL);
    pthread_attr_destroy(&small);
    assert_in_range(rating, 83, 90);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_solver_agrees_with_the_generator),
        cmocka_unit_test(a_puzzle_that_is_not_unique_has_a_reason_and_no_grade),
        cmocka_unit_test(a_bad_line_is_refused_with_its_cause),
        cmocka_unit_test(a_setter_restarts_the_sequence_unless_it_fails),
        cmocka_unit_test(options_that_cannot_be_met_can_be_mended),
        cmocka_unit_test(another_thread_can_end_a_long_search),
        cmocka_unit_test(handles_on_different_threads_share_nothing),
        cmocka_unit_test(a_9x9_is_made_and_graded_on_a_small_stack),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
