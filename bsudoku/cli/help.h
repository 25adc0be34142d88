// The text of --help, made from the commands' descriptions.
#pragma once

#include "base/buffer.h"
#include "cli/command.h"

void help_overview(bs_buffer *out);
void help_command(bs_buffer *out, const struct command *command);
