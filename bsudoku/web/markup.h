// The HTML and CSS of a theme, held against the Content-Security-Policy. What it always blocks is
// an error, and what it may block is a warning. Both name `path` and the line.
#pragma once

#include "base/buffer.h"

// Appends a template that gives this HTML, with relative addresses counted from the front page.
bs_status markup_to_template(const char *path, const char *html, bs_buffer *out, bs_error *error);

bs_status markup_check_style(const char *path, const char *css, bs_error *error);
