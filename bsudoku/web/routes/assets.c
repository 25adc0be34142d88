// The files that are built into the program, and those of the theme.
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <xxhash.h>

#include "web/routes/routes.h"

static const char *type_of(const char *name) {
    static const char *const types[][2] = {
        {".css", "text/css; charset=utf-8"},   {".js", "text/javascript; charset=utf-8"},
        {".json", "application/json"},         {".svg", "image/svg+xml"},
        {".txt", "text/plain; charset=utf-8"},
    };
    for (int i = 0; i < BS_COUNT(types); i++) {
        if (strcmp(strchrnul(name, '.'), types[i][0]) == 0) {
            return types[i][1];
        }
    }
    return "application/octet-stream";
}

static bs_status reply_asset(struct exchange *exchange, const char *name, bs_error *error) {
    const struct embedded_file *file = exchange->site->theme.assets;
    while (file->name && strcmp(file->name, name) != 0) {
        file++;
    }
    if (!file->name) {
        return bs_fail(error, BS_SHORT, N_("there is no such file"));
    }
    const bs_buffer *messages = &exchange->site->messages;
    struct embedded_file translated = {name, messages->data, messages->length};
    if (messages->length && strcmp(name, "messages.js") == 0) {
        file = &translated;
    }
    char tag[24];
    snprintf(tag, sizeof tag, "\"%016" PRIx64 "\"", (uint64_t)XXH3_64bits(file->data, file->size));
    struct response *response = exchange->response;
    response_header(response, "ETag", "%s", tag);
    const char *cached = request_header(exchange->request, "If-None-Match");
    response->status = cached && strstr(cached, tag) ? 304 : 200;
    response->type = type_of(name);
    // The library leaves the body out of a 304, and needs it for the length.
    bs_buffer_append(&response->body, file->data, file->size);
    return bs_buffer_status(&response->body, error);
}

bs_status asset_get(struct exchange *exchange, bs_error *error) {
    return reply_asset(exchange, exchange->path + strlen("/assets/"), error);
}

bs_status openapi_get(struct exchange *exchange, bs_error *error) {
    return reply_asset(exchange, "openapi.json", error);
}

bs_status robots_get(struct exchange *exchange, bs_error *error) {
    return reply_asset(exchange, "robots.txt", error);
}
