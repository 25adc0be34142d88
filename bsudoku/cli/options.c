#include "cli/options.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "logic/kind_parser.h"
#include "logic/technique.h"
#include "runtime/system.h"

const struct cli_option option_size = {
    .name = "size",
    .value_name = "SIZE",
    .help = "the board: 4x4 to 32x32, twin, samurai, or a variant such as killer, jigsaw, windoku, "
            "x or 6x6:jigsaw",
};
const struct cli_option option_box = {
    .name = "box",
    .value_name = "ROWSxCOLS",
    .help = "the shape of one box, which implies the size",
};
const struct cli_option option_level = {
    .name = "level",
    .value_name = "LEVEL",
    .help = "only this level",
    .choices = bs_level_names,
};
const struct cli_option option_symmetry = {
    .name = "symmetry",
    .value_name = "NAME",
    .help = "the symmetry of the clue pattern",
    .choices = bs_symmetry_names,
};
const struct cli_option option_rating = {
    .name = "rating",
    .value_name = "MIN-MAX",
    .help = "only Sudoku Explainer ratings in this range, such as 4.0-6.0",
};
const struct cli_option option_clues = {
    .name = "clues",
    .value_name = "MIN-MAX",
    .help = "only this many clues, such as 36-45",
};
const struct cli_option option_effort = {
    .name = "effort",
    .value_name = "MIN-MAX",
    .help = "only 9x9 puzzles that take a typical player this many seconds, such as 300-600",
};
const struct cli_option option_hardest = {
    .name = "hardest",
    .value_name = "TECHNIQUE",
    .help = "only puzzles whose rating is set by this technique, such as x-wing",
};
const struct cli_option option_tier = {
    .name = "tier",
    .value_name = "NAME",
    .help = "only puzzles of this tier of the bank, which implies the size",
};
const struct cli_option option_count = {
    .name = "count",
    .value_name = "N",
    .help = "how many puzzles",
    .min = 1,
    .max = 1000000000000,
};
const struct cli_option option_seed = {
    .name = "seed",
    .value_name = "N",
    .help = "make the same puzzles every time (default: a random seed)",
    .max = UINT64_MAX,
};
const struct cli_option option_threads = {
    .name = "threads",
    .value_name = "N",
    .help = "worker threads (default: one for each core)",
    .min = 1,
    .max = 1024,
};
const struct cli_option option_work_limit = {
    .name = "work-limit",
    .value_name = "N",
    .help = "work allowed for one puzzle, in units of about a millisecond (default: 5000)",
    .min = 1,
    .max = 1000000000,
};
const struct cli_option option_call_limit = {
    .name = "call-limit",
    .value_name = "N",
    .help = "guesses allowed in one uniqueness check; a check that reaches the limit keeps its "
            "clue (default: 100000, or 200 on large boards)",
    .min = 1,
    .max = 1000000000,
};
const struct cli_option option_time_limit = {
    .name = "time-limit",
    .value_name = "SECONDS",
    .help = "stop after this long and keep what was made",
    .min = 1,
    .max = 31536000,
};
const struct cli_option option_technique = {
    .name = "technique",
    .value_name = "NAME",
    .help = "only puzzles whose solve path uses this technique, such as x-wing",
};
const struct cli_option option_base = {
    .name = "base",
    .value_name = "FILE",
    .help = "keep the clues of the grid in FILE in every puzzle",
};
const struct cli_option option_no_rating = {
    .name = "no-rating",
    .help = "leave rating and effort empty, which is much faster",
};
const struct cli_option option_database = {
    .name = "database",
    .value_name = "URL",
    .help = "the bank: sqlite:PATH or mysql://USER[:PASSWORD]@HOST[:PORT]/NAME (default: an "
            "SQLite file in your data directory)",
    .environment = "BSUDOKU_DATABASE",
};
const struct cli_option option_config = {
    .name = "config",
    .value_name = "FILE",
    .help = "the plan, which may also name the database",
};
const struct cli_option option_record_format = {
    .name = "format",
    .value_name = "FORMAT",
    .help = "what to write (default: grid on a terminal, else line)",
    .choices = record_format_names,
};
const struct cli_option option_quiet = {
    .name = "quiet",
    .help = "print nothing unless something fails",
};

static const struct cli_option *kind_option(const char *key) {
    static const struct cli_option *const options[] = {KIND_OPTIONS};
    const struct cli_option *const *option = options;
    while (strcmp((*option)->name, key) != 0) {
        option++;
    }
    return *option;
}

static const char *kind_text(const void *arguments, const char *key) {
    return arguments_text(arguments, kind_option(key));
}

bs_status options_input(const struct arguments *arguments, struct input *input, bs_error *error) {
    static const char *const standard_input[] = {"-"};
    *input = (struct input){
        .paths = arguments->operand_count ? arguments->operands : standard_input,
        .path_count = arguments->operand_count ? arguments->operand_count : 1,
    };
    bs_kind_source source = {.text_of = kind_text, .context = arguments};
    bs_status status = bs_kind_parse_size(&source, &input->options.size, error);
    input->options.fixed_boxes = source.fixed_boxes;
    return option_status(kind_option(source.key), status, error);
}

bs_status options_kind(const struct arguments *arguments, bs_kind *kind, bs_error *error) {
    bs_kind_source source = {.text_of = kind_text, .context = arguments};
    *kind = BS_ANY_9X9;
    bs_status status = bs_kind_parse(&source, kind, error);
    return option_status(kind_option(source.key), status, error);
}

// One of the options for which the recipe's puzzles must be rated.
static const struct cli_option *rating_option(const bs_recipe *recipe) {
    if (recipe->technique || recipe->kind.hardest) {
        return recipe->technique ? &option_technique : &option_hardest;
    }
    return bs_range_is_set(recipe->kind.rating) ? &option_rating : &option_effort;
}

bs_status options_recipe(const struct arguments *arguments, bs_recipe *recipe, uint8_t *base,
                         bs_error *error) {
    *recipe = (bs_recipe){
        .technique = arguments_text(arguments, &option_technique),
        .seed = arguments_number(arguments, &option_seed, 0),
        .call_limit = (uint32_t)arguments_number(arguments, &option_call_limit, 0),
        .rate = !arguments_has(arguments, &option_no_rating),
    };
    BS_TRY(options_kind(arguments, &recipe->kind, error));
    if (recipe->kind.symmetry == BS_SYMMETRY_ANY && !recipe->kind.tier.text[0]) {
        recipe->kind.symmetry = BS_ROTATE180;
    }
    if (!recipe->rate && bs_recipe_selects_by_rating(recipe)) {
        return bs_fail(error, BS_INVALID, "--%s needs ratings, so it cannot go with --no-rating",
                       rating_option(recipe)->name);
    }
    if (recipe->technique) {
        bs_technique technique = BS_NO_TECHNIQUE;
        bs_status status = bs_rated_technique_parse(recipe->technique, &technique, error);
        BS_TRY(option_status(&option_technique, status, error));
    }
    const char *base_path = arguments_text(arguments, &option_base);
    if (base_path && recipe->kind.tier.text[0]) {
        return bs_fail(error, BS_INVALID,
                       "--base cannot go with --tier; give the tier's limits instead");
    }
    if (base_path) {
        struct input input;
        BS_TRY(bs_base_size_check(recipe->kind.size, error));
        BS_TRY(options_input(arguments, &input, error));
        BS_TRY(input_read_one(base_path, &input.options, &recipe->kind.size, base, error));
        recipe->base = base;
    }
    return arguments_has(arguments, &option_seed) ? BS_OK : fresh_seed(&recipe->seed, error);
}

static bs_status add_id(struct id_list *list, const char *word, int most, bs_error *error) {
    uint64_t id = 0;
    BS_TRY(bs_parse_number(word, 1, INT64_MAX, &id, error));
    if (list->count == most) {
        return bs_fail(error, BS_INVALID, "there are more than %d ids", most);
    }
    for (int i = 0; i < list->count; i++) {
        if (list->ids[i] == (int64_t)id) {
            return bs_fail(error, BS_INVALID, "%" PRIu64 " is given twice", id);
        }
    }
    list->ids[list->count++] = (int64_t)id;
    return BS_OK;
}

bs_status options_ids(const struct arguments *arguments, const struct cli_option *option, int most,
                      struct id_list *list, bs_error *error) {
    bs_buffer words = {0};
    for (int i = 0; i < arguments->given_count; i++) {
        if (arguments->given[i].option == option) {
            bs_buffer_printf(&words, "%s ", arguments->given[i].text);
        }
    }
    for (int i = 0; i < arguments->operand_count; i++) {
        bs_buffer_printf(&words, "%s ", arguments->operands[i]);
    }
    *list = (struct id_list){.ids = calloc(words.length / 2 + 1, sizeof *list->ids)};
    bs_status status = list->ids ? bs_buffer_status(&words, error) : bs_fail_memory(error);
    for (char *rest = words.data; rest && status == BS_OK;) {
        const char *word = strsep(&rest, ", \t\r\n");
        status = word[0] ? add_id(list, word, most, error) : BS_OK;
    }
    bs_buffer_free(&words);
    return status;
}

int options_threads(const struct arguments *arguments) {
    return (int)arguments_number(arguments, &option_threads, (uint64_t)usable_cores());
}

struct solving options_solving(const struct arguments *arguments) {
    return (struct solving){
        .threads = options_threads(arguments),
        .budget.work = (uint32_t)arguments_number(arguments, &option_work_limit, BS_DEFAULT_WORK),
    };
}

struct record_style options_record_style(const struct arguments *arguments) {
    enum record_format usual = isatty(STDOUT_FILENO) ? RECORD_GRID : RECORD_LINE;
    return (struct record_style){arguments_number(arguments, &option_record_format, usual),
                                 .from_bank = true,
                                 .tier_column = arguments_has(arguments, &option_tier)};
}
