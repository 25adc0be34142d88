// Makes a booklet from the bank, from ids or from files, or a book from its file.
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "booklet/booklet.h"
#include "cli/book.h"
#include "cli/destination.h"
#include "cli/language.h"
#include "cli/options.h"
#include "cli/taking.h"
#include "runtime/console.h"
#include "runtime/stop.h"
#include "store/tiers.h"

static const struct cli_option option_id = {
    .name = "id",
    .value_name = "ID",
    .help = "print these puzzles from the bank, in this order; more ids may follow, after spaces "
            "or commas",
    .repeats = true,
};
static const struct cli_option option_output = {
    .name = "output",
    .value_name = "FILE",
    .help = "the PDF to write, or - for standard output",
};
static const struct cli_option option_title = {
    .name = "title",
    .value_name = "TEXT",
    .help = "the heading of the puzzle pages, in any script (default: Sudoku)",
};
static const struct cli_option option_paper = {
    .name = "paper",
    .value_name = "PAPER",
    .help = "the page size, a4 unless given; 6x9 is in inches",
    .choices = booklet_paper_names,
};
static const struct cli_option option_per_page = {
    .name = "per-page",
    .value_name = "N",
    .help = "the most puzzles on a page; unless given, as many as leave room for pencil marks",
    .choices = booklet_per_page_names,
};
static const struct cli_option option_binding = {
    .name = "binding",
    .value_name = "MM",
    .help = "millimetres added to the inner margin of each page (default: 0)",
    .max = BOOKLET_MAX_BINDING_MM,
};
static const struct cli_option option_no_solutions = {
    .name = "no-solutions",
    .help = "leave out the solutions at the back",
};
static const struct cli_option option_site_url = {
    .name = "site-url",
    .value_name = "URL",
    .help = "where readers reach 'bsudoku serve'; each puzzle gets a QR code to its solution",
};
static const struct cli_option option_book = {
    .name = "book",
    .value_name = "FILE",
    .help = "make the book that this file describes; its puzzles are listed in FILE.ids, and a "
            "second run sets the same ones again",
};
static const struct cli_option option_proof = {
    .name = "proof",
    .help = "with --book, take nothing and mark the pages as a proof",
};

enum source { FROM_KIND, FROM_IDS, FROM_FILES };

struct print_order {
    enum source source;
    bs_kind kind;
    int count; // asked of the bank
    struct taker taker;
    struct id_list list;
    struct booklet_options options;
    struct destination destination;
    struct booklet booklet;
};

static bs_status refuse_any(const struct arguments *arguments,
                            const struct cli_option *const *options, const char *why,
                            bs_error *error) {
    const struct cli_option *given = arguments_any(arguments, options);
    return given ? bs_fail(error, BS_INVALID, "--%s %s", given->name, why) : BS_OK;
}

static bs_status choose_source(const struct arguments *arguments, enum source *source,
                               bs_error *error) {
    if (arguments_has(arguments, &option_id)) {
        *source = FROM_IDS;
        return refuse_any(arguments, OPTIONS(&option_count, KIND_OPTIONS),
                          "does not go with --id, which already says what to print", error);
    }
    if (arguments->operand_count > 0) {
        *source = FROM_FILES;
        return refuse_any(
            arguments,
            OPTIONS(&option_count, GRADE_OPTIONS, &option_tier, TAKER_OPTIONS, &option_site_url),
            "is for puzzles from the bank, not from a file; 'bsudoku import' adds a "
            "file to the bank",
            error);
    }
    if (arguments_has(arguments, &option_count)) {
        *source = FROM_KIND;
        return BS_OK;
    }
    *source = FROM_FILES;
    BS_TRY(refuse_any(arguments,
                      OPTIONS(GRADE_OPTIONS, &option_tier, TAKER_OPTIONS, &option_site_url),
                      "is for puzzles from the bank; say how many with --count N", error));
    if (isatty(STDIN_FILENO)) {
        return bs_fail(error, BS_INVALID, "say what to print: --count N, --id ID... or FILE...");
    }
    return BS_OK;
}

static bs_status read_ids(const struct arguments *arguments, struct print_order *order,
                          bs_error *error) {
    BS_TRY(options_ids(arguments, &option_id, BOOKLET_MAX_PUZZLES, &order->list, error));
    order->count = order->list.count;
    return order->count ? BS_OK : bs_fail(error, BS_INVALID, "the list is empty");
}

static bs_status read_order(const struct arguments *arguments, struct print_order *order,
                            bs_error *error) {
    BS_TRY(choose_source(arguments, &order->source, error));
    BS_TRY(options_kind(arguments, &order->kind, error));
    if (order->source == FROM_IDS) {
        BS_TRY(option_status(&option_id, read_ids(arguments, order, error), error));
    } else if (order->source == FROM_KIND) {
        uint64_t count = arguments_number(arguments, &option_count, 0);
        if (count > BOOKLET_MAX_PUZZLES) {
            return bs_fail(error, BS_INVALID, "--count: a booklet holds at most %d puzzles",
                           BOOKLET_MAX_PUZZLES);
        }
        order->count = (int)count;
    }
    const char *per_page = arguments_text(arguments, &option_per_page);
    order->options = (struct booklet_options){
        .paper = (enum booklet_paper)arguments_number(arguments, &option_paper, BOOKLET_A4),
        .per_page = per_page ? per_page[0] - '0' : 0,
        .binding_mm = (int)arguments_number(arguments, &option_binding, 0),
        .no_solutions = arguments_has(arguments, &option_no_solutions),
        .title = arguments_text(arguments, &option_title),
        .site_url = arguments_text(arguments, &option_site_url),
    };
    return booklet_check(&order->options, order->kind.size, error);
}

static bool is_first_of_its_size(const struct booklet *booklet, int index) {
    int first = 0;
    while (!bs_size_equal(booklet->items[first].puzzle.size, booklet->items[index].puzzle.size)) {
        first++;
    }
    return first == index;
}

// Names each size that is held to fewer a page than --per-page asks.
static void report_fewer_per_page(const struct print_order *order) {
    for (int i = 0; i < order->booklet.count; i++) {
        bs_size size = order->booklet.items[i].puzzle.size;
        int fit = booklet_per_page(&order->options, size);
        if (fit < order->options.per_page && is_first_of_its_size(&order->booklet, i)) {
            console_message("%s boards are printed %d to a page; %d would be too small to read",
                            bs_size_name(size).text, fit, order->options.per_page);
        }
    }
}

static bs_status publish(struct print_order *order, bs_error *error) {
    bs_buffer pdf = {0};
    bs_status status = booklet_render(&order->booklet, &order->options, &pdf, error);
    if (status == BS_OK) {
        status = destination_write(&order->destination, &pdf, error);
    }
    bs_buffer_free(&pdf);
    if (status == BS_OK) {
        report_fewer_per_page(order);
    }
    return status;
}

static bs_status take_and_publish(struct store *store, struct print_order *order,
                                  struct store_records *taken, bs_error *error) {
    BS_TRY(order->source == FROM_IDS
               ? store_take_ids(store, order->list.ids, order->count, order->taker, taken, error)
               : store_take(store, &order->kind, order->count, order->taker, taken, error));
    if (taken->count == 0) {
        return bs_fail(error, BS_SHORT,
                       "the bank has no %s puzzles, so no booklet was written; 'bsudoku stock' "
                       "shows what it has",
                       bs_kind_describe(&order->kind).text);
    }
    for (int i = 0; i < taken->count; i++) {
        BS_TRY(booklet_add(&order->booklet, &taken->items[i], error));
    }
    if (order->source == FROM_KIND) {
        booklet_sort(&order->booklet, &order->options.tiers);
    }
    return publish(order, error);
}

static bs_status report_shortfall(const struct print_order *order, bs_error *error) {
    int repeats = 0;
    for (int i = 0; i < order->booklet.count; i++) {
        repeats += order->booklet.items[i].times_shown > 1;
    }
    if (repeats > 0) {
        console_message("the never-shown puzzles ran out: the booklet repeats %d shown before",
                        repeats);
    }
    if (order->booklet.count < order->count) {
        return bs_fail(error, BS_SHORT,
                       "the booklet has %d of the %d puzzles asked for, which is all the bank has "
                       "of %s; widen the choice or run 'bsudoku fill'",
                       order->booklet.count, order->count, bs_kind_describe(&order->kind).text);
    }
    return BS_OK;
}

// A take goes by id, and a bank is often filled one level at a time.
static void report_one_level(struct store *store, const struct print_order *order) {
    const struct booklet *booklet = &order->booklet;
    bs_level level = booklet->items[0].puzzle.level;
    if (order->kind.level != BS_LEVEL_ANY || order->kind.tier.text[0] || booklet->count == 1 ||
        booklet->items[booklet->count - 1].puzzle.level != level) {
        return;
    }
    bs_kind other = order->kind;
    int64_t unshown = 0;
    for (other.level = 0; other.level < BS_LEVEL_COUNT && unshown == 0; other.level++) {
        bs_error ignored; // the booklet is written, and this is only advice
        if (other.level != level &&
            store_count_unshown(store, &other, 1, &unshown, &ignored) != BS_OK) {
            return;
        }
    }
    if (unshown > 0) {
        console_message("all %d puzzles are %s, though the bank has other levels; choose one with "
                        "--level, or mix them in sections with --book FILE",
                        booklet->count, bs_level_names[level]);
    }
}

static bs_status print_from_bank(const struct arguments *arguments, struct bank *bank,
                                 struct print_order *order, bs_error *error) {
    BS_TRY(taking_begin(arguments, "pdf", bank, &order->taker, error));
    BS_TRY(store_settle_kind(bank->store, &order->kind, NULL, error));
    BS_TRY(booklet_check(&order->options, order->kind.size, error)); // a tier brings its size
    BS_TRY(store_read_tiers(bank->store, &order->options.tiers, error));
    // A signal from here on must leave time to give the puzzles back.
    stop_on_signals_and_hangup();
    struct store_records taken = {0};
    bs_status status = take_and_publish(bank->store, order, &taken, error);
    bs_error undoing;
    if (status != BS_OK && taken.count > 0 &&
        store_give_back(bank->store, &taken, 0, &undoing) != BS_OK) {
        console_message("up to %d puzzles stay marked as shown: %s", taken.count, undoing.message);
    }
    if (status == BS_OK && order->source == FROM_KIND) {
        report_one_level(bank->store, order);
    }
    store_records_free(&taken);
    taking_end(bank);
    return status == BS_OK && order->source == FROM_KIND ? report_shortfall(order, error) : status;
}

static bs_status add_graded(void *booklet, const struct question *question, bs_error *error) {
    return booklet_add(booklet, &(struct record){.puzzle = question->graded}, error);
}

static bs_status print_from_files(const struct arguments *arguments, struct print_order *order,
                                  bs_error *error) {
    struct input input;
    BS_TRY(options_input(arguments, &input, error));
    input.rejection = "left out: ";
    struct answerer answerer = {&order->booklet, .answer = answer_with_level, .accept = add_graded};
    BS_TRY(input_answer(&input, options_solving(arguments), &answerer, error));
    bs_status status = input_status(&input, error);
    if (order->booklet.count == 0 || (status != BS_OK && status != BS_SHORT)) {
        return bs_fail(error, status, "no booklet was written");
    }
    stop_on_signals_and_hangup();
    BS_TRY(publish(order, error));
    return status;
}

static bs_status print_book(const struct arguments *arguments, struct bank *bank, bs_error *error) {
    BS_TRY(
        refuse_any(arguments,
                   OPTIONS(&option_count, KIND_OPTIONS, &option_id, &option_for, &option_title,
                           &option_paper, &option_per_page, &option_binding, &option_no_solutions),
                   "does not go with --book, whose file says what to print and how", error));
    if (arguments->operand_count > 0) {
        return bs_fail(error, BS_INVALID,
                       "a book's puzzles come from the bank; 'bsudoku import' "
                       "adds a file to it");
    }
    struct book_order order = {
        .path = arguments_text(arguments, &option_book),
        .output = arguments_text(arguments, &option_output),
        .site_url = arguments_text(arguments, &option_site_url),
        .proof = arguments_has(arguments, &option_proof),
    };
    return book_publish(&order, bank, error);
}

static void report_picture_name(const char *output) {
    static const char *const endings[] = {".svg", ".eps", ".png", ".jpg", ".jpeg", NULL};
    const char *ending = strrchr(output, '.');
    for (const char *const *picture = endings; ending && *picture; picture++) {
        if (strcasecmp(ending, *picture) == 0) {
            console_message("pdf writes a PDF, even under the name %s; 'bsudoku draw' makes a "
                            "picture as SVG, EPS or PNG",
                            output);
        }
    }
}

static bs_status print(const struct arguments *arguments, struct bank *bank,
                       struct print_order *order, bs_error *error) {
    const char *output = arguments_text(arguments, &option_output);
    if (!output || !output[0]) {
        return bs_fail(error, BS_INVALID, "say where the booklet goes: --output FILE");
    }
    report_picture_name(output);
    if (arguments_has(arguments, &option_book)) {
        return print_book(arguments, bank, error);
    }
    BS_TRY(refuse_any(arguments, OPTIONS(&option_proof), "goes with --book FILE", error));
    BS_TRY(read_order(arguments, order, error));
    BS_TRY(destination_open(output, &order->destination, error));
    bs_status status = order->source == FROM_FILES ? print_from_files(arguments, order, error)
                                                   : print_from_bank(arguments, bank, order, error);
    destination_close(&order->destination);
    return status;
}

static bs_status run(const struct arguments *arguments, struct bank *bank, bs_error *error) {
    struct print_order order = {0};
    bs_status status = print(arguments, bank, &order, error);
    free(order.list.ids);
    free(order.options.tiers.items);
    bs_list_free(&order.booklet);
    return status;
}

const struct command pdf_command = {
    .name = "pdf",
    .operands = "[FILE...]",
    .summary = "Make a booklet or a book for printing",
    .details = "Prints --count puzzles from the bank, never shown first, or those that --id\n"
               "names, or those in FILEs or on standard input. Puzzles from the bank carry\n"
               "their ids and are stamped as shown, unless the booklet cannot be written.\n"
               "Puzzles from files are numbered from 1, and any without exactly one solution\n"
               "is reported and left out.\n"
               "\n"
               "With --book it makes a book's interior: title page, contents, how to play,\n"
               "sections and solutions. It takes only never-shown puzzles, all or none.",
    .options =
        OPTIONS(&option_output, &option_count, KIND_OPTIONS, &option_id, TAKER_OPTIONS,
                &option_title, &option_language, &option_paper, &option_per_page, &option_binding,
                &option_no_solutions, &option_site_url, &option_book, &option_proof, BANK_OPTIONS),
    .examples =
        EXAMPLES("bsudoku pdf --level easy --count 20 --output easy.pdf",
                 "bsudoku pdf --id 7 8 9 --paper a5 --binding 8 --output three.pdf",
                 "bsudoku pdf puzzles.txt --title 'Club night' --per-page 6 --output club.pdf",
                 "bsudoku pdf --book volume-2.conf --proof --output proof.pdf"),
    .run_on_bank = run,
};
