// Digs one puzzle in each search lane. A lane that finishes its puzzle takes the batch's next one.
#include <stdlib.h>
#include <string.h>

#include "generate/dig.h"
#include "search/lanes/lanes.h"

struct site {
    bs_lanes lanes;
    bs_dig digs[BS_LANES];
    bs_batch *batch;
    int guess_limit;
    int started;   // attempts
    bs_plane idle; // lanes without an attempt
};

struct lane_address {
    struct site *site;
    int index;
};

BS_INLINE void mirror_clue(void *context, int cell, int value) {
    const struct lane_address *lane = context;
    bs_lanes_toggle_clue(lane->site->batch->shape, &lane->site->lanes, lane->index, cell, value);
}

static void start_next_check(struct site *site, int index) {
    bs_dig *dig = &site->digs[index];
    if (bs_dig_advance(site->batch, dig, mirror_clue, &(struct lane_address){site, index})) {
        bs_lanes_start(site->batch->shape, &site->lanes, index, dig->cell, dig->rivals,
                       dig->attempt->solution, site->guess_limit);
    } else {
        bs_plane_flip(&site->idle, bs_lane_at(index));
    }
}

static void restore_orbit(struct site *site, int index) {
    bs_dig_restore(site->batch, &site->digs[index], mirror_clue,
                   &(struct lane_address){site, index});
}

static void start_attempts(struct site *site) {
    bs_batch *batch = site->batch;
    bs_plane idle = site->idle;
    bs_lanes_refill(batch->shape, &site->lanes, idle);
    BS_FOR_EACH_LANE(index, idle) {
        if (site->started < batch->attempt_count) {
            bs_plane_flip(&site->idle, bs_lane_at(index));
            bs_dig_start(batch, &site->digs[index], &batch->attempts[site->started++]);
            start_next_check(site, index);
        }
    }
}

static void step(struct site *site) {
    bs_batch *batch = site->batch;
    bs_lanes_report report = bs_lanes_step(batch->shape, &site->lanes);
    BS_FOR_EACH_LANE(index, report.stopped) {
        if (batch->call_limit <= BS_LANE_GUESSES || !bs_dig_prove(batch, &site->digs[index])) {
            restore_orbit(site, index);
        }
    }
    BS_FOR_EACH_LANE(index, report.found) {
        restore_orbit(site, index);
    }
    bs_plane ended = report.found | report.refuted | report.stopped;
    BS_FOR_EACH_LANE(index, ended) {
        start_next_check(site, index);
    }
}

bool BS_BUILT(bs_dig_by_search)(bs_batch *batch) {
    struct site *site = aligned_alloc(_Alignof(struct site), sizeof *site);
    if (!site) {
        return false;
    }
    memset(site, 0, sizeof *site);
    site->batch = batch;
    site->guess_limit = (int)BS_MIN(batch->call_limit, BS_LANE_GUESSES);
    site->idle = ~(bs_plane){0};

    while (!bs_cancelled(batch->cancel)) {
        if (site->started < batch->attempt_count && bs_any(site->idle)) {
            start_attempts(site);
        }
        if (bs_any(site->lanes.searching)) {
            step(site);
        } else if (site->started == batch->attempt_count) {
            break;
        }
    }
    free(site);
    return true;
}
