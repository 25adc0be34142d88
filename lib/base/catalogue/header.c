// The first entry of a PO file, whose translation is lines of "Name: value".
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/catalogue/entries.h"
#include "base/util.h"

typedef struct {
    char text[sizeof((bs_catalogue){0}).plural_rule];
} field;

// Empty if there is none.
static field find_field(const char *header, const char *name) {
    field found = {""};
    size_t length = strlen(name);
    for (const char *line = header; *line; line += strspn(line, "\n")) {
        if (strncasecmp(line, name, length) == 0 && line[length] == ':') {
            line += length + 1;
            line += strspn(line, " ");
            snprintf(found.text, sizeof found.text, "%.*s", (int)strcspn(line, "\n"), line);
        }
        line += strcspn(line, "\n");
    }
    return found;
}

// What follows "name=" in a field, up to a semicolon.
static field find_setting(const char *settings, const char *name) {
    field found = {""};
    for (const char *at = settings; (at = strstr(at, name));) {
        at += strlen(name);
        at += strspn(at, " ");
        if (*at == '=') {
            snprintf(found.text, sizeof found.text, "%.*s", (int)strcspn(at + 1, ";"), at + 1);
        }
    }
    return found;
}

// Any other would be read as one of these, and come out as nonsense.
static bs_status check_charset(const char *content_type, bs_error *error) {
    static const char *const known[] = {
        "",      "CHARSET",  "UTF-8",      "UTF8",         "UTF-16",
        "ASCII", "US-ASCII", "ISO-8859-1", "WINDOWS-1252", "CP1252"};
    field charset = find_setting(content_type, "charset");
    for (int i = 0; i < BS_COUNT(known); i++) {
        if (strcasecmp(charset.text, known[i]) == 0) {
            return BS_OK;
        }
    }
    return bs_fail(error, BS_INVALID,
                   "the charset %.40s is not read; convert the file with 'msgconv -t UTF-8'",
                   charset.text);
}

// A language, then any script and any region. Browsers throw on a code of another shape.
static bool is_language_code(const char *code) {
    static const char letters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    size_t length = strspn(code, letters);
    const char *at = code + length;
    if (*at == '-' && strspn(at + 1, letters) == 4) {
        at += 5;
    }
    if (*at == '-') {
        at += strspn(at + 1, letters) == 2 ? 3 : strspn(at + 1, "0123456789") == 3 ? 4 : 0;
    }
    return (length == 2 || length == 3) && !*at;
}

static bs_status read_language(bs_catalogue *catalogue, const char *name, bs_error *error) {
    char *code = catalogue->language;
    snprintf(code, sizeof catalogue->language, "%.*s", (int)strcspn(name, ".@ "), name);
    for (char *at = code; (at = strchr(at, '_'));) {
        *at = '-';
    }
    if (!is_language_code(code)) {
        return bs_fail(error, BS_INVALID,
                       "the header's Language is '%.40s'; it needs a code such as fr or pt_BR",
                       name);
    }
    return BS_OK;
}

static bs_status read_plural_forms(bs_catalogue *catalogue, const char *forms, bs_error *error) {
    if (!*forms || strstr(forms, "=EXPRESSION")) {
        return BS_OK; // as in the template, which will do until a plural is translated
    }
    long count = strtol(find_setting(forms, "nplurals").text, NULL, 10);
    field rule = find_setting(forms, "plural");
    uint64_t form = 0;
    if (count < 1 || count > BS_MAX_FORMS || !bs_apply_plural_rule(rule.text, 0, &form)) {
        return bs_fail(error, BS_INVALID,
                       "the header's Plural-Forms is not like 'nplurals=2; plural=(n != 1);', "
                       "with 1 to %d forms",
                       BS_MAX_FORMS);
    }
    for (int n = 0; n < 200; n++) {
        if (bs_apply_plural_rule(rule.text, n, &form) && form >= (uint64_t)count) {
            return bs_fail(error, BS_INVALID,
                           "the header's Plural-Forms gives %d a form beyond its nplurals=%ld", n,
                           count);
        }
    }
    memcpy(catalogue->plural_rule, rule.text, sizeof rule.text);
    catalogue->form_count = (int)count;
    return BS_OK;
}

bs_status bs_read_header(bs_catalogue *catalogue, const char *header, bs_error *error) {
    BS_TRY(check_charset(find_field(header, "Content-Type").text, error));
    BS_TRY(read_language(catalogue, find_field(header, "Language").text, error));
    return read_plural_forms(catalogue, find_field(header, "Plural-Forms").text, error);
}
