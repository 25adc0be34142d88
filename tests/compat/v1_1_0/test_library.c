// A caller of the functions and structs that release 1.1.0 added to the header.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <bsudoku/bsudoku.h>
#include <cmocka.h>
#include <string.h>

#define assert_ok(call) assert_int_equal(call, BSUDOKU_OK)

static const char givens[] = "31.2........24.1";
static const char solution[] = "3142421313242431";

static void layouts(void **state) {
    static const char regions[] = "122223112333112334155644555644566664";
    const bsudoku_puzzle *puzzle = NULL;
    assert_ok(bsudoku_solver_set_layout(*state, regions));
    assert_ok(bsudoku_solver_grade(*state, "6x6:jigsaw", "..1.......26.4..1..3..4.12.......1..",
                                   &puzzle));
    assert_string_equal(bsudoku_puzzle_layout(puzzle), regions);
    assert_string_equal(bsudoku_puzzle_solution(puzzle), "251634314526642315536241125463463152");
    assert_non_null(strstr(bsudoku_puzzle_techniques(puzzle), "hidden-single="));
}

static void steps(void **state) {
    const bsudoku_puzzle *puzzle = NULL;
    assert_ok(bsudoku_solver_explain(*state, NULL, givens, &puzzle));
    assert_false(bsudoku_puzzle_truncated(puzzle));
    const bsudoku_step *step = bsudoku_puzzle_step(puzzle, 0);
    assert_true(step->name[0] && step->title[0] && step->definition[0] && step->text[0]);
    assert_in_range(step->mark_count, 1, 16);
    assert_string_equal(step->marks[0].role, "place");
    assert_int_equal(step->marks[0].value, solution[step->marks[0].cell]);
}

static void hints(void **state) {
    const bsudoku_puzzle *puzzle = NULL;
    assert_ok(
        bsudoku_solver_hint(*state, "4x4", givens, "....1...........", NULL, NULL, false, &puzzle));
    assert_string_equal(bsudoku_puzzle_mistake(puzzle, 0)->role, "wrong");
    assert_int_equal(bsudoku_puzzle_mistake(puzzle, 0)->cell, 4);
    assert_null(bsudoku_puzzle_step(puzzle, 0));
    assert_ok(bsudoku_solver_hint(*state, "4x4", givens, NULL, NULL, "full-house", true, &puzzle));
    assert_string_equal(bsudoku_puzzle_step(puzzle, 1)->name, "full-house");
}

static int start(void **state) {
    *state = bsudoku_solver_new();
    return *state == NULL;
}

static int stop(void **state) {
    bsudoku_solver_free(*state);
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(layouts), cmocka_unit_test(steps),
                                       cmocka_unit_test(hints)};
    return cmocka_run_group_tests(tests, start, stop);
}
