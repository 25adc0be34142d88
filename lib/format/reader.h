// Reads puzzles from the files people have, one at a time and in constant memory. The kind of file
// is recognised from its text, by the rules in docs/formats.md.
#pragma once

#include <stddef.h>

#include "board/grid.h"

// Gives up to `capacity` bytes. A *length of 0 is the end of the input.
typedef bs_status bs_read_function(void *context, char *bytes, size_t capacity, size_t *length,
                                   bs_error *error);

// What the user said of the size. {0} leaves it all to the text.
typedef struct {
    bs_size size;     // a puzzle with other rules or another number of cells is malformed
    bool fixed_boxes; // the boxes are those of `size`, whatever the text shows
    bool positions; // a puzzle takes in the pencil marks that follow it, which means reading ahead
} bs_read_options;

typedef enum { BS_ENTRY_END, BS_ENTRY_PUZZLE, BS_ENTRY_MALFORMED } bs_entry_kind;

// A caveat is a fault that leaves the puzzle whole: a stated solution that does not fit.
// What it points to lasts until the reader's next call.
typedef struct {
    bs_entry_kind kind;
    int64_t line;        // from 1: where the puzzle starts, or where the fault is
    bs_size size;        // of a puzzle
    const uint8_t *grid; // of a puzzle; its givens may clash
    const char *layout;  // of a jigsaw or a killer, as board/pieces.h writes it; else NULL
    const char *cause;   // such as "80 cells found, 81 expected"; of a puzzle, NULL or a caveat
    bs_progress progress;
    bs_first_symbol first_symbol;
} bs_entry;

typedef struct bs_reader bs_reader;

// Both give NULL when out of memory. `options` may be NULL. The bytes are borrowed.
bs_reader *bs_reader_new(bs_read_function *read, void *context, const bs_read_options *options);
bs_reader *bs_reader_from_memory(const void *bytes, size_t length, const bs_read_options *options);
void bs_reader_free(bs_reader *reader);

// Bad text gives a malformed entry, and reading goes on after it. This fails only when the read
// function does, or memory runs out.
bs_status bs_reader_next(bs_reader *reader, bs_entry *entry, bs_error *error);

// Reads input that must hold exactly one puzzle, such as a base, into a grid of BS_MAX_CELLS.
// Anything else is BS_INVALID, with a message that starts with `name`.
bs_status bs_reader_only_puzzle(bs_reader *reader, const char *name, bs_size *size, uint8_t *grid,
                                bs_error *error);

// Another field of the JSON or CSV row that the last puzzle came from, as text; an array's elements
// have spaces between, but an object or an array of them stays JSON. NULL if there is no such
// field, or it is null or empty.
const char *bs_reader_field(const bs_reader *reader, const char *name);

// True for one that is null or empty too.
bool bs_reader_has_field(const bs_reader *reader, const char *name);

// The last grid that was passed over as the solution or the progress of the puzzle before it. NULL
// unless it has this many cells.
const uint8_t *bs_reader_skipped(const bs_reader *reader, int cell_count);

// For input that ended without an entry: "no puzzle found; the file is empty", or the like.
const char *bs_reader_why_nothing(const bs_reader *reader);
