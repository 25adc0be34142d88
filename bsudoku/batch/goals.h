// The plan's quotas as counters in the bank.
//
// Kinds can overlap, as a rating band does with its level. A top-up then leaves room for what the
// narrower quotas and the `add` ones still have to make, and counts its stock again as each ends.
#pragma once

#include "config/plan.h"
#include "store/runs.h"

struct goal {
    const struct quota *quota;
    quota_text name;
    struct store_quota counter;
    const bs_error *end; // why no more can be made, or NULL
    int yielding_to;     // unfinished goals that it left room for when it last counted
};

// By the index of their quota in the plan.
struct goals {
    struct goal *items;
    struct goal **by_precedence; // each after all that it leaves room for
    int count;
};

// Quotas met at or after `met_since` rest, as do those within their every_days. `alone` keeps `add`
// quotas from being shared with other runs. Free the goals whatever the status.
bs_status goals_new(const struct plan *plan, utc_time met_since, bool alone, struct goals *goals,
                    bs_error *error);
void goals_free(struct goals *goals);

bool goal_is_open(const struct goal *goal);

// Sets the counter's target, for a join or a preview.
void goal_aim(const struct goals *goals, struct goal *goal);

// Whether a goal that it left room for has ended since then.
bool goal_must_recount(const struct goals *goals, const struct goal *goal);
