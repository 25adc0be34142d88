#include "format/opensudoku.h"

#include <expat.h>

#include "base/util.h"
#include "format/json.h"
#include "format/one_line.h"
#include "format/window.h"

enum { SAVED_CELLS = 81 };

static bool source_has(bs_source *source, size_t offset, const char *text) {
    while (*text && bs_source_peek(source, offset++) == *text) {
        text++;
    }
    return *text == '\0';
}

bool bs_opensudoku_starts(bs_source *source, size_t offset) {
    return source_has(source, offset, "<?xml") || source_has(source, offset, "<opensudoku") ||
           source_has(source, offset, "<!DOCTYPE opensudoku");
}

static int64_t current_line(const bs_opensudoku *xml) {
    return xml->first_line + (int64_t)XML_GetCurrentLineNumber(xml->parser) - 1;
}

// "version: 3\n9|0|0|2|0|1|...": for each cell its value, one or two notes, and "editable".
static void read_saved_game(const char *data, int64_t line, bs_finding *finding) {
    if (strncmp(data, "version:", 8) == 0) {
        data += 8 + strspn(data + 8, " ");
        data += strspn(data, "0123456789");
    }
    bs_span fields = bs_span_trim(bs_span_of(data), " \r\n|");
    int count = bs_span_count(fields, "|") + 1;
    if (count != 3 * SAVED_CELLS && count != 4 * SAVED_CELLS) {
        bs_found_fault(finding, line, "a saved game of %d fields, which do not make %d cells",
                       count, SAVED_CELLS);
        return;
    }
    bs_mark marks[SAVED_CELLS];
    int stride = count / SAVED_CELLS;
    for (int field = 0; field < count; field++) {
        size_t length = strcspn(fields.start, "| \r\n");
        bs_mark mark =
            length == 1 && bs_is_digit(*fields.start) ? (bs_mark)*fields.start : BS_OTHER;
        bs_mark *cell = &marks[field / stride];
        if (field % stride == 0) {
            *cell = mark;
        } else if (field % stride == stride - 1 && mark != '0') {
            *cell = mark == '1' ? '0' : BS_OTHER;
        }
        fields.start += strcspn(fields.start, "|") + (field < count - 1);
    }
    bs_found_cells(finding, line, marks, SAVED_CELLS, BS_SIZE_9X9);
}

static const char *attribute(const XML_Char **attributes, const char *name) {
    for (; *attributes; attributes += 2) {
        if (strcmp(attributes[0], name) == 0) {
            return attributes[1];
        }
    }
    return "";
}

static void give_up(bs_opensudoku *xml, const char *cause) {
    bs_found_fault(xml->finding, current_line(xml), "bad XML: %s; the rest is not read", cause);
    xml->broken = true;
}

static void start_element(void *context, const XML_Char *name, const XML_Char **attributes) {
    bs_opensudoku *xml = context;
    xml->undigested = 0;
    if (++xml->depth > BS_DEEPEST_NESTING) {
        give_up(xml, "nested deeper than the limit");
        XML_StopParser(xml->parser, XML_FALSE);
    } else if (strcmp(name, "game") == 0) {
        const char *data = attribute(attributes, "data");
        if (strchr(data, '|')) {
            read_saved_game(data, current_line(xml), xml->finding);
        } else {
            bs_buffer plain = {0};
            bs_plain_from_utf8(&plain, data, strlen(data));
            bs_read_field(bs_span_of(bs_buffer_text(&plain)),
                          bs_span_of(attribute(attributes, "size")), current_line(xml),
                          xml->finding);
            xml->finding->out_of_memory |= plain.failed;
            bs_buffer_free(&plain);
        }
        XML_StopParser(xml->parser, XML_TRUE);
    }
}

static void end_element(void *context, const XML_Char *name) {
    (void)name;
    ((bs_opensudoku *)context)->depth--;
}

// Everything else. Entities are refused because a few lines of them can expand to gigabytes.
static void other_markup(void *context, const XML_Char *text, int length) {
    bs_opensudoku *xml = context;
    xml->undigested = 0;
    if (xml->depth == 0 && length == 8 && memcmp(text, "<!ENTITY", 8) == 0) {
        give_up(xml, "entity declarations are not supported");
        XML_StopParser(xml->parser, XML_FALSE);
    }
}

static bool start_document(bs_opensudoku *xml, bs_source *source, bs_finding *finding) {
    bs_source_take(source, bs_source_skip_space(source, 0));
    // Only ASCII matters, and this way a wrong declaration of the encoding does no harm.
    *xml = (bs_opensudoku){XML_ParserCreate("ISO-8859-1"), finding, .first_line = source->line};
    if (xml->parser) {
        XML_SetUserData(xml->parser, xml);
        XML_SetElementHandler(xml->parser, start_element, end_element);
        XML_SetDefaultHandler(xml->parser, other_markup);
    }
    return xml->parser;
}

void bs_read_opensudoku(bs_opensudoku *xml, bs_source *source, bs_finding *finding) {
    if (!xml->parser && !start_document(xml, source, finding)) {
        finding->out_of_memory = true;
        return;
    }
    enum XML_Status status;
    if (xml->suspended) {
        status = XML_ResumeParser(xml->parser);
    } else {
        size_t length = BS_MIN(bs_source_fill(source, 1), (size_t)BS_SOURCE_BLOCK);
        xml->undigested += length;
        status = XML_Parse(xml->parser, bs_source_bytes(source), (int)length, length == 0);
        source->taken += length;
    }
    xml->suspended = status == XML_STATUS_SUSPENDED;
    if (status == XML_STATUS_ERROR && !xml->broken) {
        finding->out_of_memory |= XML_GetErrorCode(xml->parser) == XML_ERROR_NO_MEMORY;
        give_up(xml, XML_ErrorString(XML_GetErrorCode(xml->parser)));
    } else if (xml->undigested > BS_LONGEST_LINE) {
        give_up(xml, "a tag longer than the limit");
    }
    XML_ParsingStatus parsing;
    XML_GetParsingStatus(xml->parser, &parsing);
    if (xml->broken || parsing.parsing == XML_FINISHED) {
        source->taken = source->text.length;
        source->ended = true;
        bs_opensudoku_free(xml);
    }
}

void bs_opensudoku_free(bs_opensudoku *xml) {
    XML_ParserFree(xml->parser);
    xml->parser = NULL;
}
