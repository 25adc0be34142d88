// One property covers every technique on every shape: no deduction contradicts a solution.
#include <string.h>

#include "base/random.h"
#include "generate/generator.h"
#include "logic/ladder.h"
#include "logic/rating.h"
#include "sketch.h"
#include "support/testing.h"

typedef struct {
    const bs_shape *shape;
    test_cells givens;
    test_cells solution;
    bs_random random;
} sample;

typedef struct {
    bs_ladder_result result;
    bool contradiction;
    int rating;
    int techniques[BS_TECHNIQUE_COUNT];
} path;

static bs_ladder *ladder;
static bs_rater *rater;
static bs_step step;

static bool holds(const bs_position *position, bs_candidate candidate) {
    return candidate.cell < position->shape->cell_count &&
           (position->candidates[candidate.cell] & bs_mask_of(candidate.value));
}

// What the page draws must be on the board, and a link must join candidates that exclude each
// other.
static void check_picture(const bs_position *position) {
    const bs_shape *shape = position->shape;
    assert_true(step.mark_count > 0);
    for (const bs_mark *mark = step.marks; mark < step.marks + step.mark_count; mark++) {
        if (mark->cell == BS_NO_CELL) {
            assert_in_range(mark->house, 0, shape->house_count - 1);
        } else {
            assert_in_range(mark->cell, 0, shape->cell_count - 1);
            assert_false(mark->values & ~position->candidates[mark->cell]);
        }
    }
    for (const bs_link *link = step.links; link < step.links + step.link_count; link++) {
        assert_true(holds(position, link->from) && holds(position, link->to));
        assert_true(link->from.value == link->to.value
                        ? bs_cells_see(shape, link->from.cell, link->to.cell)
                        : link->from.cell == link->to.cell);
    }
    const char *sentence = sentence_of(shape, &step);
    assert_null(strpbrk(sentence, "{}"));
    assert_null(strstr(sentence, "  "));
    assert_int_equal(sentence[strlen(sentence) - 1], '.');
}

// `solution` is NULL if there may be none.
static void check_effects(const bs_position *position, const uint8_t *solution) {
    assert_true(step.place.value || step.removal_count > 0);
    if (step.place.value) {
        assert_true(holds(position, step.place));
        assert_true(!solution || solution[step.place.cell] == step.place.value);
    }
    for (int i = 0; i < step.removal_count; i++) {
        assert_true(holds(position, step.removals[i]));
        assert_true(!solution || solution[step.removals[i].cell] != step.removals[i].value);
    }
}

static path walk(bs_position *position, const uint8_t *solution, bool unique, int64_t budget) {
    bs_ladder_settings settings = {.unique = unique, .budget = &budget};
    path walked = {.rating = 10};
    while ((walked.result = bs_ladder_next(ladder, position, &settings, &step)) == BS_LADDER_STEP) {
        check_picture(position);
        if (step.kind == BS_CONTRADICTION) {
            assert_null(solution);
            walked.contradiction = true;
            break;
        }
        check_effects(position, solution);
        walked.rating = BS_MAX(walked.rating, step.rating);
        walked.techniques[step.technique]++;
        bs_position_apply(position, &step);
    }
    return walked;
}

static int64_t budget_for(const bs_shape *shape) {
    return shape->cell_count <= 81 ? INT64_MAX : 3000000;
}

// The rater keeps its indexes up to date and draws nothing, and must take the same path.
static void check_unique(sample *puzzle) {
    bs_position position;
    bs_position_init(&position, puzzle->shape, puzzle->givens.cells);
    path walked = walk(&position, puzzle->solution.cells, true, budget_for(puzzle->shape));
    bs_rated rated;
    assert_true(
        bs_rate(rater, puzzle->shape, puzzle->givens.cells, puzzle->solution.cells, NULL, &rated));
    bs_rated quick;
    assert_true(bs_rate(rater, puzzle->shape, puzzle->givens.cells, puzzle->solution.cells,
                        &(bs_rate_settings){.skip_techniques = true}, &quick));
    assert_string_equal(bs_rating_name(quick.rating).text, bs_rating_name(rated.rating).text);
    assert_int_equal(quick.effort, rated.effort);
    if (walked.result == BS_LADDER_SOLVED && rated.rating.lower_bound) {
        assert_true(rated.rating.tenths <= walked.rating);
    } else if (walked.result == BS_LADDER_SOLVED) {
        assert_int_equal(rated.rating.tenths, walked.rating);
        assert_memory_equal(rated.techniques, walked.techniques, sizeof rated.techniques);
    } else {
        assert_true(rated.rating.lower_bound);
    }
}

static int random_cell(sample *puzzle, bool filled) {
    int cell = 0;
    do {
        cell = (int)bs_random_below(&puzzle->random, puzzle->shape->cell_count);
    } while ((puzzle->givens.cells[cell] != 0) != filled);
    return cell;
}

static void check_with_more_clues(sample *puzzle) {
    for (uint32_t more = bs_random_below(&puzzle->random, 52); more > 0; more--) {
        int cell = random_cell(puzzle, false);
        puzzle->givens.cells[cell] = puzzle->solution.cells[cell];
    }
    check_unique(puzzle);
}

// The puzzle is minimal, so it has several solutions with a clue gone, and no path ends in one.
static void check_many_solutions(sample *puzzle) {
    puzzle->givens.cells[random_cell(puzzle, true)] = 0;
    bs_position position;
    bs_position_init(&position, puzzle->shape, puzzle->givens.cells);
    path walked = walk(&position, puzzle->solution.cells, false, 1000000);
    assert_int_not_equal(walked.result, BS_LADDER_SOLVED);
}

static void check_no_solution(sample *puzzle) {
    bs_position position;
    bs_position_init(&position, puzzle->shape, puzzle->givens.cells);
    int cell = random_cell(puzzle, false);
    position.candidates[cell] &= ~bs_mask_of(puzzle->solution.cells[cell]);
    path walked = walk(&position, NULL, true, 1000000);
    assert_true(walked.contradiction || walked.result == BS_LADDER_EXHAUSTED ||
                walked.result == BS_LADDER_STUCK);
}

typedef struct {
    const bs_shape *shape;
    void (*check)(sample *puzzle);
    int left;
} run;

static bool check_puzzle(void *context, uint64_t attempt, bs_puzzle *puzzle) {
    run *current = context;
    sample made = {current->shape, test_grid(current->shape, puzzle->givens),
                   test_grid(current->shape, puzzle->solution), bs_random_stream(2, attempt)};
    current->check(&made);
    return --current->left > 0;
}

static void for_puzzles(const char *size, bs_level level, int count, void (*check)(sample *)) {
    run current = {test_shape(size), check, test_rounds(count)};
    bs_recipe recipe = {
        .kind = {.size = current.shape->size, .level = level, .symmetry = BS_SYMMETRY_NONE},
        .seed = 1};
    bs_error error;
    bs_generator *generator = NULL;
    assert_int_equal(bs_generator_new(&recipe, bs_kernel_best(), NULL, &generator, &error), BS_OK);
    for (uint64_t first = 0; current.left > 0;) {
        int attempts = current.left;
        assert_int_equal(
            bs_generator_run(generator, first, attempts, check_puzzle, &current, &error), BS_OK);
        first += attempts;
    }
    bs_generator_free(generator);
}

static void deductions_hold_on_9x9(void **state) {
    (void)state;
    for_puzzles("9x9", BS_LEVEL_ANY, 1000, check_unique);
    for_puzzles("9x9", BS_LEVEL_ANY, 200, check_with_more_clues);
}

static void deductions_hold_on_other_shapes(void **state) {
    (void)state;
    for_puzzles("4x4", BS_LEVEL_ANY, 20, check_unique);
    for_puzzles("6x6:3x2", BS_LEVEL_ANY, 200, check_unique);
    for_puzzles("8x8", BS_LEVEL_ANY, 100, check_unique);
    for_puzzles("twin", BS_LEVEL_ANY, 40, check_unique);
    for_puzzles("12x12", BS_LEVEL_ANY, 6, check_unique);
    for_puzzles("16x16", BS_HARD, 3, check_unique);
    for_puzzles("32x32", BS_MEDIUM, 1, check_unique);
}

static void deductions_hold_with_many_solutions(void **state) {
    (void)state;
    for_puzzles("6x6", BS_LEVEL_ANY, 100, check_many_solutions);
    for_puzzles("9x9", BS_LEVEL_ANY, 40, check_many_solutions);
    for_puzzles("twin", BS_LEVEL_ANY, 5, check_many_solutions);
}

static void no_path_solves_a_position_without_a_solution(void **state) {
    (void)state;
    for_puzzles("6x6", BS_LEVEL_ANY, 100, check_no_solution);
    for_puzzles("9x9", BS_LEVEL_ANY, 200, check_no_solution);
    for_puzzles("twin", BS_LEVEL_ANY, 10, check_no_solution);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(deductions_hold_on_9x9),
        cmocka_unit_test(deductions_hold_on_other_shapes),
        cmocka_unit_test(deductions_hold_with_many_solutions),
        cmocka_unit_test(no_path_solves_a_position_without_a_solution),
    };
    ladder = bs_ladder_new();
    rater = bs_rater_new();
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    bs_ladder_free(ladder);
    bs_rater_free(rater);
    return failures;
}
