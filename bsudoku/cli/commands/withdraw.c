#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>

#include "cli/options.h"
#include "runtime/console.h"
#include "store/series.h"

static const struct cli_option option_undo = {
    .name = "undo",
    .help = "put withdrawn puzzles back, with their history and their days",
};

static bs_status rebook(struct store *store, const struct booking *booking, struct series *series,
                        bs_error *error) {
    int64_t id = 0;
    BS_TRY(store_find_series(store, booking->series.text, series, error));
    BS_TRY(store_book(store, series, booking->day, &id, error));
    if (id != 0) {
        console_message("%s has puzzle %" PRId64 " on %s instead", series->name.text, id,
                        day_text(booking->day).text);
    }
    return BS_OK;
}

static bs_status follow_withdrawal(struct store *store, const struct withdrawal *outcome,
                                   bs_error *error) {
    const struct booking *booking = &outcome->booking;
    bs_name date = day_text(booking->day);
    console_message("puzzle %" PRId64 " %s", booking->puzzle_id,
                    outcome->changed ? "is withdrawn" : "was withdrawn already");
    if (outcome->day_begun && outcome->changed) {
        console_message("%s gets no other puzzle for %s, since that day has begun",
                        booking->series.text, date.text);
    }
    if (outcome->day_begun || !booking->series.text[0]) {
        return BS_OK;
    }
    struct series series = {0};
    bs_status status = rebook(store, booking, &series, error);
    if (status != BS_OK) {
        console_message("%s is left with no puzzle for %s: %s; %s", booking->series.text, date.text,
                        error->message,
                        series.ended ? "the series has ended, so stock that tier and withdraw again"
                                     : "run 'bsudoku fill'");
    }
    return status;
}

static void report_undoing(const struct withdrawal *outcome) {
    const struct booking *booking = &outcome->booking;
    bs_name date = day_text(booking->day);
    if (!booking->series.text[0]) {
        console_message("puzzle %" PRId64 " %s", booking->puzzle_id,
                        outcome->changed ? "is back" : "was not withdrawn");
    } else if (outcome->replacement != 0 && outcome->day_begun) {
        console_message("puzzle %" PRId64 " is back, as never shown; %s keeps puzzle %" PRId64
                        " for %s, since that day has begun",
                        booking->puzzle_id, booking->series.text, outcome->replacement, date.text);
    } else {
        console_message("puzzle %" PRId64 " is back, booked for %s on %s", booking->puzzle_id,
                        booking->series.text, date.text);
        if (outcome->replacement != 0) {
            console_message("its replacement, puzzle %" PRId64 ", is in stock again",
                            outcome->replacement);
        }
    }
}

static bs_status change(struct bank *bank, const struct id_list *list, bool undo,
                        struct withdrawal *outcomes, bs_error *error) {
    BS_TRY(bank_open(bank, STORE_EXISTING, error));
    BS_TRY((undo ? store_undo_withdrawal : store_withdraw)(bank->store, list->ids, list->count,
                                                           outcomes, error));
    bs_status worst = BS_OK;
    for (int i = 0; i < list->count; i++) {
        if (undo) {
            report_undoing(&outcomes[i]);
            continue;
        }
        bs_status status = follow_withdrawal(bank->store, &outcomes[i], error);
        worst = status != BS_OK && (worst == BS_OK || worst == BS_SHORT) ? status : worst;
    }
    return worst == BS_OK ? BS_OK : fail_as_reported(error, worst);
}

static bs_status run(const struct arguments *arguments, struct bank *bank, bs_error *error) {
    struct id_list list;
    bs_status status = options_ids(arguments, NULL, INT_MAX, &list, error);
    if (status == BS_OK && list.count == 0) {
        status = bs_fail(error, BS_INVALID, "name the puzzles by their ids");
    }
    if (status == BS_OK) {
        struct withdrawal *outcomes = calloc((size_t)list.count, sizeof *outcomes);
        status = outcomes
                     ? change(bank, &list, arguments_has(arguments, &option_undo), outcomes, error)
                     : bs_fail_memory(error);
        free(outcomes);
    }
    free(list.ids);
    return status;
}

const struct command withdraw_command = {
    .name = "withdraw",
    .operands = "ID...",
    .summary = "Take puzzles out of use for good",
    .details = "A withdrawn puzzle is in no take and no count, its pages answer 410, and neither\n"
               "fill nor import can add it again. A series' day that had it gets another\n"
               "puzzle at once, unless that day has begun.\n"
               "\n"
               "If an id is not in the bank, nothing is changed and the exit status is 1. It is\n"
               "also 1 if a day is left without a puzzle; the withdrawals then stand.",
    .options = OPTIONS(&option_undo, BANK_OPTIONS),
    .examples = EXAMPLES("bsudoku withdraw 1234 1240", "bsudoku withdraw 1234 --undo"),
    .run_on_bank = run,
};
