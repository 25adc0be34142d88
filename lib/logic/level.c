#include "logic/level.h"

#include <stddef.h>

void bs_levels(const bs_shape *shape, bs_kernel kernel, bs_level ceiling,
               bs_level_question *questions, int count, const atomic_bool *cancel) {
    bs_levels_function *build = bs_is_9x9(shape)     ? BS_PICK_BUILD(bs_levels, kernel, 9x9)
                                : bs_is_large(shape) ? BS_PICK_BUILD(bs_levels, kernel, large)
                                                     : BS_PICK_BUILD(bs_levels, kernel, small);
    build(shape, ceiling, questions, count, cancel);
}

bs_level bs_level_of(const bs_shape *shape, const uint8_t *givens, const uint8_t *solution) {
    bs_level_question question = {givens, solution, BS_NO_CELL, BS_LEVEL_ANY};
    bs_levels(shape, BS_KERNEL_PORTABLE, BS_HARD, &question, 1, NULL);
    return question.level;
}
