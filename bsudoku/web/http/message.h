// A request that has arrived whole, and the response to it.
#pragma once

#include <jansson.h>

#include "base/buffer.h"

struct MHD_Connection;

struct request {
    const char *method;
    const char *path; // decoded
    char peer[64];    // the address at the other end
    json_t *fields;   // from the query, then from a form body; the values may be any bytes
    bs_buffer body;
    int refusal;        // 0, or the status for a limit that the request broke
    const char *reason; // for the refusal
    struct MHD_Connection *connection;
};

enum { MAX_RESPONSE_HEADERS = 12 };

struct response {
    int status;
    const char *type;
    bs_buffer body;
    int header_count;
    struct {
        const char *name;
        char *value; // freed by response_free_headers
    } headers[MAX_RESPONSE_HEADERS];
};

// NULL if it is absent or empty, as a form sends a field that was left blank.
const char *request_field(const struct request *request, const char *name);

// The last header of this name, or NULL.
const char *request_header(const struct request *request, const char *name);

// Reads the body into the fields. For routes that take a form: curl labels any body as one.
bs_status request_read_form(struct request *request, bs_error *error);

// Control characters in the value become spaces.
void response_header(struct response *response, const char *name, const char *format, ...)
    BS_PRINTF(3);

void response_free_headers(struct response *response);
