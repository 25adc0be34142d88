#include "web/theme.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/encoding.h"
#include "base/parse.h"
#include "runtime/console.h"
#include "runtime/files.h"
#include "web/markup.h"
#include "web/svg_file.h"

extern const struct embedded_file web_assets[], web_templates[];

static const char *const names[THEME_FILES + 1] = {"theme.css", "logo.svg", "icon.svg",
                                                   "header.html", "footer.html"};

static bs_status adopt(enum theme_file file, const char *path, const char *text, bs_buffer *out,
                       bs_error *error) {
    if (!text[strspn(text, " \t\n")]) {
        console_message("%s is empty", path);
    }
    if (file == THEME_STYLE) {
        BS_TRY(markup_check_style(path, text, error));
        bs_buffer_puts(out, text);
    } else if (file >= THEME_HEADER) {
        BS_TRY(markup_to_template(path, text, out, error));
    } else {
        BS_TRY(svg_file_adopt(path, text, out, error));
    }
    return bs_buffer_status(out, error);
}

static const char *separator(const char *folder) {
    return *folder && strchr(folder, '\0')[-1] == '/' ? "" : "/";
}

static bs_status read_file(const char *folder, enum theme_file file, bs_buffer *out,
                           bs_error *error) {
    bs_buffer path = {0}, bytes = {0}, text = {0};
    bs_buffer_printf(&path, "%s%s%s", folder, separator(folder), names[file]);
    bs_status status = read_text_file(bs_buffer_text(&path), &bytes, error);
    status = status == BS_OK ? bs_decode(BS_UTF8, &bytes, true, &text, error) : status;
    if (status == BS_OK) {
        status = adopt(file, bs_buffer_text(&path), bs_buffer_text(&text), out, error);
    }
    bs_buffer_free(&path);
    bs_buffer_free(&bytes);
    bs_buffer_free(&text);
    return status;
}

static bs_status read_entry(const char *folder, const char *name, struct theme *theme,
                            bs_error *error) {
    for (enum theme_file file = 0; file < THEME_FILES; file++) {
        if (strcmp(name, names[file]) == 0) {
            return read_file(folder, file, &theme->texts[file], error);
        }
    }
    return BS_OK;
}

// Logo.svg, logo.png and logo.svg.txt were meant as the logo, unless logo.svg is there too.
static bs_status check_entry(const char *folder, const char *name, struct theme *theme,
                             bs_error *error) {
    for (enum theme_file file = 0; file < THEME_FILES; file++) {
        if (strcmp(name, names[file]) == 0) {
            return BS_OK;
        }
        size_t stem = strcspn(names[file], ".") + 1;
        if (!theme->texts[file].length && strncasecmp(name, names[file], stem) == 0) {
            return bs_fail(error, BS_INVALID, "%s%s%s would not be used; save it as %s", folder,
                           separator(folder), name, names[file]);
        }
    }
    console_message("%s%s%s is not used: a theme's file is %s", folder, separator(folder), name,
                    bs_alternatives(names).text);
    return BS_OK;
}

typedef bs_status entry_function(const char *folder, const char *name, struct theme *theme,
                                 bs_error *error);

static bs_status each_entry(const char *folder, entry_function *visit, struct theme *theme,
                            bs_error *error) {
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, NULL, alphasort);
    if (count < 0) {
        return bs_fail(error, BS_INVALID, "cannot read the folder %s: %s", folder, strerror(errno));
    }
    bs_status status = BS_OK;
    for (int i = 0; i < count; i++) {
        if (status == BS_OK && entries[i]->d_name[0] != '.') {
            status = visit(folder, entries[i]->d_name, theme, error);
        }
        free(entries[i]);
    }
    free(entries);
    return status;
}

static bs_status read_folder(const char *folder, struct theme *theme, bs_error *error) {
    BS_TRY(each_entry(folder, read_entry, theme, error));
    BS_TRY(each_entry(folder, check_entry, theme, error));
    for (enum theme_file file = 0; file < THEME_FILES; file++) {
        if (theme->texts[file].length) {
            return BS_OK;
        }
    }
    return bs_fail(error, BS_INVALID, "%s has no %s", folder, bs_alternatives(names).text);
}

// A list of the theme's files from `first` to `last`, and then the built-in ones.
static struct embedded_file *overlay(const struct theme *theme, enum theme_file first,
                                     enum theme_file last, const struct embedded_file *built_in) {
    size_t count = 0;
    while (built_in[count].name) {
        count++;
    }
    struct embedded_file *list = calloc(THEME_FILES + count + 1, sizeof *list), *next = list;
    if (!list) {
        return NULL;
    }
    for (enum theme_file file = first; file <= last; file++) {
        const bs_buffer *text = &theme->texts[file];
        if (text->length) {
            *next++ = (struct embedded_file){names[file], text->data, text->length};
        }
    }
    memcpy(next, built_in, count * sizeof *list);
    return list;
}

bs_status theme_read(const char *folder, struct theme *theme, bs_error *error) {
    if (folder && read_folder(folder, theme, error) != BS_OK) {
        return bs_error_prefix(error, "--theme");
    }
    theme->assets = overlay(theme, THEME_STYLE, THEME_ICON, web_assets);
    theme->templates = overlay(theme, THEME_HEADER, THEME_FOOTER, web_templates);
    return theme->assets && theme->templates ? BS_OK : bs_fail_memory(error);
}

json_t *theme_view(const struct theme *theme) {
    const bs_buffer *texts = theme->texts;
    // The built-in dark colours would mix with the owner's light ones.
    bool one_look =
        texts[THEME_STYLE].length && !strstr(texts[THEME_STYLE].data, "prefers-color-scheme");
    return JSON_OF({"style", json_boolean(texts[THEME_STYLE].length)},
                   {"one_look", json_boolean(one_look)},
                   {"logo", json_boolean(texts[THEME_LOGO].length)},
                   {"header", json_boolean(texts[THEME_HEADER].length)},
                   {"footer", json_boolean(texts[THEME_FOOTER].length)});
}

void theme_free(struct theme *theme) {
    for (enum theme_file file = 0; file < THEME_FILES; file++) {
        bs_buffer_free(&theme->texts[file]);
    }
    free(theme->assets);
    free(theme->templates);
}
