// Writes the commands' descriptions as JSON, for the manual pages and the shell completion.
// It runs during the build and is not installed.
#include <jansson.h>
#include <stdio.h>

#include "cli/command.h"

// Appends, or gives NULL if the list or the item is NULL, so that a failure reaches the top.
static json_t *append(json_t *list, json_t *item) {
    if (json_array_append_new(list, item) != 0) {
        json_decref(list);
        return NULL;
    }
    return list;
}

static json_t *describe_texts(const char *const *texts) {
    json_t *list = json_array();
    for (; texts && *texts; texts++) {
        list = append(list, json_string(*texts));
    }
    return list;
}

static json_t *describe_option(const struct cli_option *option) {
    return json_pack("{ss ss? ss so ss?}", "name", option->name, "value", option->value_name,
                     "help", option->help, "choices", describe_texts(option->choices),
                     "environment", option->environment);
}

static json_t *describe_command(const struct command *command) {
    json_t *options = json_array();
    for (const struct cli_option *const *option = command->options; *option; option++) {
        options = append(options, describe_option(*option));
    }
    return json_pack("{ss ss? ss ss? so so}", "name", command->name, "operands", command->operands,
                     "summary", command->summary, "details", command->details, "options", options,
                     "examples", describe_texts(command->examples));
}

int main(int argc, char **argv) {
    json_t *list = json_array();
    for (const struct command *const *command = commands; *command; command++) {
        list = append(list, describe_command(*command));
    }
    bool written = argc == 2 && list && json_dump_file(list, argv[1], JSON_INDENT(1)) == 0;
    json_decref(list);
    if (!written) {
        fputs("usage: describe FILE, which must be writable\n", stderr);
    }
    return written ? 0 : 1;
}
