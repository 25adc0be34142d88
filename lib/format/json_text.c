#include "format/json_text.h"

#define WHITE " \t\r\n"

static const char *skip_white(const char *at, const char *end) {
    while (at < end && (*at == ' ' || *at == '\t' || *at == '\r' || *at == '\n')) {
        at++;
    }
    return at;
}

// Whether a number or a word such as null goes on through this byte.
static bool is_in_word(char byte) {
    return bs_is_digit(byte) || bs_is_letter(byte) || byte == '.' || byte == '-' || byte == '+' ||
           byte == '#' || byte == '_';
}

struct checker {
    bs_span rest;
    bool zipped;
};

static bool take(struct checker *checker, char byte) {
    bs_span *rest = &checker->rest;
    rest->start = skip_white(rest->start, rest->end);
    bool there = rest->start < rest->end && *rest->start == byte;
    rest->start += there;
    return there;
}

static bool take_one_of(bs_span *word, const char *set) {
    bool there = word->start < word->end && bs_is_one_of(*word->start, set);
    if (there) {
        word->start++;
    }
    return there;
}

static bool take_digits(bs_span *word) {
    const char *start = word->start;
    bs_span_take_number(word);
    return word->start > start;
}

static bool is_number(bs_span word) {
    take_one_of(&word, "-");
    if (!(take_one_of(&word, "0") || take_digits(&word)) ||
        (take_one_of(&word, ".") && !take_digits(&word))) {
        return false;
    }
    if (take_one_of(&word, "eE")) {
        take_one_of(&word, "+-");
        return take_digits(&word) && word.start == word.end;
    }
    return word.start == word.end;
}

// The four hexadecimal digits at the front, or -1.
static int code_of(bs_span digits) {
    int code = 0;
    for (int i = 0; i < 4; i++) {
        int value = i < bs_span_length(digits) ? bs_base36(digits.start[i]) : -1;
        if (value < 0 || value > 15) {
            return -1;
        }
        code = code * 16 + value;
    }
    return code;
}

static const char *check_string(struct checker *checker, char quote) {
    bs_span *rest = &checker->rest;
    while (rest->start < rest->end && (unsigned char)*rest->start >= ' ') {
        char byte = *rest->start++;
        if (byte == quote) {
            return NULL;
        }
        if (byte == '\\' && !take_one_of(rest, checker->zipped ? "'\\/bfnrt" : "\"\\/bfnrt") &&
            !(take_one_of(rest, "u") && code_of(*rest) > 0)) {
            return N_("a bad escape");
        }
    }
    return N_("a string that does not end");
}

static const char *check_scalar(struct checker *checker, bool is_key) {
    char quote = checker->zipped ? '\'' : '"';
    if (take(checker, quote)) {
        return check_string(checker, quote);
    }
    bs_span word = {checker->rest.start, checker->rest.start};
    while (word.end < checker->rest.end && is_in_word(*word.end)) {
        word.end++;
    }
    if (checker->zipped || (!is_key && (is_number(word) || bs_json_is_null(word) ||
                                        bs_span_is(word, "true") || bs_span_is(word, "false")))) {
        checker->rest.start = word.end;
        return NULL;
    }
    return is_key ? N_("a name in quotes expected") : N_("a value expected");
}

static const char *check_value(struct checker *checker, int depth) {
    bool keyed = take(checker, '{');
    if (!keyed && !take(checker, '[')) {
        return check_scalar(checker, false);
    }
    if (depth == BS_DEEPEST_NESTING) {
        return N_("nested deeper than the limit");
    }
    char close = keyed ? '}' : ']';
    for (bool first = true; !((first || !keyed) && take(checker, close)); first = false) {
        const char *fault = keyed ? check_scalar(checker, true) : NULL;
        if (!fault) {
            fault =
                keyed && !take(checker, ':') ? N_("':' expected") : check_value(checker, depth + 1);
        }
        if (fault || take(checker, close)) {
            return fault;
        }
        if (!take(checker, ',')) {
            return keyed ? N_("',' or '}' expected") : N_("',' or ']' expected");
        }
    }
    return NULL;
}

const char *bs_json_check(bs_span text, bs_json_dialect dialect, const char **where) {
    struct checker checker = {text, dialect == BS_JSON_ZIPPED};
    const char *fault = check_value(&checker, 0);
    *where = fault ? checker.rest.start : skip_white(checker.rest.start, text.end);
    return !fault && *where < text.end ? N_("text after the value") : fault;
}

bool bs_json_is_null(bs_span value) {
    return bs_span_is(value, "null") || bs_span_is(value, "none") || bs_span_is(value, "nan");
}

bool bs_json_is_blank(bs_span value) {
    if (bs_json_is_array(value) || bs_json_is_object(value)) {
        return skip_white(value.start + 1, value.end) == value.end - 1;
    }
    return bs_span_length(bs_json_bare(value)) == 0 || bs_json_is_null(value) ||
           bs_span_is(value, "false") || bs_span_is(value, "f");
}

bs_span bs_json_bare(bs_span value) {
    return bs_json_is_string(value) ? (bs_span){value.start + 1, value.end - 1} : value;
}

static void put_code(bs_buffer *text, int code) {
    int more = (code >= 0x80) + (code >= 0x800);
    bs_buffer_putc(text, (char)((more == 2 ? 0xe0 : more * 0xc0) | code >> 6 * more));
    while (more-- > 0) {
        bs_buffer_putc(text, (char)(0x80 | (code >> 6 * more & 0x3f)));
    }
}

void bs_json_unescape(bs_buffer *text, bs_span string) {
    static const char letters[] = "bfnrt";
    bs_span rest = bs_json_bare(string);
    for (const char *slash; rest.start < rest.end; rest.start = slash + (slash[1] == 'u' ? 6 : 2)) {
        slash = memchr(rest.start, '\\', (size_t)bs_span_length(rest));
        bs_buffer_append(text, rest.start, (size_t)((slash ? slash : rest.end) - rest.start));
        if (!slash) {
            break;
        }
        const char *letter = strchr(letters, slash[1]);
        put_code(text, slash[1] == 'u' ? code_of((bs_span){slash + 2, rest.end})
                       : letter        ? "\b\f\n\r\t"[letter - letters]
                                       : slash[1]);
    }
}

int bs_json_whole(bs_span value) {
    bs_span rest = bs_json_bare(value);
    const char *start = rest.start;
    int number = bs_span_take_number(&rest);
    bool has_digits = rest.start != start;
    if (take_one_of(&rest, ".")) {
        rest = bs_span_trim(rest, "0");
    }
    return has_digits && rest.start == rest.end ? number : -1;
}

// Takes the text up to the next comma or colon that is outside all brackets and strings.
static bs_span take_part(bs_span *rest) {
    bs_span part = {skip_white(rest->start, rest->end), NULL};
    const char *at = part.start;
    for (int depth = 0; at < rest->end && (depth > 0 || (*at != ',' && *at != ':')); at++) {
        char byte = *at;
        depth += (byte == '[' || byte == '{') - (byte == ']' || byte == '}');
        if (byte == '"' || byte == '\'') {
            for (at++; *at != byte; at++) {
                at += *at == '\\';
            }
        }
    }
    part.end = at;
    rest->start = at + (at < rest->end);
    return part.start < at && (unsigned char)at[-1] <= ' ' ? bs_span_trim(part, WHITE) : part;
}

bs_json_items bs_json_open(bs_span container) {
    bs_json_items items = {.keyed = bs_json_is_object(container)};
    if (items.keyed || bs_json_is_array(container)) {
        items.rest = (bs_span){container.start + 1, container.end - 1};
    }
    return items;
}

bool bs_json_next(bs_json_items *items) {
    if (!items->rest.start || skip_white(items->rest.start, items->rest.end) == items->rest.end) {
        return false;
    }
    if (items->keyed) {
        items->key = bs_json_bare(take_part(&items->rest));
    }
    items->value = take_part(&items->rest);
    return true;
}

int bs_json_count(bs_span container) {
    int count = 0;
    BS_JSON_EACH (item, container) {
        count++;
    }
    return count;
}

bs_span bs_json_first(bs_span container) {
    bs_json_items items = bs_json_open(container);
    bs_json_next(&items);
    return items.value;
}

bs_span bs_json_get(bs_span object, const char *name) {
    BS_JSON_EACH (member, object) {
        if (bs_span_is(member.key, name)) {
            return member.value;
        }
    }
    return (bs_span){0};
}
