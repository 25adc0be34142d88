#include "generate/tally.h"

#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

// 16 MB however many puzzles pass. The filter never misses a repeat. It mistakes a new puzzle for
// one 1 time in 200 after ten million, which costs only that attempt.
enum { FILTER_BITS = 1 << 27, PROBES = 4 };

bs_status bs_tally_init(bs_tally *tally, const bs_recipe *recipe, bs_error *error) {
    *tally = (bs_tally){.recipe = recipe, .deadline = bs_recipe_patience(recipe)};
    if (bs_recipe_may_repeat(recipe)) {
        tally->seen = calloc(FILTER_BITS / 8, 1);
        return tally->seen ? BS_OK : bs_fail_memory(error);
    }
    return BS_OK;
}

void bs_tally_free(bs_tally *tally) {
    free(tally->seen);
    tally->seen = NULL;
}

static bool note_if_new(uint8_t *seen, const char *givens) {
    XXH128_hash_t hash = XXH3_128bits(givens, strlen(givens));
    bool is_new = false;
    for (uint64_t probe = 0; probe < PROBES; probe++) {
        uint64_t bit = (hash.low64 + probe * hash.high64) % FILTER_BITS;
        is_new |= !(seen[bit / 8] >> bit % 8 & 1);
        seen[bit / 8] |= (uint8_t)(1U << bit % 8);
    }
    return is_new;
}

bool bs_tally_accept(bs_tally *tally, uint64_t attempt, const char *givens) {
    if (attempt >= tally->deadline || (tally->seen && !note_if_new(tally->seen, givens))) {
        return false;
    }
    tally->accepted++;
    tally->deadline =
        attempt + 1 + bs_recipe_patience_after(tally->recipe, attempt + 1, tally->accepted);
    return true;
}

bs_status bs_tally_check(const bs_tally *tally, uint64_t next, bs_error *error) {
    return next < tally->deadline ? BS_OK
                                  : bs_recipe_give_up(tally->recipe, tally->accepted > 0, error);
}
