// The text of a plan or a book file, made safe for libconfig. Left to itself, the library cuts
// large numbers to 32 bits, drops the rest of a file after an unclosed comment or string, refuses a
// byte-order mark or a trailing comma, and looks for included files in the working directory.
#pragma once

#include "base/buffer.h"

// Where a line of the text came from.
struct source_line {
    int file; // an offset into `paths`
    int number;
    char key[32]; // the last key on or before the line, or "" if it has several
};

struct source {
    bs_buffer text;  // without comments, and with included files in place
    bs_buffer lines; // a struct source_line for each line of the text
    bs_buffer paths; // NUL-separated
};

// Start from {0}. Free the source whatever the status.
bs_status source_read(struct source *source, const char *path, bs_error *error);
void source_free(struct source *source);

// `line` counts the lines of the text from 1, as libconfig does.
struct source_line source_line(const struct source *source, int line);
const char *source_path(const struct source *source, struct source_line line);
