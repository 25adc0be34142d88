// Tiers on the pages. Their titles are users' text.
#include "web/views/views.h"

#include <string.h>

#include "render/stock.h"
#include "runtime/language.h"

const struct tier *choose_tier_from_stock(const struct tier_stock *tiers, const char *name) {
    const struct tier *chosen = NULL;
    for (int i = 0; i < tiers->count; i++) {
        const struct tier_count *row = &tiers->rows[i];
        if (row->total > 0 && (!chosen || strcmp(row->tier.name.text, name) == 0)) {
            chosen = &row->tier;
        }
    }
    return chosen;
}

json_t *tier_choices_view(const struct tier_stock *tiers, const struct tier *chosen) {
    json_t *options = json_array();
    for (int i = 0; i < tiers->count; i++) {
        const struct tier *tier = &tiers->rows[i].tier;
        if (tiers->rows[i].total > 0) {
            json_append(&options, option_view(tier->name.text, tier->title, tier == chosen));
        }
    }
    return JSON_OF({"choices", JSON_LIST(choice_view("tier", _("Kind of puzzle"), options))},
                   {"choices_exist", json_true()}, {"stock", tier_stock_to_json(tiers)},
                   {"stock_cap", json_integer(SURVEY_CAP)});
}
