#include <stdlib.h>
#include <string.h>

#include "search/solver.h"
#include "support/odd_shapes.h"
#include "support/testing.h"

// Peter Norvig's grid with no solution, on which plain backtracking runs for very long.
static const char trap[] =
    ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4.........";

static const char hard_25x25[] =
    "..PEFBA.6...O.L.I..2.8...923K......H.5.BF..C..6P...BH...IN2478EDC...5.3..F."
    ".4.5..9DJ...G....K8..C7.M..7.....1.K4...M.GN6.DBEI..G....J..F.P48.3O..M...2"
    "4H.P..M...E2.IA.5CGJFK.1LF...M.....9K..7D.B1AENH..OK.7.H...D...16L2........"
    ".3J......1G...H.7...A4.I8M...7..1.JBG9...C2.3..4..G......FE..5.6M9.P7.J...."
    ".A2..N.............K..9G.....3.OG.M8H.L..BF......C..O..7.9H...2N35.L..K...D"
    "57.8L...C.4...FK......IB.........BKOD...I...G.3.6J..D6N3G5.FM..BI.....9...K"
    "KG.FJIEL4.PC.72...3..H.MOI...O..2P.AJ1.5..6....8..8FMO.91C.2...5G.L.....3.."
    "P.KC..36....H...159..E.D..L..5.J...D6CP12E3O...MH...I9..F..HL.K.O......164G"
    "...N.D..7.I.M...K.PHL2C..";

static bs_search_limit unlimited(void) {
    return (bs_search_limit){UINT64_MAX, NULL};
}

static int plain_count(const struct plain_board *plain, const bs_shape *shape, const uint8_t *grid,
                       int most) {
    char line[BS_MAX_CELLS + 1];
    bs_grid_to_line(shape, grid, line);
    return plain_count_solutions(plain, line, most, NULL);
}

static void assert_solves(const bs_shape *shape, const uint8_t *solution, const uint8_t *givens) {
    bs_clash clash;
    assert_false(bs_grid_find_clash(shape, solution, &clash));
    for (int cell = 0; cell < shape->cell_count; cell++) {
        assert_in_range(solution[cell], 1, shape->side);
        assert_true(givens[cell] == 0 || givens[cell] == solution[cell]);
    }
}

static test_cells random_solution(bs_solver *solver, bs_random *random) {
    test_cells grid = {0};
    bs_search_limit limit = unlimited();
    assert_int_equal(bs_solver_complete(solver, grid.cells, random, &limit), BS_SEARCH_FOUND);
    return grid;
}

static test_cells dig(bs_solver *solver, const bs_shape *shape, const test_cells *solution,
                      bs_random *random) {
    test_cells puzzle = *solution;
    uint16_t order[BS_MAX_CELLS];
    bs_random_order(random, order, shape->cell_count);
    for (int i = 0; i < shape->cell_count; i++) {
        bs_search_limit limit = unlimited();
        puzzle.cells[order[i]] = 0;
        if (bs_solver_find_other(solver, puzzle.cells, solution->cells, order[i], &limit) !=
            BS_SEARCH_NONE) {
            puzzle.cells[order[i]] = solution->cells[order[i]];
        }
    }
    return puzzle;
}

// Kept while the shape stays the same: under a sanitizer, a new one costs more than most searches.
static bs_solver *solver_for(const bs_shape *shape, bs_kernel kernel) {
    static struct {
        const bs_shape *shape;
        bs_solver *solver;
    } kept[BS_KERNEL_COUNT];
    if (kept[kernel].shape != shape) {
        free(kept[kernel].solver);
        kept[kernel].shape = shape;
        kept[kernel].solver = bs_solver_new(shape, kernel);
    }
    return kept[kernel].solver;
}

// Asks each kernel.
static bs_verdict check_against_plain_solver(const bs_shape *shape, const struct plain_board *plain,
                                             const uint8_t *givens) {
    enum { MOST = 12 };
    static const bs_verdict verdicts[] = {BS_NO_SOLUTION, BS_UNIQUE, BS_MULTIPLE};
    bs_clash clash;
    bool clashes = bs_grid_find_clash(shape, givens, &clash);
    int expected = clashes ? 0 : plain_count(plain, shape, givens, MOST);
    bs_verdict verdict = clashes ? BS_CLASH : verdicts[BS_MIN(expected, 2)];

    for (bs_kernel kernel = BS_KERNEL_PORTABLE; kernel <= bs_kernel_best(); kernel++) {
        bs_search_limit limit = unlimited();
        bs_solutions solutions;
        bs_solver *solver = solver_for(shape, kernel);
        assert_int_equal(bs_solver_solve(solver, givens, &limit, &solutions), verdict);
        assert_int_equal(solutions.count, BS_MIN(expected, 2));
        for (int i = 0; i < solutions.count; i++) {
            assert_solves(shape, solutions.grids[i], givens);
        }
        if (verdict == BS_MULTIPLE) {
            assert_memory_not_equal(solutions.grids[0], solutions.grids[1], shape->cell_count);
        }

        bs_query query = {.givens = givens, .wanted = MOST};
        assert_int_equal(bs_solver_search(solver, &query, &limit, &solutions),
                         expected == MOST ? BS_SEARCH_FOUND : BS_SEARCH_NONE);
        assert_int_equal(solutions.count, expected);
    }
    return verdict;
}

// A dug puzzle must be unique, and minimal. With one clue changed it may be anything.
static void check_dug_puzzles(const bs_shape *shape, const struct plain_board *plain, int seed,
                              int *seen) {
    bs_solver *solver = bs_solver_new(shape, BS_KERNEL_PORTABLE);
    for (int round = 0; round < test_rounds(shape->cell_count > 81 ? 1 : 6); round++) {
        bs_random random = bs_random_stream(seed, round);
        test_cells solution = random_solution(solver, &random);
        test_cells puzzle = dig(solver, shape, &solution, &random);
        assert_int_equal(check_against_plain_solver(shape, plain, puzzle.cells), BS_UNIQUE);
        for (int cell = 0; cell < shape->cell_count; cell++) {
            if (puzzle.cells[cell] && bs_random_below(&random, 2)) {
                test_cells changed = puzzle;
                changed.cells[cell] = 0;
                assert_int_equal(plain_count(plain, shape, changed.cells, 2), 2);
                changed.cells[cell] = bs_random_below(&random, shape->side + 1);
                seen[check_against_plain_solver(shape, plain, changed.cells)]++;
            }
        }
    }
    free(solver);
}

static void verdicts_agree_with_the_plain_solver(void **state) {
    (void)state;
    static const char *const sizes[] = {"4x4", "6x6", "6x6:3x2", "8x8", "9x9", "10x10", "twin"};
    int seen[BS_VERDICT_COUNT] = {0};
    for (int s = 0; s < BS_COUNT(sizes); s++) {
        const bs_shape *shape = test_shape(sizes[s]);
        check_dug_puzzles(shape, plain_board_of(shape->size), s, seen);
    }
    assert_true(seen[BS_MULTIPLE] && seen[BS_NO_SOLUTION] && seen[BS_CLASH]);
}

// Clues go until there are several solutions. At each step a wrong value is tried in the gap too.
static void check_thinning_puzzle(const struct odd_shape *odd, int seed, int *seen) {
    const bs_shape *shape = odd->shape;
    bs_solver *solver = bs_solver_new(shape, BS_KERNEL_PORTABLE);
    char line[BS_MAX_CELLS + 1];
    odd_puzzle(odd, seed, line);
    test_cells puzzle = test_grid(shape, line);
    bs_random random = bs_random_stream(seed, 1);
    bs_verdict verdict = check_against_plain_solver(shape, odd->plain, puzzle.cells);
    assert_int_equal(verdict, BS_UNIQUE);
    while (verdict == BS_UNIQUE) {
        uint8_t *clue = &puzzle.cells[bs_random_below(&random, shape->cell_count)];
        if (*clue) {
            *clue = *clue % shape->side + 1;
            seen[check_against_plain_solver(shape, odd->plain, puzzle.cells)]++;
            *clue = 0;
            verdict = check_against_plain_solver(shape, odd->plain, puzzle.cells);
        }
    }
    assert_int_equal(verdict, BS_MULTIPLE);
    free(solver);
}

static void odd_shapes_agree_with_the_plain_solver(void **state) {
    (void)state;
    for (int i = 0; i < ODD_SHAPE_COUNT; i++) {
        const struct odd_shape *odd = odd_shape(i);
        int seen[BS_VERDICT_COUNT] = {0};
        for (int round = 0; round < test_rounds(odd->shape->grid_count > 1 ? 3 : 12); round++) {
            check_thinning_puzzle(odd, round, seen);
        }
        if (odd->shape->side < 9) { // minimal puzzles any larger take the plain solver long
            check_dug_puzzles(odd->shape, odd->plain, i, seen);
        }
        assert_true(seen[BS_NO_SOLUTION] && seen[BS_CLASH]);

        bs_solver *solver = bs_solver_new(odd->shape, BS_KERNEL_PORTABLE);
        test_cells solution = random_solution(solver, &(bs_random){i});
        assert_solves(odd->shape, solution.cells, (test_cells){0}.cells);
        free(solver);
    }
}

static void every_size_fills_at_random(void **state) {
    (void)state;
    for (int rows = 2; rows <= BS_MAX_BOX_SIDE; rows++) {
        for (int columns = 2; rows * columns <= BS_MAX_SIDE; columns++) {
            bs_shape *shape = bs_shape_new((bs_size){rows, columns, BS_CLASSIC});
            bs_solver *solver = bs_solver_new(shape, BS_KERNEL_PORTABLE);
            bs_random random = bs_random_stream(rows, columns);
            test_cells base = {.cells = {[1] = 3, [14] = 2}};
            test_cells grids[2] = {base, base};
            for (int i = 0; i < 2; i++) {
                bs_search_limit limit = {4 * shape->cell_count, NULL};
                assert_int_equal(bs_solver_complete(solver, grids[i].cells, &random, &limit),
                                 BS_SEARCH_FOUND);
                assert_solves(shape, grids[i].cells, base.cells);
            }
            if (shape->side > 4) {
                assert_memory_not_equal(grids[0].cells, grids[1].cells, shape->cell_count);
            }
            free(solver);
            free(shape);
        }
    }
}

static void the_trap_is_refuted_in_few_guesses(void **state) {
    (void)state;
    const bs_shape *shape = test_shape("9x9");
    bs_solver *solver = bs_solver_new(shape, BS_KERNEL_PORTABLE);
    test_cells grid = test_grid(shape, trap);
    bs_search_limit limit = {5000, NULL};
    bs_solutions solutions;
    assert_int_equal(bs_solver_solve(solver, grid.cells, &limit, &solutions), BS_NO_SOLUTION);

    limit = unlimited();
    assert_int_equal(bs_solver_complete(solver, grid.cells, &(bs_random){1}, &limit),
                     BS_SEARCH_NONE);
    assert_memory_equal(grid.cells, test_grid(shape, trap).cells, shape->cell_count);
    free(solver);
}

// Thousands of conflicts, so that restarts and the forgetting of clauses are in play.
static void a_long_search_stays_sound(void **state) {
    (void)state;
    const bs_shape *shape = test_shape("25x25");
    bs_solver *solver = bs_solver_new(shape, BS_KERNEL_PORTABLE);
    test_cells puzzle = test_grid(shape, hard_25x25);
    bs_search_limit limit = unlimited();
    bs_solutions solutions;
    assert_int_equal(bs_solver_solve(solver, puzzle.cells, &limit, &solutions), BS_UNIQUE);
    assert_solves(shape, solutions.grids[0], puzzle.cells);
    assert_true(UINT64_MAX - limit.guesses > 3000);
    free(solver);
}

static void a_limit_or_a_cancel_proves_nothing(void **state) {
    (void)state;
    static const char *const sizes[] = {"9x9", "16x16"};
    for (int s = 0; s < BS_COUNT(sizes); s++) {
        bs_solver *solver = bs_solver_new(test_shape(sizes[s]), BS_KERNEL_PORTABLE);
        test_cells empty = {0};
        bs_solutions solutions;
        bs_search_limit limit = {5, NULL};
        assert_int_equal(bs_solver_solve(solver, empty.cells, &limit, &solutions), BS_UNDECIDED);
        assert_int_equal(limit.guesses, 0);

        test_cells solution = random_solution(solver, &(bs_random){1});
        atomic_bool cancel = true;
        limit = (bs_search_limit){1000000, &cancel};
        assert_int_equal(bs_solver_find_other(solver, empty.cells, solution.cells, 0, &limit),
                         BS_SEARCH_STOPPED);
        assert_int_equal(bs_solver_complete(solver, empty.cells, &(bs_random){1}, &limit),
                         BS_SEARCH_STOPPED);
        assert_int_equal(limit.guesses, 1000000);
        free(solver);
    }
}

static void results_depend_on_neither_kernel_nor_earlier_calls(void **state) {
    (void)state;
    static const char *const sizes[] = {"9x9", "12x12"};
    for (int s = 0; s < BS_COUNT(sizes); s++) {
        const bs_shape *shape = test_shape(sizes[s]);
        bs_solver *used[] = {bs_solver_new(shape, BS_KERNEL_PORTABLE),
                             bs_solver_new(shape, bs_kernel_best())};
        for (int round = 0; round < test_rounds(30); round++) {
            bs_random random = bs_random_stream(s, round);
            test_cells grid = random_solution(used[round % 2], &random);
            for (int cell = 0; cell < shape->cell_count; cell++) {
                grid.cells[cell] *= bs_random_below(&random, 3) == 0;
            }
            bs_solver *fresh = bs_solver_new(shape, BS_KERNEL_PORTABLE);
            bs_search_limit left = unlimited();
            bs_solutions expected = {0};
            bs_verdict verdict = bs_solver_solve(fresh, grid.cells, &left, &expected);
            for (int i = 0; i < BS_COUNT(used); i++) {
                bs_search_limit limit = unlimited();
                bs_solutions found = {0};
                assert_int_equal(bs_solver_solve(used[i], grid.cells, &limit, &found), verdict);
                assert_int_equal(limit.guesses, left.guesses);
                assert_memory_equal(&found, &expected, sizeof found);
            }
            free(fresh);
        }
        free(used[0]);
        free(used[1]);
    }
}

// Wider kernels guess in another order, so a limit could stop each at a different point.
static void a_limit_stops_every_kernel_alike(void **state) {
    (void)state;
    const bs_shape *shape = test_shape("9x9");
    bs_solver *portable = solver_for(shape, BS_KERNEL_PORTABLE);
    int stopped_after_a_solution = 0;
    for (int round = 0; round < test_rounds(60); round++) {
        bs_random random = bs_random_stream(9, round);
        test_cells solution = random_solution(portable, &random);
        test_cells puzzle = dig(portable, shape, &solution, &random);
        bs_verdict verdict = BS_UNDECIDED;
        for (uint64_t guesses = 0; verdict == BS_UNDECIDED; guesses++) {
            bs_search_limit left = {guesses, NULL};
            bs_solutions expected;
            verdict = bs_solver_solve(portable, puzzle.cells, &left, &expected);
            stopped_after_a_solution += verdict == BS_UNDECIDED && expected.count == 1;
            for (bs_kernel kernel = BS_KERNEL_AVX2; kernel <= bs_kernel_best(); kernel++) {
                bs_search_limit limit = {guesses, NULL};
                bs_solutions found;
                assert_int_equal(
                    bs_solver_solve(solver_for(shape, kernel), puzzle.cells, &limit, &found),
                    verdict);
                assert_int_equal(limit.guesses, left.guesses);
                assert_int_equal(found.count, expected.count);
            }
        }
        assert_int_equal(verdict, BS_UNIQUE);
    }
    assert_true(stopped_after_a_solution > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(verdicts_agree_with_the_plain_solver),
        cmocka_unit_test(odd_shapes_agree_with_the_plain_solver),
        cmocka_unit_test(every_size_fills_at_random),
        cmocka_unit_test(the_trap_is_refuted_in_few_guesses),
        cmocka_unit_test(a_long_search_stays_sound),
        cmocka_unit_test(a_limit_or_a_cancel_proves_nothing),
        cmocka_unit_test(results_depend_on_neither_kernel_nor_earlier_calls),
        cmocka_unit_test(a_limit_stops_every_kernel_alike),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
