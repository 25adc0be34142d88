// A step in words. writer.h explains the placeholders.
#include <string.h>

#include "base/forms.h"
#include "board/words.h"
#include "logic/pencil_grid.h"
#include "logic/writer.h"

static const char guess[] = N_("{pivot.cells} is {pivot.values}. Guess that {effect}.");
static const char no_place[] = N_("There is no place left for {values} in {conflict.houses}.");
static const char no_candidate[] = N_("{conflict.cells} has no candidate left.");
static const char backtrack[] = N_(
    "The guess that {conflict.cells} is {conflict.values} failed, so go back to it and {effect}.");
static const char trust[] = N_("This takes your pencil marks in {trusted.cells} to be complete.");

// TRANSLATORS: this and the removal are the {effect} that ends a step. Give each word order that
// the sentences need, parted by "|", and pick one there as in {effect}[2].
static const char placement[] = NC_("effect", "{this.cells} is {this.values}");
static const char first_removal[] = NC_("effect", "remove {this.symbols} from {this.cells}");
// TRANSLATORS: a further removal, after a semicolon.
static const char further_removal[] = NC_("effect", "{this.symbols} from {this.cells}");
// TRANSLATORS: a candidate in a list: "3 in r1c2".
static const char candidate_item[] = NC_("list", "{this.symbols} in {this.cells}");
// TRANSLATORS: a cell with its candidates, in a list: "r1c2 (3 or 4)".
static const char option_item[] = NC_("list", "{this.cells} ({this.values})");

// TRANSLATORS: these three part the items of a list. Mind the spaces.
const char bs_between[] = NC_("list", ", ");
const char bs_all_of[] = NC_("list", " and ");
const char bs_one_of[] = NC_("list", " or ");

enum { ANY_ROLE = -1 };

void bs_separate(const bs_step_writer *out, int index, int count, const char *last) {
    if (index > 0) {
        bs_say(out, index == count - 1 ? last : bs_between);
    }
}

void bs_say_house(const bs_step_writer *out, int house) {
    bs_write_form(out->text, bs_house_forms(out->catalogue, out->shape, house).text, out->form,
                  NULL, NULL);
}

static void put_values(const bs_step_writer *out, bs_mask values, const char *last) {
    int index = 0;
    BS_EACH_BIT(digit, values) {
        bs_separate(out, index++, bs_mask_count(values), last);
        bs_buffer_putc(out->text,
                       (char)(out->symbols ? out->symbols[digit] : bs_symbol(digit + 1)));
    }
}

static void say_about(const bs_step_writer *out, const bs_mark *marks, int count,
                      const char *template) {
    bs_step_writer phrase = *out;
    phrase.subject = (bs_marks){marks, marks + count};
    bs_say(&phrase, template);
}

typedef struct {
    const char *name;
    enum { CELLS, HOUSES, VALUES } part;
    const char *last;
    const char *item; // for each cell, in place of its name
} list_phrase;

static const list_phrase list_phrases[] = {
    {"cells", CELLS, bs_all_of, NULL},          {"either", CELLS, bs_one_of, NULL},
    {"houses", HOUSES, bs_all_of, NULL},        {"values", VALUES, bs_one_of, NULL},
    {"symbols", VALUES, bs_all_of, NULL},       {"candidates", CELLS, bs_all_of, candidate_item},
    {"options", CELLS, bs_all_of, option_item},
};

static bool is_listed(const bs_mark *mark, int role, const list_phrase *phrase) {
    return (role == ANY_ROLE || mark->role == role) &&
           (mark->cell == BS_NO_CELL) == (phrase->part == HOUSES);
}

static void put_list(const bs_step_writer *out, bs_marks marks, int role,
                     const list_phrase *phrase) {
    int count = 0;
    bs_mask values = 0;
    for (const bs_mark *mark = marks.first; mark < marks.end; mark++) {
        count += is_listed(mark, role, phrase);
        values |= is_listed(mark, role, phrase) ? mark->values : 0;
    }
    if (phrase->part == VALUES) {
        put_values(out, values, phrase->last);
        return;
    }
    int index = 0;
    for (const bs_mark *mark = marks.first; mark < marks.end; mark++) {
        if (!is_listed(mark, role, phrase)) {
            continue;
        }
        bs_separate(out, index++, count, phrase->last);
        if (phrase->part == HOUSES) {
            bs_say_house(out, mark->house);
        } else if (phrase->item) {
            say_about(out, mark, 1, phrase->item);
        } else {
            bs_buffer_puts(out->text, bs_cell_name(out->shape, mark->cell).text);
        }
    }
}

// Cells that lose the same values are named together.
static void put_removals(const bs_step_writer *out) {
    int cell_count = out->shape->cell_count;
    bs_mask lost[BS_MAX_CELLS] = {0};
    for (int i = 0; i < out->step->removal_count; i++) {
        int cell = out->step->removals[i].cell;
        lost[cell] |= out->lost ? out->lost[cell] : bs_mask_of(out->step->removals[i].value);
    }
    const char *template = first_removal;
    for (int first = 0; first < cell_count; first++) {
        bs_mask values = lost[first];
        bs_mark cells[BS_MAX_REMOVALS];
        int count = 0;
        for (int cell = first; values && cell < cell_count; cell++) {
            if (lost[cell] == values) {
                cells[count++] = (bs_mark){.cell = cell, .values = values};
                lost[cell] = 0;
            }
        }
        if (count > 0) {
            bs_buffer_puts(out->text, template == first_removal ? "" : "; ");
            say_about(out, cells, count, template);
            template = further_removal;
        }
    }
}

static void put_effect(const bs_step_writer *out) {
    bs_candidate place = out->step->place;
    if (place.value) {
        say_about(out, &(bs_mark){.cell = place.cell, .values = bs_mask_of(place.value)}, 1,
                  placement);
    } else {
        put_removals(out);
    }
}

static void put_step_values(const bs_step_writer *out) {
    put_values(out, out->step->values, bs_all_of);
}

static void put_either_value(const bs_step_writer *out) {
    put_values(out, out->step->values, bs_one_of);
}

static void put_placed(const bs_step_writer *out) {
    put_values(out, bs_mask_of(out->step->place.value), bs_all_of);
}

static void put_removed(const bs_step_writer *out) {
    bs_mask values = 0;
    for (int i = 0; i < out->step->removal_count; i++) {
        values |= bs_mask_of(out->step->removals[i].value);
    }
    put_values(out, values, bs_all_of);
}

static void put_house(const bs_step_writer *out) {
    bs_say_house(out, out->house);
}

static void put_second_house(const bs_step_writer *out) {
    bs_say_house(out, out->subject.first->pattern.houses[1]);
}

static void put_pair(const bs_step_writer *out) {
    const uint8_t *values = out->subject.first->pattern.values;
    put_values(out, bs_mask_of(values[0]) | bs_mask_of(values[1]), bs_all_of);
}

// The digits of the naked subset that roofs make with the cover.
static void put_subset_values(const bs_step_writer *out) {
    put_values(out,
               bs_step_marked(out->step, BS_ROLE_PIVOT) | bs_step_marked(out->step, BS_ROLE_COVER),
               bs_all_of);
}

static void put_hidden_values(const bs_step_writer *out) {
    put_values(out, out->step->values | bs_step_marked(out->step, BS_ROLE_COVER), bs_all_of);
}

static const char *kind_name(bs_size size, bs_house_kind kind) {
    // TRANSLATORS: these are {box}, {base} and {cover} in what a technique is. Give each form that
    // those sentences need, with its article, parted by "|". A line is a row or a column.
    const char *line = NC_("kind of house", "line");
    if (kind == BS_EXTRA) {
        return bs_size_has(size, BS_WINDOKU) ? NC_("kind of house", "window")
                                             : NC_("kind of house", "diagonal");
    }
    return kind != BS_BOX                 ? line
           : bs_size_has(size, BS_JIGSAW) ? NC_("kind of house", "region")
                                          : NC_("kind of house", "box");
}

static void put_box(const bs_step_writer *out) {
    bs_say(out, kind_name(out->shape->size, BS_BOX));
}

static const char *any_house(bs_size size) {
    if (bs_size_has(size, BS_WINDOKU)) {
        // TRANSLATORS: these are {any_house}, and take forms as a kind of house does.
        return NC_("kind of house", "row, column, box or window");
    }
    bool jigsaw = bs_size_has(size, BS_JIGSAW);
    if (bs_size_has(size, BS_X)) {
        return jigsaw ? NC_("kind of house", "row, column, region or diagonal")
                      : NC_("kind of house", "row, column, box or diagonal");
    }
    return jigsaw ? NC_("kind of house", "row, column or region")
                  : NC_("kind of house", "row, column or box");
}

static void put_any_house(const bs_step_writer *out) {
    bs_say(out, any_house(out->shape->size));
}

// The step marks one house in this role.
static void put_kind(const bs_step_writer *out, bs_role role) {
    const bs_step *step = out->step;
    for (const bs_mark *mark = step->marks; mark < step->marks + step->mark_count; mark++) {
        if (mark->cell == BS_NO_CELL && mark->role == role) {
            bs_say(out, kind_name(out->shape->size, out->shape->houses[mark->house].kind));
        }
    }
}

static void put_base(const bs_step_writer *out) {
    put_kind(out, BS_ROLE_PATTERN);
}

static void put_cover(const bs_step_writer *out) {
    put_kind(out, BS_ROLE_COVER);
}

static const bs_phrase plain_phrases[] = {
    {"values", put_step_values},
    {"either_value", put_either_value},
    {"placed", put_placed},
    {"removed", put_removed},
    {"effect", put_effect},
    {"house", put_house},
    {"second_house", put_second_house},
    {"pair", put_pair},
    {"chain", bs_say_chain},
    {"closing", bs_say_closing},
    {"either_way", bs_say_either_way},
    {"subset_values", put_subset_values},
    {"hidden_values", put_hidden_values},
    {"box", put_box},
    {"any_house", put_any_house},
    {"base", put_base},
    {"cover", put_cover},
    {NULL, NULL},
};

static bool is_word(const char *text, size_t length, const char *word) {
    return strncmp(text, word, length) == 0 && word[length] == '\0';
}

// The marks that the first word of a placeholder stands for, and their role. False if it is
// unknown.
static bool find_marks(const bs_step_writer *out, const char *who, size_t length, bs_marks *marks,
                       int *role) {
    *marks = (bs_marks){out->step->marks, out->step->marks + out->step->mark_count};
    for (*role = 0; *role < BS_ROLE_COUNT; ++*role) {
        if (is_word(who, length, bs_role_names[*role])) {
            return true;
        }
    }
    *role = ANY_ROLE;
    if (is_word(who, length, "first") || is_word(who, length, "last")) {
        *marks = bs_chain_end(out->step, is_word(who, length, "last"));
        return true;
    }
    *marks = is_word(who, length, "this") ? out->subject : out->other;
    return is_word(who, length, "this") || is_word(who, length, "that");
}

static bool put_named(const bs_step_writer *out, const bs_phrase *phrases, const char *name,
                      size_t length) {
    for (; phrases->name; phrases++) {
        if (is_word(name, length, phrases->name)) {
            phrases->put(out);
            return true;
        }
    }
    return false;
}

static bool put_phrase(const void *writer, const char *name, size_t length, int form) {
    bs_step_writer out = *(const bs_step_writer *)writer;
    out.form = form;
    if (put_named(&out, plain_phrases, name, length) ||
        put_named(&out, bs_sum_phrases, name, length)) {
        return true;
    }
    size_t who = strcspn(name, ".}");
    bs_marks marks;
    int role = ANY_ROLE;
    bool known = who < length && find_marks(&out, name, who, &marks, &role);
    for (int i = 0; known && i < BS_COUNT(list_phrases); i++) {
        if (is_word(name + who + 1, length - who - 1, list_phrases[i].name)) {
            put_list(&out, marks, role, &list_phrases[i]);
            return true;
        }
    }
    return false;
}

void bs_say(const bs_step_writer *out, const char *template) {
    bs_write_form(out->text, bs_gettext(out->catalogue, template), out->form, put_phrase, out);
}

void bs_say_line(const bs_step_writer *out, const char *template) {
    bs_buffer_putc(out->text, '\n');
    bs_say(out, template);
}

void bs_step_define(const bs_catalogue *catalogue, const bs_shape *shape, const bs_step *step,
                    bs_buffer *text) {
    bs_say(&(bs_step_writer){.catalogue = catalogue, .shape = shape, .step = step, .text = text},
           bs_techniques[step->technique].idea);
}

void bs_step_describe(const bs_catalogue *catalogue, const bs_shape *shape, const char *symbols,
                      const bs_step *step, bs_buffer *text) {
    bs_step_writer out = {.catalogue = catalogue,
                          .shape = shape,
                          .symbols = symbols,
                          .step = step,
                          .text = text,
                          .sum = step->sums};
    if (step->kind != BS_DEDUCE) {
        const char *contradiction = step->sum_count ? "{working}"
                                    : step->values  ? no_place
                                                    : no_candidate;
        bs_say(&out, step->kind == BS_GUESS       ? guess
                     : step->kind == BS_BACKTRACK ? backtrack
                                                  : contradiction);
        return;
    }
    const bs_technique_row *row = &bs_techniques[step->technique];
    if (row->sentence) {
        bs_say(&out, row->sentence);
    }
    if (row->endings && row->endings[step->form]) {
        bs_buffer_puts(text, row->sentence ? "\n" : "");
        bs_say(&out, row->endings[step->form]);
    }
    if (step->mark_count > 0 && step->marks[step->mark_count - 1].role == BS_ROLE_TRUSTED) {
        bs_say_line(&out, trust);
    }
}
