#include "board/words.h"

#include <stdio.h>
#include <string.h>

#include "base/forms.h"
#include "base/util.h"

bs_label bs_house_forms(const bs_catalogue *catalogue, const bs_shape *shape, int house) {
    const bs_house_name *name = &shape->house_names[house];
    return bs_label_of(bs_gettext(catalogue, name->message), "number",
                       bs_numeral_of(name->number).text, "grid",
                       name->grid ? bs_gettext(catalogue, name->grid) : "", NULL);
}

bs_label bs_house_label(const bs_catalogue *catalogue, const bs_shape *shape, int house) {
    bs_label label = bs_house_forms(catalogue, shape, house);
    label.text[strcspn(label.text, "|")] = '\0';
    return label;
}

void bs_write_clash(bs_buffer *out, const bs_catalogue *catalogue, const bs_shape *shape,
                    const bs_clash *clash, bs_first_symbol first) {
    bs_label place;
    if (clash->house == BS_IN_CAGE) {
        const bs_cage *cage = &shape->cages[shape->cells[clash->cells[0]].cage];
        // TRANSLATORS: a killer's cage, by its sum and first cell. It takes the forms of a house.
        place = bs_label_of(bs_pgettext(catalogue, "house", "the {sum} cage at {cell}"), "sum",
                            bs_numeral_of(cage->sum).text, "cell",
                            bs_cell_name(shape, cage->cells[0]).text, NULL);
    } else {
        place = bs_house_forms(catalogue, shape, clash->house);
    }
    if (clash->value == 0) {
        bs_inflect(out, bs_gettext(catalogue, N_("the digits in {cage} miss its sum")), "cage",
                   place.text, NULL);
        return;
    }
    bs_inflect(out, bs_gettext(catalogue, N_("{symbol} twice in {house} ({first},{second})")),
               "symbol", (char[]){bs_symbol_from(first, clash->value), '\0'}, "house", place.text,
               "first", bs_cell_name(shape, clash->cells[0]).text, "second",
               bs_cell_name(shape, clash->cells[1]).text, NULL);
}

// An error is translated by its printf format, so the houses that most boards have get one each.
static bs_label describe_plain_clash(const bs_shape *shape, const bs_clash *clash) {
    bs_house_kind kind = shape->houses[clash->house].kind;
    bs_label label;
    snprintf(label.text, sizeof label.text,
             kind == BS_ROW                        ? N_("%c twice in row %d (%s,%s)")
             : kind == BS_COLUMN                   ? N_("%c twice in column %d (%s,%s)")
             : bs_size_has(shape->size, BS_JIGSAW) ? N_("%c twice in region %d (%s,%s)")
                                                   : N_("%c twice in box %d (%s,%s)"),
             bs_symbol(clash->value), shape->house_names[clash->house].number,
             bs_cell_name(shape, clash->cells[0]).text, bs_cell_name(shape, clash->cells[1]).text);
    return label;
}

bs_label bs_clash_describe(const bs_shape *shape, const bs_clash *clash) {
    if (clash->house != BS_IN_CAGE && shape->houses[clash->house].kind != BS_EXTRA &&
        !shape->house_names[clash->house].grid) {
        return describe_plain_clash(shape, clash);
    }
    bs_buffer text = {0};
    bs_write_clash(&text, NULL, shape, clash, BS_FROM_ONE);
    bs_label label = bs_label_of(bs_buffer_text(&text), NULL);
    bs_buffer_free(&text);
    return label;
}

static const char *const window_rules[BS_NOUN_COUNT] = {
    [BS_NOUN_DIGIT] = N_("No digit repeats in a shaded window."),
    [BS_NOUN_SYMBOL] = N_("No symbol repeats in a shaded window."),
    [BS_NOUN_LETTER] = N_("No letter repeats in a shaded window."),
    [BS_NOUN_PICTURE] = N_("No picture repeats in a shaded window."),
};

static const char *const diagonal_rules[BS_NOUN_COUNT] = {
    [BS_NOUN_DIGIT] = N_("No digit repeats on either long diagonal."),
    [BS_NOUN_SYMBOL] = N_("No symbol repeats on either long diagonal."),
    [BS_NOUN_LETTER] = N_("No letter repeats on either long diagonal."),
    [BS_NOUN_PICTURE] = N_("No picture repeats on either long diagonal."),
};

void bs_write_rules(bs_buffer *out, const bs_catalogue *catalogue, bs_size size, bs_noun noun,
                    const char *between) {
    const struct {
        bs_rules rule;
        const char *sentence;
    } rules[] = {
        {BS_TWIN, N_("The two grids share the shaded box.")},
        {BS_SAMURAI, N_("The five grids share the boxes where they overlap.")},
        {BS_JIGSAW, N_("Regions with thick edges take the place of boxes.")},
        {BS_KILLER, N_("Each cage adds up to the sum in its corner, and repeats no digit.")},
        {BS_WINDOKU, window_rules[noun]},
        {BS_X, diagonal_rules[bs_size_side(size) > 9 ? BS_NOUN_SYMBOL : noun]},
    };
    for (int i = 0, written = 0; i < BS_COUNT(rules); i++) {
        if (bs_size_has(size, rules[i].rule)) {
            bs_buffer_puts(out, written++ ? between : "");
            bs_buffer_puts(out, bs_gettext(catalogue, rules[i].sentence));
        }
    }
}
