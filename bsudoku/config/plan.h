// The plan: what the bank should hold, where the bank is, and how a run behaves.
#pragma once

#include <stdint.h>

#include "config/owned.h"
#include "config/quota.h"
#include "model/series.h"

enum { PLAN_NO_SCHEDULE = -1 };

struct plan {
    const char *path;     // NULL if there is no file
    const char *folder;   // what relative paths in `database` start from; NULL if there is no file
    const char *database; // or NULL
    const char *database_place; // "FILE:LINE"
    int retry_time;             // seconds to keep trying a database that has stopped working
    int schedule;               // minutes after local midnight, or PLAN_NO_SCHEDULE
    int threads;                // 0 for one on each core
    int nice;
    uint32_t time_limit; // seconds; 0 for none
    bool seeded;
    uint64_t seed;
    struct quota *quotas;
    int quota_count;
    struct quota inherited; // what the top level sets for every entry
    bool lists_tiers;       // if not, the bank's are left alone
    struct tiers tiers;
    bool lists_series; // if not, the bank's are left alone, and kept booked
    struct series_list series;

    struct owned owned; // the texts and grids that the pointers above lead to
};

// The plan that holds when there is no file. It has no quotas.
struct plan plan_default(void);

// Any fault is BS_INVALID and names file, line and key. Free the plan whatever the status.
bs_status plan_read(const char *path, struct plan *plan, bs_error *error);

// BS_INVALID unless there is a file, and it lists something to make or to store.
bs_status plan_require_stock(const struct plan *plan, bs_error *error);

void plan_free(struct plan *plan);
