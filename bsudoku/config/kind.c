#include "config/kind.h"

#include <string.h>

#include "base/util.h"
#include "logic/kind_parser.h"

static const char *const kind_keys[] = {BS_KIND_KEYS};
static const char *const kind_examples[] = {"9x9",   "3x2",     "hard",   "rotate180", "4.0-6.0",
                                            "36-45", "300-600", "x-wing", "gentle"};
_Static_assert(sizeof kind_examples == sizeof kind_keys, "each key has an example");

const char *kind_key_example(const char *key) {
    int index = 0;
    while (index < BS_COUNT(kind_keys) - 1 && strcmp(kind_keys[index], key) != 0) {
        index++;
    }
    return kind_examples[index];
}

bs_status group_kind_from(const struct group *group, bs_kind_source source, bs_kind *kind) {
    bs_status status = bs_kind_parse(&source, kind, group->error);
    if (status != BS_OK && strcmp(source.key, "size") == 0) {
        // The parser's own advice names a flag.
        const char *text = bs_kind_source_text(&source, "size");
        bs_size boxed;
        if (bs_size_parse_box(text, &boxed, &(bs_error){0}) == BS_OK) {
            return group_fail(group, "size", "'%s' is a box; write box = \"%s\" or size = \"%s\"",
                              text, text, bs_size_name(boxed).text);
        }
    }
    return group_locate(group, source.key, status);
}

static const char *only_text(const void *group, const char *key) {
    return group_text_at(group, key, 0);
}

bs_status group_kind(const struct group *group, bs_kind *kind) {
    for (int i = 0; i < BS_COUNT(kind_keys); i++) {
        BS_TRY(group_text(group, kind_keys[i], kind_examples[i], &(const char *){NULL}));
    }
    return group_kind_from(group, (bs_kind_source){.text_of = only_text, .context = group}, kind);
}
