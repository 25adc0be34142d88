// Digs one puzzle in each search lane. A lane that finishes its puzzle takes the batch's next one.
// A removal is checked by a search for another solution or, for the two lowest levels, by whether
// singles still solve the puzzle.
#include <stdlib.h>

#include "generate/dig.h"
#include "search/lanes/lanes.h"

// New puzzles begin with a long run of singles, which goes faster several at a time.
enum { ATTEMPTS_STARTED_TOGETHER = BS_LANES / 16 };

struct clue {
    uint16_t lane;
    uint8_t cell;
    uint8_t symbol;
    uint32_t rivals; // once it is removed: the cell's candidates, other than its true value
};

struct state {
    bs_lanes lanes;
    bs_dig digs[BS_LANES];
    bs_lane_list ready; // for their next removal
    bs_lane_list idle;  // without an attempt
    int guess_limit;
    bool by_singles;
};

BS_INLINE struct clue clue_at(const bs_dig *dig, size_t lane, size_t cell) {
    return (struct clue){lane, cell, dig->solution[cell] - 1, 0};
}

// Takes clues out or puts them back.
BS_STAGE void toggle_clues(const bs_shape *restrict shape, struct state *restrict state,
                           struct clue *restrict clues, size_t count) {
    for (struct clue *clue = clues; clue < clues + count; clue++) {
        struct clue its = *clue;
        bs_dig *dig = &state->digs[its.lane];
        BS_PIN(dig);
        clue->rivals = bs_dig_toggle(shape, dig, its.cell, its.symbol);
        bs_planes_toggle(shape, &state->lanes.clues, its.lane, its.cell, its.symbol);
    }
}

// Removes one clue in each ready lane. Where it was a naked single the lane stays ready; the other
// clues are written to `checks`, whose end is returned.
BS_STAGE struct clue *remove_clues(const bs_shape *restrict shape, struct state *restrict state,
                                   struct clue *restrict checks) {
    struct clue clues[BS_LANES];
    size_t count = 0;
    for (size_t i = 0, ready = state->ready.count; i < ready; i++) {
        size_t lane = state->ready.lanes[i];
        bs_dig *dig = &state->digs[lane];
        if (dig->next < dig->end) {
            clues[count++] = clue_at(dig, lane, dig->next++->cell);
        } else {
            state->idle.lanes[state->idle.count++] = (uint16_t)lane;
        }
    }
    toggle_clues(shape, state, clues, count);

    size_t still_ready = 0;
    for (size_t i = 0; i < count; i++) {
        size_t needs_check = clues[i].rivals != 0;
        BS_PIN(needs_check);
        *checks = clues[i];
        state->ready.lanes[still_ready] = clues[i].lane;
        checks += needs_check;
        still_ready += 1 - needs_check;
    }
    state->ready.count = still_ready;
    return checks;
}

// Takes each ready lane to a removal that needs a search, or to the end of its dig.
static void start_checks(const bs_batch *batch, struct state *state) {
    struct clue checks[BS_LANES + 1];
    struct clue *end = checks;
    while (state->ready.count > 0) {
        for (size_t i = 0; batch->limits_clues && i < state->ready.count; i++) {
            bs_dig_heed_clue_limits(batch, &state->digs[state->ready.lanes[i]]);
        }
        end = remove_clues(batch->shape, state, end);
    }

    for (const struct clue *check = checks; check < end; check++) {
        if (state->by_singles) {
            bs_lanes_start_without_guesses(&state->lanes, check->lane);
        } else {
            bs_lanes_start(&state->lanes, check->lane, check->cell, check->rivals,
                           state->guess_limit);
        }
    }
}

BS_STAGE void restore_orbits(const bs_shape *restrict shape, struct state *restrict state,
                             const bs_lane_list *restrict failed) {
    struct clue clues[(BS_LANES + 1) * BS_MAX_ORBIT];
    size_t clue_count = 0;
    for (size_t i = 0; i < failed->count; i++) {
        uint16_t lane = state->ready.lanes[state->ready.count++] = failed->lanes[i];
        int count = 0;
        const bs_removal *removals = bs_dig_give_up_orbit(&state->digs[lane], &count);
        for (int j = 0; j < BS_MAX_ORBIT; j++) { // a fixed count, so nothing to mispredict
            clues[clue_count + j] = clue_at(&state->digs[lane], lane, removals[j].cell);
        }
        clue_count += (size_t)count;
    }
    toggle_clues(shape, state, clues, clue_count);
}

// Sweeps once. Lanes whose check has ended become ready.
static void run_checks(const bs_batch *batch, struct state *state) {
    bs_lanes_report report;
    bs_lanes_step(batch->shape, &state->lanes, &report);
    if (state->by_singles) {
        state->ready = report.found;
        restore_orbits(batch->shape, state, &report.stopped);
        return;
    }
    for (size_t i = 0; i < report.stopped.count; i++) {
        uint16_t lane = report.stopped.lanes[i];
        bool forced = batch->call_limit > (uint32_t)state->guess_limit &&
                      bs_dig_prove(batch, &state->digs[lane]);
        bs_lane_list *outcome = forced ? &report.refuted : &report.found;
        outcome->lanes[outcome->count++] = lane;
    }
    state->ready = report.refuted;
    restore_orbits(batch->shape, state, &report.found);
}

// Gives idle lanes the attempts from `next` on, and returns how many it started.
BS_STAGE int start_attempts(const bs_batch *batch, struct state *state, int next) {
    int count = BS_MIN((int)state->idle.count, batch->attempt_count - next);
    bs_plane started = {0};
    for (int i = 0; i < count; i++) {
        uint16_t lane = state->ready.lanes[state->ready.count++] =
            state->idle.lanes[--state->idle.count];
        bs_dig_start(batch, &state->digs[lane], &batch->attempts[next + i]);
        state->lanes.preferred[lane] = state->digs[lane].solution;
        bs_plane_flip(&started, lane);
    }
    bs_planes_fill(batch->shape, &state->lanes.clues, started);
    return count;
}

static void dig_all(const bs_batch *batch, struct state *state) {
    for (int started = 0; !bs_cancelled(batch->cancel);) {
        if (started < batch->attempt_count && state->idle.count >= ATTEMPTS_STARTED_TOGETHER) {
            started += start_attempts(batch, state, started);
        }
        size_t were_idle = state->idle.count;
        start_checks(batch, state);
        for (size_t i = were_idle; i < state->idle.count; i++) {
            bs_dig_finish(batch->shape, &state->digs[state->idle.lanes[i]]);
        }
        if (state->idle.count == BS_LANES && started == batch->attempt_count) {
            return;
        }
        run_checks(batch, state);
    }
}

// After this many guesses a check goes to the one-puzzle solver, which learns from its mistakes.
// The larger the board, the sooner that pays.
static int guesses_in_a_lane(const bs_shape *shape) {
    return shape->side <= 12 ? BS_LANE_GUESSES : 3;
}

bool BS_BUILT(bs_dig_in_lanes)(bs_batch *batch, bs_level level) {
    struct state *state = aligned_alloc(_Alignof(struct state), sizeof *state);
    if (!state) {
        return false;
    }
    memset(&state->lanes, 0, sizeof state->lanes);
    state->by_singles = level <= BS_EASY;
    state->lanes.naked_only = level == BS_VERY_EASY;
    state->guess_limit = BS_MIN((int)batch->call_limit, guesses_in_a_lane(batch->shape));
    state->ready.count = state->idle.count = 0;
    bs_lane_list_add_plane(&state->idle, ~(bs_plane){0});
    dig_all(batch, state);
    free(state);
    return true;
}
