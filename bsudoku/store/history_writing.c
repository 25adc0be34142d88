// Giving imported rows their holds and takes, in the transaction that adds them. A take is known by
// its puzzle and its time, so none is added twice.
#include <string.h>

#include "base/util.h"
#include "model/array.h"
#include "store/history.h"
#include "store/steps.h"

enum { TAKES_PER_STATEMENT = 200, TAKE_BYTES = 100 + 2 * MAX_TAKER_BYTES };

// A puzzle that is imported again after it was deleted must not inherit what held it then.
static bs_status drop_stale_holds(struct store *store, const struct arrivals *arrivals,
                                  bs_error *error) {
    static const char *const tables[] = {"bookings", "withdrawals"};
    struct id_range span = {INT64_MAX, 0};
    for (int i = 0; i < arrivals->count; i++) {
        int64_t id = arrivals->records[i].id;
        if (id != 0 && arrivals->outcomes[i].result == STORE_NEW) {
            span = (struct id_range){BS_MIN(span.min, id), BS_MAX(span.max, id)};
        }
    }
    bool may = false;
    BS_TRY(span.max ? store_may(store, STORE_WITHDRAW, &may, error) : BS_OK);
    for (int i = 0; may && i < BS_COUNT(tables); i++) {
        sql_add(store,
                "DELETE FROM %s WHERE puzzle_id BETWEEN %" PRId64 " AND %" PRId64
                " AND NOT EXISTS (SELECT 1 FROM puzzles WHERE id = puzzle_id)",
                tables[i], span.min, span.max);
        BS_TRY(sql_run(store, error));
    }
    return BS_OK;
}

static bs_status judge_day(struct store *store, const struct arrivals *arrivals, int index,
                           bs_error *error) {
    const struct booking *booking = &arrivals->histories[index].holds.booking;
    struct booking other;
    BS_TRY(read_day(store, &booking->series, booking->day, &other, error));
    for (int i = 0; i < index; i++) {
        const struct booking *earlier = &arrivals->histories[i].holds.booking;
        if (arrivals->outcomes[i].result == STORE_NEW && earlier->day == booking->day &&
            strcmp(earlier->series.text, booking->series.text) == 0) {
            other = *earlier;
        }
    }
    // The puzzle itself has the day if another import has just added it.
    if (other.puzzle_id != 0 && other.puzzle_id != booking->puzzle_id) {
        arrivals->outcomes[index] =
            (struct store_outcome){.result = STORE_DAY_HELD, .id = other.puzzle_id};
    }
    return BS_OK;
}

bs_status admit_history(struct store *store, const struct arrivals *arrivals, bs_error *error) {
    for (int i = 0; arrivals->histories && i < arrivals->count; i++) {
        const struct history *history = &arrivals->histories[i];
        if (history->takes.count > 0 || history->orphans.count > 0) {
            BS_TRY(store_require(store, STORE_WRITE_LEDGER, error));
        }
        if (holds_mark(&history->holds) != UTC_NEVER) {
            BS_TRY(store_require(store, STORE_WITHDRAW, error));
        }
        if (history->holds.booking.series.text[0] && arrivals->outcomes[i].result == STORE_NEW) {
            BS_TRY(judge_day(store, arrivals, i, error));
        }
    }
    return drop_stale_holds(store, arrivals, error);
}

// A take on its way into the ledger.
struct entry {
    const struct ledger_row *row;
    struct store_outcome *outcome; // of the record that brought it
    bool fits;                     // its id means the same puzzle in this bank
    bool known;                    // the ledger has it
};

struct entries {
    struct entry *items;
    int count;
};

static bs_status mark_known(void *context, const char *const *columns, bs_error *error) {
    (void)error;
    const struct entries *entries = context;
    int64_t id = sql_to_number(columns[0]);
    utc_time time = UTC_NEVER;
    sql_to_time(columns[1], &time);
    for (struct entry *entry = entries->items; entry < entries->items + entries->count; entry++) {
        entry->known |= entry->row->puzzle_id == id && entry->row->taken_at == time;
    }
    return BS_OK;
}

static bs_status mark_misfits(void *context, const char *const *columns, bs_error *error) {
    (void)error;
    const struct entries *entries = context;
    int64_t id = sql_to_number(columns[0]);
    for (int i = 0; i < entries->count; i++) {
        entries->items[i].fits &= entries->items[i].row->puzzle_id != id;
    }
    return BS_OK;
}

typedef bs_status entries_step(struct store *store, struct entries entries, bs_error *error);

static bs_status find_known(struct store *store, struct entries entries, bs_error *error) {
    for (int i = 0; i < entries.count; i++) {
        const struct ledger_row *row = entries.items[i].row;
        sql_add(store, "%s (taken_at = %s AND puzzle_id = %" PRId64 ")",
                i ? " OR" : "SELECT puzzle_id, taken_at FROM takes WHERE",
                sql_time(row->taken_at).text, row->puzzle_id);
    }
    return sql_read(store, mark_known, &entries, error);
}

// The id of a deleted puzzle may be a living one's here.
static bs_status find_misfits(struct store *store, struct entries entries, bs_error *error) {
    for (int i = 0; i < entries.count; i++) {
        sql_add(store, "%s%" PRId64, i ? "," : "SELECT id FROM puzzles WHERE id IN (",
                entries.items[i].row->puzzle_id);
    }
    sql_add(store, ")");
    return sql_read(store, mark_misfits, &entries, error);
}

static bs_status insert_takes(struct store *store, struct entries entries, bs_error *error) {
    int added = 0;
    for (const struct entry *entry = entries.items; entry < entries.items + entries.count;
         entry++) {
        entry->outcome->takes_left_out += !entry->known && !entry->fits;
        if (!entry->known && entry->fits) {
            const struct ledger_row *row = entry->row;
            sql_add_take(store, added++ == 0, row->puzzle_id, sql_time(row->taken_at).text,
                         row->taker);
        }
    }
    return added ? sql_run(store, error) : BS_OK;
}

static bs_status in_statements(struct store *store, struct entries all, entries_step *step,
                               bs_error *error) {
    int size = sql_fitting(store, TAKES_PER_STATEMENT, TAKE_BYTES);
    for (int first = 0; first < all.count; first += size) {
        struct entries some = {all.items + first, BS_MIN(size, all.count - first)};
        BS_TRY(step(store, some, error));
    }
    return BS_OK;
}

static bs_status list_entries(const struct ledger_rows *rows, struct entry entry,
                              struct entries *entries, bs_error *error) {
    for (int i = 0; i < rows->count; i++) {
        entry.row = &rows->items[i];
        BS_TRY(array_add(entries->items, entries->count, entry, error));
    }
    return BS_OK;
}

static bs_status write_history(struct store *store, const struct arrivals *arrivals,
                               struct entries *own, struct entries *orphans, bs_error *error) {
    for (int i = 0; i < arrivals->count; i++) {
        const struct history *history = &arrivals->histories[i];
        struct store_outcome *outcome = &arrivals->outcomes[i];
        int64_t id = arrivals->records[i].id;
        bool added = outcome->result == STORE_NEW;
        if (added) {
            BS_TRY(insert_holds(store, id, &history->holds, error));
        } else if (history->continued || history->orphans.count > 0) {
            // Two imports of one file take turns here, as they do over a new row.
            sql_add(store, "SELECT id FROM puzzles WHERE id = %" PRId64 "%s", id,
                    store->driver->lock);
            BS_TRY(sql_read_numbers(store, &(int64_t){0}, 1, error));
        }
        bool fits = added || (history->continued && is_duplicate(outcome) && outcome->id == id);
        BS_TRY(list_entries(&history->takes, (struct entry){.outcome = outcome, .fits = fits}, own,
                            error));
        BS_TRY(list_entries(&history->orphans, (struct entry){.outcome = outcome, .fits = true},
                            orphans, error));
    }
    BS_TRY(in_statements(store, *own, find_known, error));
    BS_TRY(in_statements(store, *own, insert_takes, error));
    BS_TRY(in_statements(store, *orphans, find_known, error));
    BS_TRY(in_statements(store, *orphans, find_misfits, error));
    return in_statements(store, *orphans, insert_takes, error);
}

bs_status insert_history(struct store *store, const struct arrivals *arrivals, bs_error *error) {
    struct entries own = {0}, orphans = {0};
    bs_status status =
        arrivals->histories ? write_history(store, arrivals, &own, &orphans, error) : BS_OK;
    free(own.items);
    free(orphans.items);
    return status;
}
