// Writes puzzles as text that format/reader.h reads back as the same puzzle, size included.
#pragma once

#include "base/buffer.h"
#include "base/catalogue.h"
#include "board/grid.h"

// The cells, then " # SIZE" if their number does not tell it, then any layout, then a newline.
void bs_write_line(bs_buffer *out, const bs_shape *shape, const uint8_t *grid);

// What bs_write_line puts after the cells, for a caller that has them as a line already.
void bs_write_line_end(bs_buffer *out, bs_size size, const char *layout);

// A variant's rules as comments to stand over a grid, with a key to what text cannot draw.
void bs_write_legend(bs_buffer *out, const bs_catalogue *catalogue, bs_size size);

// Rows with borders round the boxes, regions and cages. With `givens`, ANSI codes make those cells
// bold and colour the others; pass NULL for plain text.
void bs_write_grid(bs_buffer *out, const bs_shape *shape, const uint8_t *grid,
                   const uint8_t *givens);

// The same two, for a person whose file has other symbols.
void bs_write_line_in(bs_buffer *out, const bs_shape *shape, const uint8_t *grid,
                      bs_first_symbol first);
void bs_write_grid_in(bs_buffer *out, const bs_shape *shape, const uint8_t *grid,
                      const uint8_t *givens, bs_first_symbol first);

// The files of other programs.
typedef enum {
    BS_FILE_QSUDOKU,
    BS_FILE_SDK,
    BS_FILE_SDM,
    BS_FILE_OPENSUDOKU,
    BS_FILE_KIND_COUNT,
} bs_file_kind;

// By kind, then NULL.
extern const char *const bs_file_kind_names[BS_FILE_KIND_COUNT + 1];

// Without the dot.
const char *bs_file_extension(bs_file_kind kind);

// BS_INVALID for a variant, which the kind's own programs would take for a classic.
bs_status bs_file_check(bs_file_kind kind, bs_size size, bs_error *error);

// A file is its start, any number of puzzles with `index` counting from 0, and its end.
void bs_write_file_start(bs_buffer *out, bs_file_kind kind);
void bs_write_file_puzzle(bs_buffer *out, bs_file_kind kind, int64_t index, const bs_shape *shape,
                          const uint8_t *grid);
void bs_write_file_end(bs_buffer *out, bs_file_kind kind);

// "SOLUTION." and a grid, to follow a puzzle of a QSudoku file.
void bs_write_qsudoku_solution(bs_buffer *out, const bs_shape *shape, const uint8_t *solution);
