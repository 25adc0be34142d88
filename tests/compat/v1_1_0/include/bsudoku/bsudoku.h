// libbsudoku makes, solves, grades and explains Sudoku puzzles.
//
// A handle belongs to one thread at a time, and different handles share nothing. No pointer may be
// NULL unless its function says so. Later releases may add functions and add values to the enums.
#ifndef BSUDOKU_BSUDOKU_H
#define BSUDOKU_BSUDOKU_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
#ifdef __GNUC__
#pragma GCC visibility push(default)
#endif

typedef enum {
    BSUDOKU_OK = 0,
    BSUDOKU_EXHAUSTED = 1, // no more puzzles of the kind exist, or they are too rare to find
    BSUDOKU_INVALID = 2,   // a bad argument
    BSUDOKU_NO_MEMORY = 3,
    BSUDOKU_CANCELLED = 4
} bsudoku_status;

typedef enum {
    BSUDOKU_LEVEL_ANY = -1, // on a puzzle: not graded
    BSUDOKU_LEVEL_VERY_EASY = 0,
    BSUDOKU_LEVEL_EASY = 1,
    BSUDOKU_LEVEL_MEDIUM = 2,
    BSUDOKU_LEVEL_HARD = 3,
    BSUDOKU_LEVEL_DIFFICULT = 4
} bsudoku_level;

typedef enum {
    BSUDOKU_SYMMETRY_NONE = 0,
    BSUDOKU_SYMMETRY_ROTATE180 = 1,
    BSUDOKU_SYMMETRY_MIRROR_XY = 2,
    BSUDOKU_SYMMETRY_MIRROR_X = 3,
    BSUDOKU_SYMMETRY_MIRROR_Y = 4,
    BSUDOKU_SYMMETRY_ROTATE90 = 5,
    BSUDOKU_SYMMETRY_DIAGONAL = 6
} bsudoku_symmetry;

typedef enum {
    BSUDOKU_VERDICT_UNIQUE = 0,
    BSUDOKU_VERDICT_MULTIPLE = 1,
    BSUDOKU_VERDICT_NONE = 2,
    BSUDOKU_VERDICT_CLASH = 3,    // givens conflict with each other or with a sum
    BSUDOKU_VERDICT_UNDECIDED = 4 // the search reached its limit
} bsudoku_verdict;

// The version of the library that is running, such as "1.1.0".
const char *bsudoku_version(void);

// The names that the program and its database use, such as "very-easy". NULL for other values.
const char *bsudoku_level_name(bsudoku_level level);
const char *bsudoku_verdict_name(bsudoku_verdict verdict);

// A puzzle belongs to the generator or solver that gave it. It and its strings last until the next
// call that is given that handle.
//
// A grid is one line: its cells in reading order, as 1-9 then A-W, with '.' for an empty one.
typedef struct bsudoku_puzzle bsudoku_puzzle;

const char *bsudoku_puzzle_size(const bsudoku_puzzle *puzzle); // "9x9", "twin", "9x9:killer"...
const char *bsudoku_puzzle_givens(const bsudoku_puzzle *puzzle);
int bsudoku_puzzle_clues(const bsudoku_puzzle *puzzle);
bsudoku_verdict bsudoku_puzzle_verdict(const bsudoku_puzzle *puzzle);

// A jigsaw's regions and a killer's cages, as in "4:r1c1r2c1/5:r1c2r1c3/...". NULL for any other.
const char *bsudoku_puzzle_layout(const bsudoku_puzzle *puzzle);

// A unique puzzle has a solution, and any other has the reason for its verdict. The other is NULL.
const char *bsudoku_puzzle_solution(const bsudoku_puzzle *puzzle);
const char *bsudoku_puzzle_reason(const bsudoku_puzzle *puzzle);

bsudoku_level bsudoku_puzzle_level(const bsudoku_puzzle *puzzle);

// The Sudoku Explainer rating in tenths, so 72 for 7.2; 0 if not rated, as no killer is.
int bsudoku_puzzle_rating(const bsudoku_puzzle *puzzle);
bool bsudoku_puzzle_rating_is_lower_bound(const bsudoku_puzzle *puzzle);

// A person's solving time in seconds; 0 if not estimated, as for every variant.
int bsudoku_puzzle_effort(const bsudoku_puzzle *puzzle);

// How many steps of the rating use each technique, as in "hidden-single=41 x-wing=1". NULL unless
// bsudoku_solver_grade graded the puzzle. The counts stop short if the rating is a lower bound. For
// a killer they are of its basic techniques, as far as those go.
const char *bsudoku_puzzle_techniques(const bsudoku_puzzle *puzzle);

// A cell, or one of its candidates, and the part that it plays.
typedef struct {
    const char *role;
    int cell;   // its index in a line
    char value; // a symbol, or '.' for the whole cell
} bsudoku_mark;

// Later releases may add members at the end.
typedef struct {
    const char *name;       // a technique such as "x-wing", "guess", "contradiction" or "backtrack"
    const char *title;      // "X-wing"
    const char *definition; // what the technique is, in one line; NULL if it is none
    const char *text;       // why the step holds; a chain has a line for each link
    // First what it does, with the roles "place" and "remove". Then what to highlight: "pattern",
    // "pivot", "cover", "conflict", and a chain's "on" and "off" in order. Last, in a hint, each
    // "trusted" cell: one whose pencil marks the step takes to be complete.
    const bsudoku_mark *marks;
    int mark_count;
} bsudoku_step;

// The steps of an explanation or a hint, from 0. NULL past the last.
const bsudoku_step *bsudoku_puzzle_step(const bsudoku_puzzle *puzzle, int index);

// What a hint found amiss, from 0: each "wrong" entry, then each cell whose marks are "doubtful"
// because they lack its true value. NULL past the last.
const bsudoku_mark *bsudoku_puzzle_mistake(const bsudoku_puzzle *puzzle, int index);

// Whether the work limit cut the steps short.
bool bsudoku_puzzle_truncated(const bsudoku_puzzle *puzzle);

// A generator gives the puzzles that `bsudoku generate` gives for the same seed and options. It
// starts with that command's defaults: 9x9, rotate180, any level, rated.
typedef struct bsudoku_generator bsudoku_generator;

// NULL when out of memory. Freeing NULL does nothing.
bsudoku_generator *bsudoku_generator_new(uint64_t seed);
void bsudoku_generator_free(bsudoku_generator *generator);

// A setter starts the sequence again, unless it fails: then it changes nothing.
// A range includes both its ends, and 0 to 0 lifts it. Ratings are in tenths.
bsudoku_status bsudoku_generator_set_size(bsudoku_generator *generator, const char *size);
bsudoku_status bsudoku_generator_set_level(bsudoku_generator *generator, bsudoku_level level);
bsudoku_status bsudoku_generator_set_symmetry(bsudoku_generator *generator,
                                              bsudoku_symmetry symmetry);
bsudoku_status bsudoku_generator_set_clue_range(bsudoku_generator *generator, int min, int max);
bsudoku_status bsudoku_generator_set_rating_range(bsudoku_generator *generator, int min, int max);

// False leaves out rating and effort, which is much faster.
bsudoku_status bsudoku_generator_set_rated(bsudoku_generator *generator, bool rated);

// Sets *puzzle to the next puzzle, or to NULL on failure. A failure repeats until a setter is used.
bsudoku_status bsudoku_generator_next(bsudoku_generator *generator, const bsudoku_puzzle **puzzle);

// Makes the running bsudoku_generator_next, and every later one, give BSUDOKU_CANCELLED soon.
// Unlike the rest, it may be called from another thread or a signal handler.
void bsudoku_generator_cancel(bsudoku_generator *generator);

// Why the last call that failed did so, as a sentence for a person.
const char *bsudoku_generator_error(const bsudoku_generator *generator);

// A solver takes any number of puzzles, of any sizes.
typedef struct bsudoku_solver bsudoku_solver;

// NULL when out of memory. Freeing NULL does nothing.
bsudoku_solver *bsudoku_solver_new(void);
void bsudoku_solver_free(bsudoku_solver *solver);

// Copies the layout for the next puzzle alone: the next of the four calls below checks it and uses
// it up, even if that call fails. A jigsaw or a killer needs one, and any other size refuses one.
// NULL or "" is none. Unlike those calls, this leaves the solver's last puzzle as it is.
bsudoku_status bsudoku_solver_set_layout(bsudoku_solver *solver, const char *layout);

// Sets *puzzle to the outcome, whatever its verdict, or to NULL on failure. With a NULL `size`, the
// length of `givens` tells the size, which is then a classic or the twin.
bsudoku_status bsudoku_solver_solve(bsudoku_solver *solver, const char *size, const char *givens,
                                    const bsudoku_puzzle **puzzle);

// The same, and a unique puzzle also gets its level, rating and effort.
bsudoku_status bsudoku_solver_grade(bsudoku_solver *solver, const char *size, const char *givens,
                                    const bsudoku_puzzle **puzzle);

// The same as bsudoku_solver_solve, with the steps of `bsudoku solve --explain`.
bsudoku_status bsudoku_solver_explain(bsudoku_solver *solver, const char *size, const char *givens,
                                      const bsudoku_puzzle **puzzle);

// The same, with the mistakes and steps of `bsudoku hint`: those up to the next placement, or none
// while an entry is wrong or the puzzle is not unique. Each of these may be NULL:
// - `entries` is a line of the player's values. It may repeat givens, but not change them.
// - `candidates` has a string of pencil marks for each cell, which is "" or NULL without any.
// - `technique` names the only one to look for.
// With `all`, the steps are every move on offer in the position as it stands.
bsudoku_status bsudoku_solver_hint(bsudoku_solver *solver, const char *size, const char *givens,
                                   const char *entries, const char *const *candidates,
                                   const char *technique, bool all, const bsudoku_puzzle **puzzle);

const char *bsudoku_solver_error(const bsudoku_solver *solver);

#ifdef __GNUC__
#pragma GCC visibility pop
#endif
#ifdef __cplusplus
}
#endif

#endif
