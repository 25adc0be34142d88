// Which column types hold every value of which others.
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/util.h"
#include "store/schema.h"

enum family { FAMILY_OTHER, FAMILY_INTEGER, FAMILY_TEXT, FAMILY_DECIMAL, FAMILY_TIME };

struct measure {
    enum family family;
    int64_t width;
    int64_t decimals;
};

size_t column_type_length(const char *text) {
    size_t length = strcspn(text, " (");
    return text[length] == '(' && strchr(text, ')') ? strcspn(text, ")") + 1 : length;
}

static struct measure measure(const char *type) {
    static const struct {
        const char *name;
        enum family family;
        int64_t width; // unless it follows in brackets
    } known[] = {
        {"tinyint", FAMILY_INTEGER, 1},        {"smallint", FAMILY_INTEGER, 2},
        {"mediumint", FAMILY_INTEGER, 3},      {"int", FAMILY_INTEGER, 4},
        {"bigint", FAMILY_INTEGER, 8},         {"varchar", FAMILY_TEXT, 0},
        {"tinytext", FAMILY_TEXT, UINT8_MAX},  {"text", FAMILY_TEXT, UINT16_MAX},
        {"mediumtext", FAMILY_TEXT, 0xffffff}, {"longtext", FAMILY_TEXT, UINT32_MAX},
        {"decimal", FAMILY_DECIMAL, 0},        {"datetime", FAMILY_TIME, 0},
    };
    size_t length = strcspn(type, " (");
    struct measure found = {FAMILY_OTHER, 0, 0};
    for (int i = 0; i < BS_COUNT(known); i++) {
        if (strlen(known[i].name) == length && strncasecmp(type, known[i].name, length) == 0) {
            found = (struct measure){known[i].family, known[i].width, 0};
        }
    }
    if (type[length] == '(') {
        char *rest;
        found.width = strtoll(type + length + 1, &rest, 10);
        found.decimals = *rest == ',' ? strtoll(rest + 1, NULL, 10) : 0;
    }
    return found;
}

bool column_type_holds(const char *wide, const char *narrow) {
    struct measure outer = measure(wide), inner = measure(narrow);
    if (inner.family != FAMILY_OTHER) {
        return outer.family == inner.family && outer.width >= inner.width &&
               outer.decimals == inner.decimals;
    }
    size_t length = column_type_length(narrow);
    if (bs_starts(narrow, "enum(")) { // it may go on with more names
        return strncmp(wide, narrow, length - 1) == 0;
    }
    return column_type_length(wide) == length && strncasecmp(wide, narrow, length) == 0;
}
