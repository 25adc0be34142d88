// What browsers may do with the site's answers. Allowed origins may frame /embed and call /api/.
#include <string.h>

#include "web/routes/routes.h"

bool is_embed(const struct exchange *exchange) {
    return strcmp(exchange->path, "/embed") == 0 || strcmp(exchange->path, "/embed/") == 0;
}

static bool has_origins(const struct exchange *exchange) {
    return exchange->site->options.origins.list[0];
}

static bool is_shared_api(const struct exchange *exchange) {
    return has_origins(exchange) && is_api(exchange);
}

bool is_preflight(const struct exchange *exchange) {
    return is_shared_api(exchange) && strcmp(exchange->request->method, "OPTIONS") == 0 &&
           request_header(exchange->request, "Access-Control-Request-Method");
}

// A browser sends another site's POST and only hides the answer, so the puzzles would be gone.
bs_status check_origin(struct exchange *exchange, bs_error *error) {
    const struct site_options *options = &exchange->site->options;
    const struct request *request = exchange->request;
    bool guarded = has_origins(exchange) && strcmp(request->method, "POST") == 0;
    if ((guarded || is_preflight(exchange)) && !origins_match(&options->origins, request) &&
        is_cross_origin(request, options->site_url)) {
        return refuse(exchange, 403, error,
                      N_("pages at %.100s may not use this site; its owner can allow them with "
                         "--allow-origin"),
                      request_header(request, "Origin"));
    }
    return BS_OK;
}

bs_status reply_preflight(struct exchange *exchange, bs_error *error) {
    BS_TRY(check_origin(exchange, error));
    struct response *response = exchange->response;
    response->status = 204;
    response_header(response, "Access-Control-Allow-Methods", "GET, HEAD, POST");
    response_header(response, "Access-Control-Allow-Headers", "Content-Type");
    response_header(response, "Access-Control-Max-Age", "600");
    return BS_OK;
}

void add_policy_headers(struct exchange *exchange) {
    struct response *response = exchange->response;
    const struct origins *origins = &exchange->site->options.origins;
    response_header(
        response, "Content-Security-Policy",
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'self'%s",
        is_embed(exchange) ? origins->list : "");
    response_header(response, "X-Content-Type-Options", "nosniff");
    response_header(response, "Referrer-Policy", "same-origin");
    // A day begins, or a puzzle is withdrawn, while a cache holds the answer from before.
    response_header(response, "Cache-Control", "no-cache");
    if (!is_shared_api(exchange)) {
        return;
    }
    response_header(response, "Vary", "Origin");
    const char *origin = origins_match(origins, exchange->request);
    if (origin) {
        response_header(response, "Access-Control-Allow-Origin", "%s", origin);
        response_header(response, "Access-Control-Expose-Headers", "Retry-After, Age");
    }
}
