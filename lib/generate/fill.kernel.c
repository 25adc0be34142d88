// Fills an empty square board row by row, giving each cell a random one of its candidates. A row
// that fails is tried again, and one that keeps failing sends the search back.
#include "board/variant.h"
#include "generate/batch.h"

enum { ROW_TRIES = 6, SIDE = BS_MAX_QUICK_FILL_SIDE };

// What the rows above leave to a row: the symbols that each of its cells' column and box lack.
struct lacks {
    bs_mask column[SIDE];
    bs_mask box[SIDE];
};

BS_INLINE int box_width(const bs_shape *shape) {
    return BS_FIXED ? 3 : shape->size.box_columns;
}

// A random one of `set`, or nothing if it is empty.
BS_INLINE bs_mask random_member(bs_mask set, uint64_t *bits) {
    uint32_t skip = bs_random_draw(bits, (uint32_t)bs_mask_count(set));
#ifdef BS_BUILD_AVX2
    return _pdep_u32(1U << skip, set);
#else
    BS_UNROLL for (uint32_t i = 0; i < SIDE - 1; i++) {
        set &= set - (i < skip);
    }
    return set & -set;
#endif
}

// One word of random bits serves a row, which has under 2^19 arrangements.
BS_INLINE bool try_row(const bs_shape *shape, const bs_mask *candidates, const bs_mask *last_chance,
                       uint64_t bits, bs_mask *picks) {
    bs_mask unused = bs_mask_all(bs_side(shape));
    int last = bs_side(shape) - 1;
    BS_UNROLL for (int i = 0; i < last; i++) {
        bs_mask urgent = last_chance[i] & unused;
        picks[i] = random_member(urgent ? urgent : candidates[i] & unused, &bits);
        unused ^= picks[i];
    }
    picks[last] = unused;
    return (unused & candidates[last] & -unused) == unused;
}

BS_INLINE bool fill_row(const bs_shape *shape, const struct lacks *lacks, bs_random *random,
                        bs_mask *picks) {
    bs_mask candidates[SIDE] = {0};
    bs_mask last_chance[SIDE] = {0}; // those that no cell further right has
    bs_mask seen = 0;
    BS_UNROLL for (int i = bs_side(shape) - 1; i >= 0; i--) {
        candidates[i] = lacks->column[i] & lacks->box[i / box_width(shape)];
        last_chance[i] = candidates[i] & ~seen;
        seen |= candidates[i];
    }
    for (int tries = 0; tries < ROW_TRIES && seen == bs_mask_all(bs_side(shape)); tries++) {
        if (try_row(shape, candidates, last_chance, bs_random_next(random), picks)) {
            return true;
        }
    }
    return false;
}

BS_INLINE void leave_to_next_row(const bs_shape *shape, int row, const bs_mask *picks,
                                 const struct lacks *lacks, struct lacks *next) {
    int width = box_width(shape);
    bs_mask new_band = (row + 1) % (bs_side(shape) / width) == 0 ? UINT32_MAX : 0;
    BS_UNROLL for (int box = 0; box < bs_side(shape) / width; box++) {
        bs_mask lacking = lacks->box[box];
        BS_UNROLL for (int i = box * width; i < (box + 1) * width; i++) {
            next->column[i] = lacks->column[i] ^ picks[i];
            lacking ^= picks[i];
        }
        next->box[box] = lacking | new_band;
    }
}

static void fill_board(const bs_shape *shape, bs_attempt *attempt) {
    bs_random random = attempt->random;
    uint8_t *solution = attempt->solution;
    int side = bs_side(shape);
    struct lacks lacks[SIDE];
    for (int i = 0; i < SIDE; i++) {
        lacks[0].column[i] = lacks[0].box[i] = bs_mask_all(side);
    }
    int row = 0;
    for (int failures = 0; row < side - 1;) {
        bs_mask picks[SIDE] = {0};
        if (!fill_row(shape, &lacks[row], &random, picks)) {
            // The cause may lie further up, so now and then go back further.
            int back = 1 + __builtin_ctz(++failures) / 2;
            row = BS_MAX(row - back, 0);
            continue;
        }
        leave_to_next_row(shape, row, picks, &lacks[row], &lacks[row + 1]);
        BS_UNROLL for (int i = 0; i < side; i++) {
            solution[row * side + i] = (uint8_t)bs_mask_first(picks[i]);
        }
        row++;
    }
    // Each column lacks one symbol now, and those always make a good last row.
    BS_UNROLL for (int i = 0; i < side; i++) {
        solution[row * side + i] = (uint8_t)bs_mask_first(lacks[row].column[i]);
    }
    attempt->random = random;
}

void BS_BUILT(bs_fill)(bs_batch *batch) {
    for (int i = 0; i < batch->attempt_count; i++) {
        fill_board(batch->shape, &batch->attempts[i]);
    }
}
