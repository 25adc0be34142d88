// What a bank has to offer: its kinds, its tiers and its series.
#pragma once

#include "model/series.h"
#include "store/store.h"

// Pages count each kind no further than the largest booklet.
enum { SURVEY_CAP = 200 };

struct series_stock {
    struct series series;
    day_number today;
    int booked_days; // in a row, from today
};

struct inventory {
    struct stock stock;
    struct tier_stock tiers;
    struct series_stock *series; // those that have not ended
    int series_count;
    bs_error fault; // why tiers or series are missing, unless its message is empty
};

// With a `cap` it is a survey, whose cost does not grow with the bank, and which counts no days. 0
// counts all. Damaged tiers or series are a `fault` and no failure, so that the kinds stay on
// offer. Start from {0}, and free it whatever the status.
bs_status inventory_read(struct store *store, int cap, struct inventory *inventory,
                         bs_error *error);

// Likewise.
bs_status inventory_copy(const struct inventory *inventory, struct inventory *copy,
                         bs_error *error);

void inventory_free(struct inventory *inventory);
