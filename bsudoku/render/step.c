// Steps as text.
#include <string.h>

#include "base/util.h"
#include "render/report.h"
#include "runtime/language.h"

// Deeper guesses are indented no further, so that lines stay on the screen.
enum { MAX_INDENT = 8, HANGING_INDENT = 7 };

void render_effects(bs_buffer *out, const bs_shape *shape, const bs_history *steps) {
    bs_step step;
    for (int i = 0; i < steps->count; i++) {
        bs_history_get(steps, i, &step);
        bs_buffer_printf(out, "%s%s", i > 0 ? " " : "", bs_step_name(&step));
        if (step.place.value) {
            bs_buffer_printf(out, ":%s=%c", bs_cell_name(shape, step.place.cell).text,
                             bs_symbol(step.place.value));
        }
        for (int r = 0; r < step.removal_count; r++) {
            bs_buffer_printf(out, ":%s-%c", bs_cell_name(shape, step.removals[r].cell).text,
                             bs_symbol(step.removals[r].value));
        }
    }
}

// Lines after the first stand `indent` in from the margin.
static void write_indented(bs_buffer *out, const char *text, int indent) {
    for (const char *end = strchr(text, '\n'); end; end = strchr(text, '\n')) {
        bs_buffer_printf(out, "%.*s\n%*s", (int)(end - text), text, indent, "");
        text = end + 1;
    }
    bs_buffer_printf(out, "%s\n", text);
}

static void write_legend(bs_buffer *out, bs_size size) {
    // TRANSLATORS: cells have the same names in every language.
    bs_buffer_printf(out, "%s\n",
                     _("A cell is named by row and column: r3c2 is in row 3, column 2."));
    bs_buffer_printf(out, "%s\n",
                     bs_size_has(size, BS_JIGSAW)
                         ? _("Regions are numbered from 1 in the order of their first cells, "
                             "across and then down.")
                         : _("Boxes are numbered from 1 at the top left, across and then down."));
    if (bs_size_has(size, BS_WINDOKU)) {
        bs_buffer_printf(out, "%s\n", _("The four windows are numbered in the same way."));
    }
}

void render_steps(bs_buffer *out, struct report_style style, const bs_shape *shape,
                  const bs_history *steps) {
    char symbols[BS_MAX_SIDE + 1] = "";
    for (int value = 1; value <= shape->side; value++) {
        symbols[value - 1] = bs_symbol_from(style.first_symbol, value);
    }
    if (style.legend) {
        write_legend(out, shape->size);
    }
    bool defined[BS_TECHNIQUE_COUNT] = {false};
    bs_buffer text = {0};
    bs_step step;
    for (int i = 0; i < steps->count; i++) {
        int depth = bs_history_get(steps, i, &step);
        int indent = 2 * BS_MIN(step.kind == BS_GUESS ? depth - 1 : depth, MAX_INDENT);
        bs_buffer_printf(out, "%3d. %*s%s: ", i + 1, indent, "", bs_step_title(language(), &step));
        bs_buffer_truncate(&text, 0);
        bs_step_describe(language(), shape, symbols, &step, &text);
        if (step.kind == BS_DEDUCE && !defined[step.technique]) {
            defined[step.technique] = true;
            bs_buffer_puts(&text, "\n(");
            bs_step_define(language(), shape, &step, &text);
            bs_buffer_putc(&text, ')');
        }
        write_indented(out, bs_buffer_text(&text), HANGING_INDENT + indent);
    }
    out->failed |= text.failed;
    bs_buffer_free(&text);
}
