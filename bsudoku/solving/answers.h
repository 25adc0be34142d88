// Answers a stream of puzzles on several threads, and hands the answers on in order.
#pragma once

#include "base/buffer.h"
#include "format/reader.h"
#include "model/record.h"
#include "solve/grade.h"

struct place {
    const char *file; // "standard input" for that; NULL if it is no line of a file
    int64_t line;
};

// One entry of the stream. What it holds is freed once it has been handed on.
struct question {
    // The source's to set.
    struct place place;
    const bs_shape *shape; // NULL if there is a fault instead of a puzzle
    bs_buffer layout;      // of a jigsaw or a killer, which `shape` has only during `answer`
    uint8_t *givens;       // room for BS_MAX_CELLS
    bs_progress progress;  // of a position; by question_keep_progress
    bs_first_symbol first_symbol;
    struct record claim; // what a bank says of the puzzle; its lines are NULL or a copy
    bool lacks_hardest;  // the bank has none for it, as opposed to not saying
    bs_buffer note;      // whatever else must travel with it
    bs_buffer caveat;    // a fault in its file that does not stop it being answered

    // Set for `answer` to work with.
    int64_t index;      // among the puzzles, from 0
    bool variant_first; // whether puzzle 0 is a variant
    bs_analyst *analyst;
    bs_budget budget;
    bs_buffer *out; // goes to standard output

    bs_buffer fault;  // why it is rejected, from the source or from `answer`; else empty
    bs_puzzle graded; // by question_grade
};

// Calls of `ask` come one at a time, but beside all the other calls and on any thread.
struct question_source {
    void *context;
    // Fills in the next question, or sets *end.
    bs_status (*ask)(void *context, struct question *question, bool *end, bs_error *error);
    // Reports one that has a fault or a caveat, in its turn.
    bs_status (*reject)(void *context, const struct question *question, bs_error *error);
};

enum { MAX_UNCOMMITTED = 1000 };

// Calls of `answer` run side by side. The rest come one at a time and in order, as `reject` does.
struct answerer {
    void *context;
    bool long_answers; // they are too large to hold many at once
    bs_status (*answer)(const void *context, struct question *question, bs_error *error);
    // Takes a question that has no fault. May be NULL.
    bs_status (*accept)(void *context, const struct question *question, bs_error *error);
    // Comes after at most MAX_UNCOMMITTED questions, sooner if they are slow, and at the end. May
    // be NULL.
    bs_status (*commit)(void *context, bs_error *error);
};

struct solving {
    int threads;
    bs_budget budget;
};

bs_status answer_all(struct solving solving, const struct question_source *source,
                     const struct answerer *answerer, bs_error *error);

// For `ask`: sets the shape, and the layout, which may be NULL.
bs_status question_set_board(struct question *question, bs_size size, const char *layout,
                             bs_error *error);

// For `ask`: gives the question, which has its shape, a copy.
bs_status question_keep_progress(struct question *question, const bs_progress *progress,
                                 bs_error *error);

// For `answer`: sets `graded` if the puzzle is unique, and else the fault. The claimed symmetry
// stays if the clues have it.
bs_status question_grade(struct question *question, bs_grade_depth depth, bs_error *error);

// An `answer` that does only that, as far as the level.
bs_status answer_with_level(const void *context, struct question *question, bs_error *error);
