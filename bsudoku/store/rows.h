// Rows of table `puzzles`, to and from records.
#pragma once

#include "store/sql.h"

// What to select for a record. Columns that the bank's schema lacks come as NULL.
const char *record_columns(const struct store *store);
enum { RECORD_COLUMN_COUNT = 16 };

// Reads record_columns(), borrowing the lines. Gives NULL, or what is wrong with the row; the id
// and the history are set either way.
const char *row_to_record(const char *const *columns, struct record *record);

// The same, but a damaged row is BS_FAILED.
bs_status row_to_sound_record(const char *const *columns, struct record *record, bs_error *error);

// Whether an INSERT may name tier, hardest and layout. A classic puzzle is stored without them if
// need be, as release 1.0.0 stored it; for a variant that is an error.
bs_status may_insert_all_columns(struct store *store, bool variant, bool *all, bs_error *error);

// Starts an INSERT, up to its first row. `own` names the columns that only its writer has.
void sql_start_puzzles(struct store *store, bool all_columns, const char *own);

// Writes a row's values before its writer's own, without brackets. The puzzle has passed
// check_storable. `tier` is empty for none.
void sql_add_puzzle(struct store *store, bool all_columns, const bs_puzzle *puzzle,
                    const char *tier, const struct fingerprint *fingerprint);

// The most that one row of such an INSERT takes.
int sql_puzzle_bytes(bs_size size);

// Refuses a puzzle that no row can hold.
bs_status check_storable(const bs_puzzle *puzzle, bs_error *error);

// Does to a record what a take does to its row.
void record_stamp(struct record *record, utc_time now);

// Appends the puzzle with this id. BS_SHORT if there is none.
bs_status read_record(struct store *store, int64_t id, struct store_records *records,
                      bs_error *error);
