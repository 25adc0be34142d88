#include "web/routes/routes.h"

#include <stdlib.h>
#include <string.h>

#include "base/util.h"
#include "runtime/console.h"
#include "runtime/language.h"
#include "runtime/system.h"
#include "web/views/views.h"

struct route {
    const char *method;
    const char *path; // {id} stands for a number, and {name} for the rest of the path
    route_function *function;
};

// What is under /ui/ and /assets/ serves this site's own scripts, and may change with them.
static const struct route routes[] = {
    {"GET", "/", home_page},
    {"POST", "/take", take_form},
    {"GET", "/puzzle", find_form},
    {"GET", "/puzzle/{id}", puzzle_page},
    {"GET", "/puzzle/{id}/solution", solution_page},
    {"GET", "/puzzle/{id}.svg", puzzle_picture},
    {"GET", "/puzzle/{id}/solution.svg", solution_picture},
    {"GET", "/puzzle/{id}/explanation", explanation_page},
    {"GET", "/daily", daily_page},
    {"GET", "/embed", embed_page},
    {"POST", "/embed", embed_form},
    {"GET", "/solver", solver_page},
    {"GET", "/print", print_page},
    {"POST", "/print", print_form},
    {"POST", "/api/v1/take", take_api},
    {"GET", "/api/v1/puzzles/{id}", puzzle_api},
    {"GET", "/api/v1/daily", daily_api},
    {"POST", "/api/v1/solve", solve_api},
    {"POST", "/api/v1/hint", hint_api},
    {"GET", "/api/v1/stock", stock_api},
    {"GET", "/api/v1/openapi.json", openapi_get},
    {"GET", "/healthz", health_get},
    {"GET", "/metrics", metrics_get},
    {"GET", "/robots.txt", robots_get},
    {"GET", "/assets/{name}", asset_get},
    {"GET", "/ui/pattern", pattern_fragment},
    {"GET", "/ui/game", find_game},
    {"POST", "/ui/board", board_fragment},
    {"POST", "/ui/verdict", verdict_fragment},
    {"POST", "/ui/steps", steps_fragment},
    {"POST", "/ui/generate", generate_post},
    {"POST", "/ui/save", save_post},
};

enum { NO_ROUTE = BS_COUNT(routes) };
_Static_assert(NO_ROUTE + 1 < MAX_ROUTES, "the site counts traffic for each route");

void routes_label_traffic(struct site *site) {
    for (int i = 0; i <= NO_ROUTE; i++) {
        site->traffic[i].method = i < NO_ROUTE ? routes[i].method : "other";
        site->traffic[i].path = i < NO_ROUTE ? routes[i].path : "other";
    }
}

// A final slash is let pass, for people who retype a printed address.
static bool is_rest(const char *pattern, const char *path) {
    size_t length = strlen(pattern);
    return bs_starts(path, pattern) && (!path[length] || strcmp(path + length, "/") == 0);
}

static bool matches(const char *pattern, const char *path, int64_t *id) {
    // Proxies are told to hide this one by its name, so it has no other spelling.
    if (strcmp(pattern, "/metrics") == 0) {
        return strcmp(path, pattern) == 0;
    }
    size_t fixed = strcspn(pattern, "{");
    if (strncmp(pattern, path, fixed) != 0) {
        return false;
    }
    if (!bs_starts(pattern + fixed, "{id}")) {
        return pattern[fixed] || is_rest("", path + fixed);
    }
    size_t digits = strspn(path + fixed, "0123456789");
    *id = strtoll(path + fixed, NULL, 10);
    return digits > 0 && digits <= 18 &&
           is_rest(pattern + fixed + strlen("{id}"), path + fixed + digits);
}

static bs_status find_route(struct exchange *exchange, int *index, bs_error *error) {
    const char *method = exchange->request->method;
    bool gets = false;
    bool posts = false;
    for (*index = 0; *index < NO_ROUTE; ++*index) {
        const struct route *route = &routes[*index];
        if (matches(route->path, exchange->path, &exchange->id)) {
            if (strcmp(route->method, strcmp(method, "HEAD") == 0 ? "GET" : method) == 0) {
                return BS_OK;
            }
            *(strcmp(route->method, "GET") == 0 ? &gets : &posts) = true;
        }
    }
    if (!gets && !posts) {
        return bs_fail(error, BS_SHORT, N_("there is nothing at this address"));
    }
    const char *allowed = !gets ? "POST" : posts ? "GET, HEAD, POST" : "GET, HEAD";
    response_header(exchange->response, "Allow", "%s", allowed);
    return refuse(exchange, 405, error, N_("this address takes only %s"), allowed);
}

// The proxy may or may not have removed the prefix.
static const char *below_prefix(const char *path, const char *prefix) {
    size_t length = strlen(prefix);
    return bs_starts(path, prefix) && (path[length] == '/' || !path[length]) ? path + length : path;
}

// A proxy adds the address that it saw to the end. What comes before that, the client wrote.
static client_id identify(const struct site *site, const struct request *request) {
    const char *chain =
        site->options.behind_proxy ? request_header(request, "X-Forwarded-For") : NULL;
    const char *last = chain && strrchr(chain, ',') ? strrchr(chain, ',') + 1 : chain;
    client_id client = 0;
    if (!last || !client_parse(last, &client)) {
        client_parse(request->peer, &client);
    }
    return client;
}

static bs_status dispatch(struct exchange *exchange, int *index, bs_error *error) {
    if (exchange->request->refusal) {
        return refuse(exchange, exchange->request->refusal, error, "%s", exchange->request->reason);
    }
    const char *prefix = exchange->site->options.server.prefix;
    if (!*exchange->path && *prefix) {
        reply_redirect(exchange, "%s/", strrchr(prefix, '/') + 1);
        return BS_OK;
    }
    if (is_preflight(exchange)) {
        return reply_preflight(exchange, error);
    }
    BS_TRY(find_route(exchange, index, error));
    BS_TRY(check_origin(exchange, error));
    return routes[*index].function(exchange, error);
}

static const char *error_title(int status) {
    switch (status) {
    case 404:
        return _("Not found");
    case 410:
        return _("Withdrawn");
    case 429:
        return _("That is enough for now");
    case 503:
        return _("Back in a moment");
    default:
        return _("That did not work");
    }
}

static void reply_error(struct exchange *exchange, bs_status status, bs_error *error) {
    struct response *response = exchange->response;
    const char *message = error->message;
    if (status != BS_INVALID && status != BS_SHORT && status != BS_GONE) {
        response->status = 503;
        message = status == BS_NO_MEMORY
                      ? message
                      : N_("the puzzle bank cannot be reached just now; try again in a moment");
    } else if (response->status < 400) {
        response->status = status == BS_GONE ? 410 : status == BS_SHORT ? 404 : 400;
    }
    if (response->status == 503) {
        response_header(response, "Retry-After", "2");
    }
    bs_buffer_free(&response->body);
    bs_error second;
    const char *path = exchange->path;
    if (is_api(exchange) || bs_starts(path, "/healthz")) {
        status = reply_json(exchange, JSON_OF({"error", json_text(message)}), &second);
    } else if (bs_starts(path, "/ui/") && !bs_starts(path, "/ui/game")) { // that is a link
        status = reply_json(exchange, JSON_OF({"error", json_sentence(message)}), &second);
    } else {
        json_t *data = JSON_OF({"status", json_integer(response->status)},
                               {"title", json_text(error_title(response->status))},
                               {"message", json_sentence(message)});
        status = is_embed(exchange) ? reply_embed_error(exchange, data, &second)
                                    : reply_page(exchange, "error", data, &second);
    }
    if (status != BS_OK) {
        console_message("%s", second.message);
    }
}

void routes_answer(void *site, struct request *request, struct response *response) {
    double start = monotonic_seconds();
    struct exchange exchange = {.site = site, .request = request, .response = response};
    exchange.path = below_prefix(request->path, exchange.site->options.server.prefix);
    exchange.client = identify(site, request);

    bs_error error = {0};
    int index = NO_ROUTE;
    bs_status status = dispatch(&exchange, &index, &error);
    if (status != BS_OK) {
        give_back_puzzles(&exchange);
        reply_error(&exchange, status, &error);
    }
    store_records_free(&exchange.records);
    inventory_free(&exchange.inventory);
    free(exchange.tiers.items);
    free(exchange.shapes.shape);

    add_policy_headers(&exchange);
    exchange.site->taken += exchange.taken;
    exchange.site->traffic[index].responses[response->status / 100]++;
    exchange.site->traffic[index].microseconds += (int64_t)((monotonic_seconds() - start) * 1e6);
}
