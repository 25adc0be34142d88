#include "logic/phrases.h"

#include <string.h>

#include "logic/sheet.h"

typedef struct {
    const bs_shape *shape;
    const bs_step *step;
    bs_buffer *text;
} writer;

// What goes before item `index` of "a, b and c".
static void separate(const writer *out, int index, int count, const char *last) {
    bs_buffer_puts(out->text, index == 0 ? "" : index == count - 1 ? last : ", ");
}

static void put_values(const writer *out, bs_mask values, const char *last) {
    int index = 0;
    BS_EACH_BIT(digit, values) {
        separate(out, index++, bs_mask_count(values), last);
        bs_buffer_putc(out->text, bs_symbol(digit + 1));
    }
}

static void put_cell(const writer *out, int cell) {
    bs_buffer_puts(out->text, bs_cell_name(out->shape, cell).text);
}

static bs_mask marked_values(const bs_step *step, bs_role role) {
    bs_mask values = 0;
    for (int i = 0; i < step->mark_count; i++) {
        values |= step->marks[i].role == role ? step->marks[i].values : 0;
    }
    return values;
}

typedef enum { CELLS, CANDIDATES, HOUSES } mark_part;

static bool is_listed(const bs_mark *mark, bs_role role, mark_part part) {
    return mark->role == role && (mark->cell == BS_NO_CELL) == (part == HOUSES);
}

static void put_marks(const writer *out, bs_role role, mark_part part, const char *last) {
    const bs_mark *end = out->step->marks + out->step->mark_count;
    int count = 0;
    for (const bs_mark *mark = out->step->marks; mark < end; mark++) {
        count += is_listed(mark, role, part);
    }
    int index = 0;
    for (const bs_mark *mark = out->step->marks; mark < end; mark++) {
        if (!is_listed(mark, role, part)) {
            continue;
        }
        separate(out, index++, count, last);
        if (part == HOUSES) {
            bs_buffer_puts(out->text, bs_house_name(out->shape, mark->house).text);
            continue;
        }
        if (part == CANDIDATES) {
            put_values(out, mark->values, " and ");
            bs_buffer_puts(out->text, " in ");
        }
        put_cell(out, mark->cell);
    }
}

static void put_cells(const writer *out, bs_role role) {
    put_marks(out, role, CELLS, " and ");
}

static void put_either(const writer *out, bs_role role) {
    put_marks(out, role, CELLS, " or ");
}

static void put_houses(const writer *out, bs_role role) {
    put_marks(out, role, HOUSES, " and ");
}

static void put_candidates(const writer *out, bs_role role) {
    put_marks(out, role, CANDIDATES, " and ");
}

static void put_marked_values(const writer *out, bs_role role) {
    put_values(out, marked_values(out->step, role), " or ");
}

static void put_contents(const writer *out, bs_role role) {
    put_cells(out, role);
    bs_buffer_puts(out->text, " is ");
    put_marked_values(out, role);
}

static void put_step_values(const writer *out) {
    put_values(out, out->step->values, " and ");
}

static void put_placed(const writer *out) {
    bs_buffer_putc(out->text, bs_symbol(out->step->place.value));
}

// Cells that lose the same values are named together.
static void put_removals(const writer *out) {
    int cell_count = out->shape->cell_count;
    bs_mask lost[BS_MAX_CELLS] = {0};
    for (int i = 0; i < out->step->removal_count; i++) {
        lost[out->step->removals[i].cell] |= bs_mask_of(out->step->removals[i].value);
    }
    const char *lead = "remove ";
    for (int first = 0; first < cell_count; first++) {
        bs_mask values = lost[first];
        if (!values) {
            continue;
        }
        int count = 0;
        for (int cell = first; cell < cell_count; cell++) {
            count += lost[cell] == values;
        }
        bs_buffer_puts(out->text, lead);
        put_values(out, values, " and ");
        bs_buffer_puts(out->text, " from ");
        for (int cell = first, index = 0; cell < cell_count; cell++) {
            if (lost[cell] == values) {
                separate(out, index++, count, " and ");
                put_cell(out, cell);
                lost[cell] = 0;
            }
        }
        lead = "; ";
    }
}

static void put_effect(const writer *out) {
    if (out->step->place.value == 0) {
        put_removals(out);
        return;
    }
    put_cell(out, out->step->place.cell);
    bs_buffer_puts(out->text, " is ");
    put_placed(out);
}

static bool is_statement(const bs_mark *mark) {
    return mark->role == BS_ROLE_ON || mark->role == BS_ROLE_OFF;
}

static void put_statement(const writer *out, const bs_mark *mark) {
    put_cell(out, mark->cell);
    bs_buffer_puts(out->text, mark->role == BS_ROLE_ON ? " is " : " is not ");
    put_values(out, mark->values, "");
}

// Tells each run of statement marks as one argument, without a full stop after the last.
static void put_chain(const writer *out) {
    const bs_mark *marks = out->step->marks;
    const char *lead = "If ";
    for (int first = 0, end = 0; first < out->step->mark_count; first = end + 1) {
        for (end = first; end < out->step->mark_count && is_statement(&marks[end]); end++) {
        }
        if (end == first) {
            continue;
        }
        bs_buffer_puts(out->text, lead);
        put_statement(out, &marks[first]);
        bs_buffer_puts(out->text, end == first + 1 ? ", that is the conclusion" : ", then ");
        for (int i = first + 1; i < end; i++) {
            separate(out, i - first - 1, end - first - 1, " and ");
            put_statement(out, &marks[i]);
        }
        lead = ". If ";
    }
}

static void put_branches(const writer *out) {
    put_chain(out);
    bs_buffer_putc(out->text, '.');
}

// The cells of a wing that may hold its digit.
static void put_wing_cells(const writer *out) {
    if (marked_values(out->step, BS_ROLE_PIVOT) & out->step->values) {
        put_cells(out, BS_ROLE_PIVOT);
        bs_buffer_puts(out->text, ", ");
    }
    put_either(out, BS_ROLE_PATTERN);
}

// The digits of the naked subset that roofs make with the cover.
static void put_subset_values(const writer *out) {
    put_values(out,
               marked_values(out->step, BS_ROLE_PIVOT) | marked_values(out->step, BS_ROLE_COVER),
               " and ");
}

static void put_hidden_values(const writer *out) {
    put_values(out, out->step->values | marked_values(out->step, BS_ROLE_COVER), " and ");
}

static void put_locked_value(const writer *out) {
    put_marked_values(out, BS_ROLE_COVER);
}

static const struct {
    const char *name;
    void (*put)(const writer *out);
} plain_phrases[] = {
    {"values", put_step_values},
    {"placed", put_placed},
    {"effect", put_effect},
    {"chain", put_chain},
    {"branches", put_branches},
    {"wing cells", put_wing_cells},
    {"subset values", put_subset_values},
    {"hidden values", put_hidden_values},
    {"locked value", put_locked_value},
};

static const struct {
    const char *name;
    void (*put)(const writer *out, bs_role role);
} role_phrases[] = {
    {"cells", put_cells},           {"either", put_either},        {"houses", put_houses},
    {"candidates", put_candidates}, {"values", put_marked_values}, {"contents", put_contents},
};

// What follows `word` and the character `end` at the start of `text`, or NULL.
static const char *after(const char *text, const char *word, char end) {
    size_t length = strlen(word);
    return strncmp(text, word, length) == 0 && text[length] == end ? text + length + 1 : NULL;
}

// Writes the phrase that `name` starts with, and returns what follows its closing brace.
static const char *put_phrase(const writer *out, const char *name) {
    for (int i = 0; i < BS_COUNT(plain_phrases); i++) {
        const char *rest = after(name, plain_phrases[i].name, '}');
        if (rest) {
            plain_phrases[i].put(out);
            return rest;
        }
    }
    for (int role = 0; role < BS_ROLE_COUNT; role++) {
        const char *part = after(name, bs_role_names[role], ' ');
        for (int i = 0; part && i < BS_COUNT(role_phrases); i++) {
            const char *rest = after(part, role_phrases[i].name, '}');
            if (rest) {
                role_phrases[i].put(out, (bs_role)role);
                return rest;
            }
        }
    }
    return name;
}

void bs_phrases_expand(const bs_shape *shape, const bs_step *step, const char *sentence,
                       bs_buffer *text) {
    writer out = {shape, step, text};
    for (const char *brace = strchr(sentence, '{'); brace; brace = strchr(sentence, '{')) {
        bs_buffer_append(text, sentence, brace - sentence);
        sentence = put_phrase(&out, brace + 1);
    }
    bs_buffer_puts(text, sentence);
}
