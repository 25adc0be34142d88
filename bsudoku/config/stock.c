// The plan's `stock` list. An entry gives a quota for each combination that it lists.
#include <stdlib.h>
#include <string.h>

#include "base/util.h"
#include "config/kind.h"
#include "config/lists.h"
#include "format/reader.h"
#include "logic/technique.h"
#include "model/array.h"
#include "runtime/files.h"

static const char *const kind_keys[] = {BS_KIND_KEYS};

enum { KIND_KEY_COUNT = BS_COUNT(kind_keys), MAX_QUOTAS = 1000 };
static const int64_t max_target = 1000000000000;

// Each key of a kind may list several texts. Their combinations are numbered like an odometer's
// readings, with the last key turning fastest.
struct combinations {
    const struct group *entry;
    int lengths[KIND_KEY_COUNT]; // 1 for a key that is not given
    int count;
    int current;
};

static bs_status check_room(const struct group *entry, int quota_count) {
    return quota_count <= MAX_QUOTAS
               ? BS_OK
               : group_fail(entry, "stock", "a plan has at most %d combinations", MAX_QUOTAS);
}

static bs_status count_combinations(const struct group *entry, struct combinations *combinations) {
    *combinations = (struct combinations){.entry = entry, .count = 1};
    for (int i = 0; i < KIND_KEY_COUNT; i++) {
        combinations->lengths[i] = 1;
        BS_TRY(group_count_texts(entry, kind_keys[i], kind_key_example(kind_keys[i]),
                                 &combinations->lengths[i]));
        combinations->count *= combinations->lengths[i];
        BS_TRY(check_room(entry, combinations->count));
    }
    return BS_OK;
}

static const char *current_text(const void *context, const char *key) {
    const struct combinations *combinations = context;
    int rest = combinations->current;
    for (int i = KIND_KEY_COUNT - 1; i >= 0; rest /= combinations->lengths[i--]) {
        if (strcmp(key, kind_keys[i]) == 0) {
            return group_text_at(combinations->entry, key, rest % combinations->lengths[i]);
        }
    }
    return NULL;
}

static bs_status read_kind(const struct combinations *combinations, bs_kind *kind) {
    return group_kind_from(combinations->entry,
                           (bs_kind_source){.text_of = current_text, .context = combinations},
                           kind);
}

// A plan that lists no tiers stocks the bank's, which only the run can look up.
static bs_status check_tier(const struct group *entry, const struct plan *plan, bs_kind kind) {
    return kind.tier.text[0] && plan->lists_tiers
               ? group_locate(entry, "tier", tiers_settle_kind(&plan->tiers, &kind, entry->error))
               : BS_OK;
}

// A base implies the size, if none is given.
static bs_status read_base(const struct group *entry, struct quota *quota) {
    const char *path = NULL;
    BS_TRY(group_path(entry, "base", "birthday.txt", &path));
    if (!path) {
        return BS_OK;
    }
    if (group_has(entry, "tier")) {
        return group_fail(entry, "base", "cannot go with tier; write the tier's limits instead");
    }
    BS_TRY(group_locate(entry, "base", bs_base_size_check(quota->kind.size, entry->error)));
    uint8_t *grid = calloc(BS_MAX_CELLS, 1);
    BS_TRY(group_own(entry, grid));
    quota->base = grid;
    bs_read_options options = {.size = quota->kind.size, .fixed_boxes = true};
    bool sized = group_has(entry, "size") || group_has(entry, "box");
    bs_buffer text = {0};
    bs_status status = read_text_file(path, &text, entry->error);
    if (status == BS_OK) {
        bs_reader *reader = bs_reader_from_memory(text.data, text.length, sized ? &options : NULL);
        status = reader ? bs_reader_only_puzzle(reader, path, &quota->kind.size, grid, entry->error)
                        : bs_fail_memory(entry->error);
        bs_reader_free(reader);
    }
    bs_buffer_free(&text);
    return group_locate(entry, "base", status);
}

static bs_status read_technique(const struct group *entry, struct quota *quota) {
    BS_TRY(group_text(entry, "technique", "x-wing", &quota->technique));
    bs_technique technique = 0;
    bs_status status = quota->technique
                           ? bs_rated_technique_parse(quota->technique, &technique, entry->error)
                           : BS_OK;
    return group_locate(entry, "technique", status);
}

static bs_status read_target(const struct group *entry, struct quota *quota) {
    bool adds = group_has(entry, "add");
    if (adds == group_has(entry, "unshown")) {
        return group_fail(entry, "stock",
                          "give each entry either unshown = N, to top it up, or add = N, to add "
                          "that many a run");
    }
    static const char *const unrecorded[] = {"technique", "base"};
    for (int i = 0; i < BS_COUNT(unrecorded); i++) {
        if (!adds && group_has(entry, unrecorded[i])) {
            return group_fail(entry, unrecorded[i],
                              "the bank cannot count puzzles by this; use add, not unshown");
        }
    }
    quota->mode = adds ? QUOTA_ADD : QUOTA_UNSHOWN;
    return group_number(entry, adds ? "add" : "unshown", 0, max_target, &quota->target);
}

// A kind that does not exist is no fault of the plan's form. The run reports it and goes on.
static bs_status check_base(const struct group *entry, const struct quota *quota, bs_size size) {
    if (!bs_size_equal(quota->kind.size, size)) {
        return group_fail(entry, "base", "a base fits one size, not a list of them");
    }
    bs_recipe recipe = quota_recipe(quota);
    bs_status status = bs_recipe_check(&recipe, entry->error);
    return group_locate(entry, "base", status == BS_SHORT ? BS_OK : status);
}

// It may repeat one of the quotas from `merge_from` on, and is then left out.
static bs_status add_quota(const struct group *entry, struct plan *plan, const struct quota *quota,
                           int merge_from) {
    quota_text name = quota_name(quota);
    for (int i = 0; i < plan->quota_count; i++) {
        if (strcmp(name.text, quota_name(&plan->quotas[i]).text) == 0) {
            return i >= merge_from ? BS_OK
                                   : group_fail(entry, quota->mode == QUOTA_ADD ? "add" : "unshown",
                                                "the plan lists %s twice; keep one",
                                                quota_describe(quota).text);
        }
    }
    BS_TRY(check_room(entry, plan->quota_count + 1));
    return array_add(plan->quotas, plan->quota_count, *quota, entry->error);
}

static bs_status read_inherited(const struct group *group, struct quota *quota) {
    int call_limit = (int)quota->call_limit;
    BS_TRY(group_int(group, "call_limit", 1, 1000000000, &call_limit));
    quota->call_limit = (uint32_t)call_limit;
    BS_TRY(group_int(group, "every_days", 0, 3660, &quota->every_days));
    return group_switch(group, "no_rating", &quota->no_rating);
}

static bs_status read_entry(const struct group *entry, void *context) {
    static const char *const keys[] = {BS_KIND_KEYS, "technique",    "base", "unshown",
                                       "add",        INHERITED_KEYS, NULL};
    struct plan *plan = context;
    struct quota shared = plan->inherited;
    shared.kind = BS_ANY_9X9;
    if (group_has(entry, "tier")) {
        BS_TRY(group_place(entry, "tier", &shared.place));
    } else {
        shared.kind.symmetry = BS_ROTATE180;
    }
    struct combinations combinations;
    BS_TRY(group_check_keys(entry, keys));
    BS_TRY(count_combinations(entry, &combinations));
    BS_TRY(read_kind(&combinations, &shared.kind));
    BS_TRY(read_base(entry, &shared));
    BS_TRY(read_target(entry, &shared));
    BS_TRY(read_inherited(entry, &shared));
    BS_TRY(read_technique(entry, &shared));

    int first = plan->quota_count;
    for (; combinations.current < combinations.count; combinations.current++) {
        struct quota quota = shared;
        BS_TRY(read_kind(&combinations, &quota.kind));
        BS_TRY(check_tier(entry, plan, quota.kind));
        BS_TRY(quota.base ? check_base(entry, &quota, shared.kind.size) : BS_OK);
        // A box makes one size of "6x6" and "6x6:3x2".
        bool later_size = combinations.current >= combinations.count / combinations.lengths[0];
        BS_TRY(add_quota(entry, plan, &quota,
                         later_size && group_has(entry, "box") ? first : MAX_QUOTAS));
    }
    return BS_OK;
}

bs_status stock_read(const struct group *top, struct plan *plan) {
    BS_TRY(read_inherited(top, &plan->inherited));
    return group_each(top, "stock", "{ size = \"9x9\"; level = \"easy\"; unshown = 100; }",
                      read_entry, plan);
}
