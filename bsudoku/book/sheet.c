#include "book/sheet.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "base/util.h"
#include "booklet/length.h"

enum { MIN_TRIM_MM = 75, MAX_TRIM_MM = 600, MIN_MARGIN_MM = 3, MIN_TEXT_WIDTH_MM = 40 };
enum { LARGE_PRINT_POINTS = 16 };

// "6x9in", "170 × 240 mm" or "6in x 9in".
static bool parse_trim(const char *text, struct sheet *sheet) {
    const char *cross = strpbrk(text, "xX");
    const char *height = cross ? cross + 1 : NULL;
    if (!cross && (cross = strstr(text, "×"))) {
        height = cross + strlen("×");
    }
    if (!cross) {
        return false;
    }
    int length = (int)(cross - text);
    while (length > 0 && text[length - 1] == ' ') {
        length--;
    }
    bool has_unit = length > 0 && isalpha((unsigned char)text[length - 1]);
    char width[64];
    snprintf(width, sizeof width, "%.*s%s", length, text,
             has_unit ? "" : height + strspn(height, " .0123456789"));
    bs_error ignored;
    return length_parse(width, &sheet->width, &ignored) == BS_OK &&
           length_parse(height, &sheet->height, &ignored) == BS_OK;
}

static bs_status read_paper(const struct group *top, struct sheet *sheet) {
    static const struct {
        const char *name, *trim;
    } papers[] = {{"a4", "210x297mm"},
                  {"a5", "148x210mm"},
                  {"letter", "8.5x11in"},
                  {"legal", "8.5x14in"},
                  {"6x9", "6x9in"}};
    const char *text = "a4";
    BS_TRY(group_text(top, "paper", "6x9in", &text));
    for (int i = 0; i < BS_COUNT(papers); i++) {
        text = strcasecmp(text, papers[i].name) == 0 ? papers[i].trim : text;
    }
    if (!parse_trim(text, sheet)) {
        return group_fail(top, "paper",
                          "'%.80s' is not a4, a5, letter, legal, or a width and height with their "
                          "unit, such as \"7x10in\" or \"170x240mm\"",
                          text);
    }
    if (fmin(sheet->width, sheet->height) < MIN_TRIM_MM * MM - 0.01 ||
        fmax(sheet->width, sheet->height) > MAX_TRIM_MM * MM + 0.01) {
        return group_fail(top, "paper", "each side must be from %d to %d mm", MIN_TRIM_MM,
                          MAX_TRIM_MM);
    }
    return BS_OK;
}

static bs_status read_margin(const struct group *top, const char *key, double *margin) {
    const char *text = NULL;
    BS_TRY(group_text(top, key, "20mm", &text));
    BS_TRY(text ? group_locate(top, key, length_parse(text, margin, top->error)) : BS_OK);
    return *margin < MIN_MARGIN_MM * MM - 0.01
               ? group_fail(top, key, "must be at least %d mm", MIN_MARGIN_MM)
               : BS_OK;
}

bs_status sheet_read(const struct group *top, struct sheet *sheet) {
    BS_TRY(read_paper(top, sheet));
    sheet->margin = fmin(sheet->width, sheet->height) < 170 * MM ? 13 * MM : 15 * MM;
    double outer = sheet->margin;
    double inner = sheet->margin + 5 * MM;
    BS_TRY(read_margin(top, "inner_margin", &inner));
    BS_TRY(read_margin(top, "outer_margin", &outer));
    if (sheet->width - inner - outer < MIN_TEXT_WIDTH_MM * MM) {
        bool blame_outer = outer > inner && group_has(top, "outer_margin");
        return group_fail(top, blame_outer ? "outer_margin" : "inner_margin",
                          "on this paper the two margins may come to at most %.0f mm",
                          floor(sheet->width / MM) - MIN_TEXT_WIDTH_MM);
    }
    sheet->binding = inner - sheet->margin;
    sheet->fore_edge = outer - sheet->margin;
    bool large_print = false;
    BS_TRY(group_switch(top, "large_print", &large_print));
    sheet->least_type = large_print ? LARGE_PRINT_POINTS : 0;
    return BS_OK;
}
