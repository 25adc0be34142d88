#include <stddef.h>

#include "cli/command.h"

#define COMMAND(name) extern const struct command name##_command;
#include "commands.inc" // NOLINT
#undef COMMAND

const struct command *const commands[] = {
#define COMMAND(name) &name##_command,
#include "commands.inc" // NOLINT
    NULL,
};
