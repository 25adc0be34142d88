// What `check` and `migrate` say about the schema's objects.
#include <string.h>

#include "bank/maintenance.h"
#include "runtime/console.h"

static void say_lines(const struct store *store, const bs_buffer *lines) {
    for (const char *line = bs_buffer_text(lines); *line;) {
        size_t length = strcspn(line, "\n");
        console_message("%s: %.*s", store_name(store), (int)length, line);
        line += length + (line[length] != '\0');
    }
}

static void say_limits(const struct store *store, const struct schema_report *report) {
    say_lines(store, &report->unchecked);
    if (report->without_procedures && report->fault_count == 0) {
        console_message("%s: " STORE_WITHOUT_PROCEDURES, store_name(store));
    }
}

bs_status bank_check_schema(struct store *store, bool quiet, int *fault_count, bs_error *error) {
    struct schema_report report = {0};
    bs_status status = store_review_schema(store, REPAIR_NOTHING, &report, error);
    if (status == BS_OK) {
        status = console_flush(&report.faults, error);
    }
    if (status == BS_OK && !quiet) {
        say_limits(store, &report);
    }
    struct store_versions versions = store_versions(store);
    if (status == BS_OK && !quiet && versions.found < versions.current) {
        console_message("%s is at schema version %d; 'bsudoku migrate' brings it to %d",
                        store_name(store), versions.found, versions.current);
    }
    *fault_count = report.fault_count;
    schema_report_free(&report);
    return status;
}

static void say_version(const struct store *store, const struct schema_report *report) {
    struct store_versions versions = store_versions(store);
    if (versions.found == 0) {
        console_message("made a bank in %s, at schema version %d", store_name(store),
                        versions.current);
    } else if (versions.found < versions.current) {
        console_message("upgraded %s from schema version %d to %d", store_name(store),
                        versions.found, versions.current);
    } else {
        bool nothing_to_say =
            !report->repairs.length && !report->unchecked.length && !report->without_procedures;
        console_message("%s is %sat schema version %d", store_name(store),
                        nothing_to_say ? "up to date, " : "", versions.current);
    }
}

// An upgrade builds on the older schema, so it may have failed on a fault that can be repaired.
static bool repair_older_schema(struct store_options options, enum schema_repair repair) {
    struct store *store = NULL;
    struct schema_report report = {0};
    bs_error ignored; // the upgrade's own error says more
    options.mode = STORE_EXISTING;
    if (store_open(&options, &store, &ignored) != BS_OK) {
        return false;
    }
    bs_status status = store_review_schema(store, repair, &report, &ignored);
    say_lines(store, &report.repairs);
    say_lines(store, &report.faults);
    bool repaired = status == BS_OK && report.repairs.length > 0 && report.fault_count == 0;
    schema_report_free(&report);
    store_close(store);
    return repaired;
}

static bs_status repair_schema(struct store *store, enum schema_repair repair, bool quiet,
                               bs_error *error) {
    struct schema_report report = {0};
    bs_status status = store_review_schema(store, repair, &report, error);
    say_lines(store, &report.repairs);
    if (status == BS_OK) {
        say_limits(store, &report);
        say_lines(store, &report.faults);
        if (report.fault_count > 0) {
            status = fail_as_reported(error, BS_FAILED);
        } else if (!quiet) {
            say_version(store, &report);
        }
    }
    schema_report_free(&report);
    return status;
}

bs_status bank_migrate(struct bank *bank, enum schema_repair repair, bool quiet, bs_error *error) {
    BS_TRY(bank_find(bank, STORE_MIGRATE, error));
    bs_status status = store_open(&bank->options, &bank->store, error);
    if (status == BS_FAILED && repair_older_schema(bank->options, repair)) {
        status = store_open(&bank->options, &bank->store, error);
    }
    BS_TRY(status);
    return repair_schema(bank->store, repair, quiet, error);
}
