// A theme's pictures. A browser shows nothing of one that has any fault, and does not say why.
#pragma once

#include "base/buffer.h"

// Appends the picture as it is to be served, or names `path` and its fault. `text` is UTF-8.
bs_status svg_file_adopt(const char *path, const char *text, bs_buffer *out, bs_error *error);
