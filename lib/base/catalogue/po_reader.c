// Reads gettext's PO format. Entries that are fuzzy, obsolete or not fully translated are left out.
// gettext has no reader to call: libgettextpo is under the GPL, and libc reads only compiled
// catalogues, chosen by the locale of the whole process.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/catalogue/entries.h"
#include "base/catalogue/placeholders.h"
#include "base/encoding.h"
#include "base/util.h"

struct reader {
    const char *at;
    int line;          // that of `at`, or of the fault
    bool fuzzy;        // the next entry
    bs_buffer strings; // of the entry being read, each with its NUL
    bs_catalogue *catalogue;
    int capacity;
    bs_error *error;
};

// Passes over white space and comments, and notes a fuzzy flag among them.
static void skip_blanks(struct reader *reader) {
    for (const char *at = reader->at; *at && strchr("# \t\r\n", *at); at = reader->at) {
        size_t length = *at == '#' ? strcspn(at, "\r\n") : 1;
        if (strncmp(at, "#,", 2) == 0 && memmem(at, length, "fuzzy", 5)) {
            reader->fuzzy = true;
        } else if (strncmp(at, "#~", 2) == 0) {
            reader->fuzzy = false; // the flag was this obsolete entry's
        }
        reader->line += *at == '\n' || (*at == '\r' && at[1] != '\n');
        reader->at += length;
    }
}

static bool take_keyword(struct reader *reader, const char *keyword) {
    size_t length = strlen(keyword);
    if (strncmp(reader->at, keyword, length) != 0 || !strchr(" \t\r\n\"", reader->at[length])) {
        return false;
    }
    reader->at += length;
    return true;
}

// Reads what follows a backslash. 0 if that is no escape.
static char take_escape(const char **at) {
    static const char letters[] = "ntr\\\"", meanings[] = "\n\t\r\\\"";
    const char *letter = **at ? strchr(letters, **at) : NULL;
    if (letter) {
        ++*at;
        return meanings[letter - letters];
    }
    bool hex = **at == 'x';
    *at += hex;
    size_t length = strspn(*at, hex ? "0123456789abcdefABCDEF" : "01234567");
    char number[4] = "";
    memcpy(number, *at, BS_MIN(length, hex ? 2U : 3U));
    *at += strlen(number);
    return (char)strtol(number, NULL, hex ? 16 : 8);
}

static bs_status take_quoted(struct reader *reader) {
    for (reader->at++; *reader->at != '"';) {
        if (strchr("\r\n", *reader->at)) {
            return bs_fail(reader->error, BS_INVALID, "the text lacks its closing quote");
        }
        const char *start = reader->at++;
        char byte = *start == '\\' ? take_escape(&reader->at) : *start;
        if (!byte) {
            return bs_fail(reader->error, BS_INVALID,
                           "an unknown escape; write \\\\ for a backslash");
        }
        if ((unsigned char)byte < ' ' && !strchr("\n\t\r", byte)) {
            return bs_fail(reader->error, BS_INVALID, "the text holds a control character");
        }
        bs_buffer_putc(&reader->strings, byte);
    }
    reader->at++;
    return BS_OK;
}

// Appends the quoted pieces after a keyword as one string, and then `end`.
static bs_status take_string(struct reader *reader, char end) {
    skip_blanks(reader);
    if (*reader->at != '"') {
        return bs_fail(reader->error, BS_INVALID, "text in double quotes expected");
    }
    while (*reader->at == '"') {
        BS_TRY(take_quoted(reader));
        if (!strchr("\"#\r\n", reader->at[strspn(reader->at, " \t")])) {
            return bs_fail(reader->error, BS_INVALID,
                           "more follows the closing quote; write \\\" for a quote in the text");
        }
        skip_blanks(reader);
    }
    bs_buffer_putc(&reader->strings, end);
    return BS_OK;
}

static bs_status take_field(struct reader *reader, const char *keyword) {
    return take_keyword(reader, keyword)
               ? take_string(reader, '\0')
               : bs_fail(reader->error, BS_INVALID, "%s expected", keyword);
}

static bs_status take_forms(struct reader *reader, int *count) {
    do {
        if (*count == BS_MAX_FORMS) {
            return bs_fail(reader->error, BS_INVALID, "more than %d plural forms", BS_MAX_FORMS);
        }
        char keyword[24];
        snprintf(keyword, sizeof keyword, "msgstr[%d]", (*count)++);
        BS_TRY(take_field(reader, keyword));
    } while (strncmp(reader->at, "msgstr[", 7) == 0);
    return BS_OK;
}

// The entry's strings lie in the reader's.
static bs_status take_entry(struct reader *reader, bs_translation *entry) {
    bs_buffer_truncate(&reader->strings, 0);
    reader->fuzzy = false;
    if (take_keyword(reader, "msgctxt")) {
        BS_TRY(take_string(reader, '\004'));
    }
    BS_TRY(take_field(reader, "msgid"));
    bool plural = take_keyword(reader, "msgid_plural");
    if (plural) {
        BS_TRY(take_string(reader, '\0'));
        BS_TRY(take_forms(reader, &entry->form_count));
    } else {
        entry->form_count = 1;
        BS_TRY(take_field(reader, "msgstr"));
    }
    BS_TRY(bs_buffer_status(&reader->strings, reader->error));
    const char *last = entry->key = reader->strings.data;
    if (plural) {
        last = entry->many = strchr(last, '\0') + 1;
    }
    for (int i = 0; i < entry->form_count; i++) {
        last = entry->forms[i] = strchr(last, '\0') + 1;
    }
    return BS_OK;
}

static bool is_translated(const bs_translation *entry) {
    for (int i = 0; i < entry->form_count; i++) {
        if (!*entry->forms[i]) {
            return false;
        }
    }
    return true;
}

// Escapes can spell any bytes.
static bool is_utf8(const char *text) {
    bs_buffer copy = {0};
    bs_buffer_append_utf8(&copy, text, strlen(text));
    bool same = strcmp(bs_buffer_text(&copy), text) == 0;
    bs_buffer_free(&copy);
    return same;
}

static bs_status check_forms(const bs_catalogue *catalogue, const bs_translation *entry,
                             bs_error *error) {
    if (entry->many && catalogue->form_count == 0) {
        return bs_fail(error, BS_INVALID, "has plural forms, but the header has no Plural-Forms");
    }
    if (entry->many && entry->form_count != catalogue->form_count) {
        return bs_fail(error, BS_INVALID, "does not have the header's nplurals=%d forms",
                       catalogue->form_count);
    }
    for (int i = 0; i < entry->form_count; i++) {
        if (!is_utf8(entry->forms[i])) {
            return bs_fail(error, BS_INVALID, "has escapes that are not UTF-8");
        }
        BS_TRY(bs_check_placeholders(bs_gettext(NULL, entry->key), entry->many, entry->forms[i],
                                     error));
    }
    return BS_OK;
}

static bs_status blame(struct reader *reader, const bs_translation *entry) {
    reader->line = entry->line;
    return bs_fail(reader->error, BS_INVALID, "the translation of \"%.200s\" %s",
                   bs_gettext(NULL, entry->key), reader->error->message);
}

static bs_status keep(struct reader *reader, const bs_translation *entry) {
    bs_catalogue *catalogue = reader->catalogue;
    if (catalogue->count == reader->capacity) {
        reader->capacity = 2 * reader->capacity + 64;
        bs_translation *more = reallocarray(catalogue->entries, reader->capacity, sizeof *more);
        if (!more) {
            return bs_fail_memory(reader->error);
        }
        catalogue->entries = more;
    }
    // A line break that the English lacks would spoil output that has a line for each thing.
    for (size_t i = 0; i < reader->strings.length && !strchr(entry->key, '\n'); i++) {
        char *byte = &reader->strings.data[i];
        *byte = *byte == '\n' || *byte == '\r' ? ' ' : *byte;
    }
    catalogue->entries[catalogue->count++] = *entry;
    reader->strings = (bs_buffer){0};
    return BS_OK;
}

static bs_status read_header(struct reader *reader) {
    skip_blanks(reader);
    bs_translation header = {.line = reader->line};
    bool is_po = strncmp(reader->at, "msg", 3) == 0;
    if (is_po) {
        BS_TRY(take_entry(reader, &header));
    }
    int next_line = reader->line;
    reader->line = header.line;
    if (!is_po || *header.key) {
        return bs_fail(reader->error, BS_INVALID,
                       "a PO file starts with its header, the entry msgid \"\"");
    }
    BS_TRY(bs_read_header(reader->catalogue, header.forms[0], reader->error));
    reader->line = next_line;
    return BS_OK;
}

static int compare_entries(const void *a, const void *b) {
    const bs_translation *first = a, *second = b;
    int order = strcmp(first->key, second->key);
    return order ? order : first->line - second->line;
}

static bs_status sort_entries(struct reader *reader) {
    bs_translation *entries = reader->catalogue->entries;
    int count = reader->catalogue->count;
    if (count > 0) {
        qsort(entries, count, sizeof *entries, compare_entries);
    }
    for (int i = 1; i < count; i++) {
        if (strcmp(entries[i - 1].key, entries[i].key) == 0) {
            bs_error_set(reader->error, BS_INVALID, "is on line %d too", entries[i - 1].line);
            return blame(reader, &entries[i]);
        }
    }
    return BS_OK;
}

static bs_status read_entries(struct reader *reader) {
    BS_TRY(read_header(reader));
    while (*reader->at) {
        bool fuzzy = reader->fuzzy;
        bs_translation entry = {.line = reader->line};
        BS_TRY(take_entry(reader, &entry));
        if (fuzzy || !is_translated(&entry)) {
            continue;
        }
        if (check_forms(reader->catalogue, &entry, reader->error) != BS_OK) {
            return blame(reader, &entry);
        }
        BS_TRY(keep(reader, &entry));
    }
    return sort_entries(reader);
}

static bs_status decode(const char *bytes, size_t length, bs_buffer *text, bs_error *error) {
    bs_buffer raw = {0};
    bs_buffer_append(&raw, bytes, length);
    bs_status status = bs_buffer_status(&raw, error);
    if (status == BS_OK) {
        status = bs_decode(bs_take_encoding(&raw), &raw, true, text, error);
    }
    bs_buffer_free(&raw);
    if (status == BS_OK && strlen(bs_buffer_text(text)) != text->length) {
        return bs_fail(error, BS_INVALID, "this is not text, so it is not a PO file");
    }
    return status;
}

bs_status bs_catalogue_read(const char *name, const char *bytes, size_t length,
                            bs_catalogue **catalogue, bs_error *error) {
    bs_buffer text = {0};
    struct reader reader = {.line = 1, .catalogue = calloc(1, sizeof **catalogue), .error = error};
    bs_status status =
        reader.catalogue ? decode(bytes, length, &text, error) : bs_fail_memory(error);
    if (status == BS_OK) {
        reader.at = bs_buffer_text(&text);
        status = read_entries(&reader);
    }
    bs_buffer_free(&reader.strings);
    bs_buffer_free(&text);
    if (status != BS_OK) {
        bs_catalogue_free(reader.catalogue);
        return bs_error_prefix(error, "%s:%d", name, reader.line);
    }
    *catalogue = reader.catalogue;
    return BS_OK;
}
