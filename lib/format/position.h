// What a file says besides the givens: a player's entries and marks, and a solution.
#pragma once

#include "format/field.h"

// Empties out->entries and out->candidates, for the reader to fill.
void bs_clear_progress(bs_emitter *out);

// Adds them to the puzzle just emitted, if one was. What a filled cell has no use for is dropped.
void bs_emit_progress(bs_emitter *out, bool candidates_bind);

// Emits out->candidates alone. A cell with one candidate is solved.
void bs_emit_candidates(bs_emitter *out, int64_t line, bs_size size);

// Reads another grid in the size and symbols of the puzzle just emitted. It may leave givens out,
// but not change them. Empty if that went well.
bs_cause bs_decode_over_givens(bs_emitter *out, const bs_cells *cells, uint8_t *values);

// The puzzle just emitted is a player's board, and the cells are its givens, or a mask of 1 and 0
// or T and F that `name` explains. Moves the rest to out->entries. False, with no change, if they
// do not fit.
bool bs_part_givens(bs_emitter *out, const bs_cells *cells, bs_span name);

typedef enum {
    BS_SPLIT_NONE,
    BS_SPLIT_UNCLEAR, // either part could be the givens
    BS_SPLIT_GIVENS,  // only the part that the cells pick is large enough
} bs_split;

// Whether cells with no known name, as a grid or a mask, pick some of the values of the puzzle just
// emitted but not all. Leaves those in `part`.
bs_split bs_split_board(bs_emitter *out, const bs_cells *cells, bs_span name, uint8_t *part);

// Makes `givens` the puzzle, and the board that was there its entries.
void bs_set_givens(bs_emitter *out, const uint8_t *givens);

// Whether a column's name or a key says "the solution".
bool bs_is_solution_name(bs_span name);

// Gives the puzzle just emitted a cause if the cells do not solve it. Words such as "unique" or
// "see page 9" state no solution.
void bs_check_solution(bs_emitter *out, const bs_cells *cells);
void bs_check_solution_field(bs_emitter *out, bs_span field);

// The same for the rest of the puzzle's line, if it starts with a full grid.
void bs_check_solution_after(bs_emitter *out, bs_span rest);
