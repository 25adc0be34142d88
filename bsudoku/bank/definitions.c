#include "bank/definitions.h"

#include <stdio.h>

#include "logic/kind_parser.h"
#include "model/array.h"
#include "runtime/console.h"
#include "store/series.h"
#include "store/tiers.h"

bs_status definitions_from_bank(struct store *store, struct definitions *definitions,
                                bs_error *error) {
    BS_TRY(store_read_tiers(store, &definitions->tiers, error));
    return store_list_series(store, &definitions->series, error);
}

void definitions_free(struct definitions *definitions) {
    free(definitions->tiers.items);
    free(definitions->series.items);
    *definitions = (struct definitions){0};
}

static void put_name(json_t **object, const char *key, const char *name) {
    if (name) {
        json_put(object, key, json_string(name));
    }
}

static void put_range(json_t **object, const char *key, bs_range range, bool tenths) {
    if (bs_range_is_set(range)) {
        int min = bs_range_ends(range, 0).min, max = range.max;
        json_put(object, key,
                 tenths ? json_sprintf("%d.%d-%d.%d", min / 10, min % 10, max / 10, max % 10)
                        : json_sprintf("%d-%d", min, max));
    }
}

static json_t *tier_to_json(const struct tier *tier) {
    const bs_kind *kind = &tier->kind;
    json_t *object =
        JSON_OF({"name", json_string(tier->name.text)}, {"title", json_text(tier->title)},
                {"size", json_string(bs_size_name(kind->size).text)});
    put_name(&object, "level", kind->level == BS_LEVEL_ANY ? NULL : bs_level_names[kind->level]);
    put_name(&object, "symmetry",
             kind->symmetry == BS_SYMMETRY_ANY ? NULL : bs_symmetry_names[kind->symmetry]);
    put_range(&object, "rating", kind->rating, true);
    put_range(&object, "clues", kind->clues, false);
    put_range(&object, "effort", kind->effort, false);
    put_name(&object, "hardest", kind->hardest);
    return object;
}

static json_t *series_to_json(const struct series *series) {
    json_t *week = json_array();
    for (int i = 0; i < DAYS_A_WEEK; i++) {
        json_append(&week, json_string(series->week[i].text));
    }
    return JSON_OF({"name", json_string(series->name.text)}, {"title", json_text(series->title)},
                   {"zone", json_text(series->zone)},
                   {"days_ahead", json_integer(series->days_ahead)}, {"week", week},
                   {"ended", json_boolean(series->ended)});
}

json_t *json_with_definitions(json_t *record, const struct definitions *definitions) {
    json_t *tiers = json_array(), *series = json_array();
    for (int i = 0; i < definitions->tiers.count; i++) {
        json_append(&tiers, tier_to_json(&definitions->tiers.items[i]));
    }
    for (int i = 0; i < definitions->series.count; i++) {
        json_append(&series, series_to_json(&definitions->series.items[i]));
    }
    return JSON_WITH(record, {"tiers", tiers}, {"series", series});
}

static const char *text_of(const void *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

static bs_status copy_text(const json_t *object, const char *key, char *text, size_t size,
                           bs_error *error) {
    const char *value = text_of(object, key);
    if (!value || (size_t)snprintf(text, size, "%s", value) >= size) {
        return bs_fail(error, BS_INVALID, "%s: not a text of up to %zu bytes", key, size - 1);
    }
    return BS_OK;
}

static bs_status read_name(const json_t *value, bs_tier_name *name, bs_error *error) {
    return bs_tier_name_parse(json_is_string(value) ? json_string_value(value) : "", name, error);
}

static bs_status read_tier(const json_t *object, struct definitions *definitions, bs_error *error) {
    struct tiers *tiers = &definitions->tiers;
    struct tier tier = {.kind = BS_ANY_9X9};
    BS_TRY(read_name(json_object_get(object, "name"), &tier.name, error));
    BS_TRY(copy_text(object, "title", tier.title, sizeof tier.title, error));
    BS_TRY(
        bs_kind_parse(&(bs_kind_source){.text_of = text_of, .context = object}, &tier.kind, error));
    if (tier.kind.tier.text[0] || tiers_find(tiers, tier.name.text) || tiers->count == MAX_TIERS) {
        return bs_fail(error, BS_INVALID, "%s is listed twice, names a tier, or is one too many",
                       tier.name.text);
    }
    return array_add(tiers->items, tiers->count, tier, error);
}

static bs_status read_series(const json_t *object, struct definitions *definitions,
                             bs_error *error) {
    struct series series = {.ended = json_is_true(json_object_get(object, "ended"))};
    BS_TRY(read_name(json_object_get(object, "name"), &series.name, error));
    BS_TRY(copy_text(object, "title", series.title, sizeof series.title, error));
    BS_TRY(copy_text(object, "zone", series.zone, sizeof series.zone, error));
    const json_t *days = json_object_get(object, "days_ahead");
    if (!json_is_integer(days) || (uint64_t)json_integer_value(days) > MAX_DAYS_AHEAD) {
        return bs_fail(error, BS_INVALID, "days_ahead: not a number from 0 to %d", MAX_DAYS_AHEAD);
    }
    series.days_ahead = (int)json_integer_value(days);
    for (size_t i = 0; i < DAYS_A_WEEK; i++) {
        if (read_name(json_array_get(json_object_get(object, "week"), i), &series.week[i], error)) {
            return bs_error_prefix(error, "week");
        }
    }
    return array_add(definitions->series.items, definitions->series.count, series, error);
}

typedef bs_status item_reader(const json_t *object, struct definitions *definitions,
                              bs_error *error);

static bs_status read_list(const bs_reader *row, const char *key, item_reader *read,
                           struct definitions *definitions, bs_error *error) {
    const char *text = bs_reader_field(row, key);
    if (!text || *text != '[') {
        return BS_OK; // another program's
    }
    json_t *list = json_loads(text, 0, NULL);
    bs_status status = list ? BS_OK : bs_fail(error, BS_INVALID, "not a list in JSON");
    for (size_t i = 0; status == BS_OK && i < json_array_size(list); i++) {
        status = read(json_array_get(list, i), definitions, error);
    }
    json_decref(list);
    return status == BS_OK ? BS_OK : bs_error_prefix(error, "%s", key);
}

bs_status definitions_from_row(const bs_reader *row, struct definitions *definitions,
                               bs_error *error) {
    BS_TRY(read_list(row, "tiers", read_tier, definitions, error));
    return read_list(row, "series", read_series, definitions, error);
}

static bs_status store_tiers(struct store *store, const struct tiers *tiers,
                             const struct tiers *own, bool *clashed, bs_error *error) {
    if (own->count > 0 && !tiers_are_same(own, tiers)) {
        console_message("the bank keeps its own tiers, which are not those of the export");
        *clashed = true;
        return BS_OK;
    }
    BS_TRY(store_write_tiers(store, tiers, &(bool){false}, error));
    for (struct tier_sorting sorting = {0}; !sorting.done;) {
        BS_TRY(store_sort_tiers(store, &sorting, error));
    }
    return BS_OK;
}

static bool is_same_series(const struct series *a, const struct series *b) {
    json_t *first = series_to_json(a), *second = series_to_json(b);
    bool same = json_equal(first, second);
    json_decref(first);
    json_decref(second);
    return same;
}

static bs_status store_series(struct store *store, const struct series_list *list,
                              struct definitions *own, bool *clashed, bs_error *error) {
    int before = own->series.count;
    for (int i = 0; i < list->count; i++) {
        struct series series = list->items[i];
        const struct series *other = series_find(&own->series, series.name.text);
        if (other && !is_same_series(other, &series)) {
            console_message("the bank keeps its own series %s, which is not that of the export",
                            series.name.text);
            *clashed = true;
        }
        if (other) {
            continue;
        }
        if (own->tiers.count > 0 && !series.ended &&
            series_check_week(&series, &own->tiers, error) != BS_OK) {
            console_message("series %s keeps its days but books no more: %s", series.name.text,
                            error->message);
            series.ended = *clashed = true;
        }
        BS_TRY(array_add(own->series.items, own->series.count, series, error));
    }
    return own->series.count > before ? store_keep_series(store, &own->series, error) : BS_OK;
}

bs_status definitions_store(struct store *store, const struct definitions *definitions,
                            bool *clashed, bs_error *error) {
    bool has_tiers = definitions->tiers.count > 0;
    BS_TRY(has_tiers ? store_require(store, STORE_WRITE_TIERS, error) : BS_OK);
    if (definitions->series.count > 0) {
        BS_TRY(store_require(store, STORE_READ_SERIES, error));
        BS_TRY(store_require(store, STORE_WRITE_SERIES, error));
    }
    struct definitions own = {0};
    bs_status status = definitions_from_bank(store, &own, error);
    if (status == BS_OK && has_tiers) {
        status = store_tiers(store, &definitions->tiers, &own.tiers, clashed, error);
    }
    if (status == BS_OK) {
        status = store_series(store, &definitions->series, &own, clashed, error);
    }
    definitions_free(&own);
    return status;
}
