#include "web/markup.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "base/util.h"
#include "runtime/console.h"

#define SPACE " \t\n"
#define BLOCKS "the Content-Security-Policy blocks "

// Left open, these reach past the end of the theme's section and take in the page.
static const char *const must_close[] = {
    "a",     "b",        "big",      "code",   "em",     "font",  "form",   "i",
    "nobr",  "noscript", "s",        "script", "select", "small", "strike", "strong",
    "table", "template", "textarea", "title",  "tt",     "u"};

struct source {
    const char *path;
    const char *text;
    const char *copied; // as far as this is in `out`
    bs_buffer *out;
    bs_error *error;
    struct {
        int depth;
        const char *outermost;
    } open[BS_COUNT(must_close)];
};

static int line_of(const struct source *source, const char *at) {
    int line = 1;
    for (const char *next = source->text; next < at; next++) {
        line += *next == '\n';
    }
    return line;
}

static bs_status reject(const struct source *source, const char *at, const char *why) {
    return bs_fail(source->error, BS_INVALID, "%s:%d: %s", source->path, line_of(source, at), why);
}

static void warn_of_host(const struct source *source, const char *at) {
    console_message("%s:%d: " BLOCKS "this address, unless it is on the site's own host",
                    source->path, line_of(source, at));
}

static bool starts(const char *text, const char *start) {
    return strncasecmp(text, start, strlen(start)) == 0;
}

// Whether `text` starts with this tag, attribute or address, and no longer one.
static bool is_word(const char *text, const char *word) {
    return starts(text, word) && strchr(SPACE "=>\"'", text[strlen(word)]);
}

static const char *skip_past(const char *text, const char *end) {
    const char *found = strstr(text, end);
    return found ? found + strlen(end) : strchr(text, '\0');
}

static bool is_elsewhere(const char *address) {
    return starts(address, "//") || address[strcspn(address, SPACE ":/?#>)\"'")] == ':';
}

// The owner's braces must not open a tag of the template.
static void copy_to(struct source *source, const char *end) {
    for (; source->copied < end; source->copied++) {
        if (starts(source->copied, "{{")) {
            bs_buffer_puts(source->out, "&#123;");
        } else {
            bs_buffer_putc(source->out, *source->copied);
        }
    }
}

static void root_address(struct source *source, const char *address) {
    if (!is_elsewhere(address) && !strchr("/#?\"'", *address)) {
        address += starts(address, "./") ? 2 : 0;
        bool picture = is_word(address, "logo.svg") || is_word(address, "icon.svg");
        copy_to(source, address);
        bs_buffer_puts(source->out, picture ? "{{root}}assets/" : "{{root}}");
    }
}

// `address` is one that the browser will load by itself.
static bs_status check_address(const struct source *source, const char *address) {
    if (starts(address, "data:")) {
        return reject(source, address, BLOCKS "data: addresses; use logo.svg or an inline <svg>");
    }
    if (is_elsewhere(address)) {
        warn_of_host(source, address);
    }
    return BS_OK;
}

static bs_status read_attribute(struct source *source, const char *tag, const char *name,
                                const char *value) {
    if (is_word(name, "style")) {
        return reject(source, name, BLOCKS "style attributes; use a class and theme.css");
    }
    if (starts(name, "on")) {
        return reject(source, name, BLOCKS "inline scripts");
    }
    bool links = is_word(name, "href");
    if (links && starts(value, "javascript:")) {
        return reject(source, name, BLOCKS "inline scripts");
    }
    bool loads = is_word(name, "src") || is_word(name, "action") || (links && is_word(tag, "link"));
    if (links || loads) {
        root_address(source, value);
    }
    return loads ? check_address(source, value) : BS_OK;
}

// Moves `*at` from the name of a tag to its end.
static bs_status read_tag(struct source *source, const char **at) {
    const char *tag = *at, *next = tag;
    if (is_word(tag, "style")) {
        return reject(source, tag, BLOCKS "<style>; move its rules to theme.css");
    }
    if (is_word(tag, "iframe")) {
        return reject(source, tag, BLOCKS "frames");
    }
    bool has_file = false;
    while (*next && *next != '>') {
        const char *name = next;
        next += strcspn(next, SPACE "=>");
        next += strspn(next, SPACE);
        if (*next == '=') {
            next += 1 + strspn(next + 1, SPACE);
            bool quoted = *next == '"' || *next == '\'';
            has_file |= is_word(name, "src");
            BS_TRY(read_attribute(source, tag, name, next + quoted));
            next = quoted ? skip_past(next + 1, (char[]){*next, '\0'})
                          : next + strcspn(next, SPACE ">");
        }
    }
    *at = next;
    if (!*next) {
        return reject(source, tag, "this tag never ends; is a quote or a > missing?");
    }
    return is_word(tag, "script") && !has_file ? reject(source, tag, BLOCKS "inline scripts")
                                               : BS_OK;
}

// `tag` is what follows a '<'.
static void track_nesting(struct source *source, const char *tag) {
    bool closes = *tag == '/';
    for (int i = 0; i < BS_COUNT(must_close); i++) {
        if (!is_word(tag + closes, must_close[i])) {
            continue;
        }
        if (closes) {
            source->open[i].depth -= source->open[i].depth > 0;
        } else if (source->open[i].depth++ == 0) {
            source->open[i].outermost = tag;
        }
    }
}

static bs_status check_closed(const struct source *source) {
    for (int i = 0; i < BS_COUNT(must_close); i++) {
        if (source->open[i].depth > 0) {
            return bs_fail(source->error, BS_INVALID,
                           "%s:%d: this <%s> lacks its </%s>, and would take in the page",
                           source->path, line_of(source, source->open[i].outermost), must_close[i],
                           must_close[i]);
        }
    }
    return BS_OK;
}

bs_status markup_to_template(const char *path, const char *html, bs_buffer *out, bs_error *error) {
    struct source source = {.path = path, .text = html, .copied = html, .out = out, .error = error};
    const char *next = html;
    while (*(next = skip_past(next, "<"))) {
        if (starts(next, "!--") && !strstr(next, "-->")) {
            return reject(&source, next, "this comment never ends, and would hide the page");
        }
        track_nesting(&source, next);
        if (starts(next, "!--")) {
            next = skip_past(next, "-->");
        } else if (isalpha((unsigned char)*next)) {
            BS_TRY(read_tag(&source, &next));
        }
    }
    copy_to(&source, next);
    return check_closed(&source);
}

bs_status markup_check_style(const char *path, const char *css, bs_error *error) {
    struct source source = {.path = path, .text = css, .error = error};
    if (css[strspn(css, SPACE)] == '<') {
        return reject(&source, strchr(css, '<'), "this is HTML; leave only the rules of the CSS");
    }
    for (const char *next = css; *next;) {
        if (starts(next, "@font-face")) {
            return reject(&source, next, BLOCKS "web fonts; name fonts that readers have");
        }
        if (starts(next, "url(") || starts(next, "@import")) {
            const char *address = next + strcspn(next, SPACE "(\"'");
            BS_TRY(check_address(&source, address + strspn(address, SPACE "(\"'")));
        }
        next = starts(next, "/*") ? skip_past(next + 2, "*/") : next + 1;
    }
    return BS_OK;
}
