#include "base/forms.h"

#include <string.h>

static const char *start_of_form(const char *text, int form) {
    const char *start = text;
    for (int i = BS_FIRST_FORM; i < form; i++) {
        start = strchr(start, '|');
        if (!start++) {
            return text;
        }
    }
    return start;
}

static bool picks_form(const char *text) {
    return text[0] == '[' && text[1] >= '1' && text[1] <= '9' && text[2] == ']';
}

void bs_write_form(bs_buffer *out, const char *text, int form, bs_filler *fill,
                   const void *context) {
    for (const char *next = start_of_form(text, form); *next && *next != '|';) {
        size_t length = fill ? bs_placeholder_length(next) : 0;
        bool picks = length && picks_form(next + length);
        if (length &&
            fill(context, next + 1, length - 2, picks ? next[length + 1] - '0' : BS_FIRST_FORM)) {
            next += length + (picks ? strlen("[2]") : 0);
        } else {
            length = 1 + strcspn(next + 1, "{|");
            bs_buffer_append(out, next, length);
            next += length;
        }
    }
}

enum { MAX_VALUES = 8 };

struct values {
    bs_buffer *out;
    int count;
    const char *names[MAX_VALUES];
    const char *texts[MAX_VALUES];
};

static bool put_value(const void *context, const char *name, size_t length, int form) {
    const struct values *values = context;
    for (int i = 0; i < values->count; i++) {
        if (strncmp(values->names[i], name, length) == 0 && values->names[i][length] == '\0') {
            bs_write_form(values->out, values->texts[i], form, NULL, NULL);
            return true;
        }
    }
    return false;
}

void bs_inflect(bs_buffer *out, const char *text, ...) {
    struct values values = {.out = out};
    va_list pairs;
    va_start(pairs, text);
    while (values.count < MAX_VALUES &&
           (values.names[values.count] = va_arg(pairs, const char *))) {
        values.texts[values.count++] = va_arg(pairs, const char *);
    }
    va_end(pairs);
    bs_write_form(out, text, BS_FIRST_FORM, put_value, &values);
}
