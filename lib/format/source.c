#include "format/source.h"

#include <string.h>

#include "base/util.h"

enum { SNIFF_LENGTH = 8, SPACE_LIMIT = 4096 };

static bs_status read_raw(bs_source *source, bs_error *error) {
    size_t kept = source->raw.length;
    size_t length = 0;
    char *room = bs_buffer_extend(&source->raw, BS_SOURCE_BLOCK);
    BS_TRY(bs_buffer_status(&source->raw, error));
    BS_TRY(source->read(source->context, room, BS_SOURCE_BLOCK, &length, error));
    bs_buffer_truncate(&source->raw, kept + length);
    source->ended = length == 0;
    return BS_OK;
}

static const char *name_binary(const bs_buffer *raw) {
    static const char *const kinds[][2] = {
        {"\x1f\x8b", N_("compressed with gzip")},
        {"PK\x03\x04", N_("a zip archive or a workbook; save the sheet as CSV")},
        {"\xd0\xcf\x11\xe0", N_("an Office document; save it as CSV or text")},
        {"%PDF-", N_("a PDF")},
        {"\x89PNG", N_("an image")},
        {"\xff\xd8\xff", N_("an image")},
        {"SQLite f", N_("an SQLite database")},
    };
    for (int i = 0; i < BS_COUNT(kinds); i++) {
        if (bs_buffer_starts(raw, kinds[i][0])) {
            return kinds[i][1];
        }
    }
    size_t length = BS_MIN(raw->length, (size_t)SNIFF_LENGTH);
    return memchr(raw->data, 0, length) ? N_("not UTF-8 or UTF-16 text") : NULL;
}

static bs_status read_text(bs_source *source, bs_error *error) {
    BS_TRY(read_raw(source, error));
    if (!source->started) {
        while (source->raw.length < SNIFF_LENGTH && !source->ended) {
            BS_TRY(read_raw(source, error));
        }
        const char *binary = name_binary(&source->raw);
        source->started = true;
        source->encoding = bs_take_encoding(&source->raw);
        if (binary && source->encoding == BS_UTF8) {
            source->not_text = binary;
            source->ended = true;
            return BS_OK;
        }
    }
    return bs_decode(source->encoding, &source->raw, source->ended, &source->text, error);
}

size_t bs_source_fill(bs_source *source, size_t count) {
    while (source->text.length - source->taken < count && !source->ended) {
        bs_buffer_drop(&source->text, source->taken);
        source->taken = 0;
        bs_error error;
        bs_status status = read_text(source, &error);
        if (status != BS_OK) {
            bs_error_set(&source->error, status, "%s", error.message);
            source->ended = true;
        }
    }
    return source->text.length - source->taken;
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
