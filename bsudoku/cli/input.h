// The FILE operands, or standard input, as one stream of puzzles.
#pragma once

#include "cli/arguments.h"
#include "format/reader.h"

struct input;

// Where a puzzle came from. The name lasts as long as the arguments do.
struct input_place {
    const char *file; // "standard input" for that
    int64_t line;
};

struct input_puzzle {
    struct input_place place;
    const bs_shape *shape; // lasts until input_close
    const uint8_t *grid;   // lasts until the next call; NULL when the input has ended
};

// Takes the operands ("-" is standard input), --size and --box. The command must have SIZE_OPTIONS.
bs_status input_open(const struct arguments *arguments, struct input **input, bs_error *error);
void input_close(struct input *input);

// Gives the next puzzle. Malformed ones, and files that are unreadable or hold no puzzle, are
// reported on standard error and passed over, for input_status to sum up.
bs_status input_next(struct input *input, struct input_puzzle *puzzle, bs_error *error);

// As bs_reader_field, for the last puzzle.
const char *input_field(const struct input *input, const char *name);

int64_t input_malformed_count(const struct input *input);

// The command's status once the input has ended, with an empty message as all has been said:
// BS_FAILED if a file could not be read, BS_INVALID if there was no puzzle at all, and BS_SHORT if
// something was malformed or the caller says that it `fell_short`.
bs_status input_status(const struct input *input, bool fell_short, bs_error *error);

// Writes "bsudoku: file:line: <message>" on standard error.
void input_report(struct input_place place, const char *format, ...) BS_PRINTF(2);

// Reads a file that must hold exactly one puzzle, into a grid of BS_MAX_CELLS. --size and --box
// apply if they were given.
bs_status input_read_one(const struct arguments *arguments, const char *path, bs_size *size,
                         uint8_t *grid, bs_error *error);
