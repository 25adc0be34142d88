#include <inttypes.h>
#include <stdlib.h>

#include "bank/definitions.h"
#include "bank/history.h"
#include "bank/maintenance.h"
#include "runtime/console.h"
#include "store/spool.h"

enum {
    WRITE_SIZE = 1 << 16,
    // A line is filled nearly to what the reader takes, since a repeat of a record would be a
    // second puzzle to other programs.
    LINE_BYTES = 12 << 20,
};

struct export {
    struct store *store;
    struct store_scan scan;
    struct record_output output;
    int64_t held_count; // of the puzzles left out because their holds cannot go with them
    bool booked_left_out;
    bool damaged;

    // The rest is for JSON.
    struct definitions definitions;
    struct past_days days; // a few for each day that the site has run
    int next_day;
    int64_t id;     // of the latest puzzle
    json_t *record; // of the same, without its history
    struct history history;
    json_t *line; // the latest, which is written once it is known whether it is the last
    int room;     // the bytes that it has left for takes
    bool repeated;
};

static bs_status flush_if_due(struct export *export, bs_error *error) {
    bs_buffer *text = &export->output.text;
    return text->length >= WRITE_SIZE ? console_flush(text, error) : BS_OK;
}

// Adds the dates on which it was the puzzle of the day, if there are any.
static json_t *json_with_days(struct export *export, json_t *record) {
    json_t *dates = json_array();
    for (; export->next_day < export->days.count; export->next_day++) {
        const struct past_day *day = &export->days.items[export->next_day];
        if (day->id > export->id) {
            break;
        }
        if (day->id == export->id) {
            json_append(&dates, json_string(day->date));
        }
    }
    if (dates && json_array_size(dates) == 0) {
        json_decref(dates);
        return record;
    }
    return JSON_WITH(record, {EXPORT_DAILY_KEY, dates});
}

// Draws what the line has room for: the next takes of the latest puzzle, and then those left in
// the spool up to an id.
static bs_status draw_takes(struct export *export, int64_t last_orphan, bs_error *error) {
    struct spool *ledger = export->scan.ledger;
    struct history *history = &export->history;
    if (!ledger) {
        return BS_OK;
    }
    BS_TRY(spool_draw(ledger, export->id, export->id, &export->room, &history->takes, error));
    return export->scan.kind
               ? BS_OK
               : spool_draw(ledger, 1, last_orphan, &export->room, &history->orphans, error);
}

static bs_status add_line(struct export *export, bs_error *error) {
    json_t *line =
        json_with_history(json_with_days(export, json_copy(export->record)), &export->history);
    if (export->output.count++ > 0) {
        render_json_line(&export->output.text, export->line);
    } else if (!definitions_are_empty(&export->definitions)) {
        line = json_with_definitions(line, &export->definitions);
    }
    export->line = line;
    export->history.continued = true;
    return flush_if_due(export, error);
}

// Repeats the latest record for as long as takes fill its lines.
static bs_status add_repeats(struct export *export, int64_t last_orphan, bs_error *error) {
    const struct history *history = &export->history;
    while (export->room <= 0) {
        export->room = LINE_BYTES;
        BS_TRY(draw_takes(export, last_orphan, error));
        if (history->takes.count + history->orphans.count == 0) {
            export->room = 0;
            break;
        }
        export->repeated = true;
        BS_TRY(add_line(export, error));
    }
    return BS_OK;
}

static bs_status add_json(struct export *export, const struct scanned_row *row, bs_error *error) {
    json_decref(export->record);
    export->record = record_to_json(&row->record, true);
    export->id = row->record.id;
    export->history.holds = row->holds;
    export->history.continued = false;
    export->room = LINE_BYTES;
    BS_TRY(draw_takes(export, export->id - 1, error));
    BS_TRY(add_line(export, error));
    return add_repeats(export, 0, error); // takes of deleted puzzles can wait for the next record
}

// The takes of deleted puzzles that are still left join the last line, and then repeats of it.
static bs_status add_last_orphans(struct export *export, bs_error *error) {
    BS_TRY(draw_takes(export, INT64_MAX, error));
    export->line =
        json_with_history(export->line, &(struct history){.orphans = export->history.orphans});
    BS_TRY(add_repeats(export, INT64_MAX, error));
    if (export->repeated) {
        console_message(
            "the ledger is so long that records are repeated, with \"continued\": true; "
            "import expects that, but other programs must skip them");
    }
    return BS_OK;
}

static bs_status end_without_records(struct export *export, int64_t last_id, bs_error *error) {
    BS_TRY(draw_takes(export, INT64_MAX, error));
    if (last_id > 0) {
        console_message("the bank has used ids up to %" PRId64
                        ", which an export with no puzzles cannot record",
                        last_id);
    }
    if (export->history.orphans.count > 0 || !definitions_are_empty(&export->definitions)) {
        return bs_fail(error, BS_SHORT,
                       "an export with no puzzles cannot record tiers, series or the ledger");
    }
    return BS_OK;
}

// Without the bank's counter, a copy would give the ids of deleted puzzles to new ones. After
// definitions it also shows that the export is whole.
static bs_status end_json(struct export *export, bs_error *error) {
    int64_t last_id = 0;
    if (!export->scan.kind) {
        BS_TRY(store_last_id(export->store, &last_id, error));
    }
    if (export->output.count == 0) {
        return end_without_records(export, last_id, error);
    }
    BS_TRY(add_last_orphans(export, error));
    if (last_id > export->id || !definitions_are_empty(&export->definitions)) {
        json_put(&export->line, EXPORT_LAST_ID_KEY, json_integer(BS_MAX(last_id, export->id)));
    }
    render_json_line(&export->output.text, export->line);
    export->line = NULL;
    return BS_OK;
}

// An account with only the rights of release 1.0.0 still exports what that release did.
static bs_status warn_of_rights(struct store *store, bs_error *error) {
    static const enum store_feature features[] = {STORE_READ_TIERS, STORE_READ_SERIES,
                                                  STORE_READ_LEDGER};
    bool may = false;
    BS_TRY(store_may(store, STORE_READ_COLUMNS, &may, error));
    for (int i = 0; may && i < BS_COUNT(features); i++) {
        BS_TRY(store_may(store, features[i], &may, error));
        if (!may) {
            console_message("this export will not do for moving the bank: %s", error->message);
        }
    }
    return BS_OK;
}

static bs_status begin_json(struct export *export, bs_error *error) {
    struct store *store = export->store;
    bool has_ledger = false;
    BS_TRY(warn_of_rights(store, error));
    BS_TRY(store_may(store, STORE_READ_SERIES, &export->scan.with_holds, error));
    BS_TRY(store_may(store, STORE_READ_LEDGER, &has_ledger, error));
    BS_TRY(store_list_days(store, &export->days, error));
    BS_TRY(export->scan.kind ? BS_OK : definitions_from_bank(store, &export->definitions, error));
    return has_ledger ? store_scan_ledger(store, &export->scan, error) : BS_OK;
}

// The header comes before the rows, so the bank is asked whether any will need a layout.
static bs_status begin_csv(struct export *export, bs_error *error) {
    struct stock stock = {0};
    bs_status status = export->scan.kind ? BS_OK : store_survey(export->store, 1, &stock, error);
    for (int i = 0; i < stock.count; i++) {
        record_style_admit(&export->output.style, stock.rows[i].size);
    }
    free(stock.rows);
    return status;
}

static bs_status add_row(struct export *export, const struct scanned_row *row, bs_error *error) {
    if (row->damage) {
        console_message("puzzle %" PRId64 " is left out: %s", row->record.id, row->damage);
        export->damaged = true;
    } else if (row->record.last_shown >= UTC_BOOKED && !export->scan.with_holds) {
        export->held_count++;
        export->booked_left_out |= row->record.last_shown < UTC_WITHDRAWN;
    } else if (export->output.style.format == RECORD_JSON) {
        return add_json(export, row, error);
    } else {
        record_output_add(&export->output, &row->record);
    }
    return flush_if_due(export, error);
}

static bs_status write_rows(struct export *export, bs_error *error) {
    struct record_output *output = &export->output;
    bool json = output->style.format == RECORD_JSON;
    BS_TRY(json ? begin_json(export, error) : BS_OK);
    BS_TRY(output->style.format == RECORD_CSV ? begin_csv(export, error) : BS_OK);
    for (;;) {
        const struct scanned_row *row = NULL;
        BS_TRY(store_scan_next(export->store, &export->scan, &row, error));
        if (!row) {
            break;
        }
        BS_TRY(add_row(export, row, error));
    }
    if (export->held_count > 0) {
        console_message("%" PRId64 " booked or withdrawn puzzle%s left out%s", export->held_count,
                        export->held_count == 1 ? " is" : "s are",
                        json ? "" : "; only --format json can say what holds a puzzle");
    } else if (export->scan.kind && output->count == 0) {
        console_message("the bank has no %s puzzle", bs_kind_describe(export->scan.kind).text);
    }
    BS_TRY(json ? end_json(export, error) : BS_OK);
    record_output_end(output);
    BS_TRY(console_flush(&output->text, error));
    // A list of one kind is of what is on offer, but the whole bank may be wanted as a backup.
    bool is_short = export->damaged || (json && export->held_count > 0) ||
                    (!export->scan.kind && export->booked_left_out);
    return is_short ? fail_as_reported(error, BS_SHORT) : BS_OK;
}

bs_status bank_export(struct store *store, const bs_kind *kind, struct record_style style,
                      bs_error *error) {
    struct export export = {store, .scan.kind = kind, .output.style = style, .room = LINE_BYTES};
    if (kind) {
        record_style_admit(&export.output.style, kind->size);
    }
    bs_status status = write_rows(&export, error);
    bs_list_free(&export.scan.page);
    spool_close(export.scan.ledger);
    bs_buffer_free(&export.output.text);
    definitions_free(&export.definitions);
    history_free(&export.history);
    json_decref(export.record);
    json_decref(export.line);
    free(export.days.items);
    return status;
}
