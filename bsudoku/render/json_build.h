// Builds JSON without a check at every call: if anything is out of memory, the container is
// released and becomes NULL, and later calls only release their values.
#pragma once

#include <jansson.h>

static inline void json_put(json_t **object, const char *key, json_t *value) {
    if (json_object_set_new_nocheck(*object, key, value) != 0) {
        json_decref(*object);
        *object = NULL;
    }
}

static inline void json_append(json_t **array, json_t *value) {
    if (json_array_append_new(*array, value) != 0) {
        json_decref(*array);
        *array = NULL;
    }
}
