// Results go to standard output and messages to standard error.
#pragma once

#include <stdint.h>

#include "base/buffer.h"

// Writes "bsudoku: <message>" and a newline. Whatever the arguments hold, that is one printable
// line.
void console_message(const char *format, ...) BS_PRINTF(1);

static inline const char *plural(int64_t count) {
    return count == 1 ? "" : "s";
}

// The status of a command that has said what is wrong, and so leaves no message to print.
#define fail_as_reported(error, status) bs_fail(error, status, "%s", "")

// Writes a buffer's results and empties it. If the reader has gone, as `head` does, the process
// ends by SIGPIPE.
bs_status console_flush(bs_buffer *buffer, bs_error *error);

// The same, but the stop flag ends it with BS_CANCELLED.
bs_status console_flush_until_stop(bs_buffer *buffer, bs_error *error);

// Whether standard output is a terminal that wants ANSI codes.
bool console_has_colour(void);
