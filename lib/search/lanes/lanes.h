// A depth-first search in each lane, each asking: have these clues a solution in which this cell
// takes one of these values? Lanes never wait for each other, and what one does depends on its own
// question alone, so results are the same for any number of lanes.
//
// No board is saved at a guess. A lane's board is always its clues, its stack of guesses, and what
// singles have made of them so far. To backtrack is to change the stack and start again from the
// clues, which one masked copy does for all lanes before the next sweep.
#pragma once

#ifdef BS_BUILD_9X9
#include "search/lanes/sweep_9x9.h"
#else
#include "search/lanes/sweep_any.h"
#endif

// The most that one search may be allowed.
enum { BS_LANE_GUESSES = 40 };

_Static_assert(BS_TOP_CELLS <= UINT8_MAX + 1 && BS_TOP_SIDE <= 16, "too large for the lanes");

typedef struct {
    uint8_t cell;
    uint8_t symbol;
    uint16_t untried;
} bs_guess;

// Start from all zeros: every lane idle, with a full board of clues. The caller changes `clues`
// and `preferred` of idle lanes as it likes.
typedef struct {
    bs_planes board;
    bs_planes clues;
    bs_plane searching;
    bs_plane bare_restarts;             // lanes to restart that have no stack
    bool naked_only;                    // leave hidden singles out of every sweep
    bs_lane_list restarts;              // other lanes whose board is out of date
    const uint8_t *preferred[BS_LANES]; // a grid whose values are guessed first
    uint16_t guesses_left[BS_LANES];
    uint16_t depth[BS_LANES]; // of the stack
    bs_guess stack[BS_LANE_GUESSES + 1][BS_LANES];
} bs_lanes;

// The lanes whose search has ended. They are idle again.
typedef struct {
    bs_lane_list found;
    bs_lane_list refuted;
    bs_lane_list stopped; // out of guesses: nothing is proved
} bs_lanes_report;

// Guesses the lowest of `first` and keeps the rest of `values` for later.
BS_INLINE bs_guess bs_guess_among(size_t cell, bs_mask values, bs_mask first) {
    return (bs_guess){cell, __builtin_ctz(first | 1U << BS_TOP_SIDE), values & ~(first & -first)};
}

// Starts a search in an idle lane. `values` must be candidates of the cell, and at least one.
BS_INLINE void bs_lanes_start(bs_lanes *lanes, size_t lane, size_t cell, bs_mask values,
                              int guess_limit) {
    lanes->guesses_left[lane] = (uint16_t)guess_limit;
    lanes->depth[lane] = 1;
    lanes->stack[0][lane] = bs_guess_among(cell, values, values);
    lanes->restarts.lanes[lanes->restarts.count++] = (uint16_t)lane;
}

// Asks instead whether singles alone fill the board. The search ends as found or stopped.
BS_INLINE void bs_lanes_start_without_guesses(bs_lanes *lanes, size_t lane) {
    lanes->guesses_left[lane] = 0;
    lanes->bare_restarts |= bs_plane_of(lane);
}

// Rebuilds boards from their clues and stacks, one level of all stacks at a time.
BS_STAGE void bs_lanes_restart(const bs_shape *restrict shape, bs_lanes *restrict lanes) {
    bs_lane_list *list = &lanes->restarts;
    bs_plane chosen = lanes->bare_restarts;
    for (size_t i = 0; i < list->count; i++) {
        chosen |= bs_plane_of(list->lanes[i]);
    }
    bs_planes_copy(shape, &lanes->board, &lanes->clues, chosen);
    lanes->searching |= chosen;
    lanes->bare_restarts = (bs_plane){0};

    for (size_t level = 0; list->count > 0; level++) {
        size_t count = list->count;
        bool goes_deeper[BS_LANES];
        for (size_t i = 0; i < count; i++) {
            size_t lane = list->lanes[i];
            bs_guess guess = lanes->stack[level][lane];
            goes_deeper[i] = lanes->depth[lane] > level + 1;
            bs_planes_toggle(shape, &lanes->board, lane, guess.cell, guess.symbol);
        }
        size_t kept = 0;
        for (size_t i = 0; i < count; i++) {
            list->lanes[kept] = list->lanes[i];
            kept += goes_deeper[i];
        }
        list->count = kept;
    }
}

// Moves each dead lane on to the next value of its deepest guess that has one.
BS_STAGE void bs_lanes_backtrack(bs_lanes *restrict lanes, const bs_lane_list *restrict dead,
                                 bs_lane_list *restrict refuted) {
    bool goes_on[BS_LANES];
    for (size_t i = 0; i < dead->count; i++) {
        size_t lane = dead->lanes[i];
        size_t depth = lanes->depth[lane];
        while (__builtin_expect((depth > 1) & !lanes->stack[depth - 1][lane].untried, 0)) {
            lanes->depth[lane] = (uint16_t)--depth;
        }
        bs_guess *guess = &lanes->stack[depth - 1][lane];
        bs_mask untried = guess->untried;
        guess->symbol = (uint8_t)__builtin_ctz(untried | 1U << BS_TOP_SIDE);
        guess->untried = (uint16_t)(untried & (untried - 1));
        goes_on[i] = untried != 0;
    }
    size_t restart_count = 0;
    for (size_t i = 0; i < dead->count; i++) {
        lanes->restarts.lanes[restart_count] = refuted->lanes[i - restart_count] = dead->lanes[i];
        restart_count += goes_on[i];
    }
    lanes->restarts.count = restart_count;
    refuted->count = dead->count - restart_count;
}

static int bs_lanes_tightest_cell(const bs_shape *shape, const bs_lanes *lanes, size_t lane) {
    int tightest = 0;
    int fewest = BS_TOP_SIDE + 1;
    // No cell has two candidates, so three is the best there is.
    for (int cell = 0; cell < bs_cell_count(shape) && fewest > 3; cell++) {
        if (bs_plane_get(&lanes->board.empty[cell], lane)) {
            int count = bs_mask_count(bs_planes_candidates(shape, &lanes->board, lane, cell));
            tightest = count < fewest ? cell : tightest;
            fewest = BS_MIN(count, fewest);
        }
    }
    return tightest;
}

// Reads off the cell that the sweep found in each listed lane. AVX-512 does all lanes sooner.
BS_INLINE void bs_lanes_pair_cells(const bs_sweep_report *sweep, const bs_lane_list *list,
                                   uint16_t *cells) {
#ifdef BS_BUILD_AVX512
    (void)list;
    for (int part = 0; part < BS_LANES / 32; part++) {
        __m512i cell = {0};
        BS_UNROLL for (int bit = 0; bit < BS_CELL_NUMBER_BITS; bit++) {
            uint32_t lanes;
            memcpy(&lanes, (const char *)&sweep->pair_cell[bit] + part * sizeof lanes,
                   sizeof lanes);
            cell = _mm512_mask_add_epi16(cell, lanes, cell, _mm512_set1_epi16((short)(1 << bit)));
        }
        _mm512_storeu_si512(cells + part * 32, cell);
    }
#else
    for (size_t i = 0; i < list->count; i++) {
        unsigned cell = 0;
        BS_UNROLL for (int bit = BS_CELL_NUMBER_BITS - 1; bit >= 0; bit--) {
            cell = 2 * cell + bs_plane_get(&sweep->pair_cell[bit], list->lanes[i]);
        }
        cells[list->lanes[i]] = (uint16_t)cell;
    }
#endif
}

BS_INLINE bs_guess bs_lanes_choose(const bs_shape *shape, const bs_lanes *lanes, size_t lane,
                                   int cell) {
    if (cell == bs_cell_count(shape)) {
        cell = bs_lanes_tightest_cell(shape, lanes, lane);
    }
    bs_mask values = bs_planes_candidates(shape, &lanes->board, lane, cell);
    bs_mask preferred = values & bs_mask_of(lanes->preferred[lane][cell]);
    return bs_guess_among((size_t)cell, values, preferred ? preferred : values);
}

// Guesses in each lane where singles are stuck. All choices are made before any is written, since
// lanes share words, and a read after a write would have to wait for it.
BS_STAGE void bs_lanes_guess(const bs_shape *restrict shape, bs_lanes *restrict lanes,
                             bs_lane_list *restrict stalled, const bs_sweep_report *restrict sweep,
                             bs_lane_list *restrict stopped) {
    uint16_t pair_cells[BS_LANES];
    bs_lanes_pair_cells(sweep, stalled, pair_cells);
    bs_guess guesses[BS_LANES];
    size_t count = 0;
    stopped->count = 0;
    for (size_t i = 0; i < stalled->count; i++) {
        size_t lane = stalled->lanes[i];
        if (lanes->guesses_left[lane]-- == 0) {
            bs_plane_flip(&lanes->searching, lane);
            stopped->lanes[stopped->count++] = (uint16_t)lane;
        } else {
            stalled->lanes[count] = (uint16_t)lane;
            guesses[count++] = bs_lanes_choose(shape, lanes, lane, pair_cells[lane]);
        }
    }
    for (size_t i = 0; i < count; i++) {
        size_t lane = stalled->lanes[i];
        lanes->stack[lanes->depth[lane]++][lane] = guesses[i];
        bs_planes_toggle(shape, &lanes->board, lane, guesses[i].cell, guesses[i].symbol);
    }
}

// Sweeps all lanes once, then attends to those that stalled or failed.
static void bs_lanes_step(const bs_shape *shape, bs_lanes *lanes, bs_lanes_report *report) {
    bs_sweep_report sweep;
    bs_lanes_restart(shape, lanes);
    bs_sweep(shape, &lanes->board, !lanes->naked_only, &sweep);

    bs_lane_list dead;
    bs_lane_list stalled;
    dead.count = stalled.count = report->found.count = 0;
    bs_plane alive = lanes->searching & ~sweep.dead;
    bs_lane_list_add_plane(&dead, lanes->searching & sweep.dead);
    bs_lane_list_add_plane(&stalled, alive & sweep.unfilled & ~sweep.changed);
    bs_lane_list_add_plane(&report->found, alive & ~sweep.unfilled);
    lanes->searching = alive & sweep.unfilled;
    bs_lanes_guess(shape, lanes, &stalled, &sweep, &report->stopped);
    bs_lanes_backtrack(lanes, &dead, &report->refuted);
}
