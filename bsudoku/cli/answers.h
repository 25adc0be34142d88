// Answers each input puzzle, on all cores and in input order: the frame of `solve` and `grade`.
#pragma once

#include "base/buffer.h"
#include "cli/input.h"
#include "cli/options.h"
#include "solve/analyst.h"

extern const struct cli_option option_work_limit;

#define ANSWER_OPTIONS SIZE_OPTIONS, &option_threads, &option_work_limit

struct question {
    const bs_shape *shape;
    const uint8_t *givens;
    bs_budget budget;
};

struct answerer {
    const void *context;
    const char *header; // goes before the first answer; may be NULL
    bool long_answers;  // they are too large to hold many at once

    // Appends the answer to `out`. *reason is "" for a unique puzzle; any other is reported with
    // the puzzle's file and line, and makes the command fall short.
    bs_status (*answer)(const void *context, bs_analyst *analyst, const struct question *question,
                        bs_buffer *out, const char **reason, bs_error *error);
};

// The command must have ANSWER_OPTIONS.
bs_status answer_puzzles(const struct arguments *arguments, const struct answerer *answerer,
                         bs_error *error);
