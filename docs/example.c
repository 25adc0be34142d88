// Makes a puzzle, solves it and grades it.
//     cc example.c $(pkg-config --cflags --libs bsudoku)
#include <bsudoku/bsudoku.h>
#include <stdio.h>

static bool show_one(bsudoku_generator *generator, bsudoku_solver *solver) {
    const bsudoku_puzzle *made = NULL;
    if (bsudoku_generator_set_level(generator, BSUDOKU_LEVEL_HARD) != BSUDOKU_OK ||
        bsudoku_generator_next(generator, &made) != BSUDOKU_OK) {
        fprintf(stderr, "%s\n", bsudoku_generator_error(generator));
        return false;
    }
    const char *givens = bsudoku_puzzle_givens(made);

    // Grading solves too; bsudoku_solver_solve is quicker when the grade is not wanted.
    const bsudoku_puzzle *graded = NULL;
    if (bsudoku_solver_grade(solver, NULL, givens, &graded) != BSUDOKU_OK) {
        fprintf(stderr, "%s\n", bsudoku_solver_error(solver));
        return false;
    }
    printf("puzzle   %s\n", givens);
    printf("verdict  %s\n", bsudoku_verdict_name(bsudoku_puzzle_verdict(graded)));
    if (bsudoku_puzzle_verdict(graded) == BSUDOKU_VERDICT_UNIQUE) {
        printf("solution %s\n", bsudoku_puzzle_solution(graded));
        printf("level    %s\n", bsudoku_level_name(bsudoku_puzzle_level(graded)));
        printf("rating   %.1f\n", bsudoku_puzzle_rating(graded) / 10.0);
    }
    return true;
}

int main(void) {
    bsudoku_generator *generator = bsudoku_generator_new(42);
    bsudoku_solver *solver = bsudoku_solver_new();
    bool shown = generator && solver && show_one(generator, solver);
    bsudoku_solver_free(solver);
    bsudoku_generator_free(generator);
    return shown ? 0 : 1;
}
