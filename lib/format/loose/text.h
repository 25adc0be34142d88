// The guessing at free text: lists of lines, grids, and the prose between them, in any mix. Grids
// that only repeat the progress of the puzzle before are dropped here.
#pragma once

#include "format/loose/block.h"

typedef struct {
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
    bool previous_had_marks;
    int previous_cell_count; // 0 if there is no puzzle to continue
    uint8_t previous[BS_MAX_CELLS];
    bs_layout_text previous_layout;
    int skipped_cell_count; // of the last grid that was dropped
    uint8_t skipped[BS_MAX_CELLS];
    bs_text_block block;
} bs_loose;

// Whether the line is not worth any reader's time: a player's saved state, one stray row too many,
// or a fault in itself, which is then emitted.
bool bs_loose_dismisses(bs_loose *loose, const bs_line *line, bs_emitter *out);

// Takes at least one line from the lookahead, which must have one, and may emit an entry.
void bs_read_loose(bs_loose *loose, bs_lookahead *ahead, bs_emitter *out);

// Drops the entry just emitted if it only solves or continues the puzzle before it.
void bs_loose_settle(bs_loose *loose, bs_emitter *out, bool is_line);

// Says that a CSV row or a document has been read, so nothing continues the puzzle before.
void bs_loose_interrupt(bs_loose *loose, bool by_document);

// Reads the line at the front of the lookahead, and leaves it there. False if it holds no puzzle,
// whole or damaged. `title` is the size that a comment above names, if set. `in_list` says that
// the line before was such a puzzle.
bool bs_read_one_line(bs_lookahead *ahead, bs_size title, bool in_list, bs_emitter *out);
