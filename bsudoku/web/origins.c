#include "web/origins.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "base/parse.h"

enum { MAX_HOST = 253 };

struct origin {
    bool secure;
    char host[MAX_HOST + 1];
    uint64_t port; // 0 for the scheme's own
};

static bs_status read_scheme(const char **text, struct origin *origin, bs_error *error) {
    origin->secure = strncasecmp(*text, "https://", strlen("https://")) == 0;
    if (!origin->secure && strncasecmp(*text, "http://", strlen("http://")) != 0) {
        return bs_fail(error, BS_INVALID, "it must start with https:// or http://");
    }
    *text = strstr(*text, "//") + 2;
    return BS_OK;
}

static bs_status read_host(const char **text, struct origin *origin, bs_error *error) {
    size_t length = strcspn(*text, ":/?#");
    if (**text == '[') {
        return bs_fail(error, BS_INVALID, "a policy cannot name an IPv6 address; use a host name");
    }
    if (length == 0 || length > MAX_HOST || **text == '.' || memmem(*text, length, "..", 2)) {
        return bs_fail(error, BS_INVALID, "it needs a host, as in https://example.org");
    }
    for (size_t i = 0; i < length; i++) {
        unsigned char letter = (*text)[i];
        if (letter > 127) {
            return bs_fail(error, BS_INVALID, "write the host in its ASCII form, with xn--");
        }
        if (!isalnum(letter) && letter != '-' && letter != '.') {
            return bs_fail(error, BS_INVALID, "a host has only letters, digits, hyphens and dots");
        }
        origin->host[i] = (char)tolower(letter);
    }
    *text += length;
    return BS_OK;
}

static bs_status read_port(const char **text, struct origin *origin, bs_error *error) {
    char digits[8];
    int length = (int)strcspn(++*text, "/?#");
    snprintf(digits, sizeof digits, "%.*s", length, *text);
    if (bs_parse_number(digits, 1, UINT16_MAX, &origin->port, error) != BS_OK) {
        return bs_fail(error, BS_INVALID, "its port must be a number from 1 to 65535");
    }
    origin->port = origin->port == (origin->secure ? 443 : 80) ? 0 : origin->port;
    *text += length;
    return BS_OK;
}

// Leaves `text` at what follows the origin.
static bs_status read_origin(const char **text, struct origin *origin, bs_error *error) {
    *origin = (struct origin){0};
    BS_TRY(read_scheme(text, origin, error));
    BS_TRY(read_host(text, origin, error));
    return **text == ':' ? read_port(text, origin, error) : BS_OK;
}

typedef struct {
    char text[sizeof "https://:65535" + MAX_HOST];
} origin_text;

static origin_text spell(const struct origin *origin) {
    origin_text name;
    snprintf(name.text, sizeof name.text, origin->port ? "%s://%s:%hu" : "%s://%s",
             origin->secure ? "https" : "http", origin->host, (uint16_t)origin->port);
    return name;
}

static bs_status parse_origin(const char *text, struct origin *origin, bs_error *error) {
    if (strchr(text, '*')) {
        return bs_fail(error, BS_INVALID, "wildcards are not allowed; name each origin");
    }
    if (strpbrk(text, " ,")) {
        return bs_fail(error, BS_INVALID,
                       "it has a space or a comma; repeat the option for each origin");
    }
    BS_TRY(read_origin(&text, origin, error));
    if (origin->host[strlen(origin->host) - 1] == '.') {
        return bs_fail(error, BS_INVALID, "leave out the dot after its host");
    }
    if (*text && strcmp(text, "/") != 0) {
        return bs_fail(error, BS_INVALID, "browsers allow a whole site or none of it, so write %s",
                       spell(origin).text);
    }
    return BS_OK;
}

static bool origins_have(const struct origins *origins, const char *origin) {
    for (const char *next = origins->list; *next++;) {
        size_t length = strcspn(next, " ");
        if (length == strlen(origin) && memcmp(next, origin, length) == 0) {
            return true;
        }
        next += length;
    }
    return false;
}

bs_status origins_add(struct origins *origins, const char *text, bs_error *error) {
    if (strchr(text, '@')) { // not quoted, since it may hold a password
        return bs_fail(error, BS_INVALID, "an origin has no '@', user name or password");
    }
    struct origin origin;
    if (parse_origin(text, &origin, error) != BS_OK) {
        return bs_error_prefix(error, "'%.80s' is not an origin", text);
    }
    origin_text name = spell(&origin);
    size_t used = strlen(origins->list), room = sizeof origins->list - used;
    if (!origins_have(origins, name.text) &&
        (size_t)snprintf(origins->list + used, room, " %s", name.text) >= room) {
        return bs_fail(error, BS_INVALID, "the origins must fit one header of %d characters",
                       MAX_ORIGINS_LENGTH);
    }
    return BS_OK;
}

const char *origins_match(const struct origins *origins, const struct request *request) {
    const char *origin = request_header(request, "Origin");
    return origin && origins_have(origins, origin) ? origin : NULL;
}

// Browsers send Sec-Fetch-Site only over HTTPS and to loopback. Elsewhere the Origin must be the
// Host, or, since a proxy may change that, the site's public address.
bool is_cross_origin(const struct request *request, const char *site_url) {
    const char *origin = request_header(request, "Origin");
    const char *relation = request_header(request, "Sec-Fetch-Site");
    if (!origin || relation) {
        return origin && strcmp(relation, "same-origin") != 0;
    }
    const char *host = request_header(request, "Host"), *slashes = strstr(origin, "//");
    if (host && slashes && strcasecmp(slashes + 2, host) == 0) {
        return false;
    }
    struct origin own;
    return !site_url || read_origin(&site_url, &own, &(bs_error){0}) != BS_OK ||
           strcmp(spell(&own).text, origin) != 0;
}
