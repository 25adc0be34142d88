#include <unistd.h>

#include "cli/language.h"
#include "cli/options.h"
#include "render/report.h"
#include "runtime/console.h"
#include "runtime/language.h"

static const struct cli_option option_steps = {
    .name = "steps",
    .value_name = "N",
    .help = "show the steps up to the next N placements, and nothing more, even with --explain",
    .min = 1,
    .max = 1000000,
};
static const struct cli_option option_explain = {
    .name = "explain",
    .help = "show every step of the solve",
};
static const struct cli_option option_path = {
    .name = "path",
    .value_name = "PATH",
    .help = "which steps to show: few, or those that the rating takes (default: short)",
    .choices = bs_path_names,
};
static const struct cli_option option_redundant = {
    .name = "redundant",
    .help = "list the givens that could each be removed with the solution still unique",
};
static const struct cli_option option_format =
    FORMAT_OPTION("how to write the answers (default: grid)", report_format_names);

struct settings {
    bs_solve_request request;
    struct report_style style;
    bool reason_on_screen; // in the answer, so that the message need not repeat it
};

static bs_status solve_one(const void *context, struct question *question, bs_error *error) {
    const struct settings *settings = context;
    bs_solve_request request = settings->request;
    struct report_style style = report_style_for(settings->style, question->first_symbol);
    style.layout_column = question->variant_first;
    style.legend = question->index == 0;
    request.progress = question->progress;
    request.budget = question->budget;
    request.first_symbol = style.first_symbol;
    request.catalogue = language();
    bs_solve_report report;
    BS_TRY(
        bs_solve(question->analyst, question->shape, question->givens, &request, &report, error));
    if (question->index == 0 && settings->style.format == REPORT_CSV) {
        render_csv_header(question->out, solve_csv_header, style.layout_column);
    }
    render_solve_report(question->out, style, &report);
    if (*report.reason) {
        bs_buffer_puts(&question->fault, settings->reason_on_screen
                                             ? bs_verdict_names[report.verdict]
                                             : report.reason);
    }
    return BS_OK;
}

static bs_status run(const struct arguments *arguments, bs_error *error) {
    bs_solve_request request = {
        .explain = arguments_has(arguments, &option_explain),
        .placements = (int)arguments_number(arguments, &option_steps, 0),
        .path = arguments_number(arguments, &option_path, BS_PATH_SHORT),
        .redundant = arguments_has(arguments, &option_redundant),
    };
    enum report_format format = arguments_number(arguments, &option_format, REPORT_GRID);
    bool has_steps = request.explain || request.placements > 0;
    if (has_steps && (format == REPORT_LINE || format == REPORT_CSV)) {
        return bs_fail(error, BS_INVALID, "--format %s has no room for steps; use grid or json",
                       report_format_names[format]);
    }
    if (request.redundant && format == REPORT_LINE) {
        return bs_fail(error, BS_INVALID,
                       "--format line has no room for --redundant; use grid, csv or json");
    }
    struct settings settings = {
        .request = request,
        .style = {.format = format, .terminal = console_has_colour()},
        .reason_on_screen = format == REPORT_GRID && isatty(STDOUT_FILENO) && isatty(STDERR_FILENO),
    };
    struct answerer answerer = {&settings, .long_answers = request.explain, .answer = solve_one};
    struct input input;
    BS_TRY(options_input(arguments, &input, error));
    input.uses_candidates = true;
    BS_TRY(input_answer(&input, options_solving(arguments), &answerer, error));
    return input_status(&input, error);
}

const struct command solve_command = {
    .name = "solve",
    .operands = "[FILE...]",
    .summary = "Solve, check or explain puzzles",
    .details = "Gives each puzzle a verdict: unique, multiple, none, clash (two givens conflict)\n"
               "or undecided (the work limit was reached), with its solutions and the reason.\n"
               "Reads standard input without a FILE. The exit status is 1 if any puzzle is\n"
               "malformed or not unique.",
    .options = OPTIONS(&option_steps, &option_explain, &option_path, &option_redundant,
                       &option_format, &option_language, SIZE_OPTIONS, SOLVING_OPTIONS),
    .examples = EXAMPLES("bsudoku solve puzzle.txt", "bsudoku solve --steps 1 puzzle.txt",
                         "bsudoku solve --explain --format json puzzle.txt"),
    .run = run,
};
