#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>

#include "cli/options.h"
#include "runtime/console.h"
#include "store/series.h"

static bs_status note_booking(struct store *store, int64_t id, bs_error *error) {
    struct booking booking;
    BS_TRY(store_find_booking(store, id, &booking, error));
    if (booking.series.text[0]) {
        console_message("puzzle %" PRId64 " is booked for %s on %s", id, booking.series.text,
                        day_text(booking.day).text);
    }
    return BS_OK;
}

static bs_status show(struct bank *bank, const struct id_list *list, struct store_records *records,
                      struct record_output *output, bs_error *error) {
    if (list->count == 0) {
        return bs_fail(error, BS_INVALID, "name the puzzles to show by their ids");
    }
    BS_TRY(bank_open(bank, STORE_EXISTING, error));
    for (int i = 0; i < list->count; i++) {
        bs_list_truncate(records, 0);
        bs_status status = store_get(bank->store, list->ids[i], records, error);
        if (status == BS_SHORT || status == BS_GONE) {
            console_message("%s", error->message);
            continue;
        }
        BS_TRY(status);
        bool booked = records->items->day != 0;
        BS_TRY(booked ? note_booking(bank->store, list->ids[i], error) : BS_OK);
        if (booked && output->style.format == RECORD_SQL) {
            console_message("it is left out, since SQL would load it as a shown puzzle; "
                            "'bsudoku export --format json' keeps bookings");
            continue;
        }
        record_output_add(output, &records->items[0]);
        BS_TRY(console_flush(&output->text, error));
    }
    record_output_end(output);
    BS_TRY(console_flush(&output->text, error));
    return output->count == list->count ? BS_OK : fail_as_reported(error, BS_SHORT);
}

static bs_status run(const struct arguments *arguments, struct bank *bank, bs_error *error) {
    struct id_list list;
    struct store_records records = {0};
    struct record_output output = {.style = options_record_style(arguments)};
    bs_status status = options_ids(arguments, NULL, INT_MAX, &list, error);
    if (status == BS_OK) {
        status = show(bank, &list, &records, &output, error);
    }
    free(list.ids);
    store_records_free(&records);
    bs_buffer_free(&output.text);
    return status;
}

const struct command show_command = {
    .name = "show",
    .operands = "ID...",
    .summary = "Look puzzles up by number, without marking them as shown",
    .details = "Gives the puzzles in the order asked for. An id that is withdrawn or not in\n"
               "the bank is reported, and the exit status is 1. CSV and JSON include the\n"
               "solution.",
    .options = OPTIONS(&option_record_format, BANK_OPTIONS),
    .examples = EXAMPLES("bsudoku show 1234 --format grid", "bsudoku show 1 2 3 --format json"),
    .run_on_bank = run,
};
