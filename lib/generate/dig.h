// Digging one attempt: orbits in random order, and an orbit's cells one at a time. The caller
// checks each removal in its own way. For *.kernel.c files.
//
// Before a removal the clues have one solution. So any other solution afterwards differs at the
// removed cell, and the only question is whether that cell is still forced. Mostly it is a single
// of the remaining clues, and then no check is needed.
#pragma once

#include <string.h>

#include "board/variant.h"
#include "generate/batch.h"

typedef uint64_t bs_cell_set __attribute__((vector_size(BS_FIXED ? 16 : BS_TOP_CELLS / 8)));

// A cell in the order of removal.
typedef struct {
    uint16_t cell;
    uint8_t earlier; // how many cells of its orbit come before it
    uint8_t later;
} bs_turn;

// What all digs of a batch share.
typedef struct {
    bs_cell_set house[BS_TOP_HOUSES];
    bs_cell_set cell[BS_TOP_CELLS];
    bs_turn orbits[BS_TOP_CELLS][BS_MAX_ORBIT];
    const bs_batch *batch;
    bool hidden_singles; // whether they may stand in for a check
} bs_digger;

typedef struct {
    const bs_turn *next;
    const bs_turn *end;
    bs_cell_set empty;
    bs_lane_mask lacks[BS_TOP_HOUSES]; // the symbols that each house has no clue for
    uint8_t solution[BS_TOP_CELLS];
    uint8_t givens[BS_TOP_CELLS];
    bs_attempt *attempt;
    // For each symbol and kind of house, the cells whose house has no clue of that symbol.
    bs_cell_set open[BS_TOP_SIDE][3];
    bs_turn turns[BS_TOP_CELLS + BS_MAX_ORBIT];
} bs_dig;

BS_INLINE bool bs_cell_sets_meet(const bs_cell_set *a, const bs_cell_set *b) {
#if defined(BS_BUILD_AVX2) && defined(BS_BUILD_9X9)
    return !_mm_testz_si128((__m128i)*a, (__m128i)*b);
#else
    bs_cell_set both = *a & *b;
    uint64_t any = 0;
    for (size_t word = 0; word < sizeof both / sizeof any; word++) {
        any |= both[word];
    }
    return any != 0;
#endif
}

static inline void bs_digger_init(bs_digger *digger, const bs_batch *batch, bool hidden_singles) {
    const bs_shape *shape = batch->shape;
    memset(digger, 0, sizeof *digger);
    digger->batch = batch;
    // `open` needs each cell to be in one house of each kind.
    digger->hidden_singles = hidden_singles && shape->house_count == 3 * shape->side;
    for (int cell = 0; cell < bs_cell_count(shape); cell++) {
        digger->cell[cell][cell / 64] = (uint64_t)1 << cell % 64;
        for (int i = 0; i < bs_cell_house_count(shape, cell); i++) {
            digger->house[bs_cell_house(shape, cell, i)] |= digger->cell[cell];
        }
    }
    for (int i = 0; i < batch->orbit_count; i++) {
        const bs_orbit *orbit = &batch->orbits[i];
        for (int j = 0; j < orbit->cell_count; j++) {
            digger->orbits[i][j] = (bs_turn){orbit->cells[j], j, orbit->cell_count - 1 - j};
        }
    }
}

// Lines up the orbits in a new random order.
BS_INLINE void bs_dig_shuffle(const bs_digger *digger, bs_dig *dig) {
    uint16_t order[BS_TOP_CELLS];
    int count = digger->batch->orbit_count;
    bs_random random = dig->attempt->random;
    bs_random_order(&random, order, count);
    dig->attempt->random = random;
    bs_turn *end = dig->turns;
    for (int i = 0; i < count; i++) {
        const bs_turn *orbit = digger->orbits[order[i]];
        memcpy(end, orbit, sizeof digger->orbits[0]);
        end += 1 + orbit->later;
    }
    dig->next = dig->turns;
    dig->end = end;
}

// Starts with the attempt's whole solution as the clues.
BS_INLINE void bs_dig_start(const bs_digger *digger, bs_dig *dig, bs_attempt *attempt) {
    dig->attempt = attempt;
    dig->empty = (bs_cell_set){0};
    memcpy(dig->solution, attempt->solution, (size_t)bs_cell_count(digger->batch->shape));
    memcpy(dig->givens, attempt->solution, (size_t)bs_cell_count(digger->batch->shape));
    memset(dig->lacks, 0, sizeof dig->lacks);
    BS_UNROLL for (int symbol = 0; symbol < BS_TOP_SIDE; symbol++) {
        dig->open[symbol][0] = dig->open[symbol][1] = dig->open[symbol][2] = (bs_cell_set){0};
    }
    bs_dig_shuffle(digger, dig);
}

BS_INLINE int bs_dig_clues(const bs_shape *shape, const bs_dig *dig) {
    int clues = bs_cell_count(shape);
    for (size_t word = 0; word < sizeof dig->empty / sizeof(uint64_t); word++) {
        clues -= __builtin_popcountll(dig->empty[word]);
    }
    return clues;
}

// Passes over orbits that would leave too few clues, and stops at the attempt's target.
BS_STAGE void bs_dig_heed_clue_limits(const bs_digger *digger, bs_dig *dig) {
    int clues = bs_dig_clues(digger->batch->shape, dig);
    while (dig->next < dig->end && dig->next->earlier == 0 &&
           (clues <= dig->attempt->clue_target ||
            clues - 1 - dig->next->later < digger->batch->fewest_clues)) {
        dig->next += 1 + dig->next->later;
    }
}

BS_INLINE bool bs_dig_has_next(const bs_digger *digger, bs_dig *dig) {
    if (digger->batch->limits_clues) {
        bs_dig_heed_clue_limits(digger, dig);
    }
    return dig->next < dig->end;
}

// Takes a clue out or puts it back. After a removal, returns the cell's other candidates.
BS_INLINE bs_mask bs_dig_toggle(const bs_shape *restrict shape, const bs_digger *restrict digger,
                                bs_dig *restrict dig, size_t cell) {
    size_t symbol = dig->solution[cell] - (size_t)1;
    bs_lane_mask truth = (bs_lane_mask)(1U << symbol);
    bs_lane_mask rivals = ~truth;
    bs_cell_set *open = dig->open[symbol];
    BS_PIN(open);
    BS_UNROLL for (int i = 0; i < bs_cell_house_count(shape, cell); i++) {
        size_t house = bs_cell_house(shape, cell, i);
        rivals &= dig->lacks[house] ^= truth;
        open[i % 3] ^= digger->house[house];
    }
    dig->empty ^= digger->cell[cell];
    dig->givens[cell] ^= (uint8_t)(symbol + 1);
    return rivals;
}

// Whether an empty cell is the only place for its true value in one of its houses.
BS_INLINE bool bs_dig_is_hidden_single(const bs_shape *shape, const bs_digger *digger,
                                       const bs_dig *dig, size_t cell) {
    const bs_cell_set *open = dig->open[dig->solution[cell] - (size_t)1];
    bs_cell_set other_places = (dig->empty ^ digger->cell[cell]) & open[0] & open[1] & open[2];
    bool elsewhere = true;
    BS_UNROLL for (int i = 0; i < 3; i++) {
        elsewhere &=
            bs_cell_sets_meet(&other_places, &digger->house[bs_cell_house(shape, cell, i)]);
    }
    return !elsewhere & digger->hidden_singles;
}

// The check of the last removal failed, so its whole orbit stays. Moves past that orbit, and
// returns the cells that the caller must put back.
BS_INLINE const bs_turn *bs_dig_give_up_orbit(bs_dig *dig, int *count) {
    const bs_turn *last = dig->next - 1;
    dig->next += last->later;
    *count = last->earlier + 1;
    return last - last->earlier;
}

// Writes the finished dig to its attempt.
BS_INLINE void bs_dig_finish(const bs_shape *shape, const bs_dig *dig) {
    memcpy(dig->attempt->givens, dig->givens, (size_t)bs_cell_count(shape));
    dig->attempt->clues = bs_dig_clues(shape, dig);
}

// Whether the one-puzzle solver proves, within the call limit, that the last removed cell is
// forced.
static inline bool bs_dig_prove(const bs_batch *batch, const bs_dig *dig) {
    bs_search_limit limit = {batch->call_limit, batch->cancel};
    return bs_solver_find_other(batch->solver, dig->givens, dig->solution, dig->next[-1].cell,
                                &limit) == BS_SEARCH_NONE;
}
