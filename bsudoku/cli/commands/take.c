#include <inttypes.h>
#include <signal.h>

#include "base/util.h"
#include "cli/options.h"
#include "cli/taking.h"
#include "runtime/console.h"
#include "runtime/stop.h"
#include "store/tiers.h"

// Bounds the memory, and what a kill can use up without delivering it. A fresh order is one round.
enum { PUZZLES_PER_ROUND = 1000 };

struct delivery {
    struct record_output output;
    int64_t repeats;
};

// One by one, so that it is known which got out.
static bs_status deliver(struct store *store, const struct store_records *records,
                         struct delivery *delivery, bs_error *error) {
    struct record_output *output = &delivery->output;
    for (int i = 0; i < records->count; i++) {
        record_output_add(output, &records->items[i]);
        bs_status status = console_flush_until_stop(&output->text, error);
        if (status != BS_OK) {
            bs_error second;
            if (store_give_back(store, records, i, &second) != BS_OK) {
                console_message("could not put unwritten puzzles back: %s", second.message);
            }
            return status;
        }
        delivery->repeats += records->items[i].shown_before != UTC_NEVER;
    }
    return BS_OK;
}

static bs_status take(struct store *store, const bs_kind *kind, int64_t count, struct taker taker,
                      struct delivery *delivery, bs_error *error) {
    struct record_output *output = &delivery->output;
    struct store_records records = {0};
    bs_status status = BS_OK;
    for (bool more = true; status == BS_OK && more && output->count < count;) {
        int64_t wanted = taker.fresh ? count : BS_MIN(count - output->count, PUZZLES_PER_ROUND);
        bs_list_truncate(&records, 0);
        status = store_take(store, kind, wanted, taker, &records, error);
        bs_status written = deliver(store, &records, delivery, error);
        status = written != BS_OK ? written : status;
        more = records.count == wanted;
    }
    store_records_free(&records);
    BS_TRY(status);
    record_output_end(output);
    return console_flush_until_stop(&output->text, error);
}

static bs_status run(const struct arguments *arguments, struct bank *bank, bs_error *error) {
    bs_kind kind;
    BS_TRY(options_kind(arguments, &kind, error));
    struct taker taker;
    BS_TRY(taking_begin(arguments, "cli", bank, &taker, error));
    BS_TRY(store_settle_kind(bank->store, &kind, NULL, error));
    int64_t count = (int64_t)arguments_number(arguments, &option_count, 1);
    struct delivery delivery = {.output.style = options_record_style(arguments)};

    // A failed write raises these. They wait until the unwritten puzzles are back in the bank.
    sigset_t held, before;
    sigemptyset(&held);
    sigaddset(&held, SIGPIPE);
    sigaddset(&held, SIGXFSZ);
    sigprocmask(SIG_BLOCK, &held, &before);
    stop_on_signals_and_hangup();
    bs_status status = take(bank->store, &kind, count, taker, &delivery, error);
    sigprocmask(SIG_SETMASK, &before, NULL);
    bs_buffer_free(&delivery.output.text);
    taking_end(bank);
    if (status != BS_OK) {
        stop_obey_signal();
    }

    int64_t given = delivery.output.count;
    if (status == BS_OK && delivery.repeats > 0) {
        console_message("the never-shown puzzles ran out: %" PRId64 " of the %" PRId64 " given %s; "
                        "--fresh never repeats",
                        delivery.repeats, given,
                        delivery.repeats == 1 ? "is a repeat" : "are repeats");
    }
    if (status == BS_OK && given == 0) {
        return bs_fail(error, BS_SHORT,
                       "the bank has no puzzles of %s; widen the choice or run 'bsudoku fill'",
                       bs_kind_describe(&kind).text);
    }
    if (status == BS_OK && given < count) {
        return bs_fail(error, BS_SHORT,
                       "asked for %" PRId64 ", but the bank has only %" PRId64 " of %s; widen the "
                       "choice or run 'bsudoku fill'",
                       count, given, bs_kind_describe(&kind).text);
    }
    return status;
}

const struct command take_command = {
    .name = "take",
    .summary = "Draw puzzles from the bank and mark them as shown",
    .details = "Gives puzzles that were never shown, then those shown longest ago. While unshown\n"
               "ones remain, no two callers get the same puzzle. It gives one 9x9 unless told\n"
               "otherwise; an omitted level or symmetry means any.\n"
               "\n"
               "If the bank has fewer than --count, it gives what there is and exits with 1.\n"
               "It says on standard error how many it gave that had been shown before.\n"
               "Puzzles that cannot be written, or that a signal keeps from being written, go\n"
               "back into the bank.",
    .options =
        OPTIONS(KIND_OPTIONS, &option_count, TAKER_OPTIONS, &option_record_format, BANK_OPTIONS),
    .examples =
        EXAMPLES("bsudoku take --level hard --format grid",
                 "bsudoku take --size 6x6 --count 20 --format json",
                 "bsudoku take --tier tough --count 5 --fresh --for 'The Gazette'",
                 "bsudoku take --rating 4.0-6.0 --database mysql://site@db.example.org/sudoku"),
    .run_on_bank = run,
};
