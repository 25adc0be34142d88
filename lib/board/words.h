// What a reader is told of a board: its houses, its rules and its clashes. A NULL catalogue is
// English.
#pragma once

#include "base/label.h"
#include "board/grid.h"

// "box 5", "row 1" or "row 7 of the upper grid".
bs_label bs_house_label(const bs_catalogue *catalogue, const bs_shape *shape, int house);

// The same in all its forms, to stand in a sentence: see base/forms.h.
bs_label bs_house_forms(const bs_catalogue *catalogue, const bs_shape *shape, int house);

// Appends "9 twice in row 1 (r1c2,r1c3)".
void bs_write_clash(bs_buffer *out, const bs_catalogue *catalogue, const bs_shape *shape,
                    const bs_clash *clash, bs_first_symbol first);

// The same for an error's message.
bs_label bs_clash_describe(const bs_shape *shape, const bs_clash *clash);

// What fills a board's cells. A book may print letters or pictures in place of digits.
typedef enum {
    BS_NOUN_DIGIT,
    BS_NOUN_SYMBOL,
    BS_NOUN_LETTER,
    BS_NOUN_PICTURE,
    BS_NOUN_COUNT
} bs_noun;

// A sentence for each rule that a classic board lacks, on screen, on paper and in files alike.
void bs_write_rules(bs_buffer *out, const bs_catalogue *catalogue, bs_size size, bs_noun noun,
                    const char *between);
