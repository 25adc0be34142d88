// The pages of words: title, copyright, contents, how to play, and those that open a part.
#include <string.h>
#include <time.h>

#include "book/galley.h"
#include "render/labels.h"
#include "runtime/language.h"

static const struct style heading = {2, BOLD, .space_after = 0.8};
static const struct style subheading = {1.15, BOLD, .space_after = 0.15};
static const struct style running_text = {1, REGULAR, .space_after = 0.7};
static const struct style centred_text = {1, REGULAR, .centred = true, .space_after = 0.7};

// Sets the text and frees it.
static bs_status set_buffer(struct galley *galley, struct style style, bs_buffer *text,
                            bs_error *error) {
    bs_status status = bs_buffer_status(text, error);
    if (text->length > 0) {
        galley_set(galley, style, text->data);
    }
    bs_buffer_free(text);
    return status;
}

// Moves down the page by this share of its height.
static void sink(struct galley *galley, double share) {
    galley->y += share * galley_body(galley).height;
}

// Sets the title page or a part's opening page. As `room` falls from 1 to 0, it starts higher and
// its title gets smaller.
typedef bs_status display_setter(struct galley *galley, const struct book_section *section,
                                 double room, bs_error *error);

// Gives it the most room with which it stays on its page.
static bs_status set_display(struct galley *galley, display_setter *set,
                             const struct book_section *section, bs_error *error) {
    int tenths = 10;
    for (; tenths > 0; tenths--) {
        struct galley trial = *galley;
        trial.cairo = NULL;
        BS_TRY(set(&trial, section, tenths / 10.0, error));
        if (trial.page == galley->page) {
            break;
        }
    }
    return set(galley, section, tenths / 10.0, error);
}

static bs_status set_title_page(struct galley *galley, const struct book_section *section,
                                double room, bs_error *error) {
    (void)section;
    (void)error;
    const struct book *book = galley->book;
    sink(galley, 0.2 * room);
    galley_set(galley, (struct style){1 + 2 * room, BOLD, .centred = true}, book->title);
    galley_ornament(galley);
    if (book->subtitle) {
        galley_set(galley, (struct style){1 + 0.7 * room, .centred = true, .space_after = 1},
                   book->subtitle);
    }
    bs_label count = bs_label_of(P_("{count} puzzle", "{count} puzzles", book->puzzle_count),
                                 "count", bs_numeral_of(book->puzzle_count).text, NULL);
    galley_set(galley, centred_text, count.text);
    if (book->author) {
        struct style style = {1 + 0.3 * room, .centred = true};
        struct rectangle body = galley_body(galley);
        galley->y = MAX(galley->y,
                        body.y + 0.9 * body.height - galley_measure(galley, style, book->author));
        galley_set(galley, style, book->author);
    }
    return BS_OK;
}

// It stands at the foot of the title page's back.
static bs_status set_copyright_page(struct galley *galley, bs_error *error) {
    const struct book *book = galley->book;
    const struct style small = {0.8, REGULAR, .space_after = 0.7};
    bs_buffer text = {0};
    bs_buffer_printf(&text, "%s%s%s\n", book->title, book->subtitle ? ": " : "",
                     book->subtitle ? book->subtitle : "");
    if (book->copyright) {
        bs_buffer_puts(&text, book->copyright);
    } else {
        struct tm today;
        localtime_r(&(time_t){time(NULL)}, &today);
        bs_fill_in(&text, book->author ? _("Copyright © {year} {author}") : _("Copyright © {year}"),
                   "year", bs_numeral_of(today.tm_year + 1900).text, "author", book->author, NULL);
        bs_buffer_printf(&text, "\n%s\n", _("All rights reserved."));
    }
    galley_begin_page(galley);
    char *end = text.failed ? text.data : text.data + text.length;
    double height = 0;
    for (char *line = text.data; line != end; line += strlen(line) + 1) {
        *strchr(line, '\n') = '\0';
        height += galley_measure(galley, small, line);
    }
    galley->y += MAX(galley_body(galley).height - height, 0);
    for (const char *line = text.data; line != end; line += strlen(line) + 1) {
        galley_set(galley, small, line);
    }
    bs_status status = bs_buffer_status(&text, error);
    bs_buffer_free(&text);
    return status;
}

// Dots lead the eye from the title to its page. They stand in columns.
static void set_contents_line(struct galley *galley, const char *title, int page) {
    double size = galley_text_size(galley);
    struct style style = {1, REGULAR, .space_after = 0.8, .inset = 4 * size};
    struct line_end end = galley_set(galley, style, title);
    cairo_t *cairo = galley->cairo;
    if (!cairo) {
        return;
    }
    struct rectangle body = galley_body(galley);
    double right = body.x + body.width;
    struct label number = {right, end.baseline, size, style.inset, BOLD, true, &galley->press.face};
    double width = label_draw(cairo, number, bs_numeral_of(page).text);
    for (int dot = 0; right - dot * size / 2 > end.x + size / 2; dot++) {
        if (dot * size / 2 > width + size / 3) {
            gfx.cairo_arc(cairo, right - dot * size / 2, end.baseline - size / 16, size / 16, 0,
                          2 * G_PI);
            gfx.cairo_fill(cairo);
        }
    }
}

static void set_contents(struct galley *galley) {
    galley->has_folios = true;
    galley_begin_right_hand_page(galley);
    galley->contents_page = galley->page;
    galley_set(galley, heading, _("Contents"));
    set_contents_line(galley, _("How to play"), galley->rules_page);
    for (int i = 0; i < galley->book->section_count; i++) {
        set_contents_line(galley, galley->book->sections[i].title, galley->section_pages[i]);
    }
    set_contents_line(galley, _("Solutions"), galley->solutions_page);
}

static bs_noun noun_of(const struct book_section *section) {
    bs_noun noun = symbols_noun(&section->symbols);
    return noun == BS_NOUN_DIGIT && bs_size_side(section->kind.size) > 9 ? BS_NOUN_SYMBOL : noun;
}

// What the book says of each thing that may fill the cells.
static const struct {
    const char *heading, *task, *advice; // the first two where the book has its own symbols
} wordings[BS_NOUN_COUNT] = {
    [BS_NOUN_DIGIT] =
        {.advice =
             N_("Or pick one digit, and look for a box in which only one square can take it.")},
    [BS_NOUN_SYMBOL] =
        {N_("{board} with symbols"),
         N_("Fill in the empty squares so that {houses} has each of these symbols once:"),
         N_("Or pick one symbol, and look for a box in which only one square can take it.")},
    [BS_NOUN_LETTER] =
        {N_("{board} with letters"),
         N_("Fill in the empty squares so that {houses} has each of these letters once:"),
         N_("Or pick one letter, and look for a box in which only one square can take it.")},
    [BS_NOUN_PICTURE] =
        {N_("{board} with pictures"),
         N_("Fill in the empty squares so that {houses} has each of these pictures once:"),
         N_("Or pick one picture, and look for a box in which only one square can take it.")},
};

static void write_task(bs_buffer *out, const struct book_section *section) {
    bs_size size = section->kind.size;
    // TRANSLATORS: these are the {houses} of "Fill in the empty squares so that {houses} has".
    const char *houses = bs_size_has_several_grids(size)
                             ? _("every row, column and box of each grid")
                         : bs_size_has(size, BS_JIGSAW) ? _("every row, column and region")
                                                        : _("every row, column and box");
    const char *task =
        section->symbols.count > 0 ? bs_gettext(language(), wordings[noun_of(section)].task)
        : noun_of(section) == BS_NOUN_DIGIT
            ? _("Fill in the empty squares so that {houses} has each of the digits {range} once.")
            : _("Fill in the empty squares so that {houses} has each of the symbols {range} once.");
    bs_fill_in(out, task, "houses", houses, "range", symbols_label(bs_size_side(size)).text, NULL);
}

static bs_status set_rules(struct galley *galley, const struct book_section *section,
                           struct style style, bs_error *error) {
    bs_buffer text = {0};
    write_task(&text, section);
    if (section->symbols.count > 0) {
        struct style lead_in = style, key = style;
        lead_in.space_after = key.space_after = 0.3;
        key.size = 1.5;
        BS_TRY(set_buffer(galley, lead_in, &text, error));
        symbols_write(&text, &section->symbols);
        BS_TRY(set_buffer(galley, key, &text, error));
    } else if (!bs_size_is_classic(section->kind.size)) {
        bs_buffer_putc(&text, ' ');
    }
    bs_write_rules(&text, language(), section->kind.size, symbols_noun(&section->symbols), " ");
    return set_buffer(galley, style, &text, error);
}

static bool has_same_rules(const struct book_section *a, const struct book_section *b) {
    bool same = strcmp(board_name(a->kind.size).text, board_name(b->kind.size).text) == 0 &&
                a->symbols.count == b->symbols.count;
    for (int i = 0; same && i < a->symbols.count; i++) {
        same = strcmp(a->symbols.items[i], b->symbols.items[i]) == 0;
    }
    return same;
}

// It stays on one page with this much of what follows.
static void set_subheading(struct galley *galley, const char *text, double height) {
    galley->y += 0.4 * galley_text_size(galley);
    galley_need(galley, galley_measure(galley, subheading, text) + height);
    galley_set(galley, subheading, text);
}

static bs_status set_advice(struct galley *galley, bs_noun noun, bs_error *error) {
    bs_buffer text = {0};
    bs_buffer_printf(&text, "%s %s %s %s",
                     _("Find a row or column that is nearly full, and work out what is missing."),
                     bs_gettext(language(), wordings[noun].advice),
                     _("Each section runs from easier to harder."),
                     galley->book->site_url ? _("The solutions are at the back, and each puzzle's "
                                                "QR code opens its solution on a phone.")
                                            : _("The solutions are at the back."));
    set_subheading(galley, _("Where to start"),
                   galley_measure(galley, running_text, bs_buffer_text(&text)));
    return set_buffer(galley, running_text, &text, error);
}

static bs_status set_how_to_play(struct galley *galley, bs_error *error) {
    const struct book *book = galley->book;
    galley_begin_page(galley);
    galley->rules_page = galley->page;
    galley_set(galley, heading, _("How to play"));
    galley_set(galley, running_text,
               _("Rows run across the grid, columns run down it, and thick lines mark its boxes. "
                 "Every puzzle has exactly one solution."));
    bs_noun noun = noun_of(book->sections);
    for (int i = 0; i < book->section_count; i++) {
        const struct book_section *section = &book->sections[i];
        noun = noun == noun_of(section) ? noun : BS_NOUN_SYMBOL;
        const struct book_section *first = book->sections;
        while (!has_same_rules(first, section)) {
            first++;
        }
        if (first == section) {
            const char *name = section->symbols.count
                                   ? bs_gettext(language(), wordings[noun_of(section)].heading)
                                   : _("{board} puzzles");
            set_subheading(
                galley, bs_label_of(name, "board", board_name(section->kind.size).text, NULL).text,
                6 * galley_text_size(galley));
            BS_TRY(set_rules(galley, section, running_text, error));
        }
    }
    return set_advice(galley, noun, error);
}

bs_status front_set(struct galley *galley, bs_error *error) {
    galley_begin_page(galley);
    BS_TRY(set_display(galley, set_title_page, NULL, error));
    BS_TRY(set_copyright_page(galley, error));
    set_contents(galley);
    return set_how_to_play(galley, error);
}

static bs_status set_opener(struct galley *galley, const struct book_section *section, double room,
                            bs_error *error) {
    sink(galley, 0.22 * room);
    galley_set(galley, (struct style){1 + 1.5 * room, BOLD, .centred = true},
               section ? section->title : _("Solutions"));
    galley_ornament(galley);
    int first = section ? section->first + 1 : 1;
    int last = section ? section->first + section->count : galley->book->puzzle_count;
    bs_buffer text = {0};
    bs_fill_in(&text, first == last ? _("Puzzle {number}") : _("Puzzles {number} to {last}"),
               "number", bs_numeral_of(first).text, "last", bs_numeral_of(last).text, NULL);
    BS_TRY(set_buffer(galley, (struct style){1 + 0.3 * room, .centred = true, .space_after = 1.5},
                      &text, error));
    bool is_plain =
        !section || (bs_size_equal(section->kind.size, BS_SIZE_9X9) && !section->symbols.count);
    struct style narrow = centred_text;
    narrow.inset = 0.15 * room * galley_body(galley).width;
    return is_plain ? BS_OK : set_rules(galley, section, narrow, error);
}

bs_status opener_set(struct galley *galley, const struct book_section *section, bs_error *error) {
    return set_display(galley, set_opener, section, error);
}
