// The other sites whose pages may frame the player and call the API.
#pragma once

#include "web/http/message.h"

// They all go in one header, and nginx gives a response's headers 4 KiB.
enum { MAX_ORIGINS_LENGTH = 3000 };

// Start from {0}. Each origin is spelt as browsers send it, and has a space before it.
struct origins {
    char list[MAX_ORIGINS_LENGTH + 1];
};

// Takes an origin as people type it, such as "HTTPS://Example.org:443/".
bs_status origins_add(struct origins *origins, const char *text, bs_error *error);

// The request's Origin if it is one of them, or else NULL.
const char *origins_match(const struct origins *origins, const struct request *request);

// Whether a browser sent it for a page of another site. `site_url` may be NULL.
bool is_cross_origin(const struct request *request, const char *site_url);
