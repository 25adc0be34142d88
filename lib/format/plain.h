// Plain text: one ASCII byte for each character that a person sees, so that the readers need know
// nothing of Unicode, terminal colours or forum tags.
#pragma once

#include <string.h>

#include "base/buffer.h"
#include "board/size.h"

#define BS_HEAVY_BAR '\x1e' // a thick or double upright border
#define BS_OTHER '\x7f'     // a character with no ASCII likeness

// Replaces the text of `plain`. Borders become '|', '-', '=' and '+', and dots become '.'.
void bs_plain_from_utf8(bs_buffer *plain, const char *bytes, size_t length);

// These ignore the locale, unlike <ctype.h>.
static inline bool bs_is_digit(int c) {
    return c >= '0' && c <= '9';
}

static inline bool bs_is_letter(int c) {
    return (c >= 'A' && c <= 'Z') || (c >= 'a' && c <= 'z');
}

static inline bool bs_is_space(int c) {
    return c == ' ' || c == '\t';
}

static inline bool bs_is_one_of(int c, const char *set) {
    return c > 0 && strchr(set, c);
}

// From 0 for 'A' or 'a'.
static inline int bs_letter_index(int letter) {
    return (letter | ('a' - 'A')) - 'a';
}

// Part of a line.
typedef struct {
    const char *start;
    const char *end;
} bs_span;

static inline bs_span bs_span_of(const char *text) {
    return (bs_span){text, text + strlen(text)};
}

static inline int bs_span_length(bs_span span) {
    return (int)(span.end - span.start);
}

// Drops the characters of `set` from both ends.
bs_span bs_span_trim(bs_span span, const char *set);

// How many of its characters are in `set`.
int bs_span_count(bs_span span, const char *set);

// Whether it is this lower-case word, in either case.
bool bs_span_is(bs_span span, const char *word);

// Moves the next run of characters that are not `separators` from `rest` to `word`.
bool bs_span_next_word(bs_span *rest, const char *separators, bs_span *word);

// Finds a word that names a size, such as "9x9", "6x6:3x2" or "twin".
bool bs_span_find_size(bs_span span, bs_size *size);
