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

static void follow_path(bs_rater *rater, int ceiling, const atomic_bool *cancel, bs_rated *rated) {
    bs_sheet *sheet = &rater->ladder->sheet;
    bs_sheet_index(sheet);
    bs_scan scan = {
        .sheet = sheet,
        .step = &rater->step,
        .budget = budget_for(sheet->position.shape),
        .cancel = cancel,
        .chains = rater->ladder->chains,
    };
    int highest = highest_rung_within(ceiling);
    int rating = bs_rungs[0].rating;
    while (sheet->position.empty_count > 0 && rating <= ceiling) {
        int cleared = 0;
        bs_ladder_result result = bs_climb(&scan, true, highest, &cleared);
        if (result != BS_LADDER_STEP) {
            int least = cleared < BS_RUNG_COUNT ? bs_rungs[cleared].rating : BEYOND_THE_LADDER;
            rating = BS_MAX(rating, least);
            break;
        }
        rating = BS_MAX(rating, scan.step->rating);
        rated->techniques[scan.step->technique]++;
        bs_sheet_apply(sheet, scan.step);
    }
    rated->rating = (bs_rating){rating, sheet->position.empty_count > 0};
}

// Hidden singles reach the same point in any order, so the effort model's passes often settle the
// rating. 0 if they do not: hidden singles fell short, or full houses might have stood in for them.
static int rating_by_hidden_singles(const bs_shape *shape, bs_play play) {
    if (play.hardest > BS_LINE_PASS || play.filled <= shape->house_count) {
        return 0;
    }
    if (play.hardest == BS_BOX_PASS) {
        return BS_HIDDEN_SINGLE_IN_BOX;
    }
    return play.needed_lines ? BS_HIDDEN_SINGLE_IN_LINE : 0;
}

bool bs_rate(bs_rater *rater, const bs_shape *shape, const uint8_t *givens, const uint8_t *solution,
             const bs_rate_settings *settings, bs_rated *rated) {
    bs_rate_settings wanted = settings ? *settings : (bs_rate_settings){0};
    int ceiling = wanted.ceiling ? wanted.ceiling : BS_MAX_RATING;
    bool classic = shape->cell_count == CLASSIC_CELLS;
    bs_play play = classic ? bs_play_through(givens, solution) : (bs_play){0};
    *rated = (bs_rated){0};
    if (classic && wanted.skip_techniques) {
        rated->rating.tenths = rating_by_hidden_singles(shape, play);
    }
    if (rated->rating.tenths == 0) {
        bs_position_init(&rater->ladder->sheet.position, shape, givens);
        follow_path(rater, ceiling, wanted.cancel, rated);
    }
    if (classic && rated->rating.tenths <= ceiling) {
        rated->effort = bs_effort_seconds(play, rated->rating.tenths);
    }
    return !bs_cancelled(wanted.cancel);
}
