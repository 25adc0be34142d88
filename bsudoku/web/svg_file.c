#include "web/svg_file.h"

#include <expat.h>
#include <string.h>

#include "base/util.h"

#define NAMESPACE "http://www.w3.org/2000/svg"

static int current_line(XML_Parser parser) {
    // The newest expat prefers a function that older ones lack.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
    return (int)XML_GetCurrentLineNumber(parser);
#pragma GCC diagnostic pop
}

static void note_root(void *parser, const XML_Char *name, const XML_Char **attributes) {
    (void)attributes;
    *(bool *)XML_GetUserData((XML_Parser)parser) = strcmp(name, NAMESPACE " svg") == 0;
    XML_SetStartElementHandler(parser, NULL);
}

// `lines_before` were left out of the text.
static bs_status check(const char *path, const char *text, int lines_before, bs_error *error) {
    XML_Parser parser = XML_ParserCreateNS("UTF-8", ' ');
    if (!parser) {
        return bs_fail_memory(error);
    }
    bool is_svg = false;
    XML_SetUserData(parser, &is_svg);
    XML_UseParserAsHandlerArg(parser);
    XML_SetStartElementHandler(parser, note_root);
    bs_status status = BS_OK;
    if (XML_Parse(parser, text, (int)strlen(text), true) != XML_STATUS_OK) {
        status =
            bs_fail(error, BS_INVALID, "%s:%d: browsers will not show this broken XML: %s", path,
                    lines_before + current_line(parser), XML_ErrorString(XML_GetErrorCode(parser)));
    } else if (!is_svg) {
        status = bs_fail(
            error, BS_INVALID,
            "browsers will not show %s: it must start with <svg xmlns=\"" NAMESPACE "\"", path);
    }
    XML_ParserFree(parser);
    return status;
}

bs_status svg_file_adopt(const char *path, const char *text, bs_buffer *out, bs_error *error) {
    if (!strstr(text, "<svg")) {
        return bs_fail(error, BS_INVALID, "%s is not an SVG picture", path);
    }
    // The XML declaration goes, since it may name the encoding that the file had.
    const char *start = text + strspn(text, " \t\n");
    const char *end = bs_starts(start, "<?xml ") ? strstr(start, "?>") : NULL;
    start = end ? end + strlen("?>") : start;
    int lines_before = 0;
    for (const char *next = text; next < start; next++) {
        lines_before += *next == '\n';
    }
    bs_buffer_puts(out, start);
    return check(path, start, lines_before, error);
}
