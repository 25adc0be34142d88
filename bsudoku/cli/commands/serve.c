#include <signal.h>
#include <stdio.h>
#include <string.h>

#include "cli/language.h"
#include "cli/options.h"
#include "runtime/stop.h"
#include "web/site.h"

static const struct cli_option option_listen = {
    .name = "listen",
    .value_name = "HOST:PORT",
    .help = "where to listen; port 0 picks a free one (default: 127.0.0.1:8080)",
};
static const struct cli_option option_title = {
    .name = "title",
    .value_name = "TEXT",
    .help = "the name at the top of every page (default: Sudoku)",
};
static const struct cli_option option_site_url = {
    .name = "site-url",
    .value_name = "URL",
    .help = "the site's public address, for QR codes in booklets",
};
static const struct cli_option option_prefix = {
    .name = "prefix",
    .value_name = "PATH",
    .help = "a path, such as /sudoku, that a reverse proxy leaves in front of every request",
};
static const struct cli_option option_behind_proxy = {
    .name = "behind-proxy",
    .help = "tell clients apart by the last address in X-Forwarded-For",
};
static const struct cli_option option_allow_origin = {
    .name = "allow-origin",
    .value_name = "ORIGIN",
    .help = "a site, such as https://example.org, whose pages may frame /embed and call the API; "
            "repeat it for each",
    .repeats = true,
};
static const struct cli_option option_theme = {
    .name = "theme",
    .value_name = "DIR",
    .help = "a folder with any of theme.css, logo.svg, icon.svg, header.html and footer.html",
};
static const struct cli_option option_take_limit = {
    .name = "take-limit",
    .value_name = "N",
    .help = "puzzles that one client may take in an hour; 0 for no limit (default: 1000)",
    .max = 1000000000,
};
static const struct cli_option option_solve_seconds = {
    .name = "solve-seconds",
    .value_name = "N",
    .help = "seconds that the solver may work on one request (default: 5)",
    .min = 1,
    .max = 600,
};
static const struct cli_option option_idle_seconds = {
    .name = "idle-seconds",
    .value_name = "N",
    .help = "seconds that a connection may take to send a whole request (default: 15)",
    .min = 1,
    .max = 3600,
};
static const struct cli_option option_max_connections = {
    .name = "max-connections",
    .value_name = "N",
    .help = "connections at once (default: 512)",
    .min = 1,
    .max = 10000,
};

enum { MAX_PREFIX = 100 };

static const char *text_or(const struct arguments *arguments, const struct cli_option *option,
                           const char *fallback) {
    const char *text = arguments_text(arguments, option);
    return text ? text : fallback;
}

// Writes it without a final slash.
static bs_status parse_prefix(const char *text, char prefix[MAX_PREFIX + 1], bs_error *error) {
    static const char allowed[] =
        "/-._~0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
    size_t length = strlen(text);
    if (text[0] != '/' || length > MAX_PREFIX || strspn(text, allowed) < length ||
        strstr(text, "//")) {
        return bs_fail(error, BS_INVALID, "--prefix: '%.80s' is not a plain path such as /sudoku",
                       text);
    }
    snprintf(prefix, MAX_PREFIX + 1, "%.*s", (int)length - (text[length - 1] == '/'), text);
    return BS_OK;
}

static bs_status read_origins(const struct arguments *arguments, struct origins *origins,
                              bs_error *error) {
    for (int i = 0; i < arguments->given_count; i++) {
        const struct given_option *given = &arguments->given[i];
        if (given->option == &option_allow_origin) {
            BS_TRY(option_status(given->option, origins_add(origins, given->text, error), error));
        }
    }
    return BS_OK;
}

static bs_status run(const struct arguments *arguments, struct bank *bank, bs_error *error) {
    char prefix[MAX_PREFIX + 1];
    BS_TRY(parse_prefix(text_or(arguments, &option_prefix, "/"), prefix, error));
    struct site_options options = {
        .server.listen = text_or(arguments, &option_listen, "127.0.0.1:8080"),
        .server.prefix = prefix,
        .server.max_connections = (int)arguments_number(arguments, &option_max_connections, 512),
        .server.idle_seconds = (int)arguments_number(arguments, &option_idle_seconds, 15),
        .theme = arguments_text(arguments, &option_theme),
        .name = text_or(arguments, &option_title, "Sudoku"),
        .site_url = arguments_text(arguments, &option_site_url),
        .behind_proxy = arguments_has(arguments, &option_behind_proxy),
        .solve_seconds = (int)arguments_number(arguments, &option_solve_seconds, 5),
        .take_limit = (int)arguments_number(arguments, &option_take_limit, 1000),
    };
    BS_TRY(read_origins(arguments, &options.origins, error));
    BS_TRY(bank_find(bank, STORE_CREATE, error));
    // A bank that was named and is not there is more likely a slip than a wish.
    options.bank = bank->options;
    options.bank.mode = bank->default_url ? STORE_CREATE : STORE_EXISTING;
    signal(SIGPIPE, SIG_IGN);
    stop_on_signals();
    return site_run(&options, stop_flag(), error);
}

const struct command serve_command = {
    .name = "serve",
    .summary = "Run the puzzle website and its JSON API",
    .details = "Readers play puzzles from the bank, get hints and explanations, solve their own\n"
               "puzzles and print booklets. Other sites put /embed in a frame, or use the API,\n"
               "which is described at /api/v1/openapi.json.\n"
               "\n"
               "It speaks plain HTTP, so put a reverse proxy in front of it for TLS. While the\n"
               "database is down it answers 503. It runs until SIGINT or SIGTERM.",
    .options =
        OPTIONS(&option_listen, &option_title, &option_language, &option_site_url, &option_prefix,
                &option_behind_proxy, &option_allow_origin, &option_theme, &option_take_limit,
                &option_solve_seconds, &option_idle_seconds, &option_max_connections, BANK_OPTIONS),
    .examples = EXAMPLES(
        "bsudoku serve", "bsudoku serve --behind-proxy --prefix /sudoku --title 'The Gazette'",
        "bsudoku serve --allow-origin https://example.org --theme /etc/bsudoku/theme"),
    .run_on_bank = run,
};
