// Digs one puzzle in each search lane. A lane that finishes its puzzle takes the batch's next one.
// A removal is checked by a search for another solution or, for the two lowest levels, by whether
// singles still solve the puzzle.
#include <stdlib.h>

#include "generate/dig.h"
#include "search/lanes/lanes.h"

// New puzzles begin with a long run of singles, which goes faster several at a time.
enum { ATTEMPTS_STARTED_TOGETHER = BS_LANES / 16 };

struct clue {
    uint8_t lane;
    uint8_t cell;
    uint16_t symbol;
    uint32_t rivals; // once it is removed: the cell's candidates, other than its true value
};

struct site {
    bs_lanes lanes;
    bs_digger digger;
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
BS_STAGE void toggle_clues(const bs_shape *restrict shape, struct site *restrict site,
                           struct clue *restrict clues, size_t count) {
    for (struct clue *clue = clues; clue < clues + count; clue++) {
        struct clue its = *clue;
        bs_dig *dig = &site->digs[its.lane];
        BS_PIN(dig);
        clue->rivals = bs_dig_toggle(shape, dig, its.cell, its.symbol);
        bs_planes_toggle(shape, &site->lanes.clues, its.lane, its.cell, its.symbol);
    }
}

// Removes one clue in each ready lane. Where it was a naked single the lane stays ready; the other
// clues are written to `doubts`, whose end is returned.
BS_STAGE struct clue *remove_clues(const bs_shape *restrict shape, struct site *restrict site,
                                   struct clue *restrict doubts) {
    struct clue clues[BS_LANES];
    size_t count = 0;
    for (size_t i = 0, ready = site->ready.count; i < ready; i++) {
        size_t lane = site->ready.lanes[i];
        bs_dig *dig = &site->digs[lane];
        if (dig->next < dig->end) {
            clues[count++] = clue_at(dig, lane, dig->next++->cell);
        } else {
            site->idle.lanes[site->idle.count++] = (uint16_t)lane;
        }
    }
    toggle_clues(shape, site, clues, count);

    size_t still_ready = 0;
    for (size_t i = 0; i < count; i++) {
        size_t doubted = clues[i].rivals != 0;
        BS_PIN(doubted);
        *doubts = clues[i];
        site->ready.lanes[still_ready] = clues[i].lane;
        doubts += doubted;
        still_ready += 1 - doubted;
    }
    site->ready.count = still_ready;
    return doubts;
}

// Takes each ready lane to a removal that needs a search, or to the end of its dig.
static void start_checks(const bs_batch *batch, struct site *site) {
    struct clue doubts[BS_LANES + 1];
    struct clue *end = doubts;
    while (site->ready.count > 0) {
        for (size_t i = 0; batch->limits_clues && i < site->ready.count; i++) {
            bs_dig_heed_clue_limits(&site->digger, &site->digs[site->ready.lanes[i]]);
        }
        end = remove_clues(batch->shape, site, end);
    }

    for (const struct clue *doubt = doubts; doubt < end; doubt++) {
        if (site->by_singles) {
            bs_lanes_start_without_guesses(&site->lanes, doubt->lane);
        } else {
            bs_lanes_start(&site->lanes, doubt->lane, doubt->cell, doubt->rivals,
                           site->guess_limit);
        }
    }
}

BS_STAGE void restore_orbits(const bs_shape *restrict shape, struct site *restrict site,
                             const bs_lane_list *restrict failed) {
    struct clue clues[(BS_LANES + 1) * BS_MAX_ORBIT];
    size_t clue_count = 0;
    for (size_t i = 0; i < failed->count; i++) {
        uint16_t lane = site->ready.lanes[site->ready.count++] = failed->lanes[i];
        int count = 0;
        const bs_turn *turns = bs_dig_give_up_orbit(&site->digs[lane], &count);
        for (int j = 0; j < BS_MAX_ORBIT; j++) { // a fixed count, so nothing to mispredict
            clues[clue_count + j] = clue_at(&site->digs[lane], lane, turns[j].cell);
        }
        clue_count += (size_t)count;
    }
    toggle_clues(shape, site, clues, clue_count);
}

// Sweeps once. Lanes whose check has ended become ready.
static void run_checks(const bs_batch *batch, struct site *site) {
    bs_lanes_report report;
    bs_lanes_step(batch->shape, &site->lanes, &report);
    if (site->by_singles) {
        site->ready = report.found;
        restore_orbits(batch->shape, site, &report.stopped);
        return;
    }
    for (size_t i = 0; i < report.stopped.count; i++) {
        uint16_t lane = report.stopped.lanes[i];
        bool forced = batch->call_limit > (uint32_t)site->guess_limit &&
                      bs_dig_prove(batch, &site->digs[lane]);
        bs_lane_list *outcome = forced ? &report.refuted : &report.found;
        outcome->lanes[outcome->count++] = lane;
    }
    site->ready = report.refuted;
    restore_orbits(batch->shape, site, &report.found);
}

// Gives idle lanes the attempts from `next` on, and returns how many it started.
BS_STAGE int start_attempts(const bs_batch *batch, struct site *site, int next) {
    int count = BS_MIN((int)site->idle.count, batch->attempt_count - next);
    bs_plane started = {0};
    for (int i = 0; i < count; i++) {
        uint16_t lane = site->ready.lanes[site->ready.count++] =
            site->idle.lanes[--site->idle.count];
        bs_dig_start(&site->digger, &site->digs[lane], &batch->attempts[next + i]);
        site->lanes.preferred[lane] = site->digs[lane].solution;
        bs_plane_flip(&started, lane);
    }
    bs_planes_fill(batch->shape, &site->lanes.clues, started);
    return count;
}

static void dig_all(const bs_batch *batch, struct site *site) {
    for (int started = 0; !bs_cancelled(batch->cancel);) {
        if (started < batch->attempt_count && site->idle.count >= ATTEMPTS_STARTED_TOGETHER) {
            started += start_attempts(batch, site, started);
        }
        size_t were_idle = site->idle.count;
        start_checks(batch, site);
        for (size_t i = were_idle; i < site->idle.count; i++) {
            bs_dig_finish(batch->shape, &site->digs[site->idle.lanes[i]]);
        }
        if (site->idle.count == BS_LANES && started == batch->attempt_count) {
            return;
        }
        run_checks(batch, site);
    }
}

// After this many guesses a check goes to the one-puzzle solver, which learns from its mistakes.
// The larger the board, the sooner that pays.
static int guesses_in_a_lane(const bs_shape *shape) {
    return shape->side <= 12 ? BS_LANE_GUESSES : 3;
}

bool BS_BUILT(bs_dig_in_lanes)(bs_batch *batch, bs_level level) {
    struct site *site = aligned_alloc(_Alignof(struct site), sizeof *site);
    if (!site) {
        return false;
    }
    memset(&site->lanes, 0, sizeof site->lanes);
    bs_digger_init(&site->digger, batch);
    site->by_singles = level <= BS_EASY;
    site->lanes.naked_only = level == BS_VERY_EASY;
    site->guess_limit = BS_MIN((int)batch->call_limit, guesses_in_a_lane(batch->shape));
    site->ready.count = site->idle.count = 0;
    bs_lane_list_add_plane(&site->idle, ~(bs_plane){0});
    dig_all(batch, site);
    free(site);
    return true;
}
