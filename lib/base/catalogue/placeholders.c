#include "base/catalogue/placeholders.h"

#include <stdarg.h>
#include <string.h>

size_t bs_placeholder_length(const char *text) {
    if (text[0] != '{') {
        return 0;
    }
    size_t name =
        strspn(text + 1, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.");
    return name && text[name + 1] == '}' ? name + 2 : 0;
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

static const char digits[] = "0123456789";

// Passes over the "2$" that picks an argument, or else picks the next.
static int take_argument(const char **at, int *last) {
    size_t length = strspn(*at, digits);
    if (length == 1 && (*at)[1] == '$') {
        *last = **at - '0';
        *at += 2;
        return *last;
    }
    return ++*last;
}

// Reads what follows a '%'. Its type is 0 if that is no conversion.
static bs_conversion read_conversion(const char *start, int last) {
    const char *at = start + 1;
    bs_conversion found = {.start = start, .argument = take_argument(&at, &last)};
    bool numbered = at > start + 1;
    at += strspn(at, ".0123456789");
    if (*at == '*') { // the precision is an argument too, and comes first
        at++;
        take_argument(&at, &last);
        found.argument += !numbered;
    }
    at += strspn(at, "hlz");
    if (strncmp(at, "<PRI", 4) == 0 && strchr(at, '>')) { // how PO files spell PRId64
        at = strchr(at, '>');
        found.type = 'd';
    } else if (*at && strchr("dufsc", *at)) {
        found.type = *at == 'u' ? 'd' : *at;
    }
    found.end = at + 1;
    return found;
}

bool bs_next_conversion(const char *format, bs_conversion *conversion) {
    const char *at = conversion->end ? conversion->end : format;
    for (; (at = strchr(at, '%')); at += at[1] == '%' ? 2 : 1) {
        bs_conversion found = read_conversion(at, conversion->argument);
        if (found.type) {
            *conversion = found;
            return true;
        }
    }
    return false;
}

int bs_counting_argument(const char *one, const char *many) {
    const char *change = many;
    while (*change && *change == one[change - many]) {
        change++;
    }
    int argument = 0;
    for (bs_conversion each = {0}; bs_next_conversion(many, &each) && each.start <= change;) {
        argument = each.type == 'd' ? each.argument : argument;
    }
    return argument;
}

static bool has_conversion(const char *format, bs_conversion wanted) {
    for (bs_conversion each = {0}; bs_next_conversion(format, &each);) {
        if (each.argument == wanted.argument && each.type == wanted.type) {
            return true;
        }
    }
    return false;
}

static bs_status differs(const char *how, const char *start, size_t length, bs_error *error) {
    return bs_fail(error, BS_INVALID, "%s %.*s", how, (int)length, start);
}

#define LACKS "lacks the placeholder"
#define ADDS "has a placeholder that the English does not have there:"

static bs_status check_conversions(const char *one, const char *many, const char *translation,
                                   bs_error *error) {
    const char *format = many ? many : one;
    if (!bs_next_conversion(format, &(bs_conversion){0})) {
        return BS_OK; // not a format, so a '%' is only text
    }
    for (bs_conversion each = {0}; bs_next_conversion(translation, &each);) {
        if (!has_conversion(format, each)) {
            return differs(ADDS, each.start, each.end - each.start, error);
        }
    }
    int count = many ? bs_counting_argument(one, many) : 0;
    for (bs_conversion each = {0}; bs_next_conversion(format, &each);) {
        if (each.argument != count && !has_conversion(translation, each)) {
            return differs(LACKS, each.start, each.end - each.start, error);
        }
    }
    return BS_OK;
}

static bool has_name(const char *text, const char *name, size_t length) {
    return text && memmem(text, strlen(text), name, length);
}

bs_status bs_check_placeholders(const char *one, const char *many, const char *translation,
                                bs_error *error) {
    for (const char *at = translation; (at = strchr(at, '{')); at++) {
        size_t length = bs_placeholder_length(at);
        if (length && !has_name(one, at, length) && !has_name(many, at, length)) {
            return differs(ADDS, at, length, error);
        }
    }
    for (const char *at = one; (at = strchr(at, '{')); at++) {
        size_t length = bs_placeholder_length(at);
        bool optional = many && (has_name("{count}", at, length) || !has_name(many, at, length));
        if (length && !optional && !has_name(translation, at, length)) {
            return differs(LACKS, at, length, error);
        }
    }
    return check_conversions(one, many, translation, error);
}
