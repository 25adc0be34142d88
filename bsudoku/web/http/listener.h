// The listening socket.
#pragma once

#include "base/error.h"

struct listener {
    int socket;
    char address[80]; // as bound, so with the port that was chosen for port 0
};

// `address` is "HOST:PORT", "[IPV6]:PORT", or "PORT" for 127.0.0.1.
bs_status listener_open(const char *address, struct listener *listener, bs_error *error);
