// CSV and its kin, with a header that names a puzzle column.
#pragma once

#include "format/finding.h"
#include "format/window.h"

typedef struct {
    char separator; // 0 until a header has been seen
    int puzzle_column;
    bs_buffer header; // in lower case
    bs_buffer joined; // a row whose quoted field runs over several lines
} bs_table;

// Takes a header or a row from the front of the window. False if the line is neither.
bool bs_read_table(bs_table *table, bs_window *window, bs_finding *finding);

void bs_table_free(bs_table *table);
