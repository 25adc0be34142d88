#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "cli/answers.h"
#include "cli/bank.h"
#include "cli/export_row.h"
#include "cli/grader.h"
#include "runtime/console.h"

_Static_assert((int)GRADER_MAX_DELIVERY <= (int)STORE_MAX_IMPORT, "a delivery is one transaction");

struct import {
    const struct arguments *arguments;
    struct bank bank; // opened at the first puzzle, so that a mistyped FILE creates no bank
    int64_t added;
    int64_t duplicates;
    int64_t rejected;
};

static bs_status keep_days(struct import *import, const struct grading *grading, int64_t id,
                           bs_error *error) {
    for (const char *dates = grading->note; dates && *dates; dates += strspn(dates, " ")) {
        char date[16];
        size_t length = strcspn(dates, " ");
        snprintf(date, sizeof date, "%.*s", (int)length, dates);
        dates += length;
        struct store_day day = {grading->graded.size, grading->graded.level, date};
        bs_status status = store_keep_day(import->bank.store, &day, id, error);
        if (status == BS_INVALID) {
            input_report(grading->place, EXPORT_DAILY_KEY ": %s", error->message);
            import->rejected++;
        } else {
            BS_TRY(status);
        }
    }
    return BS_OK;
}

static bs_status note_outcome(struct import *import, const struct grading *grading,
                              struct store_outcome outcome, bs_error *error) {
    int64_t id = grading->record.id;
    if (outcome.result == STORE_ID_HELD) {
        input_report(grading->place, "id %" PRId64 " belongs to another puzzle in the bank", id);
        import->rejected++;
        return BS_OK;
    }
    import->added += outcome.result == STORE_NEW;
    import->duplicates += outcome.result == STORE_DUPLICATE;
    if (outcome.result == STORE_DUPLICATE && id != 0 && outcome.id != 0 && outcome.id != id) {
        input_report(grading->place, "puzzle %" PRId64 " is in the bank already, as id %" PRId64,
                     id, outcome.id);
    }
    // Also for a duplicate: an earlier import may have stopped between the puzzle and its days.
    return outcome.id != 0 ? keep_days(import, grading, outcome.id, error) : BS_OK;
}

// NULL if the puzzle can go in the bank.
static const char *objection(const struct grading *grading) {
    if (grading->verdict != BS_UNIQUE) {
        return grading->reason;
    }
    bool solved = grading->graded.clues == bs_size_cell_count(grading->graded.size);
    return solved && grading->record.id == 0 ? "a solved grid, with no empty cell" : NULL;
}

static bs_status store_gradings(void *context, const struct grading *gradings, int count,
                                bs_error *error) {
    struct import *import = context;
    struct record records[GRADER_MAX_DELIVERY];
    struct store_outcome outcomes[GRADER_MAX_DELIVERY] = {0};
    int accepted = 0;
    for (const struct grading *grading = gradings; grading < gradings + count; grading++) {
        if (!objection(grading)) {
            struct record *record = &records[accepted++];
            *record = grading->record;
            record->puzzle = grading->graded;
            if (!grading->rate) {
                record->puzzle.rating = grading->record.puzzle.rating;
                record->puzzle.effort = grading->record.puzzle.effort;
            }
        }
    }
    if (accepted > 0) {
        BS_TRY(store_import(import->bank.store, records, accepted, outcomes, error));
    }
    const struct store_outcome *outcome = outcomes;
    for (const struct grading *grading = gradings; grading < gradings + count; grading++) {
        if (objection(grading)) {
            input_report(grading->place, "%s", objection(grading));
            import->rejected++;
        } else {
            BS_TRY(note_outcome(import, grading, *outcome++, error));
        }
    }
    return BS_OK;
}

static bs_status add_puzzle(struct import *import, struct grader *grader, const struct input *input,
                            const struct input_puzzle *puzzle, bs_error *error) {
    if (!import->bank.store) {
        BS_TRY(bank_open(import->arguments, STORE_CREATE, &import->bank, error));
    }
    struct grading grading = {0};
    if (export_row_read(input, &grading.record, error) != BS_OK) {
        input_report(puzzle->place, "%s", error->message);
        import->rejected++;
        return BS_OK;
    }
    // A bank's unrated row stays so, for the copy to equal the original.
    const bs_puzzle *claimed = &grading.record.puzzle;
    bool left_unrated = claimed->level != BS_LEVEL_ANY && claimed->rating.tenths == 0;
    grading.rate = !left_unrated && !arguments_has(import->arguments, &option_no_rating);
    grading.note = grading.record.id ? input_field(input, EXPORT_DAILY_KEY) : NULL;
    return grader_add_input(grader, puzzle, grading, error);
}

static bs_status import_all(struct import *import, struct grader *grader, struct input *input,
                            bs_error *error) {
    for (;;) {
        struct input_puzzle puzzle;
        BS_TRY(input_next(input, &puzzle, error));
        if (!puzzle.grid) {
            break;
        }
        BS_TRY(add_puzzle(import, grader, input, &puzzle, error));
    }
    BS_TRY(grader_flush(grader, error));
    return input_status(input, import->rejected > 0, error);
}

static bs_status run(const struct arguments *arguments, bs_error *error) {
    struct input *input;
    BS_TRY(input_open(arguments, &input, error));
    struct import import = {.arguments = arguments};
    struct grader *grader = grader_new(arguments, store_gradings, &import);
    bs_status status = grader ? import_all(&import, grader, input, error) : bs_fail_memory(error);
    if (import.bank.store && (status != BS_OK || !arguments_has(arguments, &option_quiet))) {
        console_message(
            "%s: %" PRId64 " added, %" PRId64 " duplicate%s skipped, %" PRId64 " rejected",
            store_name(import.bank.store), import.added, import.duplicates,
            import.duplicates == 1 ? "" : "s", import.rejected + input_malformed_count(input));
    }
    grader_free(grader);
    bank_close(&import.bank);
    input_close(input);
    return status;
}

const struct command import_command = {
    .name = "import",
    .operands = "[FILE...]",
    .summary = "Add the puzzles in files to the bank",
    .details = "Proves each puzzle unique, grades it and detects its symmetry. Duplicates are\n"
               "skipped. Each rejected puzzle is reported with its line, and makes the exit\n"
               "status 1. Rows from 'bsudoku export' as JSON or CSV keep their ids and\n"
               "history; nothing in the bank is overwritten. Reads standard input without a\n"
               "FILE.",
    .options = (const struct cli_option *const[]){&option_no_rating, ANSWER_OPTIONS, BANK_OPTIONS,
                                                  &option_quiet, NULL},
    .examples =
        (const char *const[]){"bsudoku import puzzles.sdm",
                              "bsudoku import bank.json --database sqlite:copy.sqlite", NULL},
    .run = run,
};
