// One entry of the plan's `stock` list.
#pragma once

#include "config/settings.h"

// Keys that the top level may set for every entry.
#define INHERITED_KEYS "every_days", "call_limit", "no_rating"
bs_status entry_read_inherited(const struct group *group, struct quota *quota);

// Adds a quota to the plan for each combination that the entry lists.
bs_status entry_read(const struct group *entry, const struct quota *inherited);
