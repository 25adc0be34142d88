// The open connections: how many there are, and which have been too slow to send a request.
// libmicrohttpd's own timeout starts again with every byte, so a trickle would outlast it.
#pragma once

#include <pthread.h>
#include <stdbool.h>

struct connection {
    int socket;
    bool admitted;                // within the limit when it opened
    _Atomic double waiting_since; // for a whole request; 0 while one is being answered
    struct connection *next;
    struct connection **link; // what points to this one
};

struct connections {
    int limit;
    _Atomic int admitted;
    pthread_mutex_t lock;
    struct connection *first;
};

// NULL when out of memory.
struct connection *connections_add(struct connections *connections, int socket);
void connections_remove(struct connections *connections, struct connection *connection);

// Shuts down those that have waited longer than this. One over the limit gets a second at most.
void connections_sweep(struct connections *connections, int idle_seconds);
