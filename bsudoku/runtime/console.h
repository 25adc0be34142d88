// Results go to standard output and messages to standard error.
#pragma once

#include <stddef.h>

#include "base/buffer.h"

// Writes "bsudoku: <message>" and a newline.
void console_message(const char *format, ...) BS_PRINTF(1);

// Writes results. If the reader has gone, as `head` does, the process ends by SIGPIPE.
bs_status console_write(const char *bytes, size_t length, bs_error *error);

// Writes a buffer's text and empties it.
bs_status console_flush(bs_buffer *buffer, bs_error *error);
