#include "batch/demand.h"

#include <stdlib.h>

#include "config/coverage.h"
#include "model/array.h"
#include "runtime/console.h"
#include "store/tiers.h"

static bool names_a_tier(const struct plan *plan) {
    for (int i = 0; i < plan->quota_count; i++) {
        if (plan->quotas[i].kind.tier.text[0]) {
            return true;
        }
    }
    return false;
}

static bs_status add_quota(struct demand *demand, struct quota quota, bs_error *error) {
    BS_TRY(quota_bind(&quota, &demand->tiers, error));
    return array_add(demand->plan.quotas, demand->plan.quota_count, quota, error);
}

bs_status demand_read(struct demand *demand, const struct plan *plan, struct store *store,
                      bs_error *error) {
    demand_free(demand);
    demand->plan = *plan;
    demand->plan.quotas = NULL;
    demand->plan.quota_count = 0;
    BS_TRY(tiers_append(&demand->tiers, &plan->tiers, error));
    if (store && !plan->lists_tiers) {
        BS_TRY(names_a_tier(plan) ? store_require(store, STORE_READ_TIERS, error) : BS_OK);
        BS_TRY(store_read_tiers(store, &demand->tiers, error));
    }
    for (int i = 0; i < plan->quota_count; i++) {
        BS_TRY(add_quota(demand, plan->quotas[i], error));
    }
    return BS_OK;
}

void demand_free(struct demand *demand) {
    free(demand->plan.quotas);
    free(demand->tiers.items);
    *demand = (struct demand){0};
}

bs_status demand_add(struct demand *demand, bs_tier_name tier, int64_t count, int booking_round,
                     bs_error *error) {
    if (count == 0) {
        return BS_OK;
    }
    struct quota needed = demand->plan.inherited;
    needed.kind = kind_of_tier(tier);
    needed.target = count;
    needed.every_days = 0;
    needed.booking_round = booking_round;
    return add_quota(demand, needed, error);
}

bool demand_uses_tiers(const struct demand *demand) {
    return demand->plan.lists_tiers || names_a_tier(&demand->plan);
}

int demand_report_dead_tiers(const struct demand *demand) {
    const struct tiers *tiers = &demand->plan.tiers;
    int count = 0;
    for (int i = 0; i < tiers->count; i++) {
        const struct tier *tier = &tiers->items[i];
        bs_error why;
        if (coverage_check(tiers, tier, &tier->kind, &why) == BS_SHORT) {
            console_message("%s: tier %s can get no puzzle: %s", demand->plan.path, tier->name.text,
                            why.message);
            count++;
        }
    }
    return count;
}
