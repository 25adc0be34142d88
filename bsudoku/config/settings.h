// Typed reading of libconfig's settings. A missing key leaves the result alone; any other fault is
// an error that names file, line, key and what is allowed.
#pragma once

#include <libconfig.h>
#include <stdint.h>

#include "config/owned.h"
#include "config/source.h"

// A group of settings: the top level, or one entry of a list.
struct group {
    const config_setting_t *setting;
    const struct source *source;
    const char *path; // of the file that was named, which may include others
    struct owned *owned;
    bs_error *error;
};

// Reads a file in the plan's syntax, and gives its top level to `read`. Free `owned` whatever the
// status.
typedef bs_status group_reader(const struct group *entry, void *context);
bs_status settings_read(const char *path, struct owned *owned, group_reader *read, void *context,
                        bs_error *error);

bool group_has(const struct group *group, const char *key);

// `keys` ends with NULL.
bs_status group_check_keys(const struct group *group, const char *const *keys);

bs_status group_number(const struct group *group, const char *key, int64_t min, int64_t max,
                       int64_t *number);
bs_status group_int(const struct group *group, const char *key, int min, int max, int *number);
bs_status group_switch(const struct group *group, const char *key, bool *on);

// `example` is a value to show in an error.
bs_status group_text(const struct group *group, const char *key, const char *example,
                     const char **text);

// A relative path starts from the folder of the file that it is written in.
bs_status group_path(const struct group *group, const char *key, const char *example,
                     const char **path);

// For a key that holds a text, or a list of them. A missing key's text is NULL.
bs_status group_count_texts(const struct group *group, const char *key, const char *example,
                            int *count);
const char *group_text_at(const struct group *group, const char *key, int index);

// Reads each group of the list under `key`. `example` is one of them, to show in an error.
bs_status group_each(const struct group *group, const char *key, const char *example,
                     group_reader *read, void *context);

// Puts "FILE:LINE: KEY" before the error; a missing key is on its group's line. Passes BS_OK
// through.
bs_status group_locate(const struct group *group, const char *key, bs_status status);

#define group_fail(group, key, ...)                                                                \
    (group_locate(group, key, bs_fail((group)->error, BS_INVALID, __VA_ARGS__)), BS_INVALID)

// "FILE:LINE" of a key.
bs_status group_place(const struct group *group, const char *key, const char **place);

// Hands memory to `owned`, or frees it and fails. NULL counts as a failed allocation.
bs_status group_own(const struct group *group, void *memory);
