// Digs one puzzle in each search lane. A lane that finishes its puzzle takes the batch's next one.
#include <stdlib.h>

#include "generate/dig.h"
#include "search/lanes/lanes.h"

// New puzzles begin with a long run of singles, which goes faster several at a time.
enum { ATTEMPTS_STARTED_TOGETHER = BS_LANES / 32 };

struct site {
    bs_lanes lanes;
    bs_digger digger;
    bs_dig digs[BS_LANES];
    int guess_limit;
    bs_lane_list ready; // for their next removal
    bs_lane_list idle;  // without an attempt
};

BS_INLINE bs_mask toggle_clue(const bs_shape *restrict shape, struct site *restrict site,
                              size_t lane, size_t cell) {
    bs_dig *dig = &site->digs[lane];
    bs_planes_toggle(shape, &site->lanes.clues, lane, cell, dig->solution[cell] - (size_t)1);
    return bs_dig_toggle(shape, &site->digger, dig, cell);
}

// Removes one clue in each ready lane. Lanes that need no check for it stay ready.
BS_STAGE void remove_clues(const bs_shape *restrict shape, struct site *restrict site) {
    uint16_t *still_ready = site->ready.lanes;
    const uint16_t *end = site->ready.lanes + site->ready.count;
    for (const uint16_t *next = site->ready.lanes; next < end; next++) {
        size_t lane = *next;
        bs_dig *dig = &site->digs[lane];
        if (!bs_dig_has_next(&site->digger, dig)) {
            site->idle.lanes[site->idle.count++] = (uint16_t)lane;
            continue;
        }
        size_t cell = dig->next++->cell;
        bs_mask rivals = toggle_clue(shape, site, lane, cell);
        bs_lanes_start(&site->lanes, lane, cell, rivals, site->guess_limit);
        *still_ready = (uint16_t)lane;
        still_ready += rivals == 0;
    }
    site->ready.count = (size_t)(still_ready - site->ready.lanes);
}

BS_STAGE void restore_orbits(const bs_shape *restrict shape, struct site *restrict site,
                             const bs_lane_list *restrict failed) {
    struct {
        uint16_t lane;
        uint16_t cell;
    } clues[(BS_LANES + 1) * BS_MAX_ORBIT];
    size_t clue_count = 0;
    for (size_t i = 0; i < failed->count; i++) {
        uint16_t lane = site->ready.lanes[site->ready.count++] = failed->lanes[i];
        int count = 0;
        const bs_turn *turns = bs_dig_give_up_orbit(&site->digs[lane], &count);
        for (int j = 0; j < BS_MAX_ORBIT; j++) { // a fixed count, so nothing to mispredict
            clues[clue_count + j].lane = lane;
            clues[clue_count + j].cell = turns[j].cell;
        }
        clue_count += (size_t)count;
    }
    for (size_t i = 0; i < clue_count; i++) {
        toggle_clue(shape, site, clues[i].lane, clues[i].cell);
    }
}

// Sweeps once. Lanes whose check has ended become ready.
static void run_checks(const bs_batch *batch, struct site *site) {
    bs_lanes_report report;
    bs_lanes_step(batch->shape, &site->lanes, &report);
    for (size_t i = 0; i < report.stopped.count; i++) {
        uint16_t lane = report.stopped.lanes[i];
        bool forced = batch->call_limit > BS_LANE_GUESSES && bs_dig_prove(batch, &site->digs[lane]);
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
        while (site->ready.count > 0) {
            remove_clues(batch->shape, site);
        }
        for (size_t i = were_idle; i < site->idle.count; i++) {
            bs_dig_record(batch->shape, &site->digs[site->idle.lanes[i]]);
        }
        if (site->idle.count == BS_LANES && started == batch->attempt_count) {
            return;
        }
        run_checks(batch, site);
    }
}

bool BS_BUILT(bs_dig_by_search)(bs_batch *batch) {
    struct site *site = aligned_alloc(_Alignof(struct site), sizeof *site);
    if (!site) {
        return false;
    }
    memset(&site->lanes, 0, sizeof site->lanes);
    bs_digger_init(&site->digger, batch, true);
    site->guess_limit = (int)BS_MIN(batch->call_limit, BS_LANE_GUESSES);
    site->ready.count = site->idle.count = 0;
    bs_lane_list_add_plane(&site->idle, ~(bs_plane){0});
    dig_all(batch, site);
    free(site);
    return true;
}
