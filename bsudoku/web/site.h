// The puzzle website and its JSON API.
#pragma once

#include "store/store.h"
#include "web/http/server.h"
#include "web/origins.h"

struct site_options {
    struct store_options bank;
    struct server_options server;
    struct origins origins;
    const char *theme;    // a folder, or NULL
    const char *name;     // in the masthead
    const char *site_url; // for the QR codes of booklets, or NULL
    bool behind_proxy;    // clients are told apart by X-Forwarded-For
    int solve_seconds;    // for one request
    int take_limit;       // puzzles for one client in an hour; 0 for no limit
};

// Serves until `stop` is set. A bank that is down does not keep it from starting.
bs_status site_run(const struct site_options *options, const atomic_bool *stop, bs_error *error);
