#include "batch/goals.h"

#include <stdlib.h>

#include "base/util.h"
#include "batch/schedule.h"

static int64_t range_width(bs_range range, int most) {
    return bs_range_is_set(range) ? range.max - range.min + 1 : most + 2;
}

// A kind that lies within another has the smaller breadth.
static int64_t breadth(const struct quota *quota) {
    if (quota->mode == QUOTA_ADD) {
        return 0;
    }
    return (quota->kind.level == BS_LEVEL_ANY ? BS_LEVEL_COUNT : 1) *
           range_width(quota->kind.rating, BS_MAX_RATING) *
           range_width(quota->kind.clues, BS_MAX_CELLS);
}

static int compare_precedence(const void *left, const void *right) {
    const struct goal *a = *(struct goal *const *)left;
    const struct goal *b = *(struct goal *const *)right;
    int64_t difference = breadth(a->quota) - breadth(b->quota);
    return difference != 0 ? (difference > 0) - (difference < 0) : (a > b) - (a < b);
}

static utc_time rests_if_met_since(const struct quota *quota, utc_time met_since) {
    if (quota->every_days == 0) {
        return met_since;
    }
    utc_time midnight =
        (utc_time)schedule_on_day(time(NULL), 1 - quota->every_days, 0) * UTC_SECOND;
    return met_since == UTC_NEVER ? midnight : BS_MIN(met_since, midnight);
}

bs_status goals_new(const struct plan *plan, utc_time met_since, bool alone, struct goals *goals,
                    bs_error *error) {
    *goals = (struct goals){
        .items = calloc((size_t)plan->quota_count, sizeof(struct goal)),
        .by_precedence = calloc((size_t)plan->quota_count, sizeof(struct goal *)),
    };
    if (!goals->items || !goals->by_precedence) {
        return bs_fail_memory(error);
    }
    goals->count = plan->quota_count;
    enum store_goal adding = alone ? STORE_ADD_ALONE : STORE_ADD;
    for (int i = 0; i < goals->count; i++) {
        const struct quota *quota = &plan->quotas[i];
        struct goal *goal = goals->by_precedence[i] = &goals->items[i];
        goal->quota = quota;
        goal->name = quota_name(quota);
        goal->counter = (struct store_quota){
            .name = goal->name.text,
            .kind = quota->kind,
            .goal = quota->mode == QUOTA_ADD ? adding : STORE_TOP_UP,
            .rest_if_met_since = rests_if_met_since(quota, met_since),
        };
    }
    qsort(goals->by_precedence, (size_t)goals->count, sizeof(struct goal *), compare_precedence);
    return BS_OK;
}

void goals_free(struct goals *goals) {
    free(goals->items);
    free(goals->by_precedence);
}

bool goal_is_open(const struct goal *goal) {
    return goal->counter.remaining > 0 && !goal->end;
}

static bool ranges_meet(bs_range a, bs_range b) {
    return !bs_range_is_set(a) || !bs_range_is_set(b) || (a.min <= b.max && b.min <= a.max);
}

static bool kinds_overlap(const bs_kind *a, const bs_kind *b) {
    return bs_size_equal(a->size, b->size) && a->symmetry == b->symmetry &&
           (a->level == b->level || a->level == BS_LEVEL_ANY || b->level == BS_LEVEL_ANY) &&
           ranges_meet(a->rating, b->rating) && ranges_meet(a->clues, b->clues);
}

// Counts the unfinished goals that this one leaves room for, and the puzzles they have to make.
static int count_ahead(const struct goals *goals, const struct goal *goal, int64_t *puzzles) {
    int count = 0;
    *puzzles = 0;
    for (int i = 0; goal->quota->mode == QUOTA_UNSHOWN && goals->by_precedence[i] != goal; i++) {
        const struct goal *other = goals->by_precedence[i];
        if (goal_is_open(other) && kinds_overlap(&other->quota->kind, &goal->quota->kind)) {
            count++;
            *puzzles += other->counter.remaining;
        }
    }
    return count;
}

void goal_aim(const struct goals *goals, struct goal *goal) {
    int64_t room = 0;
    goal->yielding_to = count_ahead(goals, goal, &room);
    goal->counter.target = BS_MAX(goal->quota->target - room, 0);
}

bool goal_must_recount(const struct goals *goals, const struct goal *goal) {
    int64_t room = 0;
    return !goal->counter.resting && goal->yielding_to > 0 &&
           count_ahead(goals, goal, &room) != goal->yielding_to;
}
