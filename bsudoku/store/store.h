// The bank, on SQLite or on MariaDB and MySQL. runs.h, tiers.h, series.h, listing.h and spool.h add
// to it; the folder's other headers are its own.
//
// A handle is one connection, for one thread at a time. Every wait is bounded by the timeout.
// Deadlocks, and connections that went stale while idle, are retried inside. BS_RETRY means that
// the database is down, busy or silent: wait and call again, which reconnects by itself.
// BS_FAILED means that waiting will not help. No message contains a password.
#pragma once

#include "base/buffer.h"
#include "board/list.h"
#include "model/history.h"

struct store;

enum store_mode {
    STORE_EXISTING, // the bank must exist, with this release's schema or an older one
    STORE_OPTIONAL, // the same, but an empty database or a missing file gives BS_OK and no store
    STORE_CREATE,   // the same, but an empty database or a missing file becomes a bank
    STORE_MIGRATE,  // an older schema is upgraded too; an SQLite file's is by any write
};

struct store_options {
    const char *url; // sqlite:PATH or mysql://...
    enum store_mode mode;
    int timeout_seconds; // 0 means 30; `timeout=` in a mysql URL beats it
    const char *folder;  // where the URL's relative paths start; NULL for the working directory
    const atomic_bool *cancel; // once set, a wait of over 2 seconds ends with BS_RETRY; or NULL
    bool relaxed_sync; // SQLite: commits do not wait for the disk, so a power cut may undo the last
};

// Checks a URL's form without opening anything. BS_INVALID if it is wrong.
bs_status store_check_url(const char *url, bs_error *error);

// Connects and checks the schema; a newer one is refused untouched. On failure *store is NULL.
bs_status store_open(const struct store_options *options, struct store **store, bs_error *error);
void store_close(struct store *store);

// The URL without its password and parameters.
const char *store_name(const struct store *store);

// Whether the first write brings an older schema up to date, with no `bsudoku migrate`.
bool store_upgrades_itself(const struct store *store);

struct store_versions {
    int found; // when it was opened; 0 for an empty database
    int current;
};
struct store_versions store_versions(const struct store *store);

// What needs schema 2 and, on a server, rights that release 1.0.0's grants.sql did not give.
enum store_feature {
    STORE_READ_COLUMNS, // tier, hardest and layout in table `puzzles`, and index by_tier
    STORE_WRITE_COLUMNS,
    STORE_READ_TIERS,
    STORE_WRITE_TIERS,
    STORE_READ_LEDGER,
    STORE_WRITE_LEDGER,
    STORE_READ_SERIES, // with their bookings, and withdrawals
    STORE_WRITE_SERIES,
    STORE_WITHDRAW,
    STORE_FEATURE_COUNT,
};

// Whether the bank and the account allow a feature. If not, it is still BS_OK, and `error` says
// what would mend that: `bsudoku migrate`, or a GRANT. Ask at each use, in a transaction or not,
// but between statements: it is cheap, and the answer changes after a migration or a GRANT.
bs_status store_may(struct store *store, enum store_feature feature, bool *may, bs_error *error);

// The same, but a refusal is BS_FAILED.
bs_status store_require(struct store *store, enum store_feature feature, bs_error *error);

#define STORE_WITHOUT_PROCEDURES                                                                   \
    "only the procedures are missing, or closed to this account, which lacks CREATE ROUTINE; no "  \
    "bsudoku command needs them, and 'bsudoku migrate' adds them once it has that right"

// Each buffer holds whole lines. Start from {0}, and free it whatever the status.
struct schema_report {
    bs_buffer faults;
    int fault_count;
    bs_buffer unchecked; // objects that the account has no right to
    bs_buffer repairs;
    bool without_procedures; // and the account may not make them, which is no fault
};

enum schema_repair {
    REPAIR_NOTHING,
    REPAIR_WITHOUT_LOSS,
    REPAIR_WITH_LOSS, // a missing table or column is made again, without its data
};

// Compares the tables, columns, indexes, views and procedures with the migration files, and
// repairs those that it may. The faults are what is left. A GRANT that is left to the DBA is
// printed.
bs_status store_review_schema(struct store *store, enum schema_repair repair,
                              struct schema_report *report, bs_error *error);
void schema_report_free(struct schema_report *report);

bs_status store_ping(struct store *store, bs_error *error);

// Start from {0}. The functions below append to it. A take leaves out what earlier takes into the
// list gave, even if the list has been truncated since.
struct store_records {
    BS_LIST_OF(struct record);
    utc_time first_stamp, last_stamp; // the store's own
};

void store_records_free(struct store_records *records);

// Whom a take is for.
struct taker {
    const char *name; // for the ledger
    bool fresh;       // never-shown puzzles only, and all that are asked for or none
};

// BS_INVALID for a name that the ledger cannot keep as it is.
bs_status store_check_taker(const char *name, bs_error *error);

// Stamps and appends up to `count` different puzzles: never shown first, lowest id first, then
// those shown longest ago; a time in the future is set back to the present. Fewer than asked for,
// or none, is still BS_OK. After an error, `records` holds those that were stamped before it.
// A fresh take is one transaction, and gives BS_SHORT if there are too few.
bs_status store_take(struct store *store, const bs_kind *kind, int64_t count, struct taker taker,
                     struct store_records *records, bs_error *error);

// The same, but a kind with neither level nor tier is shared evenly among the levels. A fresh one
// is then several transactions, so give back what `records` holds after an error.
bs_status store_take_mix(struct store *store, const bs_kind *kind, int64_t count,
                         struct taker taker, struct store_records *records, bs_error *error);

// Stamps and appends these puzzles, in this order, in one transaction. If one is unknown, booked,
// or not fresh when it should be (BS_SHORT), or withdrawn (BS_GONE), it is named and none stamped.
bs_status store_take_ids(struct store *store, const int64_t *ids, int count, struct taker taker,
                         struct store_records *records, bs_error *error);

// Whether a take was left out of the ledger for want of a right, which the warning names. It is
// true only once in a process.
bool store_missed_ledger(const struct store *store, bs_error *warning);

// Undoes the stamps and ledger rows of taken records from index `first` on, when they could not be
// delivered. A puzzle that was shown again meanwhile stays as it is.
bs_status store_give_back(struct store *store, const struct store_records *records, int first,
                          bs_error *error);

// For staff. Appends one puzzle and stamps nothing. BS_SHORT if there is none with this id, and
// BS_GONE if it is withdrawn. A booked one has its `day`, and was last shown when it was booked.
bs_status store_get(struct store *store, int64_t id, struct store_records *records,
                    bs_error *error);

// For readers. Appends a puzzle that has been shown, and moves its last-shown time (not its count)
// to now, unless it is booked. BS_SHORT if it does not exist, was never shown, or is booked for a
// day that has not begun. BS_GONE if it is withdrawn.
bs_status store_view(struct store *store, int64_t id, struct store_records *records,
                     bs_error *error);

// The id of the puzzle with this size, givens and layout, shown or not. BS_SHORT if there is none.
bs_status store_find(struct store *store, const bs_puzzle *puzzle, int64_t *id, bs_error *error);

struct store_day {
    bs_size size;
    bs_level level;   // not BS_LEVEL_ANY
    const char *date; // "2030-01-31"
};

// Appends the day's puzzle, which is the same for every caller. If the day has none yet, takes
// one for the taker `site` when `may_take` is set, which also replaces a deleted puzzle, or today's
// if it is withdrawn. Otherwise BS_SHORT if there is none, and BS_GONE if it is withdrawn.
bs_status store_daily(struct store *store, const struct store_day *day, bool may_take,
                      struct store_records *records, bs_error *error);

struct past_day {
    int64_t id;
    char date[16];
};

struct past_days {
    struct past_day *items; // the caller frees them
    int count;
};

// For moving a bank. Lists every day's choice, by puzzle id. Start from {0}.
bs_status store_list_days(struct store *store, struct past_days *days, bs_error *error);

// Makes a puzzle the day's, unless the day has one.
bs_status store_keep_day(struct store *store, const struct store_day *day, int64_t id,
                         bs_error *error);

// Every kind in the bank. Free the rows whatever the status. It reads a whole index, so its cost
// grows with the bank.
bs_status store_stock(struct store *store, struct stock *stock, bs_error *error);

// The same without booked puzzles, which no take can give. Each number stops at `cap`, and the cost
// does not grow with the bank.
bs_status store_survey(struct store *store, int cap, struct stock *stock, bs_error *error);

// Counts never-shown puzzles up to `cap`, at a cost bounded by the cap.
bs_status store_count_unshown(struct store *store, const bs_kind *kind, int64_t cap, int64_t *count,
                              bs_error *error);

struct store_outcome {
    // STORE_WITHDRAWN is a duplicate of a withdrawn puzzle. With the last two, another puzzle has
    // the record's id or the day of its booking.
    enum { STORE_NEW, STORE_DUPLICATE, STORE_WITHDRAWN, STORE_ID_HELD, STORE_DAY_HELD } result;
    int takes_left_out; // since their puzzle was not added, or their id is another puzzle's
    int64_t id; // of the puzzle in the bank that it repeats (0 if not known), or that has its day
    utc_time last_shown; // of the one that it repeats
};

enum { STORE_MAX_IMPORT = 1000 };

// Adds up to STORE_MAX_IMPORT records in one transaction, keeping their ids and history. An id or
// a created_at of 0 is given a fresh one. Nothing is overwritten. `histories` is NULL or has one
// for each record; it is BS_FAILED if the bank or the account cannot keep them.
bs_status store_import(struct store *store, const struct record *records,
                       const struct history *histories, int count, struct store_outcome *outcomes,
                       bs_error *error);

// The highest id that the bank has used up, whether or not a puzzle still has it.
bs_status store_last_id(struct store *store, int64_t *id, bs_error *error);

// Makes sure that new puzzles get ids above `last_id`.
bs_status store_use_up_ids(struct store *store, int64_t last_id, bs_error *error);

// Both ends are included. {0, 0} means every id.
struct id_range {
    int64_t min;
    int64_t max;
};

// `damage` is NULL for a row that reads well: known names, lines of the right length and symbols,
// and the right fingerprint. Otherwise it says what is wrong, and only record.id is to be used.
struct scanned_row {
    struct record record;
    const char *damage;
    struct holds holds; // if the scan is `with_holds`
};

// Goes through rows by id, in constant memory. Set the first three, zero the rest, and free
// `page` after.
struct store_scan {
    const bs_kind *kind; // NULL for all rows
    struct id_range ids;
    bool with_holds; // needs STORE_READ_SERIES
    BS_LIST_OF(struct scanned_row) page;
    int next;
    bool begun;
    int64_t last_id;      // of the page's span
    int64_t page_end;     // the same while the page is being read, which may start again
    struct spool *ledger; // once a row is given, it has the takes of all ids up to that row's
    int64_t spooled_to;   // by id in the ledger
};

// Gives a scan that has not begun its `ledger`, which the caller closes whatever the status. It
// needs STORE_READ_LEDGER.
bs_status store_scan_ledger(struct store *store, struct store_scan *scan, bs_error *error);

// Gives a row that lasts until the next call, or NULL at the end. No lock is held between calls.
// A row, its holds and its takes are of one moment.
bs_status store_scan_next(struct store *store, struct store_scan *scan,
                          const struct scanned_row **row, bs_error *error);

// Sets the rating, effort and hardest technique of each record's row, and the tier that follows, in
// one transaction.
bs_status store_set_grades(struct store *store, const struct record *records, int count,
                           bs_error *error);
