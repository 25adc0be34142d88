#include "base/catalogue.h"

#include <stdarg.h>
#include <string.h>

const char *bs_gettext(const bs_catalogue *catalogue, const char *text) {
    (void)catalogue;
    const char *context_end = strchr(text, '\004');
    return context_end ? context_end + 1 : text;
}

const char *bs_ngettext(const bs_catalogue *catalogue, const char *one, const char *many,
                        int64_t count) {
    return bs_gettext(catalogue, count == 1 ? one : many);
}

const char *bs_catalogue_language(const bs_catalogue *catalogue) {
    (void)catalogue;
    return "en";
}

size_t bs_placeholder_length(const char *text) {
    if (text[0] != '{') {
        return 0;
    }
    size_t start = text[1] == '>' ? 2 : 1;
    size_t name =
        strspn(text + start, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.");
    return name && text[start + name] == '}' ? start + name + 1 : 0;
}

static const char *value_of(const char *name, size_t length, va_list pairs) {
    for (const char *key; (key = va_arg(pairs, const char *));) {
        const char *value = va_arg(pairs, const char *);
        if (strlen(key) == length && memcmp(key, name, length) == 0) {
            return value;
        }
    }
    return NULL;
}

void bs_fill_in_from(bs_buffer *out, const char *text, va_list all_pairs) {
    for (const char *next = text; *next;) {
        size_t length = bs_placeholder_length(next);
        va_list pairs;
        va_copy(pairs, all_pairs);
        const char *value = length ? value_of(next + 1, length - 2, pairs) : NULL;
        va_end(pairs);
        if (value) {
            bs_buffer_puts(out, value);
        } else {
            length = 1 + strcspn(next + 1, "{");
            bs_buffer_append(out, next, length);
        }
        next += length;
    }
}

void bs_fill_in(bs_buffer *out, const char *text, ...) {
    va_list pairs;
    va_start(pairs, text);
    bs_fill_in_from(out, text, pairs);
    va_end(pairs);
}
