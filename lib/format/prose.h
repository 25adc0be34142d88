// Telling words from cells, which on a large board are letters too.
#pragma once

#include "format/plain.h"

// For text that is no row even in a QSudoku file: cell names, a size, other programs' notes.
bool bs_is_notation(bs_span text);

// Whether text that would make `cell_count` cells is words instead.
bool bs_is_prose(bs_span text, int cell_count);

// Whether the line starts with '#' or "//".
bool bs_is_comment(bs_span line);
