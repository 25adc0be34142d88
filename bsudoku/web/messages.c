#include "web/messages.h"

#include <string.h>

#include "base/catalogue/entries.h"
#include "base/util.h"
#include "render/json.h"
#include "runtime/embedded.h"
#include "runtime/language.h"

extern const struct embedded_file web_assets[];

enum { COUNTS = 200, OPENING = 24 };

// Whether a script holds the opening of the message. The rest may be on another line, or
// spelled with escapes, and a message too many does no harm.
static bool is_in_scripts(const char *message) {
    size_t length = BS_MIN(strcspn(message, "\"'\\\n"), (size_t)OPENING);
    for (const struct embedded_file *file = web_assets; file->name; file++) {
        if (strcmp(strchrnul(file->name, '.'), ".js") == 0 &&
            memmem(file->data, file->size, message, length)) {
            return true;
        }
    }
    return false;
}

bs_status messages_write(bs_buffer *out, bs_error *error) {
    const bs_catalogue *catalogue = language();
    if (!catalogue) {
        return BS_OK;
    }
    json_t *messages = json_object();
    for (int i = 0; i < catalogue->count; i++) {
        const bs_translation *entry = &catalogue->entries[i];
        if (is_in_scripts(entry->key)) {
            json_t *texts = json_array();
            for (int form = 0; form < entry->form_count; form++) {
                json_append(&texts, json_string(entry->forms[form]));
            }
            json_put(&messages, entry->key, texts);
        }
    }
    json_t *forms = json_array();
    for (int count = 0; count < COUNTS; count++) {
        json_append(&forms, json_integer(bs_plural_form(catalogue, count)));
    }
    bs_buffer_puts(out, "export default ");
    render_json_line(out, JSON_OF({"language", json_string(catalogue->language)},
                                  {"messages", messages}, {"forms", forms}));
    return bs_buffer_status(out, error);
}
