// The level solver. A cell is one vector, and each lane holds its candidates in one puzzle.
//
// Every technique only removes candidates, and never one of a solution. So the fixed point of a set
// of techniques does not depend on their order, and a technique that one lane needs can be applied
// to all. The known solution decides nothing; it only makes "has one candidate" a comparison, and
// hands each house a matching.
#include "logic/level.h"
#include "simd/ternary.h"

typedef bs_lane_mask masks __attribute__((vector_size(BS_VECTOR_BYTES)));
enum { LANES = BS_VECTOR_BYTES / sizeof(bs_lane_mask) };

struct boards {
    masks candidates[BS_TOP_CELLS];
    masks truth[BS_TOP_CELLS];  // the solution's value
    masks goal[BS_TOP_CELLS];   // all ones where the cell must be deduced
    masks before[BS_TOP_CELLS]; // the candidates at the last look
    masks pending;              // not zero in a lane that is short of its goal
};

BS_INLINE masks where_equal(masks a, masks b) {
    return (masks)(a == b);
}

// Adds a cell's value to those `placed` in its house, where it has no other candidate.
BS_INLINE masks add_if_placed(masks placed, masks candidates, masks truth) {
#ifdef BS_BUILD_AVX512
    __mmask32 alone = _mm512_cmpeq_epi16_mask((__m512i)candidates, (__m512i)truth);
    return (masks)_mm512_mask_add_epi16((__m512i)placed, alone, (__m512i)placed, (__m512i)truth);
#else
    return placed | (candidates & where_equal(candidates, truth));
#endif
}

// Leaves a cell only its true value, unless that is among those with a choice of places.
BS_INLINE masks place_unless_among(masks with_choice, masks candidates, masks truth) {
#ifdef BS_BUILD_AVX512
    __mmask32 open = _mm512_test_epi16_mask((__m512i)with_choice, (__m512i)truth);
    return (masks)_mm512_mask_blend_epi16(open, (__m512i)truth, (__m512i)candidates);
#else
    return candidates & (truth | where_equal(truth & with_choice, truth));
#endif
}

// A cell with one candidate clears it from its house. With `hidden`, a symbol with one place left
// then takes that cell.
BS_INLINE void apply_singles(const bs_shape *shape, struct boards *boards, bool hidden) {
    BS_UNROLL for (int house = 0; house < bs_house_count(shape); house++) {
        masks placed = {0};
        masks left[BS_TOP_SIDE];
        masks truth[BS_TOP_SIDE];
        BS_UNROLL for (int i = 0; i < bs_side(shape); i++) {
            int cell = bs_house_cell(shape, house, i);
            left[i] = boards->candidates[cell];
            truth[i] = boards->truth[cell];
            if (BS_VECTOR_BYTES == 64) { // only AVX-512 has the registers
                BS_PIN_VECTOR(left[i]);
                BS_PIN_VECTOR(truth[i]);
            }
            placed = add_if_placed(placed, left[i], truth[i]);
        }
        masks once = {0};
        masks twice = {0};
        BS_UNROLL for (int i = 0; i < bs_side(shape); i++) {
            left[i] = bs_or_but(truth[i], left[i], placed);
            twice = bs_or_both(twice, once, left[i]);
            once |= left[i];
        }
        BS_UNROLL for (int i = 0; i < bs_side(shape); i++) {
            boards->candidates[bs_house_cell(shape, house, i)] =
                hidden ? place_unless_among(twice, left[i], truth[i]) : left[i];
        }
        BS_FORGET_REGISTERS();
    }
}

static void apply_naked_singles(const bs_shape *shape, struct boards *boards) {
    apply_singles(shape, boards, false);
}

static void apply_all_singles(const bs_shape *shape, struct boards *boards) {
    apply_singles(shape, boards, true);
}

BS_INLINE masks candidates_in(const struct boards *boards, const uint16_t *cells, int count) {
    masks found = {0};
    for (int i = 0; i < count; i++) {
        found |= boards->candidates[cells[i]];
    }
    return found;
}

// A symbol that a box or a line holds only where the two cross leaves the rest of both.
static void apply_crossings(const bs_shape *shape, struct boards *boards) {
    for (int i = 0; i < shape->crossing_count; i++) {
        const bs_crossing *crossing = &shape->crossings[i];
        int rest = BS_FIXED ? 6 : shape->side - crossing->cell_count;
        masks unlocked = candidates_in(boards, crossing->box_rest, rest) &
                         candidates_in(boards, crossing->line_rest, rest);
        for (int j = 0; j < rest; j++) {
            boards->candidates[crossing->box_rest[j]] &= unlocked;
            boards->candidates[crossing->line_rest[j]] &= unlocked;
        }
    }
}

enum { PART = 4, PART_SETS = 1 << PART };

// The candidates in each set of a house's cells, for PART cells at a time.
BS_INLINE void tabulate_house(const bs_shape *shape, const struct boards *boards, int house,
                              masks table[][PART_SETS]) {
    for (int first = 0; first < shape->side; first += PART) {
        masks *sets = table[first / PART];
        sets[0] = (masks){0};
        for (int i = 0; i < PART && first + i < shape->side; i++) {
            masks candidates = boards->candidates[shape->houses[house].cells[first + i]];
            for (int set = 0; set < 1 << i; set++) {
                sets[1 << i | set] = sets[set] | candidates;
            }
        }
    }
}

// A cell keeps a symbol only if each house has a place for it that the cell does not see.
static void apply_sightings(const bs_shape *shape, struct boards *boards) {
    masks table[(BS_TOP_SIDE + PART - 1) / PART][PART_SETS];
    for (int part = 0; part < BS_COUNT(table); part++) {
        table[part][0] = (masks){0};
    }
    const bs_sighting *end = shape->sightings + shape->sighting_count;
    for (const bs_sighting *sighting = shape->sightings; sighting < end;) {
        int house = sighting->house;
        tabulate_house(shape, boards, house, table);
        for (; sighting < end && sighting->house == house; sighting++) {
            masks unseen = {0};
#pragma GCC unroll 8
            for (int part = 0; part < BS_COUNT(table); part++) {
                unseen |= table[part][(sighting->unseen >> part * PART) % PART_SETS];
            }
            boards->candidates[sighting->cell] &= unseen;
        }
    }
}

static void apply_locked_candidates(const bs_shape *shape, struct boards *boards) {
    if (BS_FIXED || shape->sighting_count == 0) {
        apply_crossings(shape, boards);
    } else {
        apply_sightings(shape, boards);
    }
}

// Subsets of every size at once, by Regin's all-different filter. Let a cell point to the cells
// whose true values it has as candidates. A candidate is part of some arrangement of the house
// exactly when it lies on a cycle: when both cells reach the same cells.
BS_INLINE void apply_subsets_in(const bs_shape *shape, struct boards *boards, int house) {
    masks truth[BS_TOP_SIDE];
    masks reach[BS_TOP_SIDE];
    BS_UNROLL for (int i = 0; i < bs_side(shape); i++) {
        truth[i] = boards->truth[bs_house_cell(shape, house, i)];
        reach[i] = boards->candidates[bs_house_cell(shape, house, i)];
    }
    BS_UNROLL for (int via = 0; via < bs_side(shape); via++) {
        masks onward = reach[via];
        BS_UNROLL for (int i = 0; i < bs_side(shape); i++) {
            reach[i] |= onward & where_equal(reach[i] & truth[via], truth[via]);
        }
    }
    BS_UNROLL for (int i = 0; i < bs_side(shape); i++) {
        masks on_cycles = {0};
        BS_UNROLL for (int j = 0; j < bs_side(shape); j++) {
            on_cycles |= truth[j] & where_equal(reach[i], reach[j]);
        }
        boards->candidates[bs_house_cell(shape, house, i)] &= on_cycles;
    }
}

static void apply_subsets(const bs_shape *shape, struct boards *boards) {
    for (int house = 0; house < bs_house_count(shape); house++) {
        apply_subsets_in(shape, boards, house);
    }
}

// Updates `pending`, and says whether a lane that is still pending has changed.
static bool made_progress(const bs_shape *shape, struct boards *boards) {
    masks changed = {0};
    masks pending = {0};
    for (int cell = 0; cell < bs_cell_count(shape); cell++) {
        masks candidates = boards->candidates[cell];
        changed |= candidates ^ boards->before[cell];
        pending |= (candidates ^ boards->truth[cell]) & boards->goal[cell];
        boards->before[cell] = candidates;
    }
    boards->pending = pending;
    return bs_any((bs_bits)(changed & ~where_equal(pending, (masks){0})));
}

// Takes boards at the fixed point of the level below to the fixed point of `level`.
static void exhaust_level(const bs_shape *shape, struct boards *boards, bs_level level,
                          const atomic_bool *cancel) {
    static void (*const technique[])(const bs_shape *, struct boards *) = {
        [BS_VERY_EASY] = apply_naked_singles,
        [BS_EASY] = apply_all_singles,
        [BS_MEDIUM] = apply_locked_candidates,
        [BS_HARD] = apply_subsets,
    };
    bs_level cheapest = BS_MIN(level, BS_EASY);
    for (bs_level next = level; next <= level && bs_any((bs_bits)boards->pending);) {
        technique[next](shape, boards);
        next = made_progress(shape, boards) && !bs_cancelled(cancel) ? cheapest : next + 1;
    }
}

static void load_lane(const bs_shape *shape, struct boards *boards, int lane,
                      const bs_level_question *question) {
    bs_lane_mask all = (bs_lane_mask)(UINT32_MAX >> (32 - bs_side(shape)));
    const uint8_t *givens = question->givens;
    const uint8_t *solution = question->solution;
    for (int cell = 0; cell < bs_cell_count(shape); cell++) {
        bs_lane_mask truth = (bs_lane_mask)(1U << (solution[cell] - 1));
        boards->truth[cell][lane] = truth;
        boards->candidates[cell][lane] = truth | (all & -(givens[cell] == 0));
    }
}

static void load(const bs_shape *shape, struct boards *boards, bs_level_question *const *questions,
                 int count) {
    masks whole = {0};
    masks goals = ~(masks){0};
    for (int cell = 0; count < LANES && cell < bs_cell_count(shape); cell++) {
        boards->truth[cell] = boards->candidates[cell] = (masks){0};
    }
    for (int lane = 0; lane < count; lane++) {
        load_lane(shape, boards, lane, questions[lane]);
        whole[lane] = (bs_lane_mask) - (questions[lane]->goal == BS_NO_CELL);
        goals[lane] = (bs_lane_mask)questions[lane]->goal;
    }
    for (int cell = 0; cell < bs_cell_count(shape); cell++) {
        boards->goal[cell] = whole | where_equal(goals, (masks){0} + (bs_lane_mask)cell);
        boards->before[cell] = boards->candidates[cell];
    }
    boards->pending = ~(masks){0};
}

// Answers a vector of questions that the levels below `lowest` are known not to answer.
static void answer(const bs_shape *shape, bs_level lowest, bs_level highest,
                   bs_level_question *const *questions, int count, const atomic_bool *cancel) {
    struct boards boards;
    load(shape, &boards, questions, count);
    if (lowest > BS_EASY) {
        exhaust_level(shape, &boards, BS_EASY, cancel);
    }
    for (bs_level level = lowest; level <= highest; level++) {
        exhaust_level(shape, &boards, level, cancel);
        for (int lane = 0; lane < count; lane++) {
            bs_level reached = boards.pending[lane] ? BS_DIFFICULT : level;
            questions[lane]->level = BS_MIN(questions[lane]->level, reached);
        }
    }
}

void BS_BUILT(bs_levels)(const bs_shape *shape, bs_level ceiling, bs_level_question *questions,
                         int count, const atomic_bool *cancel) {
    // Most puzzles need only singles. The rest are packed into full vectors again before the
    // costly techniques run, unless one vector holds them all anyway.
    bs_level first_ceiling = count > LANES ? BS_MIN(ceiling, BS_EASY) : ceiling;
    bs_level_question *leftovers[LANES];
    int leftover_count = 0;
    for (int start = 0; start < count; start += LANES) {
        bs_level_question *group[LANES];
        int size = BS_MIN(LANES, count - start);
        for (int lane = 0; lane < size; lane++) {
            group[lane] = &questions[start + lane];
            group[lane]->level = BS_DIFFICULT;
        }
        answer(shape, BS_VERY_EASY, first_ceiling, group, size, cancel);

        for (int lane = 0; lane < size && first_ceiling < ceiling; lane++) {
            leftovers[leftover_count] = group[lane];
            leftover_count += group[lane]->level == BS_DIFFICULT;
            if (leftover_count == LANES || (leftover_count > 0 && start + lane == count - 1)) {
                answer(shape, BS_MEDIUM, ceiling, leftovers, leftover_count, cancel);
                leftover_count = 0;
            }
        }
    }
}
