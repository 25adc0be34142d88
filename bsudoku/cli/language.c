#include "cli/language.h"

#include <string.h>
#include <strings.h>

#include "runtime/embedded.h"
#include "runtime/files.h"
#include "runtime/language.h"

extern const struct embedded_file shipped_languages[]; // "de.po" and so on

const struct cli_option option_language = {
    .name = "language",
    .value_name = "LANGUAGE",
    .help = "the language that readers see: en (the default), de, or the path of a .po file",
};

static bs_status read_shipped(const char *name, bs_catalogue **catalogue, bs_error *error) {
    bs_buffer names = {0};
    for (const struct embedded_file *file = shipped_languages; file->name; file++) {
        size_t length = strcspn(file->name, ".");
        if (strlen(name) == length && strncasecmp(name, file->name, length) == 0) {
            bs_buffer_free(&names);
            return bs_catalogue_read(file->name, file->data, file->size, catalogue, error);
        }
        bs_buffer_printf(&names, ", %.*s", (int)length, file->name);
    }
    bs_error_set(error, BS_INVALID, "unknown language '%.80s'; use en%s or the path of a .po file",
                 name, bs_buffer_text(&names));
    bs_buffer_free(&names);
    return BS_INVALID;
}

static bs_status read_file(const char *path, bs_catalogue **catalogue, bs_error *error) {
    const char *ending = strrchr(path, '.');
    if (ending && (strcasecmp(ending, ".mo") == 0 || strcasecmp(ending, ".gmo") == 0)) {
        return bs_fail(error, BS_INVALID,
                       "%s is a compiled catalogue; give the .po file that it was made from", path);
    }
    bs_buffer text = {0};
    bs_status status = read_text_file(path, &text, error);
    if (status == BS_OK) {
        status = bs_catalogue_read(path, text.data, text.length, catalogue, error);
    }
    bs_buffer_free(&text);
    return status;
}

bs_status choose_language(const struct arguments *arguments, bs_error *error) {
    const char *name = arguments_text(arguments, &option_language);
    if (!name || strcasecmp(name, "en") == 0) {
        return BS_OK;
    }
    bs_catalogue *catalogue = NULL;
    bs_status status = strpbrk(name, "./") ? read_file(name, &catalogue, error)
                                           : read_shipped(name, &catalogue, error);
    language_set(catalogue);
    return option_status(&option_language, status, error);
}
