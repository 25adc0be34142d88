// Writing a statement into store->sql, running it, and reading values from its rows.
#pragma once

#include <inttypes.h>

#include "store/connection.h"

// Only for numbers and the program's own names. Other text goes through sql_add_text.
#define sql_add(store, ...) bs_buffer_printf(&(store)->sql, __VA_ARGS__)

// A quoted string, or NULL. Bytes that are not UTF-8 become '?'.
void sql_add_text(struct store *store, const char *text);

// How many of `count` list items, each of up to `item_bytes`, one statement may hold. At least 1.
int sql_fitting(const struct store *store, int count, int item_bytes);
enum { SQL_ID_BYTES = sizeof "-9223372036854775807" };

// The database's clock. The SQLite driver defines this function too.
#define SQL_NOW "UTC_TIMESTAMP(6)"

// UTC_BOOKED and UTC_WITHDRAWN. A last_shown below the first is a real time.
#define SQL_BOOKED "'9999-01-01 00:00:00.000000'"
#define SQL_WITHDRAWN "'9999-12-31 00:00:00.000000'"
#define SQL_NOT_HELD "(last_shown IS NULL OR last_shown < " SQL_BOOKED ")"
#define SQL_NOT_WITHDRAWN "(last_shown IS NULL OR last_shown < " SQL_WITHDRAWN ")"

// A time in quotes, or NULL for UTC_NEVER.
bs_name sql_time(utc_time time);

// A server would count on after its client gave up. The first comment limits MariaDB, and the
// second MySQL.
void sql_add_long_select(struct store *store);

// Each of these runs the statement and leaves store->sql empty.
bs_status sql_run(struct store *store, bs_error *error);
bs_status sql_read(struct store *store, row_reader *reader, void *context, bs_error *error);
// Reads the columns of a one-row result as numbers. With no row, they stay as they were.
bs_status sql_read_numbers(struct store *store, int64_t *numbers, int count, bs_error *error);
// Likewise one time.
bs_status sql_read_time(struct store *store, utc_time *time, bs_error *error);
// Asks for the time on the database's clock.
bs_status sql_read_now(struct store *store, utc_time *now, bs_error *error);
// Runs `text` in place of whatever was written.
bs_status sql_run_text(struct store *store, const char *text, bs_error *error);

// Empty for NULL, which any column may hold once someone has altered its table.
const char *sql_to_text(const char *column);

// 0 for NULL.
int64_t sql_to_number(const char *column);

// UTC_NEVER for NULL. False if the text is not a time; *time is then a moment long ago.
bool sql_to_time(const char *column, utc_time *time);
