// Makes a picture of each puzzle, from ids, from a series' days or from files.
#include <inttypes.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "booklet/length.h"
#include "booklet/picture.h"
#include "cli/days.h"
#include "cli/destination.h"
#include "cli/names.h"
#include "cli/options.h"
#include "runtime/console.h"
#include "runtime/stop.h"

enum { USUAL_DPI = 300 };

static const struct cli_option option_output = {
    .name = "output",
    .value_name = "NAME",
    .help = "the file to write, ending in .svg, .pdf, .eps or .png; for several puzzles it holds "
            "{id}, {date} or {n}",
};
static const struct cli_option option_id = {
    .name = "id",
    .value_name = "ID",
    .help = "draw these puzzles from the bank; more ids may follow, after spaces or commas",
    .repeats = true,
};
static const struct cli_option option_solution = {
    .name = "solution",
    .help = "draw the solution, with the clues in bold",
};
static const struct cli_option option_width = {
    .name = "width",
    .value_name = "LENGTH",
    .help = "the width in mm, cm, in or pt (default: 85mm, or more for the largest boards)",
};
static const struct cli_option option_dpi = {
    .name = "dpi",
    .value_name = "N",
    .help = "a PNG's pixels to the inch (default: 300)",
    .min = 1,
    .max = 9600,
};

struct picture {
    struct record record;
    int64_t n; // its place among those asked for
    bs_buffer name;
};

struct order {
    const char *pattern;
    unsigned placeholders;
    struct picture_options options;
    BS_LIST_OF(struct picture) pictures;
    bool is_short; // some that were asked for have been reported instead
};

static bs_status read_output(const char *pattern, struct order *order, bs_error *error) {
    order->pattern = pattern;
    const char *dot = strrchr(pattern, '.');
    for (int format = 0; dot && picture_format_names[format]; format++) {
        if (strcasecmp(dot + 1, picture_format_names[format]) == 0) {
            order->options.format = (enum picture_format)format;
            return names_placeholders(pattern, &order->placeholders, error);
        }
    }
    return bs_fail(error, BS_INVALID, "'%s' does not end in .svg, .pdf, .eps or .png", pattern);
}

static bs_status read_width(const char *text, double *width, bs_error *error) {
    BS_TRY(length_parse(text, width, error));
    return *width > 0 ? BS_OK : bs_fail(error, BS_INVALID, "it must be more than 0");
}

static bs_status read_order(const struct arguments *arguments, struct order *order,
                            bs_error *error) {
    const char *output = arguments_text(arguments, &option_output);
    const char *width = arguments_text(arguments, &option_width);
    struct picture_options *options = &order->options;
    if (!output) {
        return bs_fail(error, BS_INVALID, "say where the picture goes: --output NAME");
    }
    BS_TRY(option_status(&option_output, read_output(output, order, error), error));
    if (width) {
        BS_TRY(option_status(&option_width, read_width(width, &options->width, error), error));
    }
    if (options->format != PICTURE_PNG && arguments_has(arguments, &option_dpi)) {
        return bs_fail(error, BS_INVALID, "--dpi is for PNG; the other formats have no pixels");
    }
    options->dpi = (int)arguments_number(arguments, &option_dpi, USUAL_DPI);
    options->solution = arguments_has(arguments, &option_solution);
    return BS_OK;
}

static bs_status check_count(const struct order *order, int64_t count, const char *placeholders,
                             bs_error *error) {
    if (count > 1 && !order->placeholders) {
        return bs_fail(error, BS_INVALID,
                       "--output: each puzzle gets a file of its own, so put %s in the name",
                       placeholders);
    }
    return BS_OK;
}

static bs_status add_picture(struct order *order, const struct record *record, int64_t n,
                             bs_error *error) {
    if ((order->placeholders & NAME_DATE) && !record->day) {
        return bs_fail(error, BS_INVALID,
                       "--output: puzzle %" PRId64 " is in no series, so it has no {date}",
                       record->id);
    }
    BS_TRY(picture_check(&order->options, record->puzzle.size, error));
    BS_TRY(bs_list_add(&order->pictures, (&(struct picture){.record = *record, .n = n}), error));
    bs_buffer *name = &order->pictures.items[order->pictures.count - 1].name;
    names_put(name, order->pattern, record, n);
    return bs_buffer_status(name, error);
}

static bs_status add_ids(struct bank *bank, const struct id_list *list, struct order *order,
                         bs_error *error) {
    if (list->count == 0) {
        return bs_fail(error, BS_INVALID, "--id: the list is empty");
    }
    BS_TRY(check_count(order, list->count, "{id} or {n}", error));
    BS_TRY(bank_open(bank, STORE_EXISTING, error));
    bs_status status = BS_OK;
    for (int i = 0; i < list->count && status == BS_OK; i++) {
        struct store_records found = {0};
        status = store_get(bank->store, list->ids[i], &found, error);
        if (status == BS_OK) {
            status = add_picture(order, found.items, i + 1, error);
        } else if (status == BS_SHORT || status == BS_GONE) {
            console_message("%s", error->message);
            order->is_short = true;
            status = BS_OK;
        }
        store_records_free(&found);
    }
    return status;
}

static bs_status gather_ids(const struct arguments *arguments, struct bank *bank,
                            struct order *order, bs_error *error) {
    struct id_list list;
    bs_status status = options_ids(arguments, &option_id, INT_MAX, &list, error);
    status = status == BS_OK ? add_ids(bank, &list, order, error)
                             : option_status(&option_id, status, error);
    free(list.ids);
    return status;
}

static bs_status gather_days(const struct arguments *arguments, struct bank *bank,
                             struct order *order, bs_error *error) {
    struct days days = {0};
    bs_status status = days_read(arguments, bank, &days, error);
    if (status == BS_OK) {
        status = check_count(order, days.count, "{date}, {id} or {n}", error);
    }
    for (int i = 0; i < days.records.count && status == BS_OK; i++) {
        const struct record *record = &days.records.items[i];
        status = add_picture(order, record, record->day - days.first + 1, error);
    }
    order->is_short = days.records.count < days.count;
    store_records_free(&days.records);
    return status;
}

struct reading {
    struct input input;
    struct order *order;
};

static bs_status add_solved(void *context, const struct question *question, bs_error *error) {
    const struct reading *reading = context;
    struct order *order = reading->order;
    BS_TRY(check_count(order, question->index + 1, "{n}", error));
    // A mistyped puzzle has no index, but it keeps its place, so that the rest keep their names.
    int64_t n = order->pictures.count + reading->input.rejected_count + 1;
    return add_picture(order, &(struct record){.puzzle = question->graded}, n, error);
}

static bs_status gather_files(const struct arguments *arguments, struct order *order,
                              bs_error *error) {
    if (arguments->operand_count == 0 && isatty(STDIN_FILENO)) {
        return bs_fail(error, BS_INVALID, "say what to draw: --id ID..., --series NAME or FILE...");
    }
    if (order->placeholders & (NAME_ID | NAME_DATE)) {
        return bs_fail(error, BS_INVALID, "--output: a puzzle from a file has no %s; use {n}",
                       order->placeholders & NAME_ID ? "{id}" : "{date}");
    }
    struct reading reading = {.order = order};
    BS_TRY(options_input(arguments, &reading.input, error));
    reading.input.rejection = "not drawn: ";
    struct answerer answerer = {&reading, .answer = answer_with_level, .accept = add_solved};
    BS_TRY(input_answer(&reading.input, options_solving(arguments), &answerer, error));
    bs_status status = input_status(&reading.input, error);
    order->is_short = status == BS_SHORT;
    return status == BS_OK || status == BS_SHORT ? BS_OK
                                                 : bs_fail(error, status, "no picture was written");
}

static bs_status gather(const struct arguments *arguments, struct bank *bank, struct order *order,
                        bs_error *error) {
    const struct cli_option *stray = NULL;
    if (arguments_has(arguments, &option_id)) {
        stray = arguments_any(arguments, OPTIONS(DAYS_OPTIONS, SIZE_OPTIONS));
        return stray ? bs_fail(error, BS_INVALID, "--%s does not go with --id", stray->name)
                     : gather_ids(arguments, bank, order, error);
    }
    if (arguments_has(arguments, &option_series)) {
        if (arguments->operand_count > 0 || arguments_any(arguments, OPTIONS(SIZE_OPTIONS))) {
            return bs_fail(error, BS_INVALID, "--series does not go with files, --size or --box");
        }
        return gather_days(arguments, bank, order, error);
    }
    stray = arguments_any(arguments, OPTIONS(DAYS_OPTIONS));
    return stray ? bs_fail(error, BS_INVALID, "--%s needs --series NAME", stray->name)
                 : gather_files(arguments, order, error);
}

static int compare_names(const void *left, const void *right) {
    return strcmp(((const struct picture *)left)->name.data,
                  ((const struct picture *)right)->name.data);
}

static int compare_places(const void *left, const void *right) {
    int64_t a = ((const struct picture *)left)->n;
    int64_t b = ((const struct picture *)right)->n;
    return (a > b) - (a < b);
}

// Two series may have the same {date}, and "{n}{id}" may give the same digits.
static bs_status check_names(struct order *order, bs_error *error) {
    struct picture *pictures = order->pictures.items;
    if (order->pictures.count < 2) {
        return BS_OK;
    }
    qsort(pictures, (size_t)order->pictures.count, sizeof *pictures, compare_names);
    for (int i = 1; i < order->pictures.count; i++) {
        if (compare_names(&pictures[i - 1], &pictures[i]) == 0) {
            return bs_fail(error, BS_INVALID,
                           "--output: puzzles %" PRId64 " and %" PRId64 " would both be %s",
                           pictures[i - 1].record.id, pictures[i].record.id, pictures[i].name.data);
        }
    }
    qsort(pictures, (size_t)order->pictures.count, sizeof *pictures, compare_places);
    return BS_OK;
}

static bs_status write_picture(const struct picture *picture, const struct picture_options *options,
                               bs_error *error) {
    struct destination destination;
    BS_TRY(destination_open_any(picture->name.data, &destination, error));
    bs_buffer bytes = {0};
    bs_status status = picture_render(&picture->record.puzzle, options, &bytes, error);
    if (status == BS_OK) {
        status = destination_write(&destination, &bytes, error);
    }
    bs_buffer_free(&bytes);
    destination_close(&destination);
    return status;
}

static bs_status draw(const struct arguments *arguments, struct bank *bank, struct order *order,
                      bs_error *error) {
    BS_TRY(read_order(arguments, order, error));
    BS_TRY(gather(arguments, bank, order, error));
    BS_TRY(check_names(order, error));
    stop_on_signals_and_hangup(); // so that a signal leaves no draft behind
    signal(SIGXFSZ, SIG_IGN);     // cairo writes a file of its own for an EPS
    int count = order->pictures.count;
    for (int i = 0; i < count; i++) {
        bs_status status = write_picture(&order->pictures.items[i], &order->options, error);
        if (status != BS_OK) {
            return count > 1 ? bs_error_prefix(error, "wrote %d of %d pictures", i, count) : status;
        }
    }
    return order->is_short ? bs_fail(error, BS_SHORT, "%s", count ? "" : "no picture was written")
                           : BS_OK;
}

static bs_status run(const struct arguments *arguments, struct bank *bank, bs_error *error) {
    struct order order = {0};
    bs_status status = draw(arguments, bank, &order, error);
    for (int i = 0; i < order.pictures.count; i++) {
        bs_buffer_free(&order.pictures.items[i].name);
    }
    bs_list_free(&order.pictures);
    return status;
}

const struct command draw_command = {
    .name = "draw",
    .operands = "[FILE...]",
    .summary = "Make a picture of a puzzle or its solution: SVG, PDF, EPS or PNG",
    .details = "Draws the puzzles that --id names, or the days of a --series, or those in\n"
               "FILEs or on standard input. Each picture is cropped to the board and needs no\n"
               "fonts. Nothing is marked as shown or revealed to readers, so it also serves as\n"
               "a proof. A puzzle that is missing, is withdrawn or lacks exactly one solution is\n"
               "reported, the rest are drawn, and the exit status is 1.",
    .options = OPTIONS(&option_output, &option_id, DAYS_OPTIONS, &option_solution, &option_width,
                       &option_dpi, SIZE_OPTIONS, BANK_OPTIONS),
    .examples = EXAMPLES("bsudoku draw --id 7 --width 85mm --output seven.eps",
                         "bsudoku draw --series gazette --days 31 --output 'gazette-{date}.pdf'",
                         "bsudoku draw puzzles.txt --solution --dpi 600 --output 'answer-{n}.png'"),
    .run_on_bank = run,
};
