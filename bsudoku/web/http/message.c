#include "web/http/message.h"

#include <microhttpd.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

const char *request_field(const struct request *request, const char *name) {
    const char *value = json_string_value(json_object_get(request->fields, name));
    return value && *value ? value : NULL;
}

struct header_search {
    const char *name;
    const char *value;
};

static enum MHD_Result note_header(void *context, enum MHD_ValueKind kind, const char *name,
                                   const char *value) {
    (void)kind;
    struct header_search *search = context;
    if (strcasecmp(name, search->name) == 0) {
        search->value = value;
    }
    return MHD_YES;
}

const char *request_header(const struct request *request, const char *name) {
    struct header_search search = {name, NULL};
    MHD_get_connection_values(request->connection, MHD_HEADER_KIND, note_header, &search);
    return search.value;
}

static char *form_decode(char *text) {
    for (char *plus = strchr(text, '+'); plus; plus = strchr(plus, '+')) {
        *plus = ' ';
    }
    MHD_http_unescape(text);
    return text;
}

bs_status request_read_form(struct request *request, bs_error *error) {
    const char *type = request_header(request, MHD_HTTP_HEADER_CONTENT_TYPE);
    const char *form = MHD_HTTP_POST_ENCODING_FORM_URLENCODED;
    if (request->body.length && (!type || strncasecmp(type, form, strlen(form)) != 0)) {
        return bs_fail(error, BS_INVALID, N_("send the fields in the query, or as %s"), form);
    }
    for (char *rest = request->body.length ? request->body.data : NULL; rest;) {
        char *value = strsep(&rest, "&");
        char *name = form_decode(strsep(&value, "="));
        json_t *text = json_string_nocheck(value ? form_decode(value) : "");
        if (json_object_set_new_nocheck(request->fields, name, text) != 0) {
            return bs_fail_memory(error);
        }
    }
    return BS_OK;
}

void response_header(struct response *response, const char *name, const char *format, ...) {
    char *value = NULL;
    va_list values;
    va_start(values, format);
    bool made =
        response->header_count < MAX_RESPONSE_HEADERS && vasprintf(&value, format, values) >= 0;
    va_end(values);
    if (!made) {
        response->body.failed = true;
        return;
    }
    response->headers[response->header_count].name = name;
    response->headers[response->header_count++].value = value;
    for (; *value; value++) {
        if ((unsigned char)*value < ' ') {
            *value = ' ';
        }
    }
}

void response_free_headers(struct response *response) {
    while (response->header_count > 0) {
        free(response->headers[--response->header_count].value);
    }
}
