#include "config/plan.h"

#include <stdlib.h>
#include <string.h>

#include "config/lists.h"
#include "runtime/files.h"

struct plan plan_default(void) {
    return (struct plan){.retry_time = 60, .schedule = PLAN_NO_SCHEDULE};
}

static bs_status read_schedule(const struct group *top, struct plan *plan) {
    const char *text = NULL;
    BS_TRY(group_text(top, "schedule", "02:30", &text));
    if (!text) {
        return BS_OK;
    }
    size_t colon = strspn(text, "0123456789");
    if ((colon == 1 || colon == 2) && text[colon] == ':' && strlen(text + colon) == 3 &&
        strspn(text + colon + 1, "0123456789") == 2) {
        long hour = strtol(text, NULL, 10);
        long minute = strtol(text + colon + 1, NULL, 10);
        if (hour < 24 && minute < 60) {
            plan->schedule = (int)(hour * 60 + minute);
            return BS_OK;
        }
    }
    return group_fail(top, "schedule", "'%.80s' is not a time of day from 00:00 to 23:59", text);
}

static bs_status keep_paths(const struct group *top, struct plan *plan) {
    char *copy = strdup(top->path);
    BS_TRY(group_own(top, copy));
    plan->path = copy;
    char *folder = path_beside(top->path, ".");
    BS_TRY(group_own(top, folder));
    if (strlen(folder) > strlen("/.")) {
        folder[strlen(folder) - strlen("/.")] = '\0';
    }
    plan->folder = folder;
    return BS_OK;
}

static bs_status read_top(const struct group *top, void *context) {
    static const char *const keys[] = {"database", "retry_time", "schedule", "threads",
                                       "nice",     "time_limit", "seed",     INHERITED_KEYS,
                                       "stock",    "tiers",      "series",   NULL};
    struct plan *plan = context;
    int64_t time_limit = 0;
    int64_t seed = 0;
    BS_TRY(keep_paths(top, plan));
    BS_TRY(group_check_keys(top, keys));
    BS_TRY(group_text(top, "database", "sqlite:bank.sqlite", &plan->database));
    BS_TRY(group_place(top, "database", &plan->database_place));
    BS_TRY(group_int(top, "retry_time", 0, 86400, &plan->retry_time));
    BS_TRY(read_schedule(top, plan));
    BS_TRY(group_int(top, "threads", 0, 1024, &plan->threads));
    BS_TRY(group_int(top, "nice", 0, 19, &plan->nice));
    BS_TRY(group_number(top, "time_limit", 0, 31536000, &time_limit));
    BS_TRY(group_number(top, "seed", 0, INT64_MAX, &seed));
    plan->time_limit = (uint32_t)time_limit;
    plan->seeded = group_has(top, "seed");
    plan->seed = (uint64_t)seed;
    BS_TRY(tiers_read(top, plan));
    BS_TRY(series_read(top, plan));
    return stock_read(top, plan);
}

bs_status plan_read(const char *path, struct plan *plan, bs_error *error) {
    *plan = plan_default();
    return settings_read(path, &plan->owned, read_top, plan, error);
}

bs_status plan_require_stock(const struct plan *plan, bs_error *error) {
    if (!plan->path) {
        return bs_fail(error, BS_INVALID, "there is no plan; name one with --config FILE");
    }
    if (plan->quota_count == 0 && !plan->lists_tiers && !plan->lists_series) {
        return bs_fail(error, BS_INVALID,
                       "%s: stock: the plan lists nothing to make; add, for example, "
                       "stock = ( { level = \"easy\"; unshown = 100; } );",
                       plan->path);
    }
    return BS_OK;
}

void plan_free(struct plan *plan) {
    owned_free(&plan->owned);
    free(plan->quotas);
    free(plan->series.items);
    free(plan->tiers.items);
    *plan = plan_default();
}
