// What a route is given, and the ways it can answer.
#pragma once

#include "base/util.h"
#include "model/record.h"
#include "render/json.h"
#include "web/allowance.h"
#include "web/http/message.h"
#include "web/site.h"
#include "web/stock_cache.h"
#include "web/theme.h"
#include "web/workers.h"

enum { MAX_ROUTES = 48, STATUS_CLASSES = 6 };

struct traffic {
    const char *method;
    const char *path; // such as "/puzzle/{id}"
    _Atomic int64_t responses[STATUS_CLASSES];
    _Atomic int64_t microseconds;
};

// Shared by all requests.
struct site {
    struct site_options options;
    bs_buffer messages; // assets/messages.js, or empty for English
    struct theme theme;
    struct pool pool;
    struct pool counter; // one connection, for `totals`
    atomic_bool closing; // ends the wait for a count
    struct stock_cache survey;
    struct stock_cache totals;
    struct workers workers;
    struct allowance takes;
    struct allowance work; // seconds
    _Atomic int64_t taken;
    struct traffic traffic[MAX_ROUTES]; // by route, up to one without a path
};

struct exchange {
    struct site *site;
    struct request *request;
    struct response *response;
    const char *path; // below the prefix
    int64_t id;       // the {id} in the path
    client_id client;
    struct store_records records; // freed after the route returns
    struct inventory inventory;   // likewise
    struct tiers tiers;           // likewise
    bs_shape_slot shapes;         // likewise
    int64_t taken;                // by take_puzzles, and not given back
};

// A route fails with BS_INVALID for 400 and BS_SHORT for 404, and the reader sees the message.
// Other failures are 503, with a message that gives nothing of the database away.
typedef bs_status route_function(struct exchange *exchange, bs_error *error);

// Fails with another HTTP status: `return refuse(exchange, 429, error, "...")`.
#define refuse(exchange, http_status, error, ...)                                                  \
    ((exchange)->response->status = (http_status), bs_fail(error, BS_INVALID, __VA_ARGS__))

// Whether the request is for a program, and not for a page or its script.
bool is_api(const struct exchange *exchange);

// These release `data`. NULL counts as out of memory.
bs_status reply_json(struct exchange *exchange, json_t *data, bs_error *error);
bs_status reply_page(struct exchange *exchange, const char *template, json_t *data,
                     bs_error *error);

// 303 to a path such as "puzzle/7".
void reply_redirect(struct exchange *exchange, const char *format, ...) BS_PRINTF(2);

// The shape of any puzzle. That of a jigsaw or a killer lasts until the next call.
bs_status puzzle_shape(struct exchange *exchange, bs_size size, const char *layout,
                       const bs_shape **shape, bs_error *error);

// Runs long work within the limits on workers, on one request's time and on one client's.
bs_status run_work(struct exchange *exchange, work_function *work, void *context, bs_error *error);
