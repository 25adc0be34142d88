// A puzzle or a position that a reader sends, as text or as fields.
#pragma once

#include "format/reader.h"
#include "web/exchange.h"

struct grid {
    const bs_shape *shape;
    uint8_t cells[BS_MAX_CELLS];
    // If the text was a position; else zeros. As in bs_progress.
    uint8_t entries[BS_MAX_CELLS];
    bs_mask candidates[BS_MAX_CELLS];
    bool candidates_bind;
    char caveat[256]; // as in bs_entry; else empty
};

// Reads the first puzzle of a text in any format. `options` may be NULL. Sets *more, unless that
// is NULL, to whether another follows, and then also checks a solution that follows.
bs_status grid_from_text(struct exchange *exchange, const char *text, size_t length,
                         const bs_read_options *options, struct grid *grid, bool *more,
                         bs_error *error);

// Reads the size and `layout`. Without a layout a jigsaw or a killer is a bare board, which can be
// shown but not solved.
bs_status empty_grid_from_fields(struct exchange *exchange, struct grid *grid, bs_error *error);

// The same, with the clues of the line `puzzle` if there is one.
bs_status grid_from_fields(struct exchange *exchange, struct grid *grid, bs_error *error);

// BS_INVALID for a bare board.
bs_status grid_check_layout(const struct grid *grid, bs_error *error);
