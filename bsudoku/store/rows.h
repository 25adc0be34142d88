// Rows of table `puzzles`, to and from records.
#pragma once

#include "store/sql.h"

#define RECORD_COLUMNS                                                                             \
    "id, size, symmetry, level, rating, rating_is_lower_bound, effort, clues, puzzle, solution, "  \
    "created_at, last_shown, times_shown"
enum { RECORD_COLUMN_COUNT = 13 };

// Reads RECORD_COLUMNS, borrowing the lines. Gives NULL, or what is wrong with the row; the id
// and the history are set either way.
const char *row_to_record(const char *const *columns, struct record *record);

#define PUZZLE_COLUMNS                                                                             \
    "size, symmetry, level, rating, rating_is_lower_bound, effort, clues, puzzle, solution, "      \
    "fingerprint"

// Writes the values of PUZZLE_COLUMNS, without brackets.
void sql_add_puzzle(struct store *store, const bs_puzzle *puzzle,
                    const struct fingerprint *fingerprint);

// Writes "rating = ..., rating_is_lower_bound = ..., effort = ...".
void sql_add_grades(struct store *store, const bs_puzzle *puzzle);

// Upper-case hexadecimal, as SQL's HEX() gives.
struct fingerprint_text {
    char text[2 * sizeof(struct fingerprint) + 1];
};
struct fingerprint_text fingerprint_text(const struct fingerprint *fingerprint);

// Refuses a puzzle that no row can hold.
bs_status check_storable(const bs_puzzle *puzzle, bs_error *error);

// Appends a copy of the record and its lines. `shown_before` is for store_give_back.
bs_status records_append(struct store_records *records, const struct record *record,
                         utc_time shown_before, bs_error *error);
void records_truncate(struct store_records *records, int64_t count);

// Appends the puzzle with this id. BS_SHORT if there is none.
bs_status read_record(struct store *store, int64_t id, struct store_records *records,
                      bs_error *error);

// Gives an array with room for one more than `count`, or NULL, leaving `items` as it was.
void *with_room(void *items, int count, int *capacity, size_t item_size);
