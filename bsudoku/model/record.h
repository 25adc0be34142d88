// The rows of a bank, as the store gives them and the renderers show them, with their shapes
// and fingerprints.
#pragma once

#include "base/buffer.h"
#include "board/kind.h"
#include "board/shape.h"
#include "model/date.h"

// A puzzle that is *held* has one of these marks as its last_shown, and no take gives it.
#define UTC_BOOKED (INT64_C(253370764800) * UTC_SECOND)    // 9999-01-01
#define UTC_WITHDRAWN (INT64_C(253402214400) * UTC_SECOND) // 9999-12-31

struct record {
    bs_puzzle puzzle;
    bs_tier_name tier; // empty outside every tier
    int64_t id;        // 0 for a puzzle that is not in a bank
    utc_time created_at;
    utc_time last_shown; // or UTC_NEVER
    int64_t times_shown;
    utc_time shown_before; // of a taken one: `last_shown` before the take, for giving it back
    day_number day;        // of a booked one, or 0
};

// A bs_puzzle in table `puzzles`.
#define PUZZLE_COLUMNS                                                                             \
    "size,symmetry,level,rating,rating_is_lower_bound,effort,clues,puzzle,solution"

// Their values, as CSV or as SQL. The lines must be no longer than a board.
void put_puzzle_columns(bs_buffer *out, const bs_puzzle *puzzle, bool sql);

// The same from the first comma on.
void put_puzzle_columns_after_size(bs_buffer *out, const bs_puzzle *puzzle, bool sql);

struct stock_row {
    bs_size size;
    bs_level level;
    bs_symmetry symmetry;
    int64_t total;
    int64_t unshown;
};

// By size, level and symmetry. Its owner frees `rows`.
struct stock {
    struct stock_row *rows;
    int count;
};

// The program's shapes. Each is made on first use and lasts until the end; any thread may ask.
bs_status shape_of(bs_size size, const bs_shape **shape, bs_error *error);

// What makes a puzzle a duplicate. Banks store it, so the encoding never changes: XXH3-128 of
// "<size name> <puzzle line>", and " <layout>" if it has one, high byte first.
struct fingerprint {
    uint8_t bytes[16];
};

struct fingerprint fingerprint_of(const bs_puzzle *puzzle);

// In lower-case hexadecimal.
struct fingerprint_text {
    char text[2 * sizeof(struct fingerprint) + 1];
};
struct fingerprint_text fingerprint_text(const struct fingerprint *fingerprint);
