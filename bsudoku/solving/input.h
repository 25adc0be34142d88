// Files, or standard input, as one stream of questions. Malformed puzzles, and files that are
// unreadable or hold no puzzle, are faults in that stream.
#pragma once

#include "format/reader.h"
#include "solving/answers.h"

struct input_file {
    const char *name;
    int descriptor;
    bool is_standard_input;
    bs_reader *reader; // NULL when closed
    bool gave_entry;
};

struct tally {
    int64_t count;
    struct place first;
};

// Set the first fields, and zero the rest.
struct input {
    const char *const *paths; // "-" is standard input
    int path_count;
    bs_read_options options;
    // Adds to each puzzle's question from the other fields of its row, as part of `ask`. May be
    // NULL.
    bs_status (*annotate)(void *context, const bs_reader *row, struct question *question,
                          bs_error *error);
    void *context;
    const char *rejection; // goes before the fault of a puzzle that was read; may be NULL
    bool needs_givens;     // a grid of candidates, which does not show them, is rejected
    bool uses_candidates;  // those of such a grid are not left out

    int opened_count;
    struct input_file file;
    int64_t puzzle_count;
    bool file_failed;
    int64_t rejected_count; // entries, malformed ones included
    bool file_was_empty;
    bool had_caveat;
    struct tally with_progress, without_givens; // unless `options` asks for positions
};

// Answers every puzzle, and reports each fault on standard error. Unless `options` asks for
// positions, it also says there what was left out of any.
bs_status input_answer(struct input *input, struct solving solving, const struct answerer *answerer,
                       bs_error *error);

// Writes "bsudoku: file:line: <message>" on standard error.
void input_report(struct place place, const char *format, ...) BS_PRINTF(2);

// The command's status once the input has ended, with an empty message as all has been said:
// BS_FAILED if a file could not be read, BS_INVALID if there was no puzzle at all, and BS_SHORT if
// something was rejected or had a caveat.
bs_status input_status(const struct input *input, bs_error *error);

// Reads a file that must hold exactly one puzzle, into a grid of BS_MAX_CELLS.
bs_status input_read_one(const char *path, const bs_read_options *options, bs_size *size,
                         uint8_t *grid, bs_error *error);
