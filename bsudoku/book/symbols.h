// The letters or pictures that a book prints in place of digits.
#pragma once

#include "board/words.h"
#include "config/settings.h"

// They stand for 1, 2, 3... With a count of 0, a board keeps its own.
struct symbols {
    const char *items[BS_MAX_SIDE];
    int count;
};

// Reads key `symbols`, between graphics_enter and _leave.
bs_status symbols_read(const struct group *group, const char *typeface, struct symbols *symbols);

// "★ ● ▲ ■"
void symbols_write(bs_buffer *out, const struct symbols *symbols);

// BS_NOUN_DIGIT for a board that keeps its own, however many they are.
bs_noun symbols_noun(const struct symbols *symbols);
