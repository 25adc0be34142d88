// A series has one puzzle for each day in its zone.
#pragma once

#include "model/date.h"
#include "model/tier.h"

enum { MAX_SERIES = 100, MAX_DAYS_AHEAD = 1000 };

// A series is named and titled by the same rules as a tier.
typedef bs_tier_name series_name;

struct series {
    series_name name;
    char title[MAX_TIER_TITLE + 1];
    char zone[MAX_ZONE_NAME + 1];
    int days_ahead;                 // today and this many days after it are kept booked
    bs_tier_name week[DAYS_A_WEEK]; // from Monday
    bool ended;                     // the plan has dropped it, so no more days are booked
};

// Its owner frees `items`.
struct series_list {
    struct series *items;
    int count;
};

// In any case. NULL if there is none of this name.
const struct series *series_find(const struct series_list *list, const char *name);

// BS_INVALID if its week names a tier that is not one of these.
bs_status series_check_week(const struct series *series, const struct tiers *tiers,
                            bs_error *error);

// A series' claim on a puzzle.
struct booking {
    series_name series; // empty if there is none
    day_number day;
    int64_t puzzle_id;
    utc_time booked_at; // as in the ledger
};
