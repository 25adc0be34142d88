// Writes puzzles as text that format/reader.h reads back as the same puzzle, size included.
#pragma once

#include "base/buffer.h"
#include "board/grid.h"

// The cells, then " # 6x6:3x2" if the boxes are not the default ones, then a newline.
void bs_write_line(bs_buffer *out, bs_size size, const uint8_t *grid);

// What bs_write_line puts after the cells, for a caller that has them as a line already.
void bs_write_line_end(bs_buffer *out, bs_size size);

// Rows with borders round the boxes. With `givens`, ANSI codes make those cells bold and colour
// the others; pass NULL for plain text.
void bs_write_grid(bs_buffer *out, const bs_shape *shape, const uint8_t *grid,
                   const uint8_t *givens);

// Bare rows with '_' for an empty cell.
void bs_write_qsudoku(bs_buffer *out, const bs_shape *shape, const uint8_t *grid);

// "SOLUTION." and bare rows, to follow bs_write_qsudoku.
void bs_write_qsudoku_solution(bs_buffer *out, const bs_shape *shape, const uint8_t *solution);

// Bare rows with '.' for an empty cell.
void bs_write_sdk(bs_buffer *out, const bs_shape *shape, const uint8_t *grid);

// One line with '0' for an empty cell.
void bs_write_sdm(bs_buffer *out, bs_size size, const uint8_t *grid);

// An OpenSudoku file is its start, any number of games, and its end.
void bs_write_opensudoku_start(bs_buffer *out);
void bs_write_opensudoku_game(bs_buffer *out, bs_size size, const uint8_t *grid);
void bs_write_opensudoku_end(bs_buffer *out);
