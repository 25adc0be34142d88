#include "format/source.h"

#include <string.h>

#include "base/util.h"

enum { SNIFF_LENGTH = 8, SPACE_LIMIT = 4096, REPLACEMENT = 0xfffd };

void bs_source_fail_memory(bs_source *source) {
    bs_error_set(&source->error, BS_NO_MEMORY, "out of memory");
    source->ended = true;
}

static void read_raw(bs_source *source) {
    size_t length = 0;
    bs_error error;
    bs_status status = source->read(source->context, (char *)source->raw + source->raw_length,
                                    sizeof source->raw - source->raw_length, &length, &error);
    if (status != BS_OK) {
        bs_error_set(&source->error, status, "%s", error.message);
        length = 0;
    }
    source->raw_length += length;
    source->ended = length == 0;
}

static void drop_raw(bs_source *source, size_t count) {
    source->raw_length -= count;
    memmove(source->raw, source->raw + count, source->raw_length);
}

static bool raw_starts(const bs_source *source, const char *bytes) {
    size_t length = strlen(bytes);
    return source->raw_length >= length && memcmp(source->raw, bytes, length) == 0;
}

static const char *name_binary(const bs_source *source) {
    static const char *const kinds[][2] = {
        {"\x1f\x8b", "compressed with gzip"},
        {"PK\x03\x04", "a zip archive or a workbook; save the sheet as CSV"},
        {"\xd0\xcf\x11\xe0", "an Office document; save it as CSV or text"},
        {"%PDF-", "a PDF"},
        {"\x89PNG", "an image"},
        {"\xff\xd8\xff", "an image"},
        {"SQLite f", "an SQLite database"},
    };
    for (int i = 0; i < BS_COUNT(kinds); i++) {
        if (raw_starts(source, kinds[i][0])) {
            return kinds[i][1];
        }
    }
    size_t length = BS_MIN(source->raw_length, (size_t)SNIFF_LENGTH);
    return memchr(source->raw, 0, length) ? "not UTF-8 or UTF-16 text" : NULL;
}

static void sniff(bs_source *source) {
    while (source->raw_length < SNIFF_LENGTH && !source->ended) {
        read_raw(source);
    }
    const unsigned char *raw = source->raw;
    bool four = source->raw_length >= 4;
    if (raw_starts(source, "\xff\xfe") && !(four && !raw[2] && !raw[3])) {
        source->encoding = BS_UTF16_LE;
        drop_raw(source, 2);
    } else if (raw_starts(source, "\xfe\xff")) {
        source->encoding = BS_UTF16_BE;
        drop_raw(source, 2);
    } else if (four && raw[0] && !raw[1] && raw[2] && !raw[3]) {
        source->encoding = BS_UTF16_LE;
    } else if (four && !raw[0] && raw[1] && !raw[2] && raw[3]) {
        source->encoding = BS_UTF16_BE;
    } else {
        source->encoding = BS_UTF8;
        source->not_text = name_binary(source);
        drop_raw(source, raw_starts(source, "\xef\xbb\xbf") ? 3 : 0);
    }
    if (source->not_text) {
        source->raw_length = 0;
        source->ended = true;
    }
}

static void append_utf8(bs_buffer *text, unsigned code) {
    if (code >= 0x800) {
        bs_buffer_putc(text, (char)(0xe0 | code >> 12));
        bs_buffer_putc(text, (char)(0x80 | (code >> 6 & 0x3f)));
    } else if (code >= 0x80) {
        bs_buffer_putc(text, (char)(0xc0 | code >> 6));
    }
    bs_buffer_putc(text, (char)(code < 0x80 ? code : 0x80 | (code & 0x3f)));
}

// No character past U+FFFF means anything in a puzzle, so a surrogate pair becomes one stand-in.
static void decode_utf16(bs_source *source) {
    int high = source->encoding == BS_UTF16_LE;
    size_t at = 0;
    for (; at + 2 <= source->raw_length; at += 2) {
        unsigned unit = (unsigned)source->raw[at + high] << 8 | source->raw[at + !high];
        if (unit >> 10 != 0xdc00 >> 10) {
            append_utf8(&source->text, unit >> 10 == 0xd800 >> 10 ? REPLACEMENT : unit);
        }
    }
    drop_raw(source, at);
}

size_t bs_source_fill(bs_source *source, size_t count) {
    bs_buffer *text = &source->text;
    while (text->length - source->taken < count && !source->ended) {
        if (source->taken > 0) {
            memmove(text->data, text->data + source->taken, text->length - source->taken);
            bs_buffer_truncate(text, text->length - source->taken);
            source->taken = 0;
        }
        if (source->encoding == BS_UNSNIFFED) {
            sniff(source);
        } else {
            read_raw(source);
        }
        if (source->encoding == BS_UTF8) {
            bs_buffer_append(text, source->raw, source->raw_length);
            source->raw_length = 0;
        } else {
            decode_utf16(source);
        }
        if (text->failed) {
            bs_source_fail_memory(source);
        }
    }
    return text->length - source->taken;
}

size_t bs_source_skip_space(bs_source *source, size_t offset) {
    for (size_t limit = offset + SPACE_LIMIT; offset < limit; offset++) {
        int byte = bs_source_peek(source, offset);
        if (byte != ' ' && byte != '\t' && byte != '\n' && byte != '\r') {
            break;
        }
    }
    return offset;
}

void bs_source_take(bs_source *source, size_t count) {
    for (size_t i = 0; i < count; i++) {
        char byte = bs_source_bytes(source)[i];
        source->line += byte == '\r' || (byte == '\n' && !source->after_return);
        source->after_return = byte == '\r';
    }
    source->taken += count;
}

size_t bs_source_measure_line(bs_source *source, size_t limit) {
    size_t length = 0;
    while (length <= limit && bs_source_peek(source, length) != BS_SOURCE_END) {
        // The text ends with a NUL, and may hold others.
        length += strcspn(bs_source_bytes(source) + length, "\r\n");
        if (source->taken + length < source->text.length) {
            if (bs_source_bytes(source)[length] != '\0') {
                break;
            }
            length++;
        }
    }
    return length;
}

void bs_source_take_line(bs_source *source, size_t measured) {
    for (;;) {
        source->taken += measured;
        source->after_return = source->after_return && measured == 0;
        int byte = bs_source_peek(source, 0);
        if (byte == '\n' || byte == '\r' || byte == BS_SOURCE_END) {
            bs_source_take(source, byte != BS_SOURCE_END);
            return;
        }
        measured = bs_source_measure_line(source, 0);
    }
}

void bs_source_start_line(bs_source *source) {
    if (source->after_return && bs_source_peek(source, 0) == '\n') {
        bs_source_take(source, 1);
    }
}
