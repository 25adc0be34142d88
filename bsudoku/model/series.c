#include "model/series.h"

#include <strings.h>

const struct series *series_find(const struct series_list *list, const char *name) {
    for (int i = 0; i < list->count; i++) {
        if (strcasecmp(list->items[i].name.text, name) == 0) {
            return &list->items[i];
        }
    }
    return NULL;
}

bs_status series_check_week(const struct series *series, const struct tiers *tiers,
                            bs_error *error) {
    for (int i = 0; i < DAYS_A_WEEK; i++) {
        bs_kind kind = kind_of_tier(series->week[i]);
        BS_TRY(tiers_settle_kind(tiers, &kind, error));
    }
    return BS_OK;
}
