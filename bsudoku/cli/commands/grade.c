#include "cli/answers.h"
#include "render/report.h"

static const struct cli_option option_format = {
    .name = "format",
    .value_name = "FORMAT",
    .help = "how to write the grades (default: line)",
    .choices = report_format_names,
};

struct settings {
    bs_grade_depth depth;
    struct report_style style;
};

static bs_status grade_one(const void *context, bs_analyst *analyst,
                           const struct question *question, bs_buffer *out, const char **reason,
                           bs_error *error) {
    const struct settings *settings = context;
    bs_grade_report report;
    BS_TRY(bs_grade(analyst, question->shape, question->givens, settings->depth, question->budget,
                    &report, error));
    render_grade_report(out, settings->style, &report);
    *reason = report.reason;
    return BS_OK;
}

static bs_status run(const struct arguments *arguments, bs_error *error) {
    struct settings settings = {
        .depth =
            arguments_has(arguments, &option_no_rating) ? BS_GRADE_TECHNIQUES : BS_GRADE_RATING,
        .style.format = arguments_number(arguments, &option_format, REPORT_LINE),
    };
    struct answerer answerer = {
        .context = &settings,
        .header = settings.style.format == REPORT_CSV ? grade_csv_header : NULL,
        .answer = grade_one,
    };
    return answer_puzzles(arguments, &answerer, error);
}

const struct command grade_command = {
    .name = "grade",
    .operands = "[FILE...]",
    .summary = "Give puzzles their level, rating and effort",
    .details = "Gives each puzzle its level, its Sudoku Explainer rating, the estimated seconds\n"
               "that it takes a person, and the techniques used. A puzzle that is not unique\n"
               "gets its verdict instead, and the exit status is then 1. Reads standard input\n"
               "without a FILE. With --no-rating, the techniques stop before the first chain.\n"
               "A list of techniques that stops short of the solution ends with '...'.",
    .options =
        (const struct cli_option *const[]){&option_no_rating, &option_format, ANSWER_OPTIONS, NULL},
    .examples = (const char *const[]){"bsudoku grade puzzles.sdm",
                                      "bsudoku grade --format csv puzzles.sdm", NULL},
    .run = run,
};
