// The --language option of the commands that write for readers.
#pragma once

#include "cli/arguments.h"

extern const struct cli_option option_language;

// Sets the language of the process, if the option is given.
bs_status choose_language(const struct arguments *arguments, bs_error *error);
