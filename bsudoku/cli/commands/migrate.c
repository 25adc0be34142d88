#include "cli/bank.h"
#include "cli/options.h"
#include "runtime/console.h"

static void report(const struct store *store) {
    struct store_versions versions = store_versions(store);
    if (versions.found == versions.current) {
        console_message("%s is up to date, at schema version %d", store_name(store),
                        versions.current);
    } else if (versions.found == 0) {
        console_message("made a bank in %s, at schema version %d", store_name(store),
                        versions.current);
    } else {
        console_message("upgraded %s from schema version %d to %d", store_name(store),
                        versions.found, versions.current);
    }
}

static bs_status run(const struct arguments *arguments, bs_error *error) {
    struct bank bank;
    bs_status status = bank_open(arguments, STORE_MIGRATE, &bank, error);
    if (status == BS_OK && !arguments_has(arguments, &option_quiet)) {
        report(bank.store);
    }
    bank_close(&bank);
    return status;
}

const struct command migrate_command = {
    .name = "migrate",
    .summary = "Create the bank's tables, or upgrade them to this release",
    .details = "It is safe to run again, to run twice at once, and to interrupt. A bank from a\n"
               "newer release is refused and left as it is. On MariaDB and MySQL the database\n"
               "itself must exist.",
    .options = (const struct cli_option *const[]){BANK_OPTIONS, &option_quiet, NULL},
    .examples =
        (const char *const[]){
            "bsudoku migrate --database sqlite:bank.sqlite",
            "bsudoku migrate --database mysql://admin@db.example.org/sudoku",
            NULL,
        },
    .run = run,
};
