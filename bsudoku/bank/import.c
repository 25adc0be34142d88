#include <inttypes.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>

#include "bank/claim.h"
#include "bank/definitions.h"
#include "bank/history.h"
#include "bank/maintenance.h"
#include "model/array.h"
#include "runtime/console.h"

_Static_assert((int)MAX_UNCOMMITTED <= (int)STORE_MAX_IMPORT, "a commit is one transaction");

enum { TAKES_PER_COMMIT = 20000 };

// Up to here, a program that reads JSON numbers as doubles gets them right.
#define EXACT_ID (((int64_t)1 << 53) - 1)

struct origin {
    struct place place;
    bs_buffer dates; // on which it was the puzzle of the day, with spaces between
};

struct import {
    struct bank *bank;
    struct input *input;
    bool rate;
    BS_LIST_OF(struct record) accepted; // since the last commit
    struct origin origins[MAX_UNCOMMITTED];
    struct history histories[MAX_UNCOMMITTED];
    int accepted_takes;
    struct claimed_ids ids;

    pthread_mutex_t lock;            // one thread reads rows while another commits
    struct definitions *definitions; // read, and not yet stored
    int definition_count;
    struct place unended;   // of definitions whose export's last record has not come yet
    struct place cut_short; // of the first for which it never came

    bool clashed; // the bank keeps a definition or a puzzle's state that the input contradicts
    int64_t takes_left_out;
    int64_t added;
    int64_t duplicates;
};

// They are stored by the next commit, even if their record's puzzle is rejected.
static bs_status read_definitions(struct import *import, const bs_reader *row, struct place place,
                                  bs_error *error) {
    struct definitions read = {0};
    bs_status status = definitions_from_row(row, &read, error);
    if (status != BS_OK || definitions_are_empty(&read)) {
        definitions_free(&read);
        return status;
    }
    import->cut_short = import->cut_short.file ? import->cut_short : import->unended;
    import->unended = place;
    pthread_mutex_lock(&import->lock);
    status = array_add(import->definitions, import->definition_count, read, error);
    pthread_mutex_unlock(&import->lock);
    return status;
}

// The note is the dates on which it was the puzzle of the day, and then its history as JSON.
static bs_status read_exported(struct import *import, const bs_reader *row,
                               struct question *question, bs_error *error) {
    BS_TRY(claim_read(row, &import->ids, &question->claim, error));
    if (question->claim.id == 0) {
        return BS_OK;
    }
    const char *dates = bs_reader_field(row, EXPORT_DAILY_KEY);
    bs_buffer_puts(&question->note, dates ? dates : "");
    // Another program may number its rows, and mean something else by `takes` or `series`.
    if (bs_reader_field(row, "times_shown")) {
        history_copy_keys(row, &question->note);
        BS_TRY(read_definitions(import, row, question->place, error));
    }
    if (bs_reader_field(row, EXPORT_LAST_ID_KEY)) {
        import->unended.file = NULL;
    }
    question->lacks_hardest =
        bs_reader_has_field(row, "hardest") && !question->claim.puzzle.hardest;
    return BS_OK;
}

static bs_status read_claim(void *context, const bs_reader *row, struct question *question,
                            bs_error *error) {
    struct import *import = context;
    if (!import->bank->store) {
        BS_TRY(bank_open(import->bank, STORE_CREATE, error));
    }
    bs_status status = read_exported(import, row, question, error);
    if (status == BS_INVALID) {
        question->shape = NULL;
        bs_buffer_puts(&question->fault, error->message);
        return BS_OK;
    }
    return status;
}

static bs_status grade(const void *context, struct question *question, bs_error *error) {
    const struct import *import = context;
    const bs_puzzle *claimed = &question->claim.puzzle;
    // A bank's unrated row stays so, for the copy to equal the original.
    bool left_unrated = claimed->level != BS_LEVEL_ANY && claimed->rating.tenths == 0;
    bool rate = import->rate && !left_unrated;
    BS_TRY(question_grade(question, rate ? BS_GRADE_RATING : BS_GRADE_LEVEL, error));
    if (!rate && bs_size_is_rated(question->shape->size)) {
        question->graded.rating = claimed->rating;
        question->graded.effort = bs_size_is_variant(question->shape->size) ? 0 : claimed->effort;
        question->graded.hardest = claimed->hardest;
    } else if (question->lacks_hardest && claimed->rating.tenths) {
        question->graded.hardest = NULL;
    }
    if (question->graded.clues == question->shape->cell_count && question->claim.id == 0) {
        bs_buffer_puts(&question->fault, "a solved grid, with no empty cell");
    }
    return BS_OK;
}

static bs_status keep_days(struct import *import, int index, int64_t id, bs_error *error) {
    const bs_puzzle *puzzle = &import->accepted.items[index].puzzle;
    const struct origin *origin = &import->origins[index];
    for (const char *dates = bs_buffer_text(&origin->dates); *dates; dates += strspn(dates, " ")) {
        char date[16];
        size_t length = strcspn(dates, " ");
        snprintf(date, sizeof date, "%.*s", (int)length, dates);
        dates += length;
        struct store_day day = {puzzle->size, puzzle->level, date};
        bs_status status = store_keep_day(import->bank->store, &day, id, error);
        if (status == BS_INVALID) {
            input_report(origin->place, EXPORT_DAILY_KEY ": %s", error->message);
            import->input->rejected_count++;
        } else {
            BS_TRY(status);
        }
    }
    return BS_OK;
}

static bs_status note_outcome(struct import *import, int index, struct store_outcome outcome,
                              bs_error *error) {
    const struct history *history = &import->histories[index];
    int64_t id = import->accepted.items[index].id;
    struct place place = import->origins[index].place;
    utc_time mark = holds_mark(&history->holds);
    import->takes_left_out += outcome.takes_left_out;
    if (history->continued && outcome.result != STORE_NEW) {
        return BS_OK;
    }
    if (outcome.result == STORE_DAY_HELD) {
        const struct booking *booking = &history->holds.booking;
        input_report(place, "it is booked for %s on %s, which has puzzle %" PRId64 " in the bank",
                     booking->series.text, day_text(booking->day).text, outcome.id);
        import->input->rejected_count++;
        return BS_OK;
    }
    if (outcome.result == STORE_ID_HELD) {
        input_report(place, "id %" PRId64 " belongs to another puzzle in the bank", id);
        import->input->rejected_count++;
        return BS_OK;
    }
    import->added += outcome.result == STORE_NEW;
    import->duplicates += outcome.result != STORE_NEW;
    if (outcome.result == STORE_DUPLICATE && mark > outcome.last_shown) {
        input_report(place,
                     "it is %s, but the bank has it already as puzzle %" PRId64
                     ", which is not; 'bsudoku withdraw %" PRId64 "' keeps it from readers",
                     mark == UTC_BOOKED ? "booked" : "withdrawn", outcome.id, outcome.id);
        import->clashed = true;
    } else if (outcome.result == STORE_WITHDRAWN && mark != UTC_WITHDRAWN) {
        input_report(place, "kept out: it was withdrawn from this bank, as puzzle %" PRId64,
                     outcome.id);
    } else if (outcome.result == STORE_DUPLICATE && id != 0 && outcome.id != 0 &&
               outcome.id != id) {
        input_report(place, "puzzle %" PRId64 " is in the bank already, as id %" PRId64, id,
                     outcome.id);
    }
    // Also for a duplicate: an earlier import may have stopped between the puzzle and its days.
    return outcome.id != 0 ? keep_days(import, index, outcome.id, error) : BS_OK;
}

// Stores what the rows read so far say of the whole bank.
static bs_status prepare_bank(struct import *import, bs_error *error) {
    bs_status status = BS_OK;
    pthread_mutex_lock(&import->lock);
    for (int i = 0; i < import->definition_count; i++) {
        if (status == BS_OK) {
            status = definitions_store(import->bank->store, &import->definitions[i],
                                       &import->clashed, error);
        }
        definitions_free(&import->definitions[i]);
    }
    import->definition_count = 0;
    pthread_mutex_unlock(&import->lock);
    BS_TRY(status);
    int64_t id = atomic_exchange(&import->ids.used, 0);
    return id ? store_use_up_ids(import->bank->store, id, error) : BS_OK;
}

static bs_status commit(void *context, bs_error *error) {
    struct import *import = context;
    if (import->accepted.count == 0) {
        return BS_OK; // the bank may be opening just now
    }
    BS_TRY(prepare_bank(import, error));
    struct store_outcome outcomes[MAX_UNCOMMITTED];
    BS_TRY(store_import(import->bank->store, import->accepted.items, import->histories,
                        import->accepted.count, outcomes, error));
    for (int i = 0; i < import->accepted.count; i++) {
        BS_TRY(note_outcome(import, i, outcomes[i], error));
        history_free(&import->histories[i]);
    }
    bs_list_truncate(&import->accepted, 0);
    import->accepted_takes = 0;
    return BS_OK;
}

static bs_status read_history(const char *text, struct record *record, struct history *history,
                              bs_error *error) {
    json_t *keys = *text ? json_loads(text, 0, NULL) : NULL;
    bs_status status =
        *text && !keys ? bs_fail(error, BS_INVALID,
                                 "its booking, withdrawal or takes are not as export writes them")
                       : history_from_json(keys, record->id, history, error);
    json_decref(keys);
    BS_TRY(status);
    utc_time mark = holds_mark(&history->holds);
    if (record->last_shown >= UTC_BOOKED && record->last_shown > mark) {
        return bs_fail(error, BS_INVALID, "its last_shown marks it as %s",
                       record->last_shown >= UTC_WITHDRAWN ? "withdrawn, but it has no withdrawal"
                                                           : "booked, but it has no booking");
    }
    record->last_shown = mark != UTC_NEVER ? mark : record->last_shown;
    return BS_OK;
}

static bs_status keep(void *context, const struct question *question, bs_error *error) {
    struct import *import = context;
    struct origin *origin = &import->origins[import->accepted.count];
    struct history *history = &import->histories[import->accepted.count];
    const char *note = bs_buffer_text(&question->note);
    size_t dates_length = strcspn(note, "{");
    origin->place = question->place;
    bs_buffer_truncate(&origin->dates, 0);
    bs_buffer_append(&origin->dates, note, dates_length);
    BS_TRY(bs_buffer_status(&origin->dates, error));
    struct record record = question->claim;
    record.puzzle = question->graded;
    bs_status status = read_history(note + dates_length, &record, history, error);
    if (status == BS_INVALID) {
        history_free(history);
        input_report(question->place, "%s", error->message);
        import->input->rejected_count++;
        return BS_OK;
    }
    BS_TRY(status);
    BS_TRY(bs_list_add(&import->accepted, &record, error));
    import->accepted_takes += history->takes.count + history->orphans.count;
    return import->accepted_takes >= TAKES_PER_COMMIT ? commit(import, error) : BS_OK;
}

// Says what else did not arrive, and gives the status that follows.
static bs_status report_losses(const struct import *import, bs_status status, bs_error *error) {
    if (import->takes_left_out > 0) {
        console_message("%" PRId64 " of the ledger's rows %s left out: the bank has its own "
                        "history for those puzzles or ids",
                        import->takes_left_out, import->takes_left_out == 1 ? "is" : "are");
    }
    struct place cut = import->cut_short.file ? import->cut_short : import->unended;
    if (cut.file) {
        input_report(cut, "the export that starts here is cut short, since no record has "
                          "its " EXPORT_LAST_ID_KEY "; import the whole of it");
    }
    return status == BS_OK && (cut.file || import->clashed) ? fail_as_reported(error, BS_SHORT)
                                                            : status;
}

bs_status bank_import(struct bank *bank, struct input input, struct import_options options,
                      bs_error *error) {
    struct import import = {
        .bank = bank, .input = &input, .rate = options.rate, .lock = PTHREAD_MUTEX_INITIALIZER};
    input.annotate = read_claim;
    input.context = &import;
    input.needs_givens = true;
    struct answerer answerer = {&import, .answer = grade, .accept = keep, .commit = commit};
    bs_status status = input_answer(&input, options.solving, &answerer, error);
    if (status == BS_OK) {
        status = prepare_bank(&import, error);
    }
    if (status == BS_OK) {
        status = report_losses(&import, input_status(&input, error), error);
    }
    if (import.added > 0 && import.ids.highest > EXACT_ID - MAX_ID_GAP) {
        console_message("id %" PRId64 " is so high that JavaScript and spreadsheets, which round "
                        "numbers above 2^53, may misread the ids that follow it",
                        (int64_t)import.ids.highest);
    }
    if (bank->store && (status != BS_OK || !options.quiet)) {
        console_message("%s: %" PRId64 " added, %" PRId64 " duplicate%s skipped, %" PRId64
                        " rejected",
                        store_name(bank->store), import.added, import.duplicates,
                        plural(import.duplicates), input.rejected_count);
    }
    bs_list_free(&import.accepted);
    for (int i = 0; i < MAX_UNCOMMITTED; i++) {
        bs_buffer_free(&import.origins[i].dates);
        history_free(&import.histories[i]);
    }
    for (int i = 0; i < import.definition_count; i++) {
        definitions_free(&import.definitions[i]);
    }
    free(import.definitions);
    return status;
}
