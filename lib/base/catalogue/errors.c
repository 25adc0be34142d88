// An error stays an English string as it is passed up, copied and quoted in others, since logs and
// the API want it so. For a reader it is taken apart again, by the format that it fits.
#include <stdlib.h>
#include <string.h>

#include "base/catalogue/entries.h"
#include "base/catalogue/placeholders.h"

enum { MAX_ARGUMENTS = 12, MAX_DEPTH = 6 };

struct argument {
    const char *start;
    size_t length;
    bool quoted; // in the format
};

struct match {
    const bs_translation *entry;
    struct argument arguments[MAX_ARGUMENTS + 1]; // from 1
    size_t lead;                                  // how much the format says before any argument
    size_t said;                                  // and in all
};

// Passes over the format's own text, up to `end`. NULL if the message differs.
static const char *skip_literal(const char *format, const char *end, const char *message) {
    for (; format < end; format += strncmp(format, "%%", 2) == 0 ? 2 : 1) {
        if (*message++ != *format) {
            return NULL;
        }
    }
    return message;
}

// The most that a conversion can have written there.
static size_t longest(char type, const char *text) {
    size_t sign = *text == '-';
    return type == 's'   ? strlen(text)
           : type == 'c' ? *text != '\0'
                         : sign + strspn(text + sign, type == 'f' ? "0123456789." : "0123456789");
}

// Whether the message is what the format writes after the conversion `done`.
static bool fits(const char *format, bs_conversion done, const char *message, struct match *match) {
    const char *literal = done.end ? done.end : format;
    bs_conversion next = done;
    bool more = bs_next_conversion(format, &next);
    message = skip_literal(literal, more ? next.start : strchr(literal, '\0'), message);
    if (!message || !more || next.argument > MAX_ARGUMENTS) {
        return message && !more && !*message;
    }
    size_t most = longest(next.type, message);
    for (size_t length = next.type != 's'; length <= most; length++) {
        if (fits(format, next, message + length, match)) {
            bool quoted = next.start > format && strchr("'\"", next.start[-1]);
            match->arguments[next.argument] = (struct argument){message, length, quoted};
            match->said += length;
            return true;
        }
    }
    return false;
}

// Of two formats that fit, the one that starts the message encloses the other.
static void try_format(const bs_translation *entry, const char *format, const char *message,
                       struct match *best) {
    struct match match = {.entry = entry, .lead = strcspn(format, "%")};
    if (format[match.lead] && fits(format, (bs_conversion){0}, message, &match)) {
        match.said = strlen(message) - match.said;
        if (match.lead != best->lead ? match.lead > best->lead : match.said > best->said) {
            *best = match;
        }
    }
}

static void translate(bs_buffer *out, const bs_catalogue *catalogue, const char *message,
                      int depth);

// The " or " in a list from bs_alternatives, or NULL if this is no such list.
static const char *find_last_joint(const char *words) {
    const char *space = strchr(words, ' ');
    while (space && space > words && space[-1] == ',') {
        space = strchr(space + 1, ' ');
    }
    return space && strncmp(space, " or ", 4) == 0 && !strchr(space + 4, ' ') ? space : NULL;
}

static void append_argument(bs_buffer *out, const bs_catalogue *catalogue, struct argument argument,
                            int depth) {
    bs_buffer text = {0};
    bs_buffer_append(&text, argument.start, argument.length);
    const char *words = bs_buffer_text(&text);
    bool is_quotation = *words == '\'' && words[text.length - 1] == '\'';
    const char *joint = find_last_joint(words);
    if (argument.quoted || is_quotation || !strchr(words, ' ') || depth == MAX_DEPTH) {
        bs_buffer_puts(out, words);
    } else if (joint) {
        bs_buffer_printf(out, "%.*s %s %s", (int)(joint - words), words,
                         bs_pgettext(catalogue, "before the last of a list", "or"), joint + 4);
    } else {
        translate(out, catalogue, words, depth + 1);
    }
    out->failed |= text.failed;
    bs_buffer_free(&text);
}

static void append_literal(bs_buffer *out, const char *format, const char *end) {
    for (; format < end; format += strncmp(format, "%%", 2) == 0 ? 2 : 1) {
        bs_buffer_putc(out, *format);
    }
}

static const char *choose_form(const bs_catalogue *catalogue, const struct match *match) {
    const bs_translation *entry = match->entry;
    int counter = entry->many ? bs_counting_argument(entry->key, entry->many) : 0;
    const char *count = counter <= MAX_ARGUMENTS ? match->arguments[counter].start : NULL;
    return entry->forms[count ? bs_plural_form(catalogue, strtoll(count, NULL, 10)) : 0];
}

static void append_match(bs_buffer *out, const bs_catalogue *catalogue, const struct match *match,
                         int depth) {
    const char *form = choose_form(catalogue, match), *done = form;
    for (bs_conversion each = {0}; bs_next_conversion(form, &each); done = each.end) {
        append_literal(out, done, each.start);
        if (each.argument <= MAX_ARGUMENTS && match->arguments[each.argument].start) {
            append_argument(out, catalogue, match->arguments[each.argument], depth);
        }
    }
    append_literal(out, done, strchr(done, '\0'));
}

// The length of a field's name such as "size: ", which bs_error_prefix puts first, or 0.
static size_t name_length(const char *message) {
    size_t length = strspn(message, "abcdefghijklmnopqrstuvwxyz_-\"");
    return length && strncmp(message + length, ": ", 2) == 0 ? length + 2 : 0;
}

static void translate(bs_buffer *out, const bs_catalogue *catalogue, const char *message,
                      int depth) {
    const bs_translation *whole = bs_find_translation(catalogue, message);
    if (whole && !whole->many) {
        bs_buffer_puts(out, whole->forms[0]);
        return;
    }
    struct match best = {0};
    for (int i = 0; catalogue && i < catalogue->count; i++) {
        const bs_translation *entry = &catalogue->entries[i];
        try_format(entry, entry->key, message, &best);
        if (entry->many) {
            try_format(entry, entry->many, message, &best);
        }
    }
    size_t name = best.lead ? 0 : name_length(message);
    if (name) {
        bs_buffer_append(out, message, name);
        translate(out, catalogue, message + name, depth);
    } else if (best.entry) {
        append_match(out, catalogue, &best, depth);
    } else {
        bs_buffer_puts(out, message);
    }
}

void bs_translate_error(bs_buffer *out, const bs_catalogue *catalogue, const char *message) {
    translate(out, catalogue, message, 0);
}
