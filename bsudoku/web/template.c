#include "web/template.h"

#include <string.h>

#include "base/util.h"
#include "runtime/language.h"

struct span {
    const char *start;
    const char *end;
};

struct tag {
    struct span whole;
    struct span name;
    char sigil; // '#', '^', '/', '>', '_', or 0 for a value
};

struct scope {
    const json_t *value;
    const struct scope *outer;
};

struct renderer {
    bs_buffer *out;
    const struct embedded_file *templates;
    bs_error *error;
};

static int span_length(struct span span) {
    return (int)(span.end - span.start);
}

static bool spans_equal(struct span a, struct span b) {
    return span_length(a) == span_length(b) && memcmp(a.start, b.start, span_length(a)) == 0;
}

static bool find_tag(struct span text, struct tag *tag) {
    const char *open = memmem(text.start, span_length(text), "{{", 2);
    const char *close = open ? memmem(open, text.end - open, "}}", 2) : NULL;
    if (!close) {
        return false;
    }
    tag->sigil = strchr("#^/>_", open[2]) ? open[2] : '\0';
    if (tag->sigil == '_' && close[2] == '}') {
        close++; // the message ends in a placeholder
    }
    tag->whole = (struct span){open, close + 2};
    tag->name = (struct span){open + (tag->sigil ? 3 : 2), close};
    return true;
}

static bool find_section_end(struct span text, struct span name, struct tag *end) {
    for (int depth = 1; find_tag(text, end); text.start = end->whole.end) {
        if (spans_equal(end->name, name)) {
            depth += (end->sigil == '#' || end->sigil == '^') - (end->sigil == '/');
        }
        if (depth == 0) {
            return true;
        }
    }
    return false;
}

static const json_t *look_up(const struct scope *scope, struct span name) {
    if (*name.start == '.') {
        return scope->value;
    }
    const char *dot = memchr(name.start, '.', span_length(name));
    char key[32] = "";
    memcpy(key, name.start, BS_MIN((dot ? dot : name.end) - name.start, BS_COUNT(key) - 1));
    const json_t *value = NULL;
    for (; scope && !value; scope = scope->outer) {
        value = json_object_get(scope->value, key);
    }
    if (!value || !dot) {
        return value;
    }
    return look_up(&(struct scope){value, NULL}, (struct span){dot + 1, name.end});
}

static bool is_empty(const json_t *value) {
    return !value || json_is_null(value) || json_is_false(value) ||
           (json_is_string(value) && json_string_length(value) == 0) ||
           (json_is_array(value) && json_array_size(value) == 0);
}

static int append_escaped(const char *text, size_t length, void *out) {
    size_t plain = 0;
    for (size_t i = 0; i < length; i++) {
        if (text[i] && strchr("&<>\"'", text[i])) {
            bs_buffer_append(out, text + plain, i - plain);
            bs_buffer_printf(out, "&#%d;", text[i]);
            plain = i + 1;
        }
    }
    bs_buffer_append(out, text + plain, length - plain);
    return 0;
}

static void append_value(bs_buffer *out, const json_t *value) {
    size_t flags = JSON_COMPACT | JSON_ENCODE_ANY | JSON_REAL_PRECISION(15);
    if (json_is_string(value)) {
        append_escaped(json_string_value(value), json_string_length(value), out);
    } else if (value && !json_is_null(value) &&
               json_dump_callback(value, append_escaped, out, flags) != 0) {
        out->failed = true;
    }
}

static bs_status render_text(const struct renderer *renderer, struct span text,
                             const struct scope *scope);

static bs_status render_file(const struct renderer *renderer, struct span name,
                             const struct scope *scope) {
    for (const struct embedded_file *file = renderer->templates; file->name; file++) {
        if (spans_equal(name, (struct span){file->name, strchrnul(file->name, '.')})) {
            return render_text(renderer, (struct span){file->data, file->data + file->size}, scope);
        }
    }
    return bs_fail(renderer->error, BS_FAILED, "there is no template '%.*s'", span_length(name),
                   name.start);
}

static bs_status render_section(const struct renderer *renderer, const struct tag *tag,
                                struct span body, const struct scope *scope) {
    const json_t *value = look_up(scope, tag->name);
    if (tag->sigil == '^') {
        return is_empty(value) ? render_text(renderer, body, scope) : BS_OK;
    }
    size_t count = json_is_array(value) ? json_array_size(value) : !is_empty(value);
    for (size_t i = 0; i < count; i++) {
        struct scope inner = {json_is_array(value) ? json_array_get(value, i) : value, scope};
        BS_TRY(render_text(renderer, body, &inner));
    }
    return BS_OK;
}

// "menu Print" has a context and " Print" has none. Any white space in the text is one space.
static void append_message_key(bs_buffer *key, struct span message) {
    static const char spaces[] = " \n";
    const char *next = message.start + strcspn(message.start, " \n}");
    if (next > message.start) {
        bs_buffer_printf(key, "%.*s\004", (int)(next - message.start), message.start);
    }
    for (next += strspn(next, spaces); next < message.end;) {
        size_t gap = strspn(next, spaces);
        if (next + gap < message.end) {
            bs_buffer_putc(key, gap ? ' ' : *next);
        }
        next += gap ? gap : 1;
    }
}

static void render_words(const struct renderer *renderer, const char *words, bool has_keys,
                         const struct scope *scope) {
    while (*words) {
        size_t length = bs_placeholder_length(words);
        const char *key_end = has_keys && strncmp(words, "[[", 2) == 0 ? strstr(words, "]]") : NULL;
        if (length) {
            append_value(renderer->out,
                         look_up(scope, (struct span){words + 1, words + length - 1}));
        } else if (key_end) {
            bs_buffer_puts(renderer->out, "<kbd>");
            append_escaped(words + 2, key_end - words - 2, renderer->out);
            bs_buffer_puts(renderer->out, "</kbd>");
            length = key_end + 2 - words;
        } else {
            length = 1 + strcspn(words + 1, "{[");
            append_escaped(words, length, renderer->out);
        }
        words += length;
    }
}

static bs_status render_message(const struct renderer *renderer, struct span message,
                                const struct scope *scope) {
    bs_buffer key = {0};
    append_message_key(&key, message);
    bs_status status = bs_buffer_status(&key, renderer->error);
    if (status == BS_OK) {
        const char *english = bs_buffer_text(&key);
        render_words(renderer, _(english), strstr(english, "[[") != NULL, scope);
    }
    bs_buffer_free(&key);
    return status;
}

static bs_status render_text(const struct renderer *renderer, struct span text,
                             const struct scope *scope) {
    struct tag tag;
    while (find_tag(text, &tag)) {
        bs_buffer_append(renderer->out, text.start, tag.whole.start - text.start);
        text.start = tag.whole.end;
        struct tag end;
        if (!tag.sigil) {
            append_value(renderer->out, look_up(scope, tag.name));
        } else if (tag.sigil == '_') {
            BS_TRY(render_message(renderer, tag.name, scope));
        } else if (tag.sigil == '>') {
            BS_TRY(render_file(renderer, tag.name, scope));
        } else if (tag.sigil != '/' && find_section_end(text, tag.name, &end)) {
            BS_TRY(
                render_section(renderer, &tag, (struct span){text.start, end.whole.start}, scope));
            text.start = end.whole.end;
        } else {
            return bs_fail(renderer->error, BS_FAILED, "the template tag %.*s has no partner",
                           span_length(tag.whole), tag.whole.start);
        }
    }
    bs_buffer_append(renderer->out, text.start, span_length(text));
    return BS_OK;
}

bs_status template_render(bs_buffer *out, const struct embedded_file *templates, const char *name,
                          const json_t *data, bs_error *error) {
    struct renderer renderer = {out, templates, error};
    BS_TRY(render_file(&renderer, (struct span){name, strchr(name, '\0')},
                       &(struct scope){data, NULL}));
    return bs_buffer_status(out, error);
}
