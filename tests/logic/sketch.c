#include "sketch.h"

#include <stdio.h>
#include <string.h>

#include "logic/ladder.h"
#include "support/testing.h"

static bs_mask numbers_in(const char *text) {
    bs_mask numbers = 0;
    for (; *text >= '1' && *text <= '9'; text++) {
        numbers |= bs_mask_of(*text - '0');
    }
    return numbers;
}

static void change_cell(bs_position *position, const char *word) {
    int cell = position->shape->cell_at[word[1] - '1'][word[3] - '1'];
    bs_mask values = numbers_in(word + 5);
    if (word[4] == '=') {
        position->candidates[cell] = values;
    } else if (word[4] == '+') {
        position->candidates[cell] |= values;
    } else {
        bs_step step;
        bs_step_guess(&step, (bs_candidate){cell, bs_mask_first(values)}, values);
        bs_position_apply(position, &step);
    }
}

static void confine(bs_position *position, const char *word) {
    const bs_shape *shape = position->shape;
    int kind = word[1] == 'b' ? BS_BOX : word[1] == 'r' ? BS_ROW : BS_COLUMN;
    const bs_house *house = &shape->houses[kind * shape->side + word[2] - '1'];
    for (int slot = 0; slot < shape->side; slot++) {
        if (!(numbers_in(word + 4) >> slot & 1)) {
            position->candidates[house->cells[slot]] &= ~bs_mask_of(word[0] - '0');
        }
    }
}

void sketch(bs_position *position, const char *words) {
    for (const char *word = words; *word; word += strspn(word, " ")) {
        (*word == 'r' ? change_cell : confine)(position, word);
        word += strcspn(word, " ");
    }
}

void sketch_blank(bs_position *position, const char *size) {
    static const test_cells nothing;
    bs_position_init(position, test_shape(size), nothing.cells);
}

void sketch_stuck(bs_position *position, const char *line, int highest) {
    const bs_shape *shape = test_shape("9x9");
    bs_position_init(position, shape, test_grid(shape, line).cells);
    bs_ladder *ladder = bs_ladder_new();
    bs_ladder_settings settings = {.unique = true, .highest_rung = highest};
    bs_step step;
    while (bs_ladder_next(ladder, position, &settings, &step) == BS_LADDER_STEP) {
        assert_int_equal(step.kind, BS_DEDUCE);
        bs_position_apply(position, &step);
    }
    bs_ladder_free(ladder);
}

const char *sentence_of(const bs_shape *shape, const bs_step *step) {
    static char sentence[1 << 15];
    bs_buffer text = {0};
    bs_step_describe(shape, step, &text);
    snprintf(sentence, sizeof sentence, "%s", bs_buffer_text(&text));
    bs_buffer_free(&text);
    return sentence;
}
