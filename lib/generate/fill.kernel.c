// Fills an empty board row by row, giving each cell a random one of its candidates. A row that
// fails is tried again, and one that keeps failing sends the search back a row.
#include "board/variant.h"
#include "generate/batch.h"

enum { ROW_TRIES = 4 };

BS_INLINE bs_mask random_member(bs_mask set, uint32_t random) {
    unsigned skip = (random & 0xffff) * (unsigned)bs_mask_count(set) >> 16;
#ifdef BS_BUILD_AVX2
    return _pdep_u32(1U << skip, set);
#else
    for (; skip > 0; skip--) {
        set &= set - 1;
    }
    return set & -set;
#endif
}

BS_INLINE bool try_row(const bs_shape *shape, const bs_mask *candidates, const bs_mask *later,
                       bs_random *random, bs_mask *picks) {
    bs_mask unused = bs_mask_all(bs_side(shape));
    uint64_t bits = 0;
    BS_UNROLL for (int i = 0; i < bs_side(shape); i++) {
        bits = i % 4 == 0 ? bs_random_next(random) : bits >> 16;
        bs_mask options = candidates[i] & unused;
        bs_mask last_chance = options & ~later[i];
        picks[i] = random_member(last_chance ? last_chance : options, (uint32_t)bits);
        unused ^= picks[i];
    }
    return unused == 0;
}

BS_INLINE void toggle_row(const bs_shape *shape, int row, const bs_mask *picks, bs_mask *lacks) {
    BS_UNROLL for (int i = 0; i < bs_side(shape); i++) {
        int cell = row * bs_side(shape) + i;
        lacks[bs_cell_house(shape, cell, 0)] ^= picks[i];
        lacks[bs_cell_house(shape, cell, 2)] ^= picks[i];
    }
}

BS_INLINE bool fill_row(const bs_shape *shape, int row, const bs_mask *lacks, bs_random *random,
                        bs_mask *picks) {
    bs_mask candidates[BS_TOP_SIDE];
    bs_mask later[BS_TOP_SIDE]; // the candidates of the cells further right
    bs_mask seen = 0;
    BS_UNROLL for (int i = bs_side(shape) - 1; i >= 0; i--) {
        int cell = row * bs_side(shape) + i;
        candidates[i] = lacks[bs_cell_house(shape, cell, 0)] & lacks[bs_cell_house(shape, cell, 2)];
        later[i] = seen;
        seen |= candidates[i];
    }
    for (int tries = 0; tries < ROW_TRIES; tries++) {
        if (try_row(shape, candidates, later, random, picks)) {
            return true;
        }
    }
    return false;
}

static void fill_board(const bs_shape *shape, bs_attempt *attempt) {
    bs_random random = attempt->random;
    bs_mask picks[BS_TOP_SIDE][BS_TOP_SIDE];
    bs_mask lacks[BS_TOP_HOUSES];
    for (int house = 0; house < bs_house_count(shape); house++) {
        lacks[house] = bs_mask_all(bs_side(shape));
    }
    for (int row = 0, failures = 0; row < bs_side(shape);) {
        if (fill_row(shape, row, lacks, &random, picks[row])) {
            toggle_row(shape, row, picks[row], lacks);
            row++;
            continue;
        }
        // The cause may lie further up, so now and then go back further.
        for (int back = 1 + __builtin_ctz(++failures); back > 0 && row > 0; back--) {
            row--;
            toggle_row(shape, row, picks[row], lacks);
        }
    }
    uint8_t *solution = attempt->solution;
    for (int row = 0; row < bs_side(shape); row++) {
        BS_UNROLL for (int i = 0; i < bs_side(shape); i++) {
            *solution++ = (uint8_t)bs_mask_first(picks[row][i]);
        }
    }
    attempt->random = random;
}

void BS_BUILT(bs_fill)(bs_batch *batch) {
    for (int i = 0; i < batch->attempt_count; i++) {
        fill_board(batch->shape, &batch->attempts[i]);
    }
}
