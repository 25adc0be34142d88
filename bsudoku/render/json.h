// JSON output shared by every command and route. It is built without a check at every call: each
// function takes over the values that it is given, and NULL stands for a value that ran out of
// memory, which makes whatever holds it NULL in turn.
#pragma once

#include <jansson.h>

#include "base/buffer.h"
#include "base/util.h"
#include "board/grid.h"
#include "board/puzzle.h"

struct json_member {
    const char *key;
    json_t *value;
};

// An object: JSON_OF({"id", json_integer(7)}, {"size", json_string("9x9")}).
#define JSON_OF(...) JSON_WITH(json_object(), __VA_ARGS__)

// The same object with more members.
#define JSON_WITH(object, ...) json_with(object, (const struct json_member[]){__VA_ARGS__, {0}})

// An array: JSON_LIST(json_integer(1), json_integer(2)).
#define JSON_LIST(...) json_list((json_t *[]){__VA_ARGS__}, BS_COUNT(((json_t *[]){__VA_ARGS__})))

json_t *json_with(json_t *object, const struct json_member *members);
json_t *json_list(json_t *const *items, int count);

// The same object with the members of `more`.
json_t *json_merge(json_t *object, json_t *more);

// For a member or an item that is added in a loop or under a condition.
void json_put(json_t **object, const char *key, json_t *value);
void json_append(json_t **array, json_t *value);

// Appends a value and a newline, and releases the value. NULL counts as out of memory.
void render_json_line(bs_buffer *out, json_t *value);

// A string of any bytes: those that are not UTF-8 become question marks. No text is null.
json_t *json_text(const char *text);

// The same of a buffer, which it frees.
json_t *json_from_buffer(bs_buffer *text);

// The grid as a line.
json_t *grid_to_json(const bs_shape *shape, const uint8_t *grid);

// Adds `regions` and `cages`, as far as the size has them.
json_t *json_with_pieces(json_t *object, bs_size size, const bs_pieces *pieces);

// An object with `size`, `puzzle` and any pieces.
json_t *puzzle_to_json(const bs_shape *shape, const uint8_t *givens);

// Adds `rating`, `rating_is_lower_bound`, `effort` and `hardest`. What is not known is null.
json_t *json_with_grades(json_t *object, bs_rating rating, int effort, const char *hardest);
