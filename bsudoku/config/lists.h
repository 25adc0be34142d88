// The plan's lists. Each function adds to the plan what the top level has under its key.
#pragma once

#include "config/plan.h"
#include "config/settings.h"

bs_status tiers_read(const struct group *top, struct plan *plan);

// These two come after the tiers.
bs_status series_read(const struct group *top, struct plan *plan);
bs_status stock_read(const struct group *top, struct plan *plan);

// Keys that the top level may set for every entry of `stock`.
#define INHERITED_KEYS "every_days", "call_limit", "no_rating"

// Reads the `name`, which must be there, and the `title` of a tier or a series, which is `what`.
bs_status read_name_and_title(const struct group *entry, const char *what, const char *list,
                              const char *example, bs_tier_name *name,
                              char title[MAX_TIER_TITLE + 1]);
