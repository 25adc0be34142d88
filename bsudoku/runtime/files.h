// The small text files that people write, such as a plan, and the paths between them.
#pragma once

#include "base/buffer.h"

// Reads a whole file as UTF-8, without a byte-order mark and with "\n" ending every line.
bs_status read_text_file(const char *path, bs_buffer *text, bs_error *error);

// `path` as seen from the folder that holds `file`. The caller frees it. NULL when out of memory.
char *path_beside(const char *file, const char *path);
