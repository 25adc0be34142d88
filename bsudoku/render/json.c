#include "render/json.h"

#include <string.h>

#include "base/encoding.h"

static json_t *unless_failed(json_t *container, int result) {
    if (result != 0) {
        json_decref(container);
        return NULL;
    }
    return container;
}

json_t *json_with(json_t *object, const struct json_member *members) {
    for (; members->key; members++) {
        json_put(&object, members->key, members->value);
    }
    return object;
}

json_t *json_merge(json_t *object, json_t *more) {
    return unless_failed(object, json_object_update_new(object, more));
}

void json_put(json_t **object, const char *key, json_t *value) {
    *object = unless_failed(*object, json_object_set_new_nocheck(*object, key, value));
}

void json_append(json_t **array, json_t *value) {
    *array = unless_failed(*array, json_array_append_new(*array, value));
}

json_t *json_list(json_t *const *items, int count) {
    json_t *array = json_array();
    for (int i = 0; i < count; i++) {
        json_append(&array, items[i]);
    }
    return array;
}

static int append_json(const char *bytes, size_t length, void *out) {
    bs_buffer_append(out, bytes, length);
    return 0;
}

void render_json_line(bs_buffer *out, json_t *value) {
    // With jansson's 17 digits, a rating of 7.2 would be written 7.2000000000000002.
    size_t flags = JSON_COMPACT | JSON_REAL_PRECISION(15);
    if (!value || json_dump_callback(value, append_json, out, flags) != 0) {
        out->failed = true;
    }
    bs_buffer_putc(out, '\n');
    json_decref(value);
}

json_t *json_text(const char *text) {
    json_t *value = text ? json_string(text) : json_null();
    if (!value && text) {
        bs_buffer mended = {0};
        bs_buffer_append_utf8(&mended, text, strlen(text));
        value = mended.failed ? NULL : json_string(bs_buffer_text(&mended));
        bs_buffer_free(&mended);
    }
    return value;
}

json_t *json_from_buffer(bs_buffer *text) {
    json_t *value = text->failed ? NULL : json_text(bs_buffer_text(text));
    bs_buffer_free(text);
    return value;
}

json_t *grid_to_json(const bs_shape *shape, const uint8_t *grid) {
    char line[BS_MAX_CELLS + 1];
    bs_grid_to_line(shape, grid, line);
    return json_stringn_nocheck(line, shape->cell_count);
}

static json_t *cage_to_json(const bs_pieces *pieces, int side, int cage) {
    json_t *cells = json_array();
    for (int cell = 0; cell < side * side; cell++) {
        if (pieces->cages[cell] == cage) {
            json_append(&cells, json_sprintf("r%dc%d", cell / side + 1, cell % side + 1));
        }
    }
    return JSON_OF({"sum", json_integer(pieces->sums[cage])}, {"cells", cells});
}

json_t *json_with_pieces(json_t *object, bs_size size, const bs_pieces *pieces) {
    int side = bs_size_side(size);
    if (bs_size_has(size, BS_JIGSAW)) {
        char regions[BS_MAX_PIECE_CELLS];
        for (int cell = 0; cell < side * side; cell++) {
            regions[cell] = bs_symbol(pieces->regions[cell] + 1);
        }
        json_put(&object, "regions", json_stringn(regions, (size_t)bs_size_cell_count(size)));
    }
    if (bs_size_has(size, BS_KILLER)) {
        json_t *cages = json_array();
        for (int cage = 0; cage < pieces->cage_count; cage++) {
            json_append(&cages, cage_to_json(pieces, side, cage));
        }
        json_put(&object, "cages", cages);
    }
    return object;
}

json_t *puzzle_to_json(const bs_shape *shape, const uint8_t *givens) {
    json_t *object =
        JSON_OF({"size", json_string(shape->name.text)}, {"puzzle", grid_to_json(shape, givens)});
    return json_with_pieces(object, shape->size, &shape->pieces);
}

json_t *json_with_grades(json_t *object, bs_rating rating, int effort, const char *hardest) {
    return JSON_WITH(object,
                     {"rating", rating.tenths ? json_real(rating.tenths / 10.0) : json_null()},
                     {"rating_is_lower_bound", json_boolean(rating.lower_bound)},
                     {"effort", effort ? json_integer(effort) : json_null()},
                     {"hardest", hardest ? json_string(hardest) : json_null()});
}
