// The ladder without shortcuts is the oracle of the ladder with them, move by move.
#include <stdio.h>
#include <stdlib.h>

#include "generate/generator.h"
#include "logic/ladder.h"
#include "logic/rating.h"
#include "logic/shortcuts/links.h"
#include "support/plain_solver.h"
#include "support/testing.h"

typedef struct {
    bs_climber *climber;
    bs_scan scan;
    bs_step step;
    bs_pencil_grid *grid;
} walker;

static walker plain;
static walker quick[BS_KERNEL_COUNT];
static int uses[BS_TECHNIQUE_COUNT];

static void set_out(walker *walk, const bs_position *start) {
    walk->scan = (bs_scan){.step = &walk->step, .budget = INT64_MAX};
    walk->grid = bs_climber_load(walk->climber, start, &walk->scan);
}

static bool take_step(walker *walk, bs_ladder ladder, bool unique) {
    int cleared = 0;
    if (bs_climb(&walk->scan, ladder, unique, &cleared) != BS_LADDER_STEP) {
        return false;
    }
    bs_pencil_apply(walk->grid, &walk->step);
    return true;
}

static bool same_move(const bs_step *a, const bs_step *b) {
    bool same = a->technique == b->technique && a->rating == b->rating &&
                a->place.cell == b->place.cell && a->place.value == b->place.value &&
                a->removal_count == b->removal_count;
    for (int i = 0; same && i < a->removal_count; i++) {
        same = a->removals[i].cell == b->removals[i].cell &&
               a->removals[i].value == b->removals[i].value;
    }
    return same;
}

typedef struct {
    int rating;
    const char *hardest;
    int crowded_chains; // moves among more candidates than the links hold
} path;

static path check_moves(const char *line, const char *solved, bs_ladder ladder, bool unique) {
    const bs_shape *shape = test_shape("9x9");
    test_cells solution = test_grid(shape, solved);
    bs_position start;
    bs_position_init(&start, shape, test_grid(shape, line).cells);
    set_out(&plain, &start);
    bs_kernel best = bs_kernel_best();
    for (bs_kernel kernel = BS_KERNEL_PORTABLE; kernel <= best; kernel++) {
        set_out(&quick[kernel], &start);
        bs_climber_take_shortcuts(quick[kernel].climber, kernel, solution.cells,
                                  &quick[kernel].scan);
    }
    path walked = {0};
    while (plain.grid->position.empty_count > 0) {
        bool moved = take_step(&plain, ladder, unique);
        for (bs_kernel kernel = BS_KERNEL_PORTABLE; kernel <= best; kernel++) {
            if (take_step(&quick[kernel], ladder, unique) != moved ||
                (moved && !same_move(&quick[kernel].step, &plain.step))) {
                fail_msg("%s: the %s kernel went another way", line, bs_kernel_names[kernel]);
            }
        }
        if (!moved) {
            break;
        }
        uses[plain.step.technique]++;
        if (plain.step.rating > walked.rating) {
            walked.rating = plain.step.rating;
            walked.hardest = bs_techniques[plain.step.technique].name;
        }
        walked.crowded_chains += plain.step.technique >= BS_X_CYCLE &&
                                 bs_position_candidate_count(&plain.grid->position) > BS_NO_NODE;
    }
    return walked;
}

static void check_puzzle(const char *line, const char *solved) {
    path walked = check_moves(line, solved, bs_rating_ladder, true);
    const bs_shape *shape = test_shape("9x9");
    test_cells givens = test_grid(shape, line);
    test_cells solution = test_grid(shape, solved);
    bs_rated counted;
    assert_true(bs_rate(plain.climber, shape, givens.cells, solution.cells, NULL, &counted));
    // Without the counts, a rating skips the start and the end of the path.
    for (bs_kernel kernel = BS_KERNEL_PORTABLE; kernel <= bs_kernel_best(); kernel++) {
        bs_rate_settings settings = {.skip_techniques = true, .kernel = kernel};
        bs_rated rated;
        assert_true(bs_rate(plain.climber, shape, givens.cells, solution.cells, &settings, &rated));
        assert_int_equal(rated.rating.tenths, walked.rating);
        assert_false(rated.rating.lower_bound);
        assert_string_equal(rated.hardest, walked.hardest);
        assert_int_equal(rated.effort, counted.effort);
    }
}

static bool take_puzzle(void *context, uint64_t attempt, bs_puzzle *puzzle) {
    (void)context;
    (void)attempt;
    check_puzzle(puzzle->givens, puzzle->solution);
    return true;
}

static void generate(bs_symmetry symmetry, int count, bs_puzzle_sink *sink, void *context) {
    bs_recipe recipe = {.kind = {.size = BS_SIZE_9X9, .level = BS_LEVEL_ANY, .symmetry = symmetry},
                        .seed = 3};
    bs_error error;
    bs_generator *generator = NULL;
    assert_int_equal(bs_generator_new(&recipe, bs_kernel_best(), NULL, &generator, &error), BS_OK);
    assert_int_equal(bs_generator_run(generator, 0, count, sink, context, &error), BS_OK);
    bs_generator_free(generator);
}

static void every_rung_makes_the_same_moves(void **state) {
    (void)state;
    generate(BS_SYMMETRY_NONE, test_rounds(600), take_puzzle, NULL);
    generate(BS_MIRROR_XY, test_rounds(300), take_puzzle, NULL); // mostly easy
    FILE *file = fopen(TEST_DATA "/rare-moves.txt", "r");
    assert_non_null(file);
    for (char line[82], solution[82]; fscanf(file, "%81s", line) == 1;) {
        assert_int_equal(plain_count_solutions(plain_board_of(BS_SIZE_9X9), line, 1, solution), 1);
        check_puzzle(line, solution);
    }
    fclose(file);
    uses[BS_DIRECT_CLAIMING] = uses[BS_COMMON_PEERS] = 1; // a classic 9x9 has neither
    for (int technique = 0; technique <= BS_DYNAMIC_CHAINS; technique++) {
        if (uses[technique] == 0) {
            fail_msg("no puzzle used %s", bs_techniques[technique].name);
        }
    }
}

static bool take_thinned_puzzle(void *context, uint64_t attempt, bs_puzzle *puzzle) {
    (void)attempt;
    char line[82] = "";
    for (int cell = 0, clues = 0; cell < 81; cell++) {
        clues += puzzle->givens[cell] != '.';
        line[cell] = clues % 5 ? puzzle->givens[cell] : '.';
    }
    bs_ladder ladder = bs_ladder_up_to(bs_rating_ladder, bs_techniques[BS_MULTIPLE_CHAINS].rating);
    *(int *)context += check_moves(line, puzzle->solution, ladder, false).crowded_chains;
    return true;
}

// Few puzzles keep so many candidates, but grids with too few clues do.
static void crowded_grids_make_the_same_moves(void **state) {
    (void)state;
    int crowded_chains = 0;
    generate(BS_SYMMETRY_NONE, test_rounds(100), take_thinned_puzzle, &crowded_chains);
    assert_true(crowded_chains > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_rung_makes_the_same_moves),
        cmocka_unit_test(crowded_grids_make_the_same_moves),
    };
    plain.climber = bs_climber_new();
    for (int kernel = 0; kernel < BS_KERNEL_COUNT; kernel++) {
        quick[kernel].climber = bs_climber_new();
    }
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    for (int kernel = 0; kernel < BS_KERNEL_COUNT; kernel++) {
        free(quick[kernel].climber);
    }
    free(plain.climber);
    return failures;
}
