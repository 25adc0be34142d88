#include "config/source.h"

#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/util.h"
#include "runtime/files.h"

enum {
    MAX_INCLUDE_DEPTH = 8,
    MAX_NESTING = 8,
    MAX_LINES = 65535, // libconfig 1.5 counts them in 16 bits
};

struct opening {
    char bracket;
    int line;
};

// Copies one file into the source, token by token.
struct scanner {
    struct source *source;
    const char *path;
    int depth;
    const char *at;
    struct source_line line;
    int key_line;
    int keys_on_line;
    char last_token;    // the first character of the last token copied
    size_t last_offset; // and where it is in the text
    struct opening open[MAX_NESTING];
    int open_count;
    bs_error *error;
};

static bs_status scan_file(struct source *source, const char *path, const bs_buffer *text,
                           int depth, bs_error *error);

static bs_status locate(const struct scanner *scanner) {
    if (scanner->line.key[0]) {
        bs_error_prefix(scanner->error, "%s", scanner->line.key);
    }
    return bs_error_prefix(scanner->error, "%s:%d", scanner->path, scanner->line.number);
}

static bs_status refuse(const struct scanner *scanner, const char *why) {
    bs_error_set(scanner->error, BS_INVALID, "%s", why);
    return locate(scanner);
}

static bool starts(const struct scanner *scanner, const char *prefix) {
    return bs_starts(scanner->at, prefix);
}

static void copy(struct scanner *scanner, size_t length) {
    bs_buffer_append(&scanner->source->text, scanner->at, length);
    scanner->at += length;
}

static void end_line(struct scanner *scanner) {
    bs_buffer_putc(&scanner->source->text, '\n');
    struct source_line line = scanner->line;
    if (scanner->keys_on_line > 1) {
        line.key[0] = '\0';
    }
    bs_buffer_append(&scanner->source->lines, &line, sizeof line);
    scanner->keys_on_line = 0;
}

static void next_line(struct scanner *scanner) {
    end_line(scanner);
    scanner->line.number++;
    scanner->at++;
}

static bs_status skip_block_comment(struct scanner *scanner) {
    const char *end = strstr(scanner->at + 2, "*/");
    if (!end) {
        scanner->line.key[0] = '\0';
        return refuse(scanner, "this /* comment is never closed with */");
    }
    while (scanner->at < end + 2) {
        if (*scanner->at == '\n') {
            next_line(scanner);
        } else {
            scanner->at++;
        }
    }
    bs_buffer_putc(&scanner->source->text, ' ');
    return BS_OK;
}

static bs_status scan_string(struct scanner *scanner) {
    const char *end = scanner->at + 1;
    for (; *end != '"'; end += *end == '\\' && end[1] != '\n' ? 2 : 1) {
        if (*end == '\n') {
            return refuse(scanner, "a \" on this line has no partner");
        }
    }
    // libconfig joins strings that touch, so a forgotten comma would give "easyhard". It also leaks
    // a string that it does not expect, which a daemon would pay for at each reload.
    bool in_list = scanner->open_count > 0 && scanner->open[scanner->open_count - 1].bracket != '{';
    if (!scanner->last_token || !strchr(in_list ? "[(," : "=:\"", scanner->last_token)) {
        return refuse(scanner,
                      in_list ? "a comma is missing between two values"
                              : "text needs a key: write key = \"text\"; and several texts in [ ]");
    }
    copy(scanner, (size_t)(end + 1 - scanner->at));
    return BS_OK;
}

static size_t word_length(const char *text) {
    size_t length = 0;
    while (isalnum((unsigned char)text[length]) ||
           (text[length] && strchr("_-+.*", text[length]))) {
        length++;
    }
    return length;
}

static bs_status scan_name(struct scanner *scanner) {
    size_t length = word_length(scanner->at);
    const char *next = scanner->at + length + strspn(scanner->at + length, " \t\n");
    bool is_value = scanner->last_token == '=' || scanner->last_token == ':';
    if (!is_value && (*next == '=' || *next == ':')) {
        snprintf(scanner->line.key, sizeof scanner->line.key, "%.*s", (int)length, scanner->at);
        scanner->key_line = scanner->line.number;
        scanner->keys_on_line++;
    } else if (is_value && *next == '=') {
        scanner->line.number = scanner->key_line;
        return refuse(scanner, "the value is missing");
    } else if (is_value && strncasecmp(scanner->at, "true", length) != 0 &&
               strncasecmp(scanner->at, "false", length) != 0) {
        return refuse(scanner, "write text in double quotes, and a switch as true or false");
    }
    copy(scanner, length);
    return BS_OK;
}

// Gives every whole number the suffix that makes libconfig keep 64 bits of it.
static bs_status scan_number(struct scanner *scanner) {
    const char *word_end = scanner->at + word_length(scanner->at);
    char *end = NULL;
    errno = 0;
    long long number = strtoll(scanner->at, &end, strncasecmp(scanner->at, "0x", 2) ? 10 : 16);
    if (end > scanner->at && end + strspn(end, "L") == word_end) {
        if (errno == ERANGE) {
            return refuse(scanner, "the number is too large");
        }
        if (*word_end == ':') {
            return refuse(scanner, "write a time in double quotes, such as \"02:30\"");
        }
        if (*word_end == ',' && isdigit((unsigned char)word_end[1]) &&
            (scanner->last_token == '=' || scanner->last_token == ':')) {
            return refuse(scanner, "write a number without commas");
        }
        bs_buffer_printf(&scanner->source->text, "%lldL", number);
        scanner->at = word_end;
        return BS_OK;
    }
    (void)strtod(scanner->at, &end);
    if (end != word_end) {
        return refuse(scanner, "write a number as digits alone, and text in double quotes");
    }
    copy(scanner, (size_t)(word_end - scanner->at));
    return BS_OK;
}

static bs_status scan_punctuation(struct scanner *scanner) {
    static const char openers[] = "([{";
    static const char closers[] = ")]}";
    char mark = *scanner->at;
    const char *closer = strchr(closers, mark);
    if (strchr(openers, mark)) {
        if (scanner->open_count == MAX_NESTING) {
            return refuse(scanner, "the brackets are nested too deeply");
        }
        if (mark == '{' && (scanner->last_token == '[' || scanner->last_token == '}')) {
            scanner->line.key[0] = '\0';
            return refuse(scanner, "write entries in round brackets with commas between them: "
                                   "stock = ( { ... }, { ... } );");
        }
        scanner->open[scanner->open_count++] = (struct opening){mark, scanner->line.number};
    } else if (closer) {
        if (scanner->open_count == 0 ||
            scanner->open[--scanner->open_count].bracket != openers[closer - closers]) {
            return bs_fail(scanner->error, BS_INVALID,
                           "%s:%d: this %c does not match the last bracket opened", scanner->path,
                           scanner->line.number, mark);
        }
        if (scanner->last_token == ',' && !scanner->source->text.failed) {
            scanner->source->text.data[scanner->last_offset] = ' ';
        }
    } else if (mark == '\'' || starts(scanner, "\u201c") || starts(scanner, "\u2018")) {
        return refuse(scanner, "write text in straight double quotes (\")");
    } else if (!strchr("=:;,", mark)) {
        return refuse(scanner,
                      "this line has a character that belongs only in quotes or a comment");
    }
    copy(scanner, 1);
    return BS_OK;
}

static bs_status scan_include(struct scanner *scanner) {
    const char *quote = scanner->at + strlen("@include");
    quote += strspn(quote, " \t");
    size_t length = *quote == '"' ? strcspn(quote + 1, "\"\n") : 0;
    scanner->line.key[0] = '\0';
    if (length == 0 || quote[length + 1] != '"') {
        return refuse(scanner, "write @include \"FILE\"");
    }
    if (scanner->depth == MAX_INCLUDE_DEPTH) {
        return refuse(scanner, "@include goes too deep; does a file include itself?");
    }
    scanner->at = quote + length + 2;
    end_line(scanner);

    char *name = strndup(quote + 1, length);
    char *path = name ? path_beside(scanner->path, name) : NULL;
    bs_buffer text = {0};
    bs_status status =
        path ? read_text_file(path, &text, scanner->error) : bs_fail_memory(scanner->error);
    status = status == BS_OK
                 ? scan_file(scanner->source, path, &text, scanner->depth + 1, scanner->error)
                 : locate(scanner);
    bs_buffer_free(&text);
    free(path);
    free(name);
    return status;
}

static bs_status scan_token(struct scanner *scanner) {
    char first = *scanner->at;
    size_t offset = scanner->source->text.length;
    if (starts(scanner, "@include")) {
        BS_TRY(scan_include(scanner));
    } else if (first == '"') {
        BS_TRY(scan_string(scanner));
    } else if (isalpha((unsigned char)first)) {
        BS_TRY(scan_name(scanner));
    } else if (isdigit((unsigned char)first) || strchr("+-.", first)) {
        BS_TRY(scan_number(scanner));
    } else {
        BS_TRY(scan_punctuation(scanner));
    }
    scanner->last_token = first;
    scanner->last_offset = offset;
    return BS_OK;
}

static bs_status scan_next(struct scanner *scanner) {
    static const char no_break_space[] = "\u00a0"; // comes with text pasted from a web page
    if (*scanner->at == '\n') {
        next_line(scanner);
    } else if (isspace((unsigned char)*scanner->at) || starts(scanner, no_break_space)) {
        scanner->at += starts(scanner, no_break_space) ? strlen(no_break_space) : 1;
        bs_buffer_putc(&scanner->source->text, ' ');
    } else if (starts(scanner, "#") || starts(scanner, "//")) {
        scanner->at += strcspn(scanner->at, "\n");
    } else {
        return starts(scanner, "/*") ? skip_block_comment(scanner) : scan_token(scanner);
    }
    return BS_OK;
}

static int line_count(const struct source *source) {
    return (int)(source->lines.length / sizeof(struct source_line));
}

static bs_status scan_file(struct source *source, const char *path, const bs_buffer *text,
                           int depth, bs_error *error) {
    struct scanner scanner = {
        .source = source,
        .path = path,
        .depth = depth,
        .at = bs_buffer_text(text),
        .line = {.file = (int)source->paths.length, .number = 1},
        .error = error,
    };
    bs_buffer_append(&source->paths, path, strlen(path) + 1);
    while (*scanner.at) {
        BS_TRY(scan_next(&scanner));
        if (line_count(source) > MAX_LINES) {
            return bs_fail(error, BS_INVALID, "%s: it may have at most %d lines", path, MAX_LINES);
        }
    }
    if (scanner.open_count > 0) {
        struct opening last = scanner.open[scanner.open_count - 1];
        return bs_fail(error, BS_INVALID, "%s:%d: this %c is never closed", path, last.line,
                       last.bracket);
    }
    return BS_OK;
}

bs_status source_read(struct source *source, const char *path, bs_error *error) {
    bs_buffer text = {0};
    bs_status status = read_text_file(path, &text, error);
    if (status == BS_OK) {
        status = scan_file(source, path, &text, 0, error);
    }
    bs_buffer_free(&text);
    BS_TRY(status);
    BS_TRY(bs_buffer_status(&source->lines, error));
    BS_TRY(bs_buffer_status(&source->paths, error));
    return bs_buffer_status(&source->text, error);
}

void source_free(struct source *source) {
    bs_buffer_free(&source->text);
    bs_buffer_free(&source->lines);
    bs_buffer_free(&source->paths);
}

struct source_line source_line(const struct source *source, int line) {
    struct source_line found;
    int index = BS_MAX(BS_MIN(line, line_count(source)), 1) - 1;
    memcpy(&found, source->lines.data + (size_t)index * sizeof found, sizeof found);
    return found;
}

const char *source_path(const struct source *source, struct source_line line) {
    return source->paths.data + line.file;
}
