#include "logic/rating.h"

#include <stdlib.h>

#include "logic/effort.h"
#include "logic/rungs.h"

enum {
    BEYOND_THE_LADDER = 95,
    CLASSIC_CELLS = 81,
    STEPS_PER_PAIR_OF_CELLS = 4,
};

struct bs_rater {
    bs_ladder *ladder;
    bs_step step;
};

bs_rater *bs_rater_new(void) {
    bs_rater *rater = malloc(sizeof *rater);
    if (!rater) {
        return NULL;
    }
    rater->ladder = bs_ladder_new();
    if (!rater->ladder) {
        free(rater);
        return NULL;
    }
    return rater;
}

void bs_rater_free(bs_rater *rater) {
    if (rater) {
        bs_ladder_free(rater->ladder);
        free(rater);
    }
}

// Up to 9x9 the ladder always ends soon enough. Beyond, the budget grows with the board about as
// fast as the cost of making a puzzle does.
static int64_t budget_for(const bs_shape *shape) {
    int64_t cells = shape->cell_count;
    return cells <= CLASSIC_CELLS ? INT64_MAX : STEPS_PER_PAIR_OF_CELLS * cells * cells;
}

static int highest_rung_within(int ceiling) {
    int rung = BS_RUNG_COUNT;
    while (rung > 0 && bs_rungs[rung - 1].rating > ceiling) {
        rung--;
    }
    return rung;
}

static bool follow_path(bs_scan *scan, bs_sheet *sheet, int ceiling, bs_rated *rated) {
    int highest = highest_rung_within(ceiling);
    int rating = bs_rungs[0].rating;
    while (sheet->position.empty_count > 0 && rating <= ceiling) {
        int cleared = 0;
        bs_ladder_result result = bs_climb(scan, true, highest, &cleared);
        if (result != BS_LADDER_STEP) {
            int least = cleared < BS_RUNG_COUNT ? bs_rungs[cleared].rating : BEYOND_THE_LADDER;
            rating = BS_MAX(rating, least);
            break;
        }
        rating = BS_MAX(rating, scan->step->rating);
        rated->techniques[scan->step->technique]++;
        bs_sheet_apply(sheet, scan->step);
    }
    rated->rating = (bs_rating){rating, sheet->position.empty_count > 0};
    return !bs_cancelled(scan->cancel);
}

static void load(bs_sheet *sheet, const bs_shape *shape, const uint8_t *givens) {
    bs_position_init(&sheet->position, shape, givens);
    bs_sheet_index(sheet);
}

bool bs_rate(bs_rater *rater, const bs_shape *shape, const uint8_t *givens, const uint8_t *solution,
             const bs_rate_settings *settings, bs_rated *rated) {
    int ceiling = settings && settings->ceiling ? settings->ceiling : BS_MAX_RATING;
    bs_sheet *sheet = &rater->ladder->sheet;
    bs_scan scan = {
        .sheet = sheet,
        .step = &rater->step,
        .budget = budget_for(shape),
        .cancel = settings ? settings->cancel : NULL,
        .chains = rater->ladder->chains,
    };
    *rated = (bs_rated){0};
    load(sheet, shape, givens);
    if (!follow_path(&scan, sheet, ceiling, rated)) {
        return false;
    }
    if (shape->cell_count == CLASSIC_CELLS && rated->rating.tenths <= ceiling) {
        load(sheet, shape, givens);
        rated->effort = bs_effort_estimate(sheet, solution, rated->rating.tenths);
    }
    return true;
}
