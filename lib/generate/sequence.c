#include "generate/sequence.h"

#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

#include "base/util.h"

// The first spans are short, so that output starts at once and an early stop has something to keep.
enum { FIRST_SPAN = 8, SPAN_GROWTH = 8 };

// A Bloom filter of 16 MB, however many puzzles pass. It never misses a repeat. It mistakes a new
// puzzle for one 1 time in 200 after ten million, which costs only that attempt.
enum { FILTER_BITS = 1 << 27, PROBES = 4 };

struct bs_sequence {
    bs_recipe recipe;
    bs_sequence_settings settings;
    uint64_t patience; // the recipe's

    // Owned by bs_sequence_plan.
    uint64_t planned;
    uint64_t round_end;
    uint64_t even_share; // of the round, for each worker
    int longest_span;

    // Owned by bs_sequence_settle.
    uint64_t settled;
    uint64_t accepted;
    uint64_t deadline; // the first attempt that comes too late
    uint8_t *seen;     // the filter; NULL where repeats are not to be feared

    // Owned by bs_sequence_next.
    bs_attempt_span span;
    int taken;

    bs_generator *generators[]; // one for each worker, made on first use
};

bs_status bs_sequence_new(const bs_recipe *recipe, bs_sequence_settings settings,
                          bs_sequence **sequence, bs_error *error) {
    BS_TRY(bs_recipe_check(recipe, error));
    settings.workers = BS_MAX(settings.workers, 1);
    bs_sequence *made = calloc(1, sizeof *made + (size_t)settings.workers * sizeof(bs_generator *));
    if (!made) {
        return bs_fail_memory(error);
    }
    made->recipe = *recipe;
    made->settings = settings;
    made->longest_span = FIRST_SPAN;
    made->deadline = made->patience = bs_recipe_patience(recipe);
    if (bs_recipe_may_repeat(recipe) && settings.wanted != 1) {
        made->seen = calloc(FILTER_BITS / 8, 1);
        if (!made->seen) {
            free(made);
            return bs_fail_memory(error);
        }
    }
    *sequence = made;
    return BS_OK;
}

void bs_sequence_free(bs_sequence *sequence) {
    if (sequence) {
        for (int worker = 0; worker < sequence->settings.workers; worker++) {
            bs_generator_free(sequence->generators[worker]);
        }
        bs_list_free(&sequence->span.outcomes);
        free(sequence->seen);
        free(sequence);
    }
}

// A round is the attempts that the yield so far says are still needed. So a request for one large
// puzzle makes one, and not one for each lane of each worker. With no goal, it doubles the puzzles.
void bs_sequence_start_round(bs_sequence *sequence) {
    uint64_t wanted = sequence->settings.wanted;
    uint64_t workers = (uint64_t)sequence->settings.workers;
    double tried = (double)sequence->planned;
    double found = (double)sequence->accepted;
    double missing = wanted ? (double)(wanted - sequence->accepted) : found + 1;
    double needed = found < 4 ? 3 * tried : missing * tried / found * 1.05;
    uint64_t attempts = (uint64_t)BS_MIN(BS_MAX(needed, missing), 1e15);
    sequence->round_end = sequence->planned + attempts;
    sequence->even_share = (attempts + workers - 1) / workers;
}

bool bs_sequence_plan(bs_sequence *sequence, bs_attempt_span *span) {
    uint64_t share = BS_MIN(sequence->even_share, sequence->round_end - sequence->planned);
    span->first = sequence->planned;
    span->count = (int)BS_MIN(share, (uint64_t)sequence->longest_span);
    sequence->planned += (uint64_t)span->count;
    sequence->longest_span =
        BS_MIN(sequence->longest_span * SPAN_GROWTH, bs_recipe_batch_size(&sequence->recipe));
    return span->count > 0;
}

struct collector {
    bs_attempt_span *span;
    uint64_t enough; // puzzles after which no more can be needed, or 0
    bs_status status;
    bs_error *error;
};

static bool collect(void *context, uint64_t attempt, bs_puzzle *puzzle) {
    struct collector *collector = context;
    bs_outcome outcome = {.puzzle = *puzzle, .attempt = attempt};
    collector->status = bs_list_add(&collector->span->outcomes, &outcome, collector->error);
    return collector->status == BS_OK &&
           (uint64_t)collector->span->outcomes.count != collector->enough;
}

static bs_status run(bs_sequence *sequence, const bs_recipe *recipe, int worker,
                     bs_attempt_span *span, bs_error *error) {
    const bs_sequence_settings *settings = &sequence->settings;
    bs_generator **generator = &sequence->generators[worker];
    if (!*generator) {
        BS_TRY(bs_generator_new(recipe, settings->kernel, settings->cancel, generator, error));
    }
    struct collector collector = {span, sequence->seen ? 0 : settings->wanted, BS_OK, error};
    bs_list_truncate(&span->outcomes, 0);
    BS_TRY(bs_generator_run(*generator, span->first, span->count, collect, &collector, error));
    return collector.status;
}

bs_status bs_sequence_run(bs_sequence *sequence, int worker, bs_attempt_span *span,
                          bs_error *error) {
    return run(sequence, &sequence->recipe, worker, span, error);
}

// Notes the puzzle, and says whether it is new.
static bool add_to_filter(uint8_t *seen, const bs_puzzle *puzzle) {
    uint64_t layout = puzzle->layout ? XXH3_64bits(puzzle->layout, strlen(puzzle->layout)) : 0;
    XXH128_hash_t hash = XXH3_128bits_withSeed(puzzle->givens, strlen(puzzle->givens), layout);
    bool is_new = false;
    for (uint64_t probe = 0; probe < PROBES; probe++) {
        uint64_t bit = (hash.low64 + probe * hash.high64) % FILTER_BITS;
        is_new |= !(seen[bit / 8] >> bit % 8 & 1);
        seen[bit / 8] |= (uint8_t)(1U << bit % 8);
    }
    return is_new;
}

void bs_sequence_settle(bs_sequence *sequence, bs_attempt_span *span) {
    uint64_t wanted = sequence->settings.wanted;
    for (int i = 0; i < span->outcomes.count && (!wanted || sequence->accepted < wanted); i++) {
        bs_outcome *outcome = &span->outcomes.items[i];
        outcome->accepted = outcome->attempt < sequence->deadline &&
                            (!sequence->seen || add_to_filter(sequence->seen, &outcome->puzzle));
        if (outcome->accepted) {
            uint64_t attempts = outcome->attempt + 1;
            sequence->accepted++;
            sequence->deadline =
                attempts + bs_patience_after(sequence->patience, attempts, sequence->accepted);
        }
    }
    sequence->settled = span->first + (uint64_t)span->count;
}

bs_status bs_sequence_check(const bs_sequence *sequence, bs_error *error) {
    return sequence->settled < sequence->deadline
               ? BS_OK
               : bs_recipe_give_up(&sequence->recipe, sequence->accepted > 0, error);
}

static bs_status next_span(bs_sequence *sequence, bs_error *error) {
    BS_TRY(bs_sequence_check(sequence, error));
    if (sequence->planned == sequence->round_end) {
        bs_sequence_start_round(sequence);
    }
    bs_sequence_plan(sequence, &sequence->span);
    bs_recipe unrated = sequence->recipe; // so that only the puzzles that are taken cost a rating
    unrated.rate = false;
    BS_TRY(run(sequence, &unrated, 0, &sequence->span, error));
    bs_sequence_settle(sequence, &sequence->span);
    sequence->taken = 0;
    return BS_OK;
}

bs_status bs_sequence_next(bs_sequence *sequence, bs_puzzle *puzzle, bs_error *error) {
    const bs_outcome *outcome = NULL;
    while (!outcome || !outcome->accepted) {
        while (sequence->taken == sequence->span.outcomes.count) {
            BS_TRY(next_span(sequence, error));
        }
        outcome = &sequence->span.outcomes.items[sequence->taken++];
    }
    *puzzle = outcome->puzzle;
    return sequence->recipe.rate ? bs_generator_rate(sequence->generators[0], puzzle, error)
                                 : BS_OK;
}
