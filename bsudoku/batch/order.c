#include "batch/order.h"

#include <stdlib.h>
#include <string.h>

#include "base/util.h"
#include "model/record.h"

enum {
    RECENT_SLOTS = 1 << 18, // three times the minimal 4x4 puzzles that exist
    RECENT_PROBES = 16,
    MAX_SURPLUS = 4096,
};

void order_start(struct order *order, const struct quota *quota) {
    bs_recipe recipe = quota_recipe(quota);
    *order = (struct order){.quota = quota, .may_repeat = bs_recipe_may_repeat(&recipe)};
    order->end.status = bs_recipe_check(&recipe, &order->end);
}

void order_free(struct order *order) {
    pile_free(&order->pile);
    free(order->recent);
}

bool order_is_open(const struct order *order) {
    return order->remaining > 0 && order->end.status == BS_OK;
}

int64_t order_wanted(const struct order *order) {
    return order_is_open(order) ? BS_MAX(order->remaining + order->surplus - order->held, 0) : 0;
}

// The bank is what keeps duplicates out. This only spares it the ones that a small board makes by
// the thousand, so a full table or a failed allocation just lets them through.
static bool is_repeat(struct order *order, const bs_puzzle *puzzle) {
    if (!order->recent) {
        order->recent = calloc(RECENT_SLOTS, sizeof *order->recent);
    }
    uint64_t hash = 0;
    memcpy(&hash, fingerprint_of(puzzle).bytes, sizeof hash);
    for (uint64_t probe = 0; order->recent && probe < RECENT_PROBES; probe++) {
        uint64_t *slot = &order->recent[(hash + probe) % RECENT_SLOTS];
        if (*slot == hash) {
            return true;
        }
        if (*slot == 0) {
            *slot = hash;
            break;
        }
    }
    return false;
}

bool order_accept(struct order *order, const bs_puzzle *puzzle) {
    if (order_wanted(order) == 0 || (order->may_repeat && is_repeat(order, puzzle))) {
        return false;
    }
    if (!pile_add(&order->pile, puzzle)) {
        (void)bs_fail_memory(&order->end);
        return false;
    }
    order->held++;
    order->made_any = true;
    return true;
}

void order_settle(struct order *order, const struct receipt *receipt) {
    order->remaining = receipt->remaining;
    order->held -= receipt->offered;
    if (receipt->offered == 0) {
        return;
    }
    order->surplus = order->may_repeat ? BS_MIN(2 * receipt->duplicates, MAX_SURPLUS) : 0;
    bool reseeded = order->salt != 0;
    if (receipt->duplicates > 0) {
        order->salt = receipt->run_id;
    }
    if (receipt->added > 0) {
        order->duplicates_in_a_row = 0;
    } else if (reseeded && order->may_repeat) {
        order->duplicates_in_a_row += (uint64_t)receipt->duplicates;
    }
    order_check_patience(order, order->duplicates_in_a_row);
}

void order_check_patience(struct order *order, uint64_t fruitless) {
    bs_recipe recipe = quota_recipe(order->quota);
    if (order_is_open(order) && fruitless >= bs_recipe_patience(&recipe)) {
        bs_recipe_give_up(&recipe, order->made_any, &order->end);
    }
}
