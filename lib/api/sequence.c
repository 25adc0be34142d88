#include "sequence.h"

#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"
#include "base/util.h"
#include "generate/tally.h"

struct bs_sequence {
    bs_recipe recipe; // with `rate` off, so that only the puzzles that are taken cost a rating
    bool rate;
    bs_generator *generator;
    bs_tally tally;
    uint64_t attempts;

    size_t line_size; // with its NUL
    bs_buffer made;   // of the last batch: each puzzle's bs_puzzle, givens and solution
    size_t taken;     // bytes of `made`
};

bs_status bs_sequence_new(const bs_recipe *recipe, const atomic_bool *cancel,
                          bs_sequence **sequence, bs_error *error) {
    BS_TRY(bs_recipe_check(recipe, error));
    bs_sequence *made = calloc(1, sizeof *made);
    if (!made) {
        return bs_fail_memory(error);
    }
    made->recipe = *recipe;
    made->recipe.rate = false;
    made->rate = recipe->rate;
    made->line_size = (size_t)bs_size_cell_count(recipe->kind.size) + 1;
    bs_status status = bs_tally_init(&made->tally, &made->recipe, error);
    if (status == BS_OK) {
        status = bs_generator_new(&made->recipe, bs_kernel_best(), cancel, &made->generator, error);
    }
    if (status == BS_OK) {
        *sequence = made;
    } else {
        bs_sequence_free(made);
    }
    return status;
}

void bs_sequence_free(bs_sequence *sequence) {
    if (sequence) {
        bs_generator_free(sequence->generator);
        bs_tally_free(&sequence->tally);
        bs_buffer_free(&sequence->made);
        free(sequence);
    }
}

static bool keep(void *context, uint64_t attempt, bs_puzzle *puzzle) {
    bs_sequence *sequence = context;
    if (bs_tally_accept(&sequence->tally, attempt, puzzle->givens)) {
        bs_buffer_append(&sequence->made, puzzle, sizeof *puzzle);
        bs_buffer_append(&sequence->made, puzzle->givens, sequence->line_size);
        bs_buffer_append(&sequence->made, puzzle->solution, sequence->line_size);
    }
    return true;
}

static bs_status make_batch(bs_sequence *sequence, bs_error *error) {
    uint64_t first = sequence->attempts;
    BS_TRY(bs_tally_check(&sequence->tally, first, error));
    // Batches double, so the first puzzle comes at once and a long run reaches full speed.
    int count = (int)BS_MIN(first + 1, (uint64_t)bs_recipe_batch_size(&sequence->recipe));
    sequence->attempts += (uint64_t)count;
    sequence->taken = 0;
    bs_buffer_truncate(&sequence->made, 0);
    BS_TRY(bs_generator_run(sequence->generator, first, count, keep, sequence, error));
    return bs_buffer_status(&sequence->made, error);
}

bs_status bs_sequence_next(bs_sequence *sequence, bs_puzzle *puzzle, bs_error *error) {
    while (sequence->taken == sequence->made.length) {
        BS_TRY(make_batch(sequence, error));
    }
    const char *entry = sequence->made.data + sequence->taken;
    sequence->taken += sizeof *puzzle + 2 * sequence->line_size;
    memcpy(puzzle, entry, sizeof *puzzle);
    puzzle->givens = entry + sizeof *puzzle;
    puzzle->solution = puzzle->givens + sequence->line_size;
    return sequence->rate ? bs_generator_rate(sequence->generator, puzzle, error) : BS_OK;
}
