#include "web/fields.h"

#include <stddef.h>

static bs_status named(const char *name, bs_status status, bs_error *error) {
    return status == BS_OK ? BS_OK : bs_error_prefix(error, "%s", name);
}

bs_status fields_only(const struct request *request, const char *const *names, bs_error *error) {
    for (void *each = json_object_iter(request->fields); each;
         each = json_object_iter_next(request->fields, each)) {
        const char *name = json_object_iter_key(each);
        if (*name) {
            BS_TRY(bs_parse_name(name, names, "parameter", &(int){0}, error));
        }
    }
    return BS_OK;
}

bs_status field_number(const struct request *request, const char *name, int min, int max,
                       int *number, bs_error *error) {
    const char *text = request_field(request, name);
    uint64_t value = 0;
    if (text) {
        BS_TRY(named(name, bs_parse_number(text, min, max, &value, error), error));
        *number = (int)value;
    }
    return BS_OK;
}

bs_status field_choice(const struct request *request, const char *name, const char *const *names,
                       int *index, bs_error *error) {
    const char *text = request_field(request, name);
    return text ? bs_parse_name(text, names, name, index, error) : BS_OK;
}

bs_status field_switch(const struct request *request, const char *name, bool *on, bs_error *error) {
    static const char *const names[] = {"0", "1", "false", "true", NULL};
    int index = *on;
    BS_TRY(field_choice(request, name, names, &index, error));
    *on = index % 2;
    return BS_OK;
}

bs_status field_size(const struct request *request, bs_size *size, bs_error *error) {
    const char *text = request_field(request, "size");
    return text ? named("size", bs_size_parse(text, size, error), error) : BS_OK;
}

bs_status field_kind(const struct request *request, bs_kind *kind, bs_error *error) {
    int level = BS_LEVEL_ANY;
    int symmetry = BS_SYMMETRY_ANY;
    BS_TRY(field_choice(request, "level", bs_level_names, &level, error));
    BS_TRY(field_choice(request, "symmetry", bs_symmetry_names, &symmetry, error));
    *kind = (bs_kind){.size = BS_SIZE_9X9, .level = level, .symmetry = symmetry};
    BS_TRY(field_size(request, &kind->size, error));
    const char *rating = request_field(request, "rating");
    if (rating) {
        BS_TRY(named("rating", bs_parse_tenths_range(rating, BS_MAX_RATING, &kind->rating, error),
                     error));
    }
    return bs_symmetry_check(kind->size, kind->symmetry, error);
}
