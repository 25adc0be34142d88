// The plan's `tiers` list.
#include <stdio.h>

#include "config/kind.h"
#include "config/lists.h"
#include "model/array.h"
#include "runtime/printable.h"

bs_status read_name_and_title(const struct group *entry, const char *what, const char *list,
                              const char *example, bs_tier_name *name,
                              char title[MAX_TIER_TITLE + 1]) {
    const char *text = NULL;
    BS_TRY(group_text(entry, "name", example, &text));
    if (!text) {
        return group_fail(entry, list, "give each %s a name, such as name = \"%s\";", what,
                          example);
    }
    BS_TRY(group_locate(entry, "name", bs_tier_name_parse(text, name, entry->error)));
    BS_TRY(group_text(entry, "title", "Gentle", &text));
    if (!is_printable(text)) {
        return group_fail(entry, "title", "must be one line of UTF-8, without control characters");
    }
    return snprintf(title, MAX_TIER_TITLE + 1, "%s", text) > MAX_TIER_TITLE
               ? group_fail(entry, "title", "must be at most %d bytes long", MAX_TIER_TITLE)
               : BS_OK;
}

static bs_status read_tier(const struct group *entry, void *context) {
    static const char *const keys[] = {"name", "title", BS_LIMIT_KEYS, NULL};
    struct tiers *tiers = context;
    struct tier tier = {.kind = BS_ANY_9X9};
    BS_TRY(group_check_keys(entry, keys));
    BS_TRY(read_name_and_title(entry, "tier", "tiers", "gentle", &tier.name, tier.title));
    if (tiers_find(tiers, tier.name.text)) {
        return group_fail(entry, "name", "the plan lists tier %s twice; keep one", tier.name.text);
    }
    BS_TRY(group_kind(entry, &tier.kind));
    if (tiers->count == MAX_TIERS) {
        return group_fail(entry, "tiers", "a plan has at most %d tiers", MAX_TIERS);
    }
    return array_add(tiers->items, tiers->count, tier, entry->error);
}

bs_status tiers_read(const struct group *top, struct plan *plan) {
    plan->lists_tiers = group_has(top, "tiers");
    return group_each(top, "tiers", "{ name = \"gentle\"; level = \"very-easy\"; }", read_tier,
                      &plan->tiers);
}
