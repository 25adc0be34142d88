// OpenSudoku's XML: collections, and saved games whose givens are marked as not editable.
#include <expat.h>

#include "format/formats.h"
#include "format/position.h"

enum { SAVED_SIDE = 9, SAVED_CELLS = SAVED_SIDE * SAVED_SIDE };

// The parser keeps each name and each declaration to the end, at many times its length.
enum { NAME_BITS = 4096, MOST_NAMES = 1000, LONGEST_PROLOG = 1 << 16 };

struct xml {
    XML_Parser parser;
    bs_emitter *out;
    int64_t first_line;
    int depth;
    size_t undigested; // bytes given to the parser since it last reported something
    bool broken;
    size_t prolog; // bytes before the root
    bs_name root;  // in quotes
    bool known;    // the root is OpenSudoku's, or it has a game
    int name_count;
    bool names[NAME_BITS]; // by hash
};

static bool source_has(bs_source *source, size_t offset, const char *text) {
    while (*text && bs_source_peek(source, offset++) == *text) {
        text++;
    }
    return *text == '\0';
}

static bool starts(bs_source *source, size_t offset, bool at_top) {
    (void)at_top;
    return source_has(source, offset, "<?xml") || source_has(source, offset, "<opensudoku") ||
           source_has(source, offset, "<ksudoku") ||
           (source_has(source, offset, "<!DOCTYPE ") &&
            !source_has(source, offset, "<!DOCTYPE html") &&
            !source_has(source, offset, "<!DOCTYPE HTML"));
}

static int64_t current_line(const struct xml *xml) {
    // The newest expat prefers a function that older ones lack.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
    return xml->first_line + (int64_t)XML_GetCurrentLineNumber(xml->parser) - 1;
#pragma GCC diagnostic pop
}

// A mask, or in version 1 "1,4," or "-".
static bool read_note(bs_span note, bs_mask *marks) {
    if (bs_span_only(note, BS_DIGITS)) {
        *marks |= (bs_mask)bs_span_take_number(&note);
        return *marks <= bs_mask_all(SAVED_SIDE);
    }
    for (const char *at = note.start; at < note.end; at++) {
        *marks |= *at >= '1' && *at <= '9' ? bs_mask_of(*at - '0') : 0;
    }
    return bs_span_only(note, "123456789,-");
}

// "version: 3\n9|0|0|2|0|1|...": for each cell its value, one or two notes, and "editable".
static void read_saved_game(const char *data, int64_t line, bs_emitter *out) {
    if (strncmp(data, "version:", 8) == 0) {
        data += 8 + strspn(data + 8, " ");
        data += strspn(data, BS_DIGITS);
    }
    bs_span fields = bs_span_trim(bs_span_of(data), " \r\n|");
    int count = bs_span_count(fields, "|") + 1;
    if (count != 3 * SAVED_CELLS && count != 4 * SAVED_CELLS) {
        bs_emit_fault(out, line, N_("a saved game of %d fields, which do not make %d cells"), count,
                      SAVED_CELLS);
        return;
    }
    bs_glyph glyphs[SAVED_CELLS];
    int stride = count / SAVED_CELLS;
    bs_clear_progress(out);
    for (int index = 0; index < count; index++) {
        size_t length = strcspn(fields.start, "|");
        bs_span field = bs_span_trim((bs_span){fields.start, fields.start + length}, " \r\n");
        int digit = bs_span_length(field) == 1 && bs_is_digit(*field.start) ? *field.start : 0;
        int cell = index / stride;
        bool good = true;
        if (index % stride == 0) {
            glyphs[cell] = (bs_glyph)digit;
            good = digit;
        } else if (index % stride < stride - 1) {
            good = read_note(field, &out->candidates[cell]);
        } else if (digit == '1') {
            out->entries[cell] = glyphs[cell] - '0';
            glyphs[cell] = '0';
        } else {
            good = digit == '0';
        }
        if (!good) {
            bs_emit_fault(out, line, N_("row %d, column %d: %s is not allowed in a saved game"),
                          cell / SAVED_SIDE + 1, cell % SAVED_SIDE + 1, bs_quote(field).text);
            return;
        }
        fields.start += length + (index < count - 1);
    }
    bs_emit_glyphs(out, &(bs_glyph_grid){.glyphs = glyphs, .size = BS_SIZE_9X9, .line = line});
    bs_emit_progress(out, false);
}

static const char *attribute(const XML_Char **attributes, const char *name) {
    for (; *attributes; attributes += 2) {
        if (strcmp(attributes[0], name) == 0) {
            return attributes[1];
        }
    }
    return "";
}

static void give_up(struct xml *xml, const char *cause) {
    bs_emit_fault(xml->out, current_line(xml), N_("bad XML: %s; the rest is not read"), cause);
    xml->broken = true;
    XML_StopParser(xml->parser, XML_FALSE);
}

static void count_name(struct xml *xml, const char *name) {
    uint32_t hash = 0;
    for (; *name; name++) {
        hash = (hash + (unsigned char)*name) * 2654435761U;
    }
    bool *seen = &xml->names[(hash >> 16) % NAME_BITS];
    xml->name_count += !*seen;
    *seen = true;
}

static void start_element(void *context, const XML_Char *name, const XML_Char **attributes) {
    struct xml *xml = context;
    xml->undigested = 0;
    count_name(xml, name);
    for (const XML_Char **each = attributes; *each; each += 2) {
        count_name(xml, *each);
    }
    if (xml->depth == 0) {
        xml->root = bs_quote(bs_span_of(name));
        xml->known = strcmp(name, "opensudoku") == 0;
    }
    const char *data = attribute(attributes, "cells_data");
    data = *data ? data : attribute(attributes, "data");
    if (++xml->depth > BS_DEEPEST_NESTING) {
        give_up(xml, N_("nested deeper than the limit"));
    } else if (xml->name_count > MOST_NAMES) {
        give_up(xml, N_("more different names than the limit"));
    } else if (strcmp(name, "game") == 0 && (xml->known || *data)) {
        xml->known = true;
        bs_size size;
        if (strchr(data, '|')) {
            read_saved_game(data, current_line(xml), xml->out);
        } else if (bs_read_size_field(bs_span_of(attribute(attributes, "size")), current_line(xml),
                                      &size, xml->out)) {
            bs_read_utf8_field(data, size, current_line(xml), xml->out);
        }
        XML_StopParser(xml->parser, XML_TRUE);
    }
}

static void end_element(void *context, const XML_Char *name) {
    (void)name;
    struct xml *xml = context;
    if (--xml->depth == 0 && !xml->known && !xml->broken) {
        bs_emit_fault(xml->out, xml->first_line,
                      N_("XML of a kind that is not read: its root is %s"), xml->root.text);
        XML_StopParser(xml->parser, XML_TRUE);
    }
}

// Everything else. Entities are refused because a few lines of them can expand to gigabytes.
static void other_markup(void *context, const XML_Char *text, int length) {
    struct xml *xml = context;
    xml->undigested = 0;
    if (xml->depth == 0 && length == 8 && memcmp(text, "<!ENTITY", 8) == 0) {
        give_up(xml, N_("entity declarations are not supported"));
    } else if (!xml->root.text[0] && (xml->prolog += (size_t)length) > LONGEST_PROLOG) {
        give_up(xml, N_("more before the first element than the limit"));
    }
}

static bool start_document(struct xml *xml, bs_source *source, bs_emitter *out) {
    bs_source_take(source, bs_source_skip_space(source, 0));
    // The source has decoded the text, whatever encoding the document declares.
    *xml = (struct xml){XML_ParserCreate("UTF-8"), out, .first_line = source->line};
    if (xml->parser) {
        XML_SetUserData(xml->parser, xml);
        XML_SetElementHandler(xml->parser, start_element, end_element);
        XML_SetDefaultHandler(xml->parser, other_markup);
    }
    return xml->parser;
}

static enum XML_Parsing progress(const struct xml *xml) {
    XML_ParsingStatus status;
    XML_GetParsingStatus(xml->parser, &status);
    return status.parsing;
}

// The document takes the rest of the input.
static bool read_some(void *state, bs_source *source, bs_emitter *out) {
    struct xml *xml = state;
    if (!xml->parser && !start_document(xml, source, out)) {
        out->out_of_memory = true;
        return false;
    }
    enum XML_Status status;
    if (progress(xml) == XML_SUSPENDED) {
        status = XML_ResumeParser(xml->parser);
    } else {
        size_t length = BS_MIN(bs_source_fill(source, 1), (size_t)BS_SOURCE_BLOCK);
        xml->undigested += length;
        status = XML_Parse(xml->parser, bs_source_bytes(source), (int)length, length == 0);
        source->taken += length;
    }
    if (status == XML_STATUS_ERROR && !xml->broken) {
        out->out_of_memory |= XML_GetErrorCode(xml->parser) == XML_ERROR_NO_MEMORY;
        give_up(xml, XML_ErrorString(XML_GetErrorCode(xml->parser)));
    } else if (xml->undigested > BS_LONGEST_LINE) {
        give_up(xml, N_("a tag longer than the limit"));
    }
    if (xml->broken || progress(xml) == XML_FINISHED) {
        source->taken = source->text.length;
        source->ended = true;
        return false;
    }
    return true;
}

static void clear(void *state) {
    XML_ParserFree(((struct xml *)state)->parser);
}

const bs_document_format bs_opensudoku_format = {starts, sizeof(struct xml), read_some, clear};
