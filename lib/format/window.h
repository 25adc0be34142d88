// The next few lines of the input as plain text. The window ends where JSON or XML begins, since
// those are not made of lines.
#pragma once

#include "format/plain.h"
#include "format/source.h"

enum { BS_WINDOW_LINES = 256, BS_LONGEST_LINE = 1 << 20 };

typedef struct {
    int64_t number;
    bs_span text;  // followed by a NUL
    bool too_long; // and so its text is only a stand-in
    bs_buffer storage;
} bs_line;

typedef enum { BS_SYNTAX_LINES, BS_SYNTAX_JSON, BS_SYNTAX_XML } bs_syntax;

typedef struct {
    bs_source *source;
    bool seen_text; // a line that is not blank
    bool past_top;  // nor a comment or a Markdown fence
    bool skipping;  // the rest of a line that is too long
    int first;
    int count;
    bs_line lines[BS_WINDOW_LINES];
} bs_window;

// NULL past the last line, and past BS_WINDOW_LINES.
const bs_line *bs_window_peek(bs_window *window, int index);

void bs_window_drop(bs_window *window, int count);

// What follows the lines that have been looked at.
bs_syntax bs_window_next_syntax(bs_window *window);

void bs_window_free(bs_window *window);
