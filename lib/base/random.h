// Random numbers with explicit state, the same on every platform (SplitMix64).
#pragma once

#include <stdint.h>

typedef struct {
    uint64_t state;
} bs_random;

static inline uint64_t bs_random_next(bs_random *random) {
    uint64_t bits = random->state += 0x9e3779b97f4a7c15U;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31);
}

// Stream number `index` of a seed. Near seeds and near indexes give unrelated streams.
static inline bs_random bs_random_stream(uint64_t seed, uint64_t index) {
    bs_random random = {seed};
    random.state = bs_random_next(&random) + index;
    random.state = bs_random_next(&random);
    return random;
}

// From 0 to bound - 1. The bias is under bound / 2^32.
static inline uint32_t bs_random_below(bs_random *random, uint32_t bound) {
    return (uint32_t)(((bs_random_next(random) >> 32) * bound) >> 32);
}

// The same, but drawn from the top of `bits`, which keeps the rest. 64 fresh bits serve four draws
// with bounds up to 1024.
static inline uint32_t bs_random_draw(uint64_t *bits, uint32_t bound) {
#ifdef __SIZEOF_INT128__
    uint64_t top = (uint64_t)((unsigned __int128)*bits * bound >> 64);
#else
    uint64_t top = ((*bits >> 32) * bound + ((*bits & UINT32_MAX) * bound >> 32)) >> 32;
#endif
    *bits *= bound;
    return (uint32_t)top;
}

// Fills `order` with 0 to count - 1 in random order. `count` is at most 1024.
static inline void bs_random_order(bs_random *random, uint16_t *order, int count) {
    uint64_t bits = 0;
    for (int i = 0; i < count; i++) {
        bits = i % 4 == 0 ? bs_random_next(random) : bits;
        uint32_t other = bs_random_draw(&bits, (uint32_t)i + 1);
        order[i] = (uint16_t)i;
        order[i] = order[other];
        order[other] = (uint16_t)i;
    }
}
