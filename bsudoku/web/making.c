#include "web/making.h"

#include <string.h>

#include "generate/on_layout.h"
#include "generate/sequence.h"
#include "runtime/system.h"

struct making {
    struct exchange *exchange;
    const bs_recipe *recipe;
    const bs_shape *shape;
    uint8_t cells[BS_MAX_CELLS];
};

static bs_status take_first(struct making *making, bs_sequence *sequence, bs_error *error) {
    bs_puzzle puzzle;
    BS_TRY(bs_sequence_next(sequence, &puzzle, error));
    BS_TRY(puzzle_shape(making->exchange, puzzle.size, puzzle.layout, &making->shape, error));
    return bs_grid_from_line(making->shape, puzzle.givens, making->cells, error);
}

static bs_status make_on_any_layout(struct making *making, const atomic_bool *cancel,
                                    bs_error *error) {
    bs_sequence_settings settings = {.wanted = 1, .kernel = chosen_kernel(), .cancel = cancel};
    bs_sequence *sequence = NULL;
    BS_TRY(bs_sequence_new(making->recipe, settings, &sequence, error));
    bs_status status = take_first(making, sequence, error);
    bs_sequence_free(sequence);
    return status;
}

// The generator's own messages are in the words of the command line. These are in the page's.
static bs_status explain_invalid(const bs_recipe *recipe, const bs_shape *shape, bs_error *error) {
    bs_recipe bare = {.kind = recipe->kind};
    bs_clash clash;
    if (recipe->base && bs_grid_find_clash(shape, recipe->base, &clash)) {
        return bs_fail(error, BS_INVALID,
                       N_("some clues break the rules; correct the red ones first"));
    }
    if (bs_recipe_check(&bare, error) == BS_INVALID) { // a field that the page does not offer
        return BS_INVALID;
    }
    if (!recipe->base) {
        return bs_fail(error, BS_INVALID, N_("this layout has no solution"));
    }
    return bs_fail(error, BS_INVALID,
                   N_("these clues have no solution, so no puzzle can keep them all"));
}

static bs_status explain_short(const bs_recipe *recipe, const bs_shape *shape, bs_error *error) {
    if (bs_shape_layout(shape)) {
        return bs_fail(error, BS_SHORT,
                       N_("no puzzle of that kind turned up on this layout; try another level, "
                          "or start afresh"));
    }
    if (bs_recipe_check(&(bs_recipe){.kind = recipe->kind}, error) == BS_SHORT) {
        return bs_fail(error, BS_SHORT,
                       N_("no puzzle of this size has that level and symmetry; choose others"));
    }
    if (!recipe->base) {
        return bs_fail(error, BS_SHORT,
                       N_("no puzzle of that kind turned up; try another level or symmetry"));
    }
    return bs_fail(error, BS_SHORT,
                   N_("no puzzle of that kind turned up with these clues; try fewer clues, an "
                      "easier level or no symmetry"));
}

static bs_status make(void *context, const atomic_bool *cancel, bs_error *error) {
    struct making *making = context;
    const bs_recipe *recipe = making->recipe;
    const bs_shape *shape = making->shape;
    bs_status status =
        bs_shape_layout(shape)
            ? bs_generate_on_layout(recipe, shape, chosen_kernel(), cancel, making->cells, error)
            : make_on_any_layout(making, cancel, error);
    if (status == BS_SHORT || status == BS_CANCELLED) {
        return explain_short(recipe, shape, error);
    }
    return status == BS_INVALID ? explain_invalid(recipe, shape, error) : status;
}

bs_status make_puzzle(struct exchange *exchange, const bs_recipe *recipe, struct grid *grid,
                      bs_error *error) {
    struct making making = {.exchange = exchange, .recipe = recipe, .shape = grid->shape};
    BS_TRY(run_work(exchange, make, &making, error));
    grid->shape = making.shape;
    memcpy(grid->cells, making.cells, sizeof grid->cells);
    return BS_OK;
}
