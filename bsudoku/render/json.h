// JSON output shared by every command and route.
#pragma once

#include <jansson.h>

#include "base/buffer.h"
#include "board/puzzle.h"

// Appends a value and a newline, and releases the value. NULL counts as out of memory.
void render_json_line(bs_buffer *out, json_t *value);

// Sets `rating`, `rating_is_lower_bound` and `effort`. What is not known is null.
void json_set_grades(json_t *object, bs_rating rating, int effort);
