#include <stdlib.h>
#include <string.h>

#include "base/catalogue/entries.h"
#include "base/util.h"

static int compare_with_key(const void *key, const void *entry) {
    return strcmp(key, ((const bs_translation *)entry)->key);
}

const bs_translation *bs_find_translation(const bs_catalogue *catalogue, const char *key) {
    if (!catalogue || catalogue->count == 0) {
        return NULL;
    }
    return bsearch(key, catalogue->entries, catalogue->count, sizeof *catalogue->entries,
                   compare_with_key);
}

static const char *without_context(const char *key) {
    const char *context_end = strchr(key, '\004');
    return context_end ? context_end + 1 : key;
}

// An entry that has gained or lost a plural since it was translated was checked against other
// placeholders, so neither of these uses it.
const char *bs_gettext(const bs_catalogue *catalogue, const char *text) {
    const bs_translation *entry = bs_find_translation(catalogue, text);
    return entry && !entry->many ? entry->forms[0] : without_context(text);
}

const char *bs_ngettext(const bs_catalogue *catalogue, const char *one, const char *many,
                        int64_t count) {
    const bs_translation *entry = bs_find_translation(catalogue, one);
    if (entry && entry->many && strcmp(entry->many, without_context(many)) == 0) {
        return entry->forms[bs_plural_form(catalogue, count)];
    }
    return without_context(count == 1 ? one : many);
}

int bs_plural_form(const bs_catalogue *catalogue, int64_t count) {
    uint64_t form = 0;
    bs_apply_plural_rule(catalogue->plural_rule, (uint64_t)count, &form);
    return form < (uint64_t)catalogue->form_count ? (int)form : 0;
}

const char *bs_catalogue_language(const bs_catalogue *catalogue) {
    return catalogue ? catalogue->language : "en";
}

bool bs_catalogue_is_right_to_left(const bs_catalogue *catalogue) {
    static const char *const codes[] = {"ar", "ckb", "dv", "fa", "he",
                                        "ps", "sd",  "ug", "ur", "yi"};
    const char *language = bs_catalogue_language(catalogue);
    for (int i = 0; i < BS_COUNT(codes); i++) {
        size_t length = strlen(codes[i]);
        if (strcspn(language, "-") == length && strncmp(language, codes[i], length) == 0) {
            return !strstr(language, "-Latn");
        }
    }
    return strstr(language, "-Arab") != NULL;
}

void bs_catalogue_free(bs_catalogue *catalogue) {
    if (catalogue) {
        for (int i = 0; i < catalogue->count; i++) {
            free(catalogue->entries[i].key);
        }
        free(catalogue->entries);
        free(catalogue);
    }
}
