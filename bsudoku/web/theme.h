// The site's files: those of an owner's --theme folder, in front of the built-in ones.
#pragma once

#include "base/buffer.h"
#include "render/json.h"
#include "runtime/embedded.h"

enum theme_file { THEME_STYLE, THEME_LOGO, THEME_ICON, THEME_HEADER, THEME_FOOTER, THEME_FILES };

struct theme {
    bs_buffer texts[THEME_FILES]; // empty where the folder has no such file
    struct embedded_file *assets;
    struct embedded_file *templates;
};

// `folder` may be NULL. Warns of what will not show. Start from {0}, and free it whatever the
// status.
bs_status theme_read(const char *folder, struct theme *theme, bs_error *error);

// For the templates: which files it has.
json_t *theme_view(const struct theme *theme);

void theme_free(struct theme *theme);
