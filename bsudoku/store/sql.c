#include "store/sql.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/encoding.h"
#include "base/util.h"
#include "runtime/printable.h"

// Doubling quotes is enough, since server sessions run with NO_BACKSLASH_ESCAPES.
void sql_add_text(struct store *store, const char *text) {
    bs_buffer *sql = &store->sql;
    if (!text) {
        bs_buffer_puts(sql, "NULL");
        return;
    }
    size_t start = sql->length;
    bs_buffer_putc(sql, '\'');
    for (const char *quote; (quote = strchr(text, '\'')); text = quote + 1) {
        bs_buffer_append_utf8(sql, text, (size_t)(quote - text));
        bs_buffer_puts(sql, "''");
    }
    bs_buffer_append_utf8(sql, text, strlen(text));
    bs_buffer_putc(sql, '\'');
    if (!sql->failed) {
        make_printable(sql->data + start); // the record of runs is a log too
    }
}

int sql_fitting(const struct store *store, int count, int item_bytes) {
    enum { BYTES_AROUND_LIST = 512 };
    int64_t room = (store->max_packet - BYTES_AROUND_LIST) / item_bytes;
    return store->max_packet == 0 ? count : (int)BS_MAX(1, BS_MIN(count, room));
}

bs_name sql_time(utc_time time) {
    bs_name name = {"NULL"};
    if (time != UTC_NEVER) {
        snprintf(name.text, sizeof name.text, "'%.29s'", utc_time_text(time).text);
    }
    return name;
}

const char *sql_to_text(const char *column) {
    return column ? column : "";
}

int64_t sql_to_number(const char *column) {
    return column ? strtoll(column, NULL, 10) : 0;
}

bool sql_to_time(const char *column, utc_time *time) {
    *time = UTC_NEVER;
    bool valid = !column || utc_time_parse(column, time);
    if (column && *time == UTC_NEVER) {
        *time = 1;
    }
    return valid;
}

bs_status sql_read(struct store *store, row_reader *reader, void *context, bs_error *error) {
    store->failure = FAILURE_OTHER;
    if (store->sql.failed) {
        bs_buffer_free(&store->sql);
        return bs_fail_memory(error);
    }
    bs_status status = store->driver->run(store, reader, context, error);
    bs_buffer_truncate(&store->sql, 0);
    return status;
}

bs_status sql_run(struct store *store, bs_error *error) {
    return sql_read(store, NULL, NULL, error);
}

bs_status sql_run_text(struct store *store, const char *text, bs_error *error) {
    bs_buffer_truncate(&store->sql, 0);
    bs_buffer_puts(&store->sql, text);
    return sql_run(store, error);
}

struct numbers {
    int64_t *values;
    int count;
};

static bs_status read_numbers(void *context, const char *const *columns, bs_error *error) {
    (void)error;
    struct numbers *numbers = context;
    for (int i = 0; i < numbers->count; i++) {
        numbers->values[i] = sql_to_number(columns[i]);
    }
    return BS_OK;
}

bs_status sql_read_numbers(struct store *store, int64_t *numbers, int count, bs_error *error) {
    return sql_read(store, read_numbers, &(struct numbers){numbers, count}, error);
}

static bs_status read_time(void *context, const char *const *columns, bs_error *error) {
    (void)error;
    sql_to_time(columns[0], context);
    return BS_OK;
}

bs_status sql_read_time(struct store *store, utc_time *time, bs_error *error) {
    return sql_read(store, read_time, time, error);
}

bs_status sql_read_now(struct store *store, utc_time *now, bs_error *error) {
    sql_add(store, "SELECT " SQL_NOW);
    return sql_read_time(store, now, error);
}

void sql_add_long_select(struct store *store) {
    int seconds = store->timeout_seconds + 1;
    sql_add(store,
            "/*M! SET STATEMENT max_statement_time = %d FOR */ SELECT /*+ "
            "MAX_EXECUTION_TIME(%d000) */ ",
            seconds, seconds);
}
