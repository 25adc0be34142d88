// What one run has to make: the plan's quotas, bound to the tiers in force, and whatever is needed
// on top of their targets.
#pragma once

#include "config/plan.h"
#include "store/store.h"

// It must stay where it is, since its quotas point to its tiers.
struct demand {
    struct plan plan;   // a view of the real one, with quotas of its own
    struct tiers tiers; // the plan's, or else the bank's
};

// It only reads; `store` is NULL for a bank that is not there yet. BS_INVALID if a quota names an
// unknown tier. Start from {0}, and free it whatever the status.
bs_status demand_read(struct demand *demand, const struct plan *plan, struct store *store,
                      bs_error *error);
void demand_free(struct demand *demand);

// Adds a quota of `count` puzzles of a tier for the series. Call it before the quotas are in use.
bs_status demand_add(struct demand *demand, bs_tier_name tier, int64_t count, int booking_round,
                     bs_error *error);

// Whether the run needs a bank that has tiers: its plan lists them, or a quota names one.
bool demand_uses_tiers(const struct demand *demand);

// Names on standard error each tier of the plan that no puzzle can reach, and returns how many.
int demand_report_dead_tiers(const struct demand *demand);
