// Fills empty square boards, one in each vector lane, by random search.
//
// At each step every lane tries its next row, giving each cell a random one of its candidates. A
// row that fails is tried again, and one that keeps failing sends the lane back to the top of its
// band of boxes. It never has to go further, since whole bands can always be extended.
#include "generate/batch.h"
#include "simd/build.h"

typedef uint16_t words __attribute__((vector_size(BS_VECTOR_BYTES)));
typedef int16_t signed_words __attribute__((vector_size(BS_VECTOR_BYTES)));

enum { LANES = BS_VECTOR_BYTES / 2 };

struct boards {
    words random[4];
    words column[BS_TOP_SIDE];     // the symbols that each column lacks
    words band_start[BS_TOP_SIDE]; // the same at the top of the band
    words box[BS_TOP_SIDE];        // the symbols that each box of the band lacks
    words rows_above;              // the band
    words rows_in_band;
    words tries; // of the next row
    bs_attempt *attempts[LANES];
};

// Doty-Humphrey's small fast chaotic generator on 16-bit words, so that each lane has its own.
BS_INLINE words next_random(words *state) {
    words result = state[0] + state[1] + state[3];
    state[3] += 1;
    state[0] = state[1] ^ state[1] >> 5;
    state[1] = state[2] + (state[2] << 3);
    state[2] = (state[2] << 6 | state[2] >> 10) + result;
    return result;
}

BS_INLINE words choose(words where, words yes, words no) {
    return (where & yes) | (~where & no);
}

BS_INLINE words count_members(words set) {
    set -= set >> 1 & 0x5555;
    set = (set & 0x3333) + (set >> 2 & 0x3333);
    return ((set + (set >> 4)) & 0x0f0f) * 0x0101 >> 8;
}

// A random one of at most `most` members, or nothing if the set is empty.
BS_INLINE words random_member(words set, int most, words random) {
    signed_words skip = (signed_words)((random >> 4) * count_members(set) >> 12);
    BS_UNROLL for (int i = 0; i < most - 1; i++) {
        set &= set + (words)(skip > (int16_t)i); // drops the lowest
    }
    return set & -set;
}

BS_INLINE int box_width(const bs_shape *shape) {
    return BS_FIXED ? 3 : shape->size.box_columns;
}

// Returns the lanes whose picks make a row. *hopeless has those where a symbol fits no cell.
BS_INLINE words try_row(const bs_shape *shape, struct boards *boards, words *picks,
                        words *hopeless) {
    int side = bs_side(shape);
    words candidates[BS_TOP_SIDE];
    words last_chance[BS_TOP_SIDE]; // those that no cell further right has
    words seen = {0};
    BS_UNROLL for (int i = side - 1; i >= 0; i--) {
        candidates[i] = boards->column[i] & boards->box[i / box_width(shape)];
        last_chance[i] = candidates[i] & ~seen;
        seen |= candidates[i];
    }
    words unused = (words){0} + (uint16_t)bs_mask_all(side);
    *hopeless = (words)(seen != unused);
    BS_UNROLL for (int i = 0; i < side; i++) {
        words urgent = last_chance[i] & unused;
        words options = urgent | (candidates[i] & unused & (words)(urgent == 0));
        picks[i] = random_member(options, side - i, next_random(boards->random));
        unused ^= picks[i];
    }
    return (words)(unused == 0);
}

// Takes lanes on past a row that is `made`, and back to the top of the band if they `give_up`.
BS_INLINE void move_on(const bs_shape *shape, struct boards *boards, const words *picks, words made,
                       words give_up) {
    uint16_t band_height = (uint16_t)(bs_side(shape) / box_width(shape));
    boards->rows_in_band -= made;
    words band_done = (words)(boards->rows_in_band == band_height);
    words new_band = band_done | give_up;
    boards->rows_above += band_done & band_height;
    boards->rows_in_band &= ~new_band;
    boards->tries &= ~(made | give_up);
    BS_UNROLL for (int i = 0; i < bs_side(shape); i++) {
        words used = picks[i] & made;
        boards->column[i] = choose(give_up, boards->band_start[i], boards->column[i] ^ used);
        boards->band_start[i] = choose(band_done, boards->column[i], boards->band_start[i]);
        boards->box[i / box_width(shape)] &= ~used;
    }
    BS_UNROLL for (int box = 0; box < band_height; box++) {
        boards->box[box] |= new_band;
    }
}

static void start_board(const bs_shape *shape, struct boards *boards, int lane,
                        bs_attempt *attempt) {
    uint64_t seed = bs_random_next(&attempt->random);
    for (int i = 0; i < BS_COUNT(boards->random); i++) {
        boards->random[i][lane] = (uint16_t)(seed >> 16 * i);
    }
    uint16_t all = (uint16_t)bs_mask_all(bs_side(shape));
    for (int i = 0; i < bs_side(shape); i++) {
        boards->column[i][lane] = boards->band_start[i][lane] = all;
    }
    boards->rows_above[lane] = 0;
    boards->attempts[lane] = attempt;
}

// Tries a row in each lane. Returns those of the `busy` lanes that it completed.
BS_STAGE uint32_t step(const bs_shape *restrict shape, struct boards *restrict boards,
                       uint32_t busy) {
    words picks[BS_TOP_SIDE];
    words hopeless;
    words made = try_row(shape, boards, picks, &hopeless);
    words rows = boards->rows_above + boards->rows_in_band;
    boards->tries += 1;
    uint16_t most_tries = (uint16_t)(bs_side(shape) / 2);
    move_on(shape, boards, picks, made, ~made & (hopeless | (words)(boards->tries == most_tries)));

    int side = bs_side(shape);
    BS_UNROLL for (int i = 0; i < side; i++) {
        picks[i] = count_members(picks[i] - 1) + 1;
    }
    for (uint32_t lanes = bs_lane_bits((bs_bits)made) & busy; lanes; lanes &= lanes - 1) {
        int lane = __builtin_ctz(lanes);
        uint8_t *row = boards->attempts[lane]->solution + rows[lane] * side;
        BS_UNROLL for (int i = 0; i < side; i++) {
            row[i] = (uint8_t)picks[i][lane];
            BS_PIN(row);
        }
    }
    return bs_lane_bits((bs_bits)(boards->rows_above == (uint16_t)side)) & busy;
}

void BS_BUILT(bs_fill)(bs_batch *batch) {
    struct boards boards = {0};
    for (int box = 0; box < BS_TOP_SIDE; box++) {
        boards.box[box] = ~(words){0};
    }
    uint32_t busy = 0;
    uint32_t free_lanes = UINT32_MAX >> (32 - LANES);
    for (int started = 0; started < batch->attempt_count || busy;) {
        for (; free_lanes && started < batch->attempt_count; free_lanes &= free_lanes - 1) {
            busy |= free_lanes & -free_lanes;
            start_board(batch->shape, &boards, __builtin_ctz(free_lanes),
                        &batch->attempts[started++]);
        }
        free_lanes = step(batch->shape, &boards, busy);
        busy ^= free_lanes;
    }
}
