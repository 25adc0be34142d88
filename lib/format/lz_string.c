#include "format/lz_string.h"

#include <stdlib.h>

// The first codes bring a new character of 8 or 16 bits, or end the text. The rest are phrases.
enum { NEW_BYTE, NEW_WIDE, END, FIRST_PHRASE };

#define DAMAGED N_("the link is damaged or cut short")

static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz" BS_DIGITS "+/";

static int width_of(uint32_t highest) {
    return 32 - __builtin_clz(highest);
}

struct bits {
    bs_span rest;
    int sextet;
    int left; // bits of it
    bool broken;
};

// Where a phrase stands in the text so far.
struct phrase {
    uint32_t start;
    uint32_t length;
};

// Links escape some characters, some use '-' for '/', and some have lost their '+' to a space.
static int take_sextet(bs_span *rest) {
    int symbol = rest->start < rest->end ? *rest->start++ : 0;
    if (symbol == '%' && bs_span_length(*rest) >= 2) {
        symbol = 16 * bs_base36(rest->start[0]) + bs_base36(rest->start[1]);
        rest->start += 2;
    }
    symbol = symbol == '-' ? '/' : symbol == ' ' ? '+' : symbol;
    const char *digit = symbol > 0 && symbol < BS_OTHER ? strchr(digits, symbol) : NULL;
    return digit ? (int)(digit - digits) : -1;
}

static uint32_t take_bits(struct bits *bits, int count) {
    uint32_t value = 0;
    for (int place = 0; place < count && !bits->broken; place++) {
        if (bits->left == 0) {
            bits->sextet = take_sextet(&bits->rest);
            bits->broken = bits->sextet < 0;
            bits->left = 6;
        }
        value |= ((uint32_t)bits->sextet >> --bits->left & 1) << place;
    }
    return value;
}

static void add_phrase(bs_buffer *phrases, struct phrase phrase) {
    bs_buffer_append(phrases, &phrase, sizeof phrase);
}

static const char *unpack(struct bits *bits, bs_buffer *phrases, bs_buffer *text) {
    struct phrase last = {0};
    while (!text->failed && !phrases->failed) {
        uint32_t count = (uint32_t)(phrases->length / sizeof last);
        uint32_t highest = last.length ? FIRST_PHRASE + count : END;
        uint32_t code = take_bits(bits, width_of(highest));
        if (bits->broken || code > highest) {
            return DAMAGED;
        }
        if (code == END) {
            return NULL;
        }
        struct phrase next = {(uint32_t)text->length, 1};
        struct phrase grown = {last.start, last.length + 1};
        if (code < END) {
            uint32_t character = take_bits(bits, code == NEW_BYTE ? 8 : 16);
            bs_buffer_putc(text, character > 0 && character < BS_OTHER ? (char)character : '?');
            add_phrase(phrases, next);
        } else {
            struct phrase known = grown;
            if (code < highest) {
                memcpy(&known, phrases->data + (code - FIRST_PHRASE) * sizeof known, sizeof known);
            }
            next.length = known.length;
            // Byte by byte, since the newest phrase ends with the first byte of its own copy.
            char *copy = bs_buffer_extend(text, known.length);
            for (uint32_t i = 0; copy && i < known.length; i++) {
                copy[i] = text->data[known.start + i];
            }
        }
        if (last.length > 0) {
            add_phrase(phrases, grown);
        }
        last = next;
        if (text->length > BS_LONGEST_UNPACKED) {
            return N_("the link unpacks to more than the limit of 256 KiB");
        }
    }
    return NULL;
}

const char *bs_lz_unpack(bs_span packed, bs_buffer *text) {
    bs_buffer phrases = {0};
    const char *fault = unpack(&(struct bits){.rest = packed}, &phrases, text);
    text->failed |= phrases.failed;
    bs_buffer_free(&phrases);
    return fault;
}

struct packer {
    bs_buffer *link;
    int sextet;
    int filled; // bits of it
};

static void put_bits(struct packer *packer, uint32_t value, int count) {
    for (int place = 0; place < count; place++) {
        packer->sextet = packer->sextet << 1 | (int)(value >> place & 1);
        if (++packer->filled == 6) {
            char digit = digits[packer->sextet];
            bs_buffer_printf(packer->link, digit == '+' || digit == '/' ? "%%%X" : "%c", digit);
            packer->sextet = packer->filled = 0;
        }
    }
}

// The phrases make a tree, in which each is its parent and one more character.
struct node {
    uint32_t child;
    uint32_t sibling;
    char character;
};

enum { ROOT = 0 };

static uint32_t find_child(const struct node *nodes, uint32_t parent, char character) {
    uint32_t code = nodes[parent].child;
    while (code && nodes[code].character != character) {
        code = nodes[code].sibling;
    }
    return code;
}

static uint32_t add_child(struct node *nodes, uint32_t *count, uint32_t parent, char character) {
    nodes[*count] = (struct node){.sibling = nodes[parent].child, .character = character};
    nodes[parent].child = *count;
    return (*count)++;
}

void bs_lz_pack(bs_span text, bs_buffer *link) {
    struct node *nodes = calloc(FIRST_PHRASE + 2 * (size_t)bs_span_length(text), sizeof *nodes);
    struct packer packer = {.link = link};
    uint32_t count = FIRST_PHRASE;
    uint32_t last = ROOT;
    link->failed |= !nodes;
    for (const char *at = text.start; nodes && at < text.end;) {
        int width = width_of(last == ROOT ? END : count);
        uint32_t code = find_child(nodes, ROOT, *at);
        bool fresh = code == ROOT;
        code = fresh ? add_child(nodes, &count, ROOT, *at) : code;
        if (last != ROOT) {
            add_child(nodes, &count, last, *at);
        }
        put_bits(&packer, NEW_BYTE, fresh ? width : 0);
        put_bits(&packer, (unsigned char)*at++, fresh ? 8 : 0);
        while (!fresh && at < text.end && find_child(nodes, code, *at)) {
            code = find_child(nodes, code, *at++);
        }
        put_bits(&packer, code, fresh ? 0 : width);
        last = code;
    }
    put_bits(&packer, END, width_of(count));
    // Some unpackers read a character ahead.
    put_bits(&packer, 0, 12 - packer.filled);
    free(nodes);
}
