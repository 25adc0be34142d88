#include "web/exchange.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/util.h"
#include "runtime/language.h"
#include "runtime/system.h"
#include "web/template.h"

bool is_api(const struct exchange *exchange) {
    return bs_starts(exchange->path, "/api/");
}

bs_status reply_json(struct exchange *exchange, json_t *data, bs_error *error) {
    exchange->response->type = "application/json";
    render_json_line(&exchange->response->body, data);
    return bs_buffer_status(&exchange->response->body, error);
}

// Every link is relative, so the site works under any prefix without being told of it.
static void append_root(bs_buffer *out, const struct exchange *exchange) {
    bs_buffer_puts(out, "./");
    for (const char *next = exchange->path; *next; next++) {
        if (*next == '/' && next != exchange->path) {
            bs_buffer_puts(out, "../");
        }
    }
}

bs_status reply_page(struct exchange *exchange, const char *template, json_t *data,
                     bs_error *error) {
    bs_buffer root = {0};
    append_root(&root, exchange);
    data = JSON_WITH(data, {"root", json_from_buffer(&root)},
                     {"site_name", json_text(exchange->site->options.name)},
                     {"theme", theme_view(&exchange->site->theme)},
                     {"solve_seconds", json_integer(exchange->site->options.solve_seconds)},
                     {"language", json_string(bs_catalogue_language(language()))},
                     {"right_to_left", json_boolean(bs_catalogue_is_right_to_left(language()))},
                     {"can_print", json_boolean(BSUDOKU_PDF)},
                     {"page", JSON_OF({template, json_true()})});
    if (!data) {
        return bs_fail_memory(error);
    }
    exchange->response->type = "text/html; charset=utf-8";
    bs_status status = template_render(&exchange->response->body, exchange->site->theme.templates,
                                       template, data, error);
    json_decref(data);
    return status;
}

void reply_redirect(struct exchange *exchange, const char *format, ...) {
    char *path = NULL;
    va_list values;
    va_start(values, format);
    int length = vasprintf(&path, format, values);
    va_end(values);
    if (length < 0) {
        exchange->response->body.failed = true;
        return;
    }
    bs_buffer root = {0};
    append_root(&root, exchange);
    exchange->response->status = 303;
    response_header(exchange->response, "Location", "%s%s", bs_buffer_text(&root), path);
    bs_buffer_free(&root);
    free(path);
}

bs_status puzzle_shape(struct exchange *exchange, bs_size size, const char *layout,
                       const bs_shape **shape, bs_error *error) {
    return layout || bs_size_has_pieces(size)
               ? bs_shape_for(&exchange->shapes, size, layout, shape, error)
               : shape_of(size, shape, error);
}

bs_status run_work(struct exchange *exchange, work_function *work, void *context, bs_error *error) {
    struct site *site = exchange->site;
    int seconds = site->options.solve_seconds;
    double deposit = seconds / 4.0; // held until it is known what the work took
    double start = monotonic_seconds();
    double wait = allowance_spend(&site->work, exchange->client, deposit, start);
    if (wait > 0) {
        response_header(exchange->response, "Retry-After", "%.0f", ceil(wait));
        return refuse(exchange, 429, error,
                      N_("you have had your share of the solver; try again in a few seconds"));
    }
    bs_status status = workers_run(&site->workers, seconds, work, context, error);
    double now = monotonic_seconds();
    allowance_adjust(&site->work, exchange->client, now - start - deposit, now);
    if (status == BS_RETRY) {
        return refuse(exchange, 503, error, N_("the solver is busy; try again in a moment"));
    }
    return status;
}
