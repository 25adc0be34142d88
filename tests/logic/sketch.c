#include "sketch.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "search/solver.h"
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

void sketch_stuck(bs_position *position, const char *line, int rating) {
    const bs_shape *shape = test_shape("9x9");
    bs_position_init(position, shape, test_grid(shape, line).cells);
    bs_climber *climber = bs_climber_new();
    bs_climb_settings settings = {.ladder = bs_ladder_up_to(bs_rating_ladder, rating),
                                  .unique = true};
    bs_step step;
    while (bs_next_move(climber, position, &settings, &step) == BS_LADDER_STEP) {
        assert_int_equal(step.kind, BS_DEDUCE);
        bs_position_apply(position, &step);
    }
    free(climber);
}

void make_minimal(const bs_shape *shape, uint8_t *givens, const uint8_t *solution,
                  bs_random *random) {
    bs_solver *solver = bs_solver_new(shape, BS_KERNEL_PORTABLE);
    bs_search_limit limit = {UINT64_MAX, NULL};
    uint16_t order[BS_MAX_CELLS] = {0};
    bs_random_order(random, order, shape->cell_count);
    for (int i = 0; i < shape->cell_count; i++) {
        int cell = order[i];
        if (givens[cell]) {
            givens[cell] = 0;
            if (bs_solver_find_other(solver, givens, solution, cell, &limit) == BS_SEARCH_FOUND) {
                givens[cell] = solution[cell];
            }
        }
    }
    free(solver);
}

const char *sentence_of(const bs_shape *shape, const bs_step *step) {
    static char sentence[1 << 15];
    bs_buffer text = {0};
    bs_step_describe(NULL, shape, NULL, step, &text);
    snprintf(sentence, sizeof sentence, "%s", bs_buffer_text(&text));
    bs_buffer_free(&text);
    return sentence;
}
