#include "config/settings.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/parse.h"
#include "base/util.h"
#include "model/array.h"
#include "runtime/files.h"

static const config_setting_t *member(const struct group *group, const char *key) {
    return config_setting_get_member(group->setting, key);
}

bool group_has(const struct group *group, const char *key) {
    return member(group, key) != NULL;
}

static struct source_line line_of(const struct group *group, const char *key) {
    const config_setting_t *setting = member(group, key);
    return source_line(group->source,
                       config_setting_source_line(setting ? setting : group->setting));
}

bs_status group_locate(const struct group *group, const char *key, bs_status status) {
    if (status != BS_OK) {
        struct source_line line = line_of(group, key);
        bs_error_prefix(group->error, "%s:%d: %.80s", source_path(group->source, line), line.number,
                        key);
    }
    return status;
}

bs_status group_place(const struct group *group, const char *key, const char **place) {
    struct source_line line = line_of(group, key);
    char *text = NULL;
    if (asprintf(&text, "%s:%d", source_path(group->source, line), line.number) < 0) {
        return bs_fail_memory(group->error);
    }
    BS_TRY(group_own(group, text));
    *place = text;
    return BS_OK;
}

bs_status group_check_keys(const struct group *group, const char *const *keys) {
    for (int i = 0; i < config_setting_length(group->setting); i++) {
        const char *key = config_setting_name(config_setting_get_elem(group->setting, i));
        int index = 0;
        BS_TRY(group_locate(group, key, bs_parse_name(key, keys, "key", &index, group->error)));
    }
    return BS_OK;
}

bs_status group_number(const struct group *group, const char *key, int64_t min, int64_t max,
                       int64_t *number) {
    const config_setting_t *setting = member(group, key);
    if (!setting) {
        return BS_OK;
    }
    int type = config_setting_type(setting);
    int64_t value = config_setting_get_int64(setting);
    if (type != CONFIG_TYPE_INT64 || value < min || value > max) {
        return group_fail(group, key, "must be a whole number from %" PRId64 " to %" PRId64 "%s",
                          min, max, type == CONFIG_TYPE_STRING ? ", without quotes" : "");
    }
    *number = value;
    return BS_OK;
}

bs_status group_int(const struct group *group, const char *key, int min, int max, int *number) {
    int64_t value = *number;
    BS_TRY(group_number(group, key, min, max, &value));
    *number = (int)value;
    return BS_OK;
}

bs_status group_switch(const struct group *group, const char *key, bool *on) {
    const config_setting_t *setting = member(group, key);
    if (!setting) {
        return BS_OK;
    }
    if (config_setting_type(setting) != CONFIG_TYPE_BOOL) {
        return group_fail(group, key, "must be true or false, without quotes");
    }
    *on = config_setting_get_bool(setting);
    return BS_OK;
}

bs_status group_text(const struct group *group, const char *key, const char *example,
                     const char **text) {
    const config_setting_t *setting = member(group, key);
    if (!setting) {
        return BS_OK;
    }
    const char *value = config_setting_get_string(setting);
    if (!value || !*value) {
        return group_fail(group, key, "must be text in double quotes, such as \"%s\"", example);
    }
    char *copy = strdup(value);
    BS_TRY(group_own(group, copy));
    *text = copy;
    return BS_OK;
}

bs_status group_path(const struct group *group, const char *key, const char *example,
                     const char **path) {
    const char *text = NULL;
    BS_TRY(group_text(group, key, example, &text));
    if (text) {
        char *resolved = path_beside(source_path(group->source, line_of(group, key)), text);
        BS_TRY(group_own(group, resolved));
        *path = resolved;
    }
    return BS_OK;
}

const char *group_text_at(const struct group *group, const char *key, int index) {
    const config_setting_t *setting = member(group, key);
    if (setting && (config_setting_is_array(setting) || config_setting_is_list(setting))) {
        return config_setting_get_string_elem(setting, index);
    }
    return setting ? config_setting_get_string(setting) : NULL;
}

bs_status group_count_texts(const struct group *group, const char *key, const char *example,
                            int *count) {
    if (!group_has(group, key)) {
        return BS_OK;
    }
    *count = BS_MAX(config_setting_length(member(group, key)), 1);
    for (int i = 0; i < *count; i++) {
        if (!group_text_at(group, key, i)) {
            return group_fail(group, key,
                              "must be text in double quotes, such as \"%s\", or a list in [ ]",
                              example);
        }
    }
    return BS_OK;
}

bs_status group_each(const struct group *group, const char *key, const char *example,
                     group_reader *read, void *context) {
    const config_setting_t *list = member(group, key);
    bool well_formed = !list || config_setting_is_list(list);
    for (int i = 0; list && well_formed && i < config_setting_length(list); i++) {
        struct group entry = *group;
        entry.setting = config_setting_get_elem(list, i);
        well_formed = config_setting_is_group(entry.setting);
        BS_TRY(well_formed ? read(&entry, context) : BS_OK);
    }
    return well_formed
               ? BS_OK
               : group_fail(group, key, "must be a list of entries, such as ( %s )", example);
}

bs_status group_own(const struct group *group, void *memory) {
    struct owned *owned = group->owned;
    if (!memory || array_add(owned->blocks, owned->count, memory, group->error) != BS_OK) {
        free(memory);
        return bs_fail_memory(group->error);
    }
    return BS_OK;
}

// The line itself is never quoted: it may hold a password.
static bs_status refuse_syntax(const config_t *config, const struct source *source,
                               bs_error *error) {
    struct source_line line = source_line(source, config_error_line(config));
    const char *fault = config_error_text(config);
    if (strcmp(fault, "syntax error") == 0) {
        fault = "syntax error; write key = value; with text in double quotes, several texts as "
                "[ \"a\", \"b\" ] and entries as ( { ... }, { ... } )";
    }
    return bs_fail(error, BS_INVALID, "%s:%d: %s%s%s", source_path(source, line), line.number,
                   line.key, line.key[0] ? ": " : "", fault);
}

bs_status settings_read(const char *path, struct owned *owned, group_reader *read, void *context,
                        bs_error *error) {
    struct source source = {0};
    bs_status status = source_read(&source, path, error);
    if (status == BS_OK) {
        config_t config;
        config_init(&config);
        bool parsed = config_read_string(&config, bs_buffer_text(&source.text));
        struct group top = {config_root_setting(&config), &source, path, owned, error};
        status = parsed ? read(&top, context) : refuse_syntax(&config, &source, error);
        config_destroy(&config);
    }
    source_free(&source);
    return status;
}
