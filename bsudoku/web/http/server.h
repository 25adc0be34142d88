// An HTTP server that knows limits but no routes. Each connection has its own thread, so a slow
// answer holds up nobody else.
#pragma once

#include "web/http/message.h"

enum { MAX_BODY_BYTES = 256 * 1024 };

struct server_options {
    const char *listen;
    int max_connections;
    int idle_seconds;
    // Called for refused requests too. The response starts as an empty 200.
    void (*answer)(void *context, struct request *request, struct response *response);
    void *context;
};

struct server;

bs_status server_start(const struct server_options *options, struct server **server,
                       bs_error *error);

// "127.0.0.1:8080".
const char *server_address(const struct server *server);

// Enforces the idle time; call it a few times a second.
void server_tick(struct server *server);

// Lets the requests that are being answered finish, then frees the server.
void server_stop(struct server *server);
