#include "generate/generator.h"

#include <stdlib.h>

#include "generate/batch.h"
#include "generate/maker.h"
#include "logic/effort.h"
#include "logic/ladder.h"
#include "logic/level.h"
#include "logic/rating.h"

struct bs_generator {
    bs_recipe recipe;
    bs_kernel kernel;
    const atomic_bool *cancel;
    bs_technique technique; // if the recipe names one
    bs_range ratings;       // that the recipe may want
    bool level_fits[BS_LEVEL_COUNT];
    bs_shape *shape; // of the size
    bs_climber *climber;

    // Where each puzzle has its own layout.
    const bs_maker *maker;
    void *workspace;
    bs_shape_slot own_shape;

    // Where all have one shape.
    bs_batch batch;
    bs_level_question levels[]; // one for each attempt of the batch
};

// An attempt's puzzle, before the recipe has judged it.
struct find {
    uint64_t attempt;
    const uint8_t *givens;
    const uint8_t *solution;
    const char *layout;
    bs_level level;
    int clues;
};

struct delivery {
    bs_puzzle_sink *sink;
    void *context;
    bool wants_more;
};

void bs_generator_free(bs_generator *generator) {
    if (generator) {
        if (generator->workspace) {
            generator->maker->stop(generator->workspace);
        }
        bs_batch_free(&generator->batch);
        free(generator->own_shape.shape);
        free(generator->climber);
        free(generator->shape);
        free(generator);
    }
}

// False when out of memory.
static bool start_work(bs_generator *generator) {
    bs_kernel kernel = generator->kernel;
    const bs_recipe *recipe = &generator->recipe;
    generator->maker = bs_maker_of(recipe->kind.size);
    if (!generator->maker) {
        return bs_batch_init(&generator->batch, recipe, generator->shape, kernel,
                             generator->cancel);
    }
    generator->workspace =
        generator->maker->start(recipe, generator->shape, kernel, generator->cancel);
    return generator->workspace != NULL;
}

bs_status bs_generator_new(const bs_recipe *recipe, bs_kernel kernel, const atomic_bool *cancel,
                           bs_generator **generator, bs_error *error) {
    bs_technique technique = 0;
    if (recipe->technique) {
        BS_TRY(bs_rated_technique_parse(recipe->technique, &technique, error));
    }
    size_t capacity = (size_t)bs_recipe_batch_size(recipe);
    bs_generator *made = calloc(1, sizeof *made + capacity * sizeof *made->levels);
    if (!made) {
        return bs_fail_memory(error);
    }
    made->recipe = *recipe;
    made->kernel = kernel;
    made->cancel = cancel;
    made->technique = technique;
    made->ratings = bs_kind_ratings(&recipe->kind);
    for (bs_level level = 0; level < BS_LEVEL_COUNT; level++) {
        made->level_fits[level] = bs_recipe_level_can_fit(recipe, level);
    }
    made->shape = bs_shape_new(recipe->kind.size);
    made->climber = bs_climber_new();
    if (!made->shape || !made->climber || !start_work(made)) {
        bs_generator_free(made);
        return bs_fail_memory(error);
    }
    *generator = made;
    return BS_OK;
}

// Sets the puzzle's rating and what goes with it. A killer has none, and is left as it is.
static bs_status rate(bs_generator *generator, const struct find *find, int ceiling,
                      bs_puzzle *puzzle, bs_rated *rated, bs_error *error) {
    if (bs_size_has(puzzle->size, BS_KILLER)) {
        return BS_OK;
    }
    const bs_shape *shape = generator->shape;
    if (find->layout) {
        BS_TRY(bs_shape_for(&generator->own_shape, puzzle->size, find->layout, &shape, error));
    }
    bs_rate_settings settings = {.ceiling = ceiling,
                                 .cancel = generator->cancel,
                                 .skip_techniques = !generator->recipe.technique,
                                 .kernel = generator->kernel};
    if (!bs_rate(generator->climber, shape, find->givens, find->solution, &settings, rated)) {
        return bs_fail_cancelled(error);
    }
    puzzle->rating = rated->rating;
    puzzle->effort = rated->effort;
    puzzle->hardest = rated->hardest;
    return BS_OK;
}

// The highest rating with which the recipe would want this puzzle, or 0 if there is none. Playing
// it through costs far less than rating it, and leaves few ratings that give the effort asked for.
static int ceiling_for(const bs_generator *generator, const struct find *find) {
    const bs_kind *kind = &generator->recipe.kind;
    bs_range ratings = generator->ratings;
    if (!bs_range_is_set(kind->effort) || !bs_is_9x9(generator->shape)) {
        return ratings.max;
    }
    bs_play play = bs_play_through(generator->kernel, find->givens, find->solution);
    bool any = bs_range_narrow(&ratings, bs_level_ratings(kind->size, find->level)) &&
               bs_narrow_to_effort(&ratings, play, kind->effort);
    return any ? ratings.max : 0;
}

// Grades a puzzle as far as the recipe needs, and says whether the recipe wants it.
static bs_status judge(bs_generator *generator, const struct find *find, bs_puzzle *puzzle,
                       bool *wanted, bs_error *error) {
    const bs_recipe *recipe = &generator->recipe;
    bs_kind unrated = recipe->kind;
    unrated.rating = unrated.effort = (bs_range){0};
    unrated.hardest = NULL;
    *wanted = bs_kind_includes(&unrated, puzzle) && find->clues < generator->shape->cell_count &&
              generator->level_fits[find->level];
    if (!*wanted || !(recipe->rate || bs_recipe_selects_by_rating(recipe))) {
        return BS_OK;
    }

    bs_rated rated = {0};
    int ceiling = ceiling_for(generator, find);
    BS_TRY(ceiling > 0 ? rate(generator, find, ceiling, puzzle, &rated, error) : BS_OK);
    *wanted = bs_kind_includes(&recipe->kind, puzzle) &&
              (!recipe->technique || rated.techniques[generator->technique] > 0);
    return BS_OK;
}

static bs_status offer(bs_generator *generator, const struct find *find, struct delivery *delivery,
                       bs_error *error) {
    char givens[BS_MAX_CELLS + 1];
    char solution[BS_MAX_CELLS + 1];
    bs_puzzle puzzle = {.size = generator->shape->size,
                        .symmetry = generator->recipe.kind.symmetry,
                        .level = find->level,
                        .clues = find->clues,
                        .givens = givens,
                        .solution = solution,
                        .layout = find->layout};
    bool wanted = false;
    BS_TRY(judge(generator, find, &puzzle, &wanted, error));
    if (wanted) {
        bs_grid_to_line(generator->shape, find->givens, givens);
        bs_grid_to_line(generator->shape, find->solution, solution);
        delivery->wants_more = delivery->sink(delivery->context, find->attempt, &puzzle);
    }
    return BS_OK;
}

static void grade_batch(bs_generator *generator) {
    const bs_batch *batch = &generator->batch;
    for (int i = 0; i < batch->attempt_count; i++) {
        const bs_attempt *attempt = &batch->attempts[i];
        generator->levels[i] =
            (bs_level_question){attempt->givens, attempt->solution, BS_NO_CELL, BS_LEVEL_ANY};
    }
    bs_levels(generator->shape, batch->kernel, BS_HARD, generator->levels, batch->attempt_count,
              batch->cancel);
}

static bs_status run_batch(bs_generator *generator, uint64_t first, int count,
                           struct delivery *delivery, bs_error *error) {
    bs_batch *batch = &generator->batch;
    if (!bs_batch_run(batch, first, count)) {
        return bs_fail_memory(error);
    }
    if (!bs_cancelled(generator->cancel)) {
        grade_batch(generator);
    }
    if (bs_cancelled(generator->cancel)) {
        return bs_fail_cancelled(error);
    }
    for (int i = 0; i < batch->attempt_count && delivery->wants_more; i++) {
        const bs_attempt *attempt = &batch->attempts[i];
        struct find find = {.attempt = first + attempt->offset,
                            .givens = attempt->givens,
                            .solution = attempt->solution,
                            .level = generator->levels[i].level,
                            .clues = attempt->clues};
        BS_TRY(offer(generator, &find, delivery, error));
    }
    return BS_OK;
}

static bs_status run_maker(bs_generator *generator, uint64_t attempt, struct delivery *delivery,
                           bs_error *error) {
    bs_draft draft = {.level = BS_LEVEL_ANY};
    bs_random random = bs_random_stream(generator->recipe.seed, attempt);
    if (!generator->maker->attempt(generator->workspace, random, &draft)) {
        return bs_fail_memory(error);
    }
    if (bs_cancelled(generator->cancel)) {
        return bs_fail_cancelled(error);
    }
    if (draft.level == BS_LEVEL_ANY) {
        return BS_OK;
    }
    bs_layout_text layout = bs_pieces_text(&draft.pieces, generator->shape->size);
    struct find find = {.attempt = attempt,
                        .givens = draft.givens,
                        .solution = draft.solution,
                        .layout = layout.text,
                        .level = draft.level,
                        .clues = bs_grid_count_filled(generator->shape, draft.givens)};
    return offer(generator, &find, delivery, error);
}

bs_status bs_generator_run(bs_generator *generator, uint64_t first, int count, bs_puzzle_sink *sink,
                           void *context, bs_error *error) {
    struct delivery delivery = {sink, context, true};
    while (count > 0 && delivery.wants_more) {
        int size = generator->maker ? 1 : BS_MIN(count, bs_recipe_batch_size(&generator->recipe));
        BS_TRY(generator->maker ? run_maker(generator, first, &delivery, error)
                                : run_batch(generator, first, size, &delivery, error));
        first += (uint64_t)size;
        count -= size;
    }
    return BS_OK;
}

bs_status bs_generator_rate(bs_generator *generator, bs_puzzle *puzzle, bs_error *error) {
    if (puzzle->rating.tenths != 0) {
        return BS_OK;
    }
    uint8_t givens[BS_MAX_CELLS];
    uint8_t solution[BS_MAX_CELLS];
    BS_TRY(bs_grid_from_line(generator->shape, puzzle->givens, givens, error));
    BS_TRY(bs_grid_from_line(generator->shape, puzzle->solution, solution, error));
    struct find find = {.givens = givens, .solution = solution, .layout = puzzle->layout};
    bs_rated rated;
    return rate(generator, &find, 0, puzzle, &rated, error);
}
