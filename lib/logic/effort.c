#include "logic/effort.h"

#include "logic/effort_costs.h"

bs_play bs_play_through(bs_kernel kernel, const uint8_t *givens, const uint8_t *solution) {
    return BS_PICK_BUILD(bs_play_through, kernel, 9x9)(givens, solution);
}

int bs_effort_seconds(bs_play play, int rating) {
    int total =
        play.milliseconds + MS_PER_CELL_TO_FILL * play.filled + MS_PER_RATING_TENTH * rating;
    return (total + 500) / 1000;
}

bool bs_narrow_to_effort(bs_range *ratings, bs_play play, bs_range effort) {
    while (ratings->min <= ratings->max && bs_effort_seconds(play, ratings->min) < effort.min) {
        ratings->min++;
    }
    while (ratings->min <= ratings->max && bs_effort_seconds(play, ratings->max) > effort.max) {
        ratings->max--;
    }
    return ratings->min <= ratings->max;
}
