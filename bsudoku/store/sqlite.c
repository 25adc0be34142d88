// The SQLite driver.
#include <sqlite3.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "base/util.h"
#include "runtime/system.h"
#include "store/sql.h"
#include "store/sqlite_337.h"
#include "store/sqlite_files.h"

enum { KEPT_QUERIES = 32, MAX_KEPT_BYTES = 16384 };

struct link {
    sqlite3 *database;
    sqlite3 *at_rest; // stands in while there is no log, for a user who must not or cannot make one
    sqlite3_stmt *kept[KEPT_QUERIES]; // the latest first
    int kept_count;
    double busy_since;
    int64_t data_version; // changes when another connection commits
    double others_seen_at;
};

static sqlite3 *in_use(const struct link *link) {
    return link->at_rest ? link->at_rest : link->database;
}

static bs_status fail_with(struct store *store, int code, const char *message, bs_error *error) {
    const struct link *link = store->link;
    int family = code & 0xff;
    // The last two: a reader has come upon a writer that is still setting up the log's index.
    if (family == SQLITE_BUSY || family == SQLITE_LOCKED || family == SQLITE_PROTOCOL ||
        code == SQLITE_READONLY_RECOVERY || code == SQLITE_READONLY_CANTINIT) {
        store->failure = FAILURE_CONFLICT;
        return bs_fail(error, BS_RETRY, "%s", message);
    }
    if (code == SQLITE_CONSTRAINT_UNIQUE || code == SQLITE_CONSTRAINT_PRIMARYKEY) {
        store->failure = FAILURE_DUPLICATE_KEY;
    } else if (bs_starts(message, "no such table")) {
        store->failure = FAILURE_NO_TABLE;
    } else if (bs_starts(message, "no such column")) {
        store->failure = FAILURE_NO_COLUMN;
    }
    int cause = sqlite3_system_errno(link->database);
    if (cause != 0 && (family == SQLITE_CANTOPEN || family == SQLITE_IOERR)) {
        bs_error_set(error, BS_FAILED, "%s: %s", message, strerror(cause));
    } else {
        bs_error_set(error, BS_FAILED, "%s", message);
    }
    if (family == SQLITE_READONLY || family == SQLITE_CANTOPEN) {
        store->failure = FAILURE_DENIED;
        files_explain(link->database, error);
    }
    return BS_FAILED;
}

static bs_status fail(struct store *store, bs_error *error) {
    sqlite3 *database = in_use(store->link);
    return fail_with(store, sqlite3_extended_errcode(database), sqlite3_errmsg(database), error);
}

static bs_status read_row(sqlite3_stmt *statement, row_reader *reader, void *context,
                          bs_error *error) {
    const char *columns[MAX_COLUMNS] = {0};
    for (int i = 0; i < BS_MIN(sqlite3_column_count(statement), MAX_COLUMNS); i++) {
        bool null = sqlite3_column_type(statement, i) == SQLITE_NULL;
        columns[i] = (const char *)sqlite3_column_text(statement, i);
        if (!null && !columns[i]) {
            return bs_fail_memory(error);
        }
    }
    return reader(context, columns, error);
}

// Takes the statement out of those kept, if it is there.
static sqlite3_stmt *reuse(struct link *link, const char *sql) {
    sqlite3_stmt *found = NULL;
    for (int i = 0; i < link->kept_count; i++) {
        if (found) {
            link->kept[i - 1] = link->kept[i];
        } else if (strcmp(sqlite3_sql(link->kept[i]), sql) == 0) {
            found = link->kept[i];
        }
    }
    link->kept_count -= found != NULL;
    return found;
}

// A take's query of the queues repeats, and costs far more to compile than to run.
static void keep_or_finalize(struct link *link, sqlite3_stmt *statement) {
    const char *sql = sqlite3_sql(statement);
    if (!sql || !bs_starts(sql, "SELECT") || strlen(sql) > MAX_KEPT_BYTES) {
        sqlite3_finalize(statement);
        return;
    }
    sqlite3_reset(statement);
    if (link->kept_count == KEPT_QUERIES) {
        sqlite3_finalize(link->kept[--link->kept_count]);
    }
    for (int i = link->kept_count++; i > 0; i--) {
        link->kept[i] = link->kept[i - 1];
    }
    link->kept[0] = statement;
}

static bs_status execute(struct store *store, row_reader *reader, void *context, bs_error *error) {
    struct link *link = store->link;
    sqlite3 *database = in_use(link);
    if (strict_fault_threatens(store->sql.data)) {
        int code = strict_fault_avoid(database);
        if (code != SQLITE_OK) {
            return fail_with(store, code, sqlite3_errstr(code), error);
        }
    }
    sqlite3_stmt *statement = reuse(link, store->sql.data);
    if (!statement &&
        sqlite3_prepare_v2(database, store->sql.data, -1, &statement, NULL) != SQLITE_OK) {
        return fail(store, error);
    }
    bs_status status = BS_OK;
    for (int code; status == BS_OK && (code = sqlite3_step(statement)) != SQLITE_DONE;) {
        if (code != SQLITE_ROW) {
            status = fail(store, error);
        } else if (reader) {
            status = read_row(statement, reader, context, error);
        }
    }
    store->changed_rows = sqlite3_changes(database);
    keep_or_finalize(link, statement);
    return status;
}

// SQLite's own handler sleeps ever longer, so that the client that has waited most is served last.
static int wait_for_lock(void *context, int tries) {
    struct store *store = context;
    struct link *link = store->link;
    if (tries == 0) {
        link->busy_since = monotonic_seconds();
    }
    store_nap(store, tries < 2000 ? 0.002 : 0.01);
    return !store_wait_is_over(store, link->busy_since);
}

static void utc_timestamp(sqlite3_context *context, int count, sqlite3_value **values) {
    (void)count;
    (void)values;
    sqlite3_result_text(context, utc_time_text(utc_now()).text, -1, SQLITE_TRANSIENT);
}

static bs_status configure(struct store *store, sqlite3 *database, bs_error *error) {
    // A checkpoint waits for the disk too, so a relaxed writer makes one for 8 MB of log, not 4.
    // A longer one would hold up every request behind it.
    const char *sync = store->relaxed_sync
                           ? "PRAGMA synchronous = NORMAL; PRAGMA wal_autocheckpoint = 2000"
                           : "PRAGMA synchronous = FULL";
    if (sqlite3_busy_handler(database, wait_for_lock, store) != SQLITE_OK ||
        sqlite3_create_function(database, "UTC_TIMESTAMP", 1, SQLITE_UTF8, NULL, utc_timestamp,
                                NULL, NULL) != SQLITE_OK ||
        sqlite3_exec(database, sync, NULL, NULL, NULL) != SQLITE_OK ||
        sqlite3_exec(database,
                     "PRAGMA cache_size = -16384;"
                     "PRAGMA temp_store = MEMORY; PRAGMA journal_size_limit = 67108864",
                     NULL, NULL, NULL) != SQLITE_OK) {
        return fail_with(store, sqlite3_extended_errcode(database), sqlite3_errmsg(database),
                         error);
    }
    return BS_OK;
}

static void forget_queries(struct link *link) {
    while (link->kept_count > 0) {
        sqlite3_finalize(link->kept[--link->kept_count]);
    }
}

// The stand-in's lock keeps the log in place until the real connection has read through it.
static bs_status join_log(struct store *store, bs_error *error) {
    struct link *link = store->link;
    BS_TRY(configure(store, link->database, error));
    files_share_log(link->database);
    forget_queries(link);
    sqlite3_close(link->at_rest);
    link->at_rest = NULL;
    return BS_OK;
}

static bs_status run(struct store *store, row_reader *reader, void *context, bs_error *error) {
    struct link *link = store->link;
    bs_status status = execute(store, reader, context, error);
    if (link->at_rest && files_have_log(link->database)) {
        // A writer has come, so the file may have changed under that statement.
        store->failure = FAILURE_OTHER;
        BS_TRY(join_log(store, error));
        return store_conflict(store, error);
    }
    return status;
}

static void disconnect(struct store *store) {
    struct link *link = store->link;
    forget_queries(link);
    sqlite3_close(link->at_rest);
    sqlite3_close(link->database);
    free(link);
}

static bs_status open_file(struct store *store, bs_error *error) {
    struct link *link = store->link;
    int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX;
    if (store->mode >= STORE_CREATE) {
        files_create(store->url.path);
        flags |= SQLITE_OPEN_CREATE;
    }
    if (sqlite3_open_v2(store->url.path, &link->database, flags, NULL) != SQLITE_OK) {
        return fail(store, error);
    }
    // A log made by a user who can only read would stay behind, and lock the writers out.
    int code = files_are_writable(link->database)
                   ? SQLITE_OK
                   : files_open_at_rest(link->database, &link->at_rest);
    if (code != SQLITE_OK) {
        return fail_with(store, code, sqlite3_errstr(code), error);
    }
    if (link->at_rest && files_lack_index(link->database)) {
        return fail_with(
            store, SQLITE_READONLY,
            "its -wal file has no -shm file, so only a writer can read its last changes", error);
    }
    return link->at_rest && !files_have_log(link->database) ? configure(store, link->at_rest, error)
                                                            : join_log(store, error);
}

static bs_status connect_to_file(struct store *store, bs_error *error) {
    store->link = calloc(1, sizeof(struct link));
    bs_status status = store->link ? open_file(store, error) : bs_fail_memory(error);
    if (status != BS_OK) {
        store_disconnect(store);
    }
    return status;
}

// There is one write lock and no queue for it, so a loader that never rests starves the takers.
// It always leaves a gap that a waiter will hit, and most of the time while others are writing.
static void yield(struct store *store, double busy_seconds) {
    struct link *link = store->link;
    int64_t version = 0;
    bs_error ignored;
    sql_add(store, "PRAGMA data_version");
    sql_read_numbers(store, &version, 1, &ignored);
    if (link->data_version != 0 && version != link->data_version) {
        link->others_seen_at = monotonic_seconds();
    }
    link->data_version = version;
    store->crowded = monotonic_seconds() - link->others_seen_at < 1;
    double seconds = BS_MAX(0.002, store->crowded ? BS_MIN(3 * busy_seconds, 0.2) : 0);
    nanosleep(&(struct timespec){.tv_nsec = (long)(seconds * 1e9)}, NULL);
}

extern const struct embedded_file sqlite_migrations[];

const struct driver sqlite_driver = {
    .connect = connect_to_file,
    .disconnect = disconnect,
    .run = run,
    .yield = yield,
    .atomic_ddl = true,
    .begin = "BEGIN IMMEDIATE",
    .lock = "",
    .or_skip = " ON CONFLICT DO NOTHING",
    .or_set = " ON CONFLICT DO UPDATE SET",
    .by_id = "NOT INDEXED",
    .by_kind = "INDEXED BY by_kind",
    .by_grade = "INDEXED BY by_grade",
    .by_tier = "INDEXED BY by_tier",
    .lease_end = "strftime('%%Y-%%m-%%d %%H:%%M:%%f000', 'now', '+%d seconds')",
    .prepare = "PRAGMA journal_mode = WAL",
    .create_versions = "CREATE TABLE IF NOT EXISTS schema_migrations "
                       "(version INTEGER PRIMARY KEY, applied_at TEXT NOT NULL) STRICT",
    .migrations = sqlite_migrations,
};
