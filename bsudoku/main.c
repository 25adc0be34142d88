// Finds the command, runs it, and turns its status into a message and an exit status.
#include <string.h>

#include "cli/language.h"
#include "cli/options.h"
#include "runtime/console.h"
#include "runtime/system.h"

static int exit_status(bs_status status) {
    switch (status) {
    case BS_OK:
        return 0;
    case BS_SHORT:
    case BS_CANCELLED:
    case BS_GONE:
        return 1;
    case BS_INVALID:
        return 2;
    default:
        return 3;
    }
}

static bs_status find_command(const char *name, const struct command **found, bs_error *error) {
    bs_buffer names = {0};
    for (const struct command *const *command = commands; *command; command++) {
        if (strcmp((*command)->name, name) == 0) {
            *found = *command;
            bs_buffer_free(&names);
            return BS_OK;
        }
        bs_buffer_printf(&names, "%s, ", (*command)->name);
    }
    // Cut where a password could start.
    bs_error_set(error, BS_INVALID, "unknown command '%.*s'; start with one of %s--help, --version",
                 (int)strcspn(name, "=:"), name, bs_buffer_text(&names));
    bs_buffer_free(&names);
    return BS_INVALID;
}

static bs_status run_command(const struct command *command, const struct arguments *arguments,
                             bs_error *error) {
    BS_TRY(choose_language(arguments, error));
    if (command->run) {
        return command->run(arguments, error);
    }
    struct bank bank = {.database = arguments_text(arguments, &option_database),
                        .config = arguments_text(arguments, &option_config)};
    bs_status status = command->run_on_bank(arguments, &bank, error);
    bank_close(&bank);
    return status;
}

// Runs a command, or leaves the help or the version in `text`.
static bs_status dispatch(int argc, char **argv, bs_buffer *text, bs_error *error) {
    if (argc < 2) {
        return bs_fail(error, BS_INVALID, "no command given; see 'bsudoku --help'");
    }
    BS_TRY(check_chosen_kernel(error));
    const char *first = argv[1];
    if (strcmp(first, "--version") == 0) {
        bs_buffer_printf(text, "bsudoku %s (kernel: %s)\n", BSUDOKU_VERSION,
                         bs_kernel_names[chosen_kernel()]);
        return BS_OK;
    }
    bool help = !strcmp(first, "--help") || !strcmp(first, "-h") || !strcmp(first, "help");
    if (help && argc == 2) {
        help_overview(text);
        return BS_OK;
    }

    const struct command *command = NULL;
    BS_TRY(find_command(help ? argv[2] : first, &command, error));
    struct arguments arguments = {.wants_help = help};
    bs_status status =
        help ? BS_OK : arguments_parse(command, argc - 2, argv + 2, &arguments, error);
    if (status == BS_OK && arguments.wants_help) {
        help_command(text, command);
    } else if (status == BS_OK) {
        status = run_command(command, &arguments, error);
    }
    arguments_free(&arguments);
    return status;
}

int main(int argc, char **argv) {
    bs_error error = {0};
    bs_buffer text = {0};
    bs_status status = dispatch(argc, argv, &text, &error);
    if (status == BS_OK) {
        status = console_flush(&text, &error);
    }
    bs_buffer_free(&text);
    if (status != BS_OK && error.message[0]) {
        console_message("%s", error.message);
    }
    return exit_status(status);
}
