// What a bank knows of a puzzle besides its row: what holds it, and who took it.
#pragma once

#include "model/series.h"

enum { MAX_TAKER_CHARACTERS = 64, MAX_TAKER_BYTES = 4 * MAX_TAKER_CHARACTERS };

// Whether the ledger's column is wide enough for this UTF-8.
bool taker_fits(const char *name);

// Whether the ledger has it for takes that name no taker, so that no series or book may.
bool taker_is_reserved(const char *name);

struct ledger_row {
    int64_t puzzle_id;
    utc_time taken_at;
    char taker[MAX_TAKER_BYTES + 1];
};

// Start from {0}. Its owner frees `items`.
struct ledger_rows {
    struct ledger_row *items;
    int count;
};

// A puzzle that was withdrawn after its day began has both a booking and a withdrawal.
struct holds {
    struct booking booking;
    utc_time withdrawn_at;   // or UTC_NEVER
    utc_time shown_before;   // its last_shown, if the withdrawal is undone
    struct booking given_up; // by the withdrawal
};

// The last_shown that they call for, or UTC_NEVER if the puzzle is not held.
utc_time holds_mark(const struct holds *holds);

// All that travels with a record when a bank is moved. Start from {0}.
struct history {
    struct holds holds;
    struct ledger_rows takes;
    struct ledger_rows orphans; // takes of deleted puzzles, which have no record of their own
    bool continued;             // the record is a repeat, for takes that did not fit in the first
};
