// A whole puzzle on one line, among other words or alone: .sdm, Sudoku Exchange, forum lists.
#pragma once

#include "format/finding.h"
#include "format/window.h"

// Reads the line at the front of the window, and leaves it there. False if it holds no puzzle,
// whole or damaged. `title` is the size that a comment above names, if set. `in_list` says that
// the line before was such a puzzle.
bool bs_read_one_line(bs_window *window, bs_size title, bool in_list, bs_finding *finding);

// Reads a field of CSV, JSON or XML that must be a puzzle. `size` is its size field, or empty.
void bs_read_field(bs_span field, bs_span size, int64_t line, bs_finding *finding);

// Reads a size field into *size, which stays unset if the field names none. False after a fault.
bool bs_read_size_field(bs_span field, int64_t line, bs_size *size, bs_finding *finding);

// Whether a word is a puzzle, whole or damaged, rather than a hash, a ruler or a long name.
bool bs_looks_like_puzzle(bs_span word);

// How well a column's name or a key says "the puzzle": 0 for not at all, and more for better.
int bs_puzzle_name_rank(bs_span name);
