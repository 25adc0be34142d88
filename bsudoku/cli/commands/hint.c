#include "cli/language.h"
#include "cli/options.h"
#include "render/report.h"
#include "runtime/console.h"
#include "runtime/language.h"

static const struct cli_option option_all = {
    .name = "all",
    .help = "list every move on offer in the position as it stands",
};
static const struct cli_option option_only = {
    .name = "technique",
    .value_name = "NAME",
    .help = "look for this technique alone, such as x-wing, even when simpler moves exist",
};
static const struct cli_option option_format =
    FORMAT_OPTION("how to write the hints (default: grid)", report_format_names);

struct settings {
    bs_hint_request hint;
    struct report_style style;
};

static bs_status hint_one(const void *context, struct question *question, bs_error *error) {
    const struct settings *settings = context;
    struct report_style style = report_style_for(settings->style, question->first_symbol);
    style.layout_column = question->variant_first;
    style.legend = question->index == 0;
    bs_solve_request request = {
        .hint = &settings->hint,
        .progress = question->progress,
        .budget = question->budget,
        .first_symbol = style.first_symbol,
        .catalogue = language(),
    };
    bs_solve_report report;
    BS_TRY(
        bs_solve(question->analyst, question->shape, question->givens, &request, &report, error));
    if (question->index == 0 && style.format == REPORT_CSV) {
        render_csv_header(question->out, hint_csv_header, style.layout_column);
    }
    render_hint_report(question->out, style, &report);
    if (report.verdict != BS_UNIQUE) {
        bs_buffer_puts(&question->fault, report.reason);
    } else if (report.crowded) {
        bs_buffer_puts(&question->fault,
                       "the hint is incomplete: chains need a position with fewer candidates");
    } else if (report.truncated) {
        bs_buffer_puts(&question->fault, "the work limit was reached before the hint was complete");
    }
    return BS_OK;
}

static bs_status run(const struct arguments *arguments, bs_error *error) {
    struct settings settings = {
        .hint = {arguments_has(arguments, &option_all), BS_NO_TECHNIQUE},
        .style = {.format = arguments_number(arguments, &option_format, REPORT_GRID),
                  .terminal = console_has_colour()},
    };
    const char *technique = arguments_text(arguments, &option_only);
    if (technique) {
        BS_TRY(option_status(
            &option_only, bs_technique_parse(technique, &settings.hint.technique, error), error));
    }
    struct answerer answerer = {&settings, .long_answers = settings.hint.all, .answer = hint_one};
    struct input input;
    BS_TRY(options_input(arguments, &input, error));
    input.options.positions = true;
    BS_TRY(input_answer(&input, options_solving(arguments), &answerer, error));
    return input_status(&input, error);
}

const struct command hint_command = {
    .name = "hint",
    .operands = "[FILE...]",
    .summary = "Give the next steps from a player's position",
    .details = "Reads puzzles, with any entries and pencil marks, and gives the steps up to the\n"
               "next placement. If an entry is wrong, it names that instead. Reads standard\n"
               "input without a FILE. The exit status is 1 if any puzzle is malformed or not\n"
               "unique, or if a hint is cut short.",
    .options = OPTIONS(&option_all, &option_only, &option_format, &option_language, SIZE_OPTIONS,
                       SOLVING_OPTIONS),
    .examples = EXAMPLES("bsudoku hint puzzle.txt", "bsudoku hint --all --format json puzzle.txt",
                         "bsudoku hint --technique x-wing puzzle.txt"),
    .run = run,
};
