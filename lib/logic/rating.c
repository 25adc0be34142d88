#include "logic/rating.h"

#include <string.h>

#include "logic/effort.h"
#include "logic/ladder.h"
#include "logic/shortcuts/shortcuts.h"

enum { BEYOND_THE_LADDER = 95, STEPS_PER_PAIR_OF_CELLS = 4, SAMURAI_STEPS = 20000000 };

// On one grid up to 9x9 the ladder always ends soon enough, and on a samurai's five it nearly
// always does. Elsewhere the budget grows with the board about as fast as the cost of making a
// puzzle does.
static int64_t budget_for(const bs_shape *shape) {
    if (shape->grid_count == 1 && shape->side <= 9) {
        return INT64_MAX;
    }
    int64_t cells = shape->cell_count;
    return bs_size_has(shape->size, BS_SAMURAI) ? SAMURAI_STEPS
                                                : STEPS_PER_PAIR_OF_CELLS * cells * cells;
}

// The least that a move can be rated once so many rungs have none.
static int least_rating(int cleared) {
    return cleared < bs_rating_ladder.count ? bs_techniques[bs_rating_ladder.rungs[cleared]].rating
                                            : BEYOND_THE_LADDER;
}

// The part of a solve path to follow.
typedef struct {
    bs_position start;
    const uint8_t *solution;
    bs_cell_set obstacles; // as in bs_play; with none, the path runs to the end
} stretch;

// Hidden singles reach the same point in any order, and any later step is rated higher. So they
// need not be followed before the first such step, nor once they are sure to finish the puzzle.
static void choose_stretch(stretch *path, const bs_shape *shape, const uint8_t *givens,
                           bs_play play) {
    uint8_t values[81];
    memcpy(values, givens, sizeof values);
    for (bs_cell_walk at = bs_cells_of(play.opening); bs_next_cell(&at);) {
        values[at.cell] = path->solution[at.cell];
    }
    bs_position_init(&path->start, shape, values);
    path->obstacles = play.obstacles;
}

// Notes a step, and says whether it filled the last obstacle.
static bool ends_with(stretch *path, const bs_step *step) {
    if (!step->place.value || !bs_cell_set_any(path->obstacles)) {
        return false;
    }
    path->obstacles &= ~bs_cell_set_of(step->place.cell);
    return !bs_cell_set_any(path->obstacles);
}

static void follow_path(bs_climber *climber, stretch *path, const bs_rate_settings *settings,
                        bs_rated *rated) {
    int ceiling = settings->ceiling;
    bs_step step;
    bs_scan scan = {
        .step = &step, .budget = budget_for(path->start.shape), .cancel = settings->cancel};
    bs_pencil_grid *grid = bs_climber_load(climber, &path->start, &scan);
    if (bs_is_9x9(path->start.shape)) {
        bs_climber_take_shortcuts(climber, settings->kernel, path->solution, &scan);
    }
    bs_ladder ladder = bs_ladder_up_to(bs_rating_ladder, ceiling);
    int rating = least_rating(0);
    const char *hardest = NULL;
    bool ended = grid->position.empty_count == 0;
    while (!ended && rating <= ceiling) {
        int cleared = 0;
        if (bs_climb(&scan, ladder, true, &cleared) != BS_LADDER_STEP) {
            int least = least_rating(cleared);
            rating = BS_MAX(rating, least);
            break;
        }
        if (step.rating > rating || !hardest) {
            hardest = bs_techniques[step.technique].name;
        }
        rating = BS_MAX(rating, step.rating);
        if (scan.shortcuts && settings->skip_techniques) {
            scan.shortcuts->rating_so_far = rating;
        }
        rated->techniques[step.technique]++;
        bs_pencil_apply(grid, &step);
        ended = grid->position.empty_count == 0 || ends_with(path, &step);
    }
    rated->rating = (bs_rating){rating, !ended};
    rated->hardest = ended ? hardest : NULL;
}

// Hidden singles reach the same point in any order, so the effort model's passes often settle the
// rating. 0 if they do not: hidden singles fell short, or full houses alone might be enough.
static int rating_by_hidden_singles(const bs_shape *shape, bs_play play) {
    if (play.hardest > BS_LINE_PASS || play.filled <= shape->house_count) {
        return 0;
    }
    return play.needed_lines ? BS_HIDDEN_SINGLE_IN_LINE : BS_HIDDEN_SINGLE_IN_BOX;
}

bool bs_rate(bs_climber *climber, const bs_shape *shape, const uint8_t *givens,
             const uint8_t *solution, const bs_rate_settings *settings, bs_rated *rated) {
    bs_rate_settings wanted = settings ? *settings : (bs_rate_settings){0};
    wanted.ceiling = wanted.ceiling ? wanted.ceiling : BS_MAX_RATING;
    bool classic = bs_is_9x9(shape);
    bs_play play = classic ? bs_play_through(wanted.kernel, givens, solution) : (bs_play){0};
    *rated = (bs_rated){0};
    if (shape->cage_count > 0) {
        return !bs_cancelled(wanted.cancel);
    }
    if (classic && wanted.skip_techniques) {
        rated->rating.tenths = rating_by_hidden_singles(shape, play);
        rated->hardest = bs_techniques[BS_HIDDEN_SINGLE].name;
    }
    if (rated->rating.tenths == 0) {
        stretch path;
        path.solution = solution;
        path.obstacles = BS_NO_CELLS;
        if (wanted.skip_techniques && play.hardest > BS_LINE_PASS) {
            choose_stretch(&path, shape, givens, play);
        } else {
            bs_position_init(&path.start, shape, givens);
        }
        follow_path(climber, &path, &wanted, rated);
    }
    if (classic && rated->rating.tenths <= wanted.ceiling) {
        rated->effort = bs_effort_seconds(play, rated->rating.tenths);
    }
    return !bs_cancelled(wanted.cancel);
}
