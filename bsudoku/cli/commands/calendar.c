#include "render/calendar.h"

#include "cli/days.h"
#include "cli/options.h"
#include "runtime/console.h"

// Not SQL, which another bank would load as shown puzzles, for its readers to see early.
static const char *const format_names[] = {[RECORD_LINE] = "line",
                                           [RECORD_GRID] = "grid",
                                           [RECORD_CSV] = "csv",
                                           [RECORD_JSON] = "json",
                                           NULL};

static const struct cli_option option_format =
    FORMAT_OPTION("what to write (default: grid on a terminal, else line)", format_names);

static bs_status list(const struct arguments *arguments, struct bank *bank, struct days *days,
                      struct record_output *output, bs_error *error) {
    if (!arguments_has(arguments, &option_series)) {
        return bs_fail(error, BS_INVALID, "say which series to list: --series NAME");
    }
    BS_TRY(days_read(arguments, bank, days, error));
    const struct store_records *records = &days->records;
    for (int i = 0; i < records->count; i++) {
        record_style_admit(&output->style, records->items[i].puzzle.size);
    }
    for (int i = 0; i < records->count; i++) {
        calendar_add(output, &records->items[i]);
        BS_TRY(console_flush(&output->text, error));
    }
    calendar_end(output);
    BS_TRY(console_flush(&output->text, error));
    return records->count == days->count ? BS_OK : fail_as_reported(error, BS_SHORT);
}

static bs_status run(const struct arguments *arguments, struct bank *bank, bs_error *error) {
    struct days days = {0};
    struct record_output output = {.style = options_record_style(arguments)};
    output.style.tier_column = true;
    output.style.format = arguments_number(arguments, &option_format, output.style.format);
    bs_status status = list(arguments, bank, &days, &output, error);
    store_records_free(&days.records);
    bs_buffer_free(&output.text);
    return status;
}

const struct command calendar_command = {
    .name = "calendar",
    .summary = "List the puzzles that a series has booked, with their dates",
    .details = "For editors: it gives days that have not begun too, marks nothing as shown and\n"
               "reveals nothing to readers. CSV and JSON include the solution. A day with no\n"
               "puzzle, or with a withdrawn one, is reported, and the exit status is 1.",
    .options = OPTIONS(DAYS_OPTIONS, &option_format, BANK_OPTIONS),
    .examples = EXAMPLES("bsudoku calendar --series gazette",
                         "bsudoku calendar --series gazette --days 7 --format csv"),
    .run_on_bank = run,
};
