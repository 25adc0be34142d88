#include "web/views/choices.h"

#include <stdlib.h>
#include <string.h>

#include "web/views/labels.h"

json_t *option_view(const char *value, const char *label, bool checked) {
    return json_pack("{ss, ss, sb}", "value", value, "label", label, "checked", checked);
}

json_t *choice_view(const char *field, const char *legend, json_t *options) {
    return json_pack("{ss, ss, so}", "field", field, "legend", legend, "options", options);
}

static const char *text_of(const json_t *stock, size_t row, const char *key) {
    return json_string_value(json_object_get(json_array_get(stock, row), key));
}

// Whether a row has this value, and this size unless that is NULL. A NULL stock has everything.
static bool in_stock(const json_t *stock, const char *size, const char *key, const char *value) {
    for (size_t row = 0; row < json_array_size(stock); row++) {
        if (strcmp(text_of(stock, row, key), value) == 0 &&
            (!size || strcmp(text_of(stock, row, "size"), size) == 0)) {
            return true;
        }
    }
    return !stock;
}

void choose_size_from_stock(const json_t *stock, bs_kind *kind) {
    bs_error unused;
    if (json_array_size(stock) && !in_stock(stock, NULL, "size", bs_size_name(kind->size).text)) {
        bs_size_parse(text_of(stock, 0, "size"), &kind->size, &unused);
    }
}

void choose_level_from_stock(const json_t *stock, bs_kind *kind) {
    int wanted = kind->level;
    int distance = BS_LEVEL_COUNT;
    for (int level = 0; level < BS_LEVEL_COUNT && wanted != BS_LEVEL_ANY; level++) {
        if (abs(level - wanted) < distance &&
            in_stock(stock, bs_size_name(kind->size).text, "level", bs_level_names[level])) {
            kind->level = level;
            distance = abs(level - wanted);
        }
    }
}

static void offer_size(json_t *options, const json_t *stock, bs_size size, bs_size chosen) {
    if (in_stock(stock, NULL, "size", bs_size_name(size).text)) {
        json_array_append_new(options, option_view(bs_size_name(size).text, size_label(size).text,
                                                   bs_size_equal(size, chosen)));
    }
}

json_t *size_options_view(const json_t *stock, bs_size chosen) {
    json_t *options = json_array();
    for (int side = 4; side <= BS_MAX_SIDE; side++) {
        bs_size usual;
        if (!bs_size_of_side(side, &usual)) {
            continue;
        }
        offer_size(options, stock, usual, chosen);
        for (int rows = 2; rows <= side / 2; rows++) {
            if (side % rows == 0 && rows != usual.box_rows) {
                offer_size(options, stock, (bs_size){rows, side / rows, false}, chosen);
            }
        }
    }
    offer_size(options, stock, BS_SIZE_TWIN, chosen);
    return options;
}

static json_t *levels_view(const json_t *stock, bs_level first, bs_level chosen) {
    json_t *options = json_array();
    for (bs_level level = first; level < BS_LEVEL_COUNT; level++) {
        const char *name = level == BS_LEVEL_ANY ? "" : bs_level_names[level];
        if (!*name || in_stock(stock, NULL, "level", name)) {
            json_array_append_new(options, option_view(name, level_label(level), level == chosen));
        }
    }
    return choice_view("level", "Level", options);
}

static json_t *symmetries_view(const json_t *stock, bs_symmetry first, bs_symmetry chosen) {
    json_t *options = json_array();
    for (bs_symmetry symmetry = first; symmetry < BS_SYMMETRY_COUNT; symmetry++) {
        const char *name = symmetry == BS_SYMMETRY_ANY ? "" : bs_symmetry_names[symmetry];
        if (!*name || in_stock(stock, NULL, "symmetry", name)) {
            json_array_append_new(options,
                                  option_view(name, symmetry_label(symmetry), symmetry == chosen));
        }
    }
    return choice_view("symmetry", "Symmetry of the clues", options);
}

json_t *stock_choices_view(const json_t *stock, const bs_kind *chosen, enum choices choices) {
    json_t *groups = json_pack(
        "[oo]", choice_view("size", "Size", size_options_view(stock, chosen->size)),
        levels_view(stock, choices == CHOOSE_DAILY ? BS_VERY_EASY : BS_LEVEL_ANY, chosen->level));
    if (choices == CHOOSE_ANY) {
        json_array_append_new(groups, symmetries_view(stock, BS_SYMMETRY_ANY, chosen->symmetry));
    }
    return json_pack("{so, sb, sO}", "choices", groups, "choices_exist", json_array_size(stock) > 0,
                     "stock", stock);
}

json_t *generator_choices_view(void) {
    return json_pack("[oo]", levels_view(NULL, BS_LEVEL_ANY, BS_LEVEL_ANY),
                     symmetries_view(NULL, BS_SYMMETRY_NONE, BS_SYMMETRY_NONE));
}
