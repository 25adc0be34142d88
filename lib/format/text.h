// Everything that is made of lines. Each line is offered to each kind of file in turn, so one file
// may mix them. Grids that only repeat the progress of the puzzle before are dropped here.
#pragma once

#include "format/block.h"
#include "format/solo.h"
#include "format/table.h"

typedef struct {
    bs_table table;
    bs_solo solo;
    bs_size title;           // the size that a comment named
    bool titled;             // by a comment since the last entry
    bool prose;              // since the last entry
    bool says_solution;      // that prose does
    bool saved_solution;     // that prose is QSudoku's "SOLUTION.", and the next grid is no puzzle
    bool answered;           // by `bsudoku solve`: a line, its verdict, and then its grids
    bool in_saved_state;     // a section of an .sdk file that is not the puzzle
    int64_t last_state_line; // 0 while that section has no line
    bool among_json;         // so prose is a broken row
    int stray_rows;          // since the last entry
    bool skipping_strays;    // there were too many, and their run has not ended
    int64_t last_list_line;  // of the last one-line entry
    bool previous_was_line;
    int previous_cell_count; // 0 if there is no puzzle to continue
    uint8_t previous[BS_MAX_CELLS];
    bs_block block;
} bs_text;

// Takes at least one line from the window, which must have one, and may find an entry.
void bs_read_text(bs_text *text, bs_window *window, bs_finding *finding);
