// Proves and grades a stream of puzzles on all cores, and hands them on in their order. Puzzles are
// pushed in, because a scan of the bank cannot be pulled.
#pragma once

#include "cli/input.h"
#include "model/record.h"

// What goes in comes out again, with copies of its text.
struct grading {
    struct input_place place;
    struct record record; // as claimed; only its size and givens are needed
    const char *note;     // the caller's own; may be NULL
    bool rate;

    // Filled in by the grader.
    bs_verdict verdict;
    const char *reason; // unless it is unique
    bs_puzzle graded;   // if it is unique; with the claimed symmetry, if the clues have that one
};

// Takes some gradings, in order, whose text lasts until it returns. It runs in the caller's thread.
typedef bs_status grading_sink(void *context, const struct grading *gradings, int count,
                               bs_error *error);

enum { GRADER_MAX_DELIVERY = 1000 };

struct grader;

// Takes --threads and --work-limit. NULL when out of memory.
struct grader *grader_new(const struct arguments *arguments, grading_sink *sink, void *context);
void grader_free(struct grader *grader);

bs_status grader_add(struct grader *grader, const struct grading *grading, bs_error *error);

// The same for a puzzle of the input, which has a grid instead of the record's size and givens.
bs_status grader_add_input(struct grader *grader, const struct input_puzzle *puzzle,
                           struct grading grading, bs_error *error);

// Grades and delivers all that has been added.
bs_status grader_flush(struct grader *grader, bs_error *error);
