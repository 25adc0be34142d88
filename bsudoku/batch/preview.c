// The dry run.
#include <inttypes.h>

#include "batch/fill.h"
#include "batch/goals.h"
#include "runtime/console.h"

static bs_status count_needs(struct store *store, struct goals *goals, bs_error *error) {
    static const bs_error impossible = {.status = BS_SHORT};
    for (int i = 0; i < goals->count; i++) {
        struct goal *goal = goals->by_precedence[i];
        goal_aim(goals, goal);
        goal->counter.remaining = goal->counter.target;
        if (store) {
            BS_TRY(store_quota_preview(store, &goal->counter, error));
        }
        bs_recipe recipe = quota_recipe(goal->quota);
        goal->end = bs_recipe_check(&recipe, error) == BS_OK ? NULL : &impossible;
    }
    return BS_OK;
}

static void put_goal(bs_buffer *out, const struct goal *goal) {
    const struct quota *quota = goal->quota;
    bs_buffer_printf(out, "%10" PRId64 "  %s (%s %" PRId64, goal->end ? 0 : goal->counter.remaining,
                     quota_describe(quota).text, quota->mode == QUOTA_ADD ? "add" : "unshown",
                     quota->target);
    bs_buffer_puts(out, goal->counter.resting ? "; not due yet)" : ")");
    bs_recipe recipe = quota_recipe(quota);
    bs_error why;
    if (goal->end && bs_recipe_check(&recipe, &why) != BS_OK) {
        bs_buffer_printf(out, ": %s", why.message);
    }
    bs_buffer_putc(out, '\n');
}

static bs_status print_needs(const struct goals *goals, bs_error *error) {
    bs_buffer out = {0};
    int64_t total = 0;
    bool falls_short = false;
    for (int i = 0; i < goals->count; i++) {
        const struct goal *goal = &goals->items[i];
        put_goal(&out, goal);
        total += goal_is_open(goal) ? goal->counter.remaining : 0;
        falls_short |= goal->end && goal->counter.remaining > 0;
    }
    bs_buffer_printf(&out, "%10" PRId64 "  in all would be made\n", total);
    bs_status status = console_flush(&out, error);
    bs_buffer_free(&out);
    BS_TRY(status);
    return falls_short ? bs_fail(error, BS_SHORT, "some of these puzzles cannot be made") : BS_OK;
}

bs_status fill_preview(const struct fill *fill, bs_error *error) {
    struct store_options options = fill->bank;
    options.mode = STORE_OPTIONAL;
    struct store *store = NULL;
    BS_TRY(store_open(&options, &store, error));
    struct goals goals;
    bs_status status = goals_new(fill->plan, fill->met_since, fill->alone, &goals, error);
    if (status == BS_OK) {
        status = count_needs(store, &goals, error);
    }
    if (status == BS_OK) {
        status = print_needs(&goals, error);
    }
    goals_free(&goals);
    store_close(store);
    return status;
}
