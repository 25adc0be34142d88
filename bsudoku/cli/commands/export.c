#include <inttypes.h>
#include <stdio.h>

#include "base/util.h"
#include "cli/bank.h"
#include "cli/export_row.h"
#include "cli/options.h"
#include "cli/record_output.h"
#include "runtime/console.h"

enum { WRITE_SIZE = 1 << 16 };

struct day {
    int64_t id;
    char date[16];
};

struct export {
    struct record_output output;
    bs_buffer days; // by id; a few for each day that the site has run
    size_t next_day;
    int64_t damaged;
};

static bs_status list_day(void *context, const struct store_day *day, int64_t id, bs_error *error) {
    struct export *export = context;
    struct day entry = {.id = id};
    snprintf(entry.date, sizeof entry.date, "%s", day->date);
    bs_buffer_append(&export->days, &entry, sizeof entry);
    return bs_buffer_status(&export->days, error);
}

// The record with the dates on which it was the puzzle of the day, if there are any.
static json_t *json_with_days(struct export *export, const struct record *record) {
    const struct day *days = (const void *)export->days.data;
    size_t count = export->days.length / sizeof *days;
    json_t *object = record_to_json(record, true);
    int failed = 0;
    for (; export->next_day < count && days[export->next_day].id <= record->id;
         export->next_day++) {
        if (days[export->next_day].id == record->id) {
            if (!json_object_get(object, EXPORT_DAILY_KEY)) {
                failed |= json_object_set_new(object, EXPORT_DAILY_KEY, json_array());
            }
            failed |= json_array_append_new(json_object_get(object, EXPORT_DAILY_KEY),
                                            json_string(days[export->next_day].date));
        }
    }
    export->output.text.failed |= failed != 0;
    return object;
}

static bs_status write_row(void *context, const struct record *record, const char *damage,
                           bs_error *error) {
    struct export *export = context;
    struct record_output *output = &export->output;
    if (damage) {
        console_message("puzzle %" PRId64 " is left out: %s", record->id, damage);
        export->damaged++;
        return BS_OK;
    }
    render_record_lead(&output->text, &output->style, output->count++);
    if (output->style.format == RECORD_JSON) {
        render_json_line(&output->text, json_with_days(export, record));
    } else {
        render_record(&output->text, &output->style, record);
    }
    return output->text.length >= WRITE_SIZE ? console_flush(&output->text, error) : BS_OK;
}

static bs_status export_rows(struct store *store, const bs_kind *kind,
                             const struct arguments *arguments, bs_error *error) {
    struct export export = {0};
    record_output_begin(&export.output, arguments);
    bs_status status = BS_OK;
    if (export.output.style.format == RECORD_JSON) {
        status = store_list_days(store, list_day, &export, error);
    }
    if (status == BS_OK) {
        status = store_scan(store, kind, write_row, &export, error);
    }
    if (status == BS_OK && kind && export.output.count == 0) {
        console_message("the bank has no %s puzzle", bs_kind_describe(kind).text);
    }
    bs_buffer_free(&export.days);
    BS_TRY(record_output_end(&export.output, status, error));
    return export.damaged ? bs_fail(error, BS_SHORT, "%s", "") : BS_OK;
}

static bool names_a_kind(const struct arguments *arguments) {
    const struct cli_option *const options[] = {KIND_OPTIONS};
    for (int i = 0; i < BS_COUNT(options); i++) {
        if (arguments_has(arguments, options[i])) {
            return true;
        }
    }
    return false;
}

static bs_status run(const struct arguments *arguments, bs_error *error) {
    bs_kind kind;
    BS_TRY(options_kind(arguments, &kind, error));
    struct bank bank;
    bs_status status = bank_open(arguments, STORE_EXISTING, &bank, error);
    if (status == BS_OK) {
        status = export_rows(bank.store, names_a_kind(arguments) ? &kind : NULL, arguments, error);
    }
    bank_close(&bank);
    return status;
}

const struct command export_command = {
    .name = "export",
    .summary = "Write the bank's puzzles, without marking them as shown",
    .details = "Writes every puzzle of every size, in order of id. Naming a kind narrows that,\n"
               "and its size is then 9x9 unless given. JSON holds all that 'bsudoku import'\n"
               "needs to rebuild the bank. A damaged row is reported and left out, and makes\n"
               "the exit status 1.",
    .options =
        (const struct cli_option *const[]){KIND_OPTIONS, &option_record_format, BANK_OPTIONS, NULL},
    .examples = (const char *const[]){"bsudoku export --format json",
                                      "bsudoku export --size 9 --level hard --format csv", NULL},
    .run = run,
};
