#include "format/plain.h"

#include "base/util.h"

enum { ESCAPE = 0x1b, INVISIBLE = 0, ELLIPSIS = 0x2026, LONGEST_TAG = 40 };

// Returns the character's length. A byte that starts no UTF-8 character is taken as Windows-1252.
static size_t decode(const unsigned char *bytes, size_t left, unsigned *code) {
    size_t length = bytes[0] >= 0xf0 ? 4 : bytes[0] >= 0xe0 ? 3 : bytes[0] >= 0xc2 ? 2 : 1;
    bool valid = length > 1 && length <= left;
    *code = bytes[0] & (0x7fU >> length);
    for (size_t i = 1; valid && i < length; i++) {
        valid = (bytes[i] & 0xc0) == 0x80;
        *code = *code << 6 | (bytes[i] & 0x3fU);
    }
    if (!valid) {
        *code = bytes[0] == 0x85 ? ELLIPSIS : bytes[0];
    }
    return valid ? length : 1;
}

static char likeness(unsigned code) {
    // The first range that holds the character counts.
    static const struct {
        uint16_t first, last;
        char likeness;
    } ranges[] = {
        {0x00, 0x00, BS_OTHER},
        {0x01, 0x1f, ' '},
        {0x91, 0x92, '\''},
        {0x93, 0x94, '"'},
        {0x95, 0x95, '.'},
        {0x96, 0x97, '-'},
        {0xa0, 0xa0, ' '},
        {0xa6, 0xa6, '|'},
        {0xb7, 0xb7, '.'},
        {0xd7, 0xd7, 'x'},
        {0x2000, 0x200a, ' '},
        {0x200b, 0x200f, INVISIBLE},
        {0x2010, 0x2015, '-'},
        {0x2016, 0x2016, BS_HEAVY_BAR},
        {0x2018, 0x2019, '\''},
        {0x201c, 0x201d, '"'},
        {0x2022, 0x2022, '.'},
        {0x202f, 0x202f, ' '},
        {0x2212, 0x2212, '-'},
        {0x2219, 0x2219, '.'},
        {0x22c5, 0x22c5, '.'},
        {0x2500, 0x2500, '-'},
        {0x2501, 0x2501, '='},
        {0x2502, 0x2502, '|'},
        {0x2503, 0x2503, BS_HEAVY_BAR},
        {0x2504, 0x2505, '-'},
        {0x2506, 0x2507, '|'},
        {0x2508, 0x2509, '-'},
        {0x250a, 0x250b, '|'},
        {0x254c, 0x254d, '-'},
        {0x254e, 0x254f, '|'},
        {0x2550, 0x2550, '='},
        {0x2551, 0x2551, BS_HEAVY_BAR},
        {0x250c, 0x257f, '+'},
        {0x25a1, 0x25a2, '.'},
        {0x3000, 0x3000, ' '},
        {0x30fb, 0x30fb, '.'},
        {0xfeff, 0xfeff, INVISIBLE},
    };
    if (code >= 0xff01 && code <= 0xff5e) { // full-width ASCII
        return (char)(code - 0xff01 + '!');
    }
    for (int i = 0; i < BS_COUNT(ranges); i++) {
        if (code >= ranges[i].first && code <= ranges[i].last) {
            return ranges[i].likeness;
        }
    }
    return BS_OTHER;
}

// The length of a terminal code, or of a tag such as [code] or </pre>, that starts here; else 0.
static size_t measure_markup(const char *text, size_t left) {
    static const char *const tags[] = {"code", "pre", "b", "br", "color", "font", "size", "quote"};
    size_t at = 1;
    if (text[0] == ESCAPE && left > 1 && text[1] == '[') {
        for (at = 2; at < left && (bs_is_digit(text[at]) || text[at] == ';'); at++) {
        }
        return BS_MIN(at + 1, left);
    }
    if (text[0] != '[' && text[0] != '<') {
        return 0;
    }
    const char *close = memchr(text, text[0] == '[' ? ']' : '>', BS_MIN(left, (size_t)LONGEST_TAG));
    bs_span rest = {text + at, close};
    bs_span name;
    if (close && bs_span_next_word(&rest, "/= ", &name)) {
        for (int i = 0; i < BS_COUNT(tags); i++) {
            if (bs_span_is(name, tags[i])) {
                return (size_t)(close + 1 - text);
            }
        }
    }
    return 0;
}

// Without branches, so that a loop over it vectorises.
static inline bool needs_work(unsigned char byte) {
    return ((byte < ' ') & (byte != '\t')) | (byte > '~') | (byte == '[') | (byte == '<');
}

void bs_plain_from_utf8(bs_buffer *plain, const char *bytes, size_t length) {
    const unsigned char *in = (const unsigned char *)bytes;
    unsigned char work = 0;
    for (size_t at = 0; at < length; at++) {
        work |= needs_work(in[at]);
    }
    bs_buffer_truncate(plain, 0);
    bs_buffer_append(plain, bytes, work ? 0 : length);
    for (size_t at = 0; work && at < length;) {
        size_t markup = measure_markup(bytes + at, length - at);
        unsigned code = in[at];
        if (markup) {
            at += markup;
        } else if (code == '\t' || (code >= ' ' && code <= '~')) {
            bs_buffer_putc(plain, bytes[at++]);
        } else {
            at += decode(in + at, length - at, &code);
            bs_buffer_puts(plain, code == ELLIPSIS ? "..." : (char[]){likeness(code), '\0'});
        }
    }
}

bs_span bs_span_trim(bs_span span, const char *set) {
    while (span.start < span.end && bs_is_one_of(span.start[0], set)) {
        span.start++;
    }
    while (span.start < span.end && bs_is_one_of(span.end[-1], set)) {
        span.end--;
    }
    return span;
}

typedef struct {
    bool has[256];
} members;

static inline members members_of(const char *set) {
    members result = {0};
    for (; *set; set++) {
        result.has[(unsigned char)*set] = true;
    }
    return result;
}

int bs_span_count(bs_span span, const char *set) {
    members wanted = members_of(set);
    int count = 0;
    for (const char *at = span.start; at < span.end; at++) {
        count += wanted.has[(unsigned char)*at];
    }
    return count;
}

bool bs_span_is(bs_span span, const char *word) {
    for (const char *at = span.start; at < span.end; at++, word++) {
        int lower = bs_is_letter(*at) ? 'a' + bs_letter_index(*at) : *at;
        if (*word == '\0' || lower != *word) {
            return false;
        }
    }
    return *word == '\0';
}

bool bs_span_next_word(bs_span *rest, const char *separators, bs_span *word) {
    const char *at = rest->start;
    while (at < rest->end && bs_is_one_of(*at, separators)) {
        at++;
    }
    word->start = at;
    // No set of separators has a digit or a dot, and those are most of the input.
    while (at < rest->end && (bs_is_digit(*at) || *at == '.' || !bs_is_one_of(*at, separators))) {
        at++;
    }
    word->end = rest->start = at;
    return word->start < word->end;
}

bool bs_span_find_size(bs_span span, bs_size *size) {
    for (bs_span word; bs_span_next_word(&span, " \t,;#|()\"'", &word);) {
        word = bs_span_trim(word, ".:");
        bs_name name = {0};
        bs_error ignored;
        bool numbers = word.start < word.end && bs_is_digit(*word.start);
        if (bs_span_length(word) < (int)sizeof name.text &&
            (numbers ? bs_span_count(word, "x") > 0 : bs_span_is(word, "twin"))) {
            memcpy(name.text, word.start, (size_t)bs_span_length(word));
            bs_size named;
            if (bs_size_parse(name.text, &named, &ignored) == BS_OK) {
                *size = named;
                return true;
            }
        }
    }
    return false;
}
