#include "web/views/views.h"

#include <stdlib.h>
#include <string.h>

#include "render/stock.h"
#include "runtime/language.h"

json_t *option_view(const char *value, const char *label, bool checked) {
    return JSON_OF({"value", json_string(value)}, {"label", json_text(label)},
                   {"checked", json_boolean(checked)});
}

json_t *choice_view(const char *field, const char *legend, json_t *options) {
    return JSON_OF({"field", json_string(field)}, {"legend", json_string(legend)},
                   {"options", options});
}

// A NULL size is any, and a NULL stock has everything.
static bool in_stock(const struct stock *stock, const bs_size *size, bs_level level,
                     bs_symmetry symmetry) {
    for (int i = 0; stock && i < stock->count; i++) {
        const struct stock_row *row = &stock->rows[i];
        if ((!size || bs_size_equal(*size, row->size)) &&
            (level == BS_LEVEL_ANY || level == row->level) &&
            (symmetry == BS_SYMMETRY_ANY || symmetry == row->symmetry)) {
            return true;
        }
    }
    return !stock;
}

static bool tier_in_stock(const struct tier_stock *tiers, const char *name) {
    const struct tier *chosen = choose_tier_from_stock(tiers, name);
    return chosen && strcmp(chosen->name.text, name) == 0;
}

void choose_size_from_stock(const struct stock *stock, bs_kind *kind) {
    for (int i = 0;
         i < stock->count && !in_stock(stock, &kind->size, BS_LEVEL_ANY, BS_SYMMETRY_ANY); i++) {
        kind->size = bs_size_is_variant(stock->rows[i].size) ? kind->size : stock->rows[i].size;
    }
}

void choose_level_from_stock(const struct stock *stock, bs_kind *kind) {
    int wanted = kind->level;
    int distance = BS_LEVEL_COUNT;
    for (int level = 0; level < BS_LEVEL_COUNT && wanted != BS_LEVEL_ANY; level++) {
        if (abs(level - wanted) < distance &&
            in_stock(stock, &kind->size, level, BS_SYMMETRY_ANY)) {
            kind->level = level;
            distance = abs(level - wanted);
        }
    }
}

static json_t *field_view(const char *name, const char *value) {
    return JSON_OF({"name", json_string(name)}, {"value", json_string(value)});
}

json_t *again_view(const struct record *record, const struct tier *tier,
                   const struct inventory *inventory) {
    const bs_puzzle *puzzle = &record->puzzle;
    bool booked = record->day != 0; // any other puzzle is itself in stock
    if (tier && (!booked || tier_in_stock(&inventory->tiers, tier->name.text))) {
        return JSON_OF({"fields", JSON_LIST(field_view("tier", tier->name.text))});
    }
    if (booked && !in_stock(&inventory->stock, &puzzle->size, puzzle->level, BS_SYMMETRY_ANY)) {
        return json_null();
    }
    return JSON_OF({"fields", JSON_LIST(field_view("size", bs_size_name(puzzle->size).text),
                                        field_view("level", bs_level_names[puzzle->level]))});
}

json_t *size_options_view(const struct stock *stock, bs_size chosen) {
    json_t *options = json_array();
    bs_size sizes[BS_MAX_SIZES];
    int count = bs_size_list(sizes);
    for (const bs_size *size = sizes; size < sizes + count; size++) {
        if (in_stock(stock, size, BS_LEVEL_ANY, BS_SYMMETRY_ANY)) {
            json_append(&options, option_view(bs_size_name(*size).text, size_label(*size).text,
                                              bs_size_equal(*size, chosen)));
        }
    }
    return options;
}

static json_t *levels_view(const struct stock *stock, bs_level first, bs_level chosen) {
    json_t *options = json_array();
    for (bs_level level = first; level < BS_LEVEL_COUNT; level++) {
        const char *name = level == BS_LEVEL_ANY ? "" : bs_level_names[level];
        if (in_stock(stock, NULL, level, BS_SYMMETRY_ANY)) {
            json_append(&options, option_view(name, level_label(level), level == chosen));
        }
    }
    return choice_view("level", _("Level"), options);
}

static json_t *symmetries_view(const struct stock *stock, bs_symmetry first, bs_symmetry chosen) {
    json_t *options = json_array();
    for (bs_symmetry symmetry = first; symmetry < BS_SYMMETRY_COUNT; symmetry++) {
        const char *name = symmetry == BS_SYMMETRY_ANY ? "" : bs_symmetry_names[symmetry];
        if (in_stock(stock, NULL, BS_LEVEL_ANY, symmetry)) {
            json_append(&options, option_view(name, symmetry_label(symmetry), symmetry == chosen));
        }
    }
    return choice_view("symmetry", _("Symmetry of the clues"), options);
}

json_t *stock_choices_view(const struct stock *stock, const bs_kind *chosen, enum choices choices) {
    bool any = choices == CHOOSE_ANY;
    json_t *groups =
        JSON_LIST(choice_view("size", _("Size"), size_options_view(stock, chosen->size)),
                  levels_view(stock, any ? BS_LEVEL_ANY : BS_VERY_EASY, chosen->level));
    if (any) {
        json_append(&groups, symmetries_view(stock, BS_SYMMETRY_ANY, chosen->symmetry));
    }
    return JSON_OF({"choices", groups}, {"choices_exist", json_boolean(stock->count > 0)},
                   {"stock", stock_to_json(stock)}, {"stock_cap", json_integer(SURVEY_CAP)});
}

json_t *generator_choices_view(void) {
    return JSON_LIST(levels_view(NULL, BS_LEVEL_ANY, BS_LEVEL_ANY),
                     symmetries_view(NULL, BS_SYMMETRY_NONE, BS_SYMMETRY_NONE));
}
