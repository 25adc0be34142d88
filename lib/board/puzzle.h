// What is known of a puzzle: its verdict, its grades, and the kind it belongs to.
#pragma once

#include "base/parse.h"
#include "board/symmetry.h"

typedef enum {
    BS_UNIQUE,
    BS_MULTIPLE,
    BS_NO_SOLUTION,
    BS_CLASH,
    BS_UNDECIDED, // a limit was reached; never to be read as any of the others
    BS_VERDICT_COUNT,
} bs_verdict;

typedef enum {
    BS_LEVEL_ANY = -1, // in a request, any level; on a puzzle, not graded
    BS_VERY_EASY,
    BS_EASY,
    BS_MEDIUM,
    BS_HARD,
    BS_DIFFICULT,
    BS_LEVEL_COUNT,
} bs_level;

// By value, then NULL.
extern const char *const bs_verdict_names[BS_VERDICT_COUNT + 1];
extern const char *const bs_level_names[BS_LEVEL_COUNT + 1];

enum { BS_MAX_RATING = 200 };

typedef struct {
    uint8_t tenths;   // 72 is a rating of 7.2; 0 means not rated
    bool lower_bound; // the true rating is this or more
} bs_rating;

// A puzzle with one solution. It borrows its two lines.
typedef struct {
    bs_size size;
    bs_symmetry symmetry;
    bs_level level;
    bs_rating rating;
    int effort; // seconds; 0 means not estimated
    int clues;
    const char *givens;
    const char *solution;
} bs_puzzle;

// A class of puzzles to make, count or take.
typedef struct {
    bs_size size;
    bs_level level;       // or BS_LEVEL_ANY
    bs_symmetry symmetry; // or BS_SYMMETRY_ANY
    bs_range rating;      // in tenths; a lower bound counts as its number
    bs_range clues;
} bs_kind;

bs_status bs_level_parse(const char *text, bs_level *level, bs_error *error);

// "7.2", "9.5+" for a lower bound, or "" if not rated.
bs_name bs_rating_name(bs_rating rating);

bool bs_kind_includes(const bs_kind *kind, const bs_puzzle *puzzle);

// "9x9 hard rotate180, rated 4.0-6.0, 24-30 clues", leaving out what is not limited.
typedef struct {
    char text[160];
} bs_kind_text;
bs_kind_text bs_kind_describe(const bs_kind *kind);
