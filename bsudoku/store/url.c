// No error here quotes the URL: when its form is wrong, any part of it may be the password.
#include "store/url.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/parse.h"
#include "base/util.h"

#define SERVER_FORM "mysql://USER[:PASSWORD]@HOST[:PORT]/NAME"

static bs_status malformed(const char *problem, bs_error *error) {
    return bs_fail(error, BS_INVALID,
                   "the database URL %s; write " SERVER_FORM
                   ", with %%2F for a / and %%25 for a %% in the password",
                   problem);
}

bs_status url_set(char **field, bs_error *error, const char *format, ...) {
    free(*field);
    va_list values;
    va_start(values, format);
    if (vasprintf(field, format, values) < 0) {
        *field = NULL;
    }
    va_end(values);
    return *field ? BS_OK : bs_fail_memory(error);
}

static bs_status keep_path(const char *path, const char *folder, char **kept, bs_error *error) {
    return folder && path[0] != '/' ? url_set(kept, error, "%s/%s", folder, path)
                                    : url_set(kept, error, "%s", path);
}

// Undoes %XX in place and keeps a copy, as a path if there is a `folder`.
static bs_status keep(char *text, const char *folder, char **kept, bs_error *error) {
    char *out = text;
    for (const char *in = text; *in; in++) {
        if (*in != '%') {
            *out++ = *in;
            continue;
        }
        bool hex = isxdigit((unsigned char)in[1]) && isxdigit((unsigned char)in[2]);
        long byte = hex ? strtol((char[]){in[1], in[2], '\0'}, NULL, 16) : 0;
        if (byte == 0) {
            return malformed("has a % that does not start a code such as %40", error);
        }
        *out++ = (char)byte;
        in += 2;
    }
    *out = '\0';
    return keep_path(text, folder, kept, error);
}

static bs_status parse_host(char *text, struct url_host *host, bs_error *error) {
    char *port = text;
    if (text[0] == '[') { // an IPv6 address
        port = ++text;
        strsep(&port, "]");
        if (!port || (*port && *port != ':')) {
            return malformed("has a bad IPv6 address", error);
        }
    }
    strsep(&port, ":");
    uint64_t number = 0;
    if (port && bs_parse_number(port, 1, 65535, &number, error) != BS_OK) {
        return malformed("has a port that is not from 1 to 65535", error);
    }
    host->port = (int)number;
    return text[0] ? keep(text, NULL, &host->name, error) : malformed("has no host", error);
}

static bs_status parse_parameter(char *value, const char *folder, struct url *url,
                                 bs_error *error) {
    const char *key = strsep(&value, "=");
    char **path = !strcmp(key, "socket")        ? &url->socket
                  : !strcmp(key, "option-file") ? &url->option_file
                  : !strcmp(key, "tls-ca")      ? &url->tls_settings[TLS_CA]
                  : !strcmp(key, "tls-cert")    ? &url->tls_settings[TLS_CERT]
                  : !strcmp(key, "tls-key")     ? &url->tls_settings[TLS_KEY]
                                                : NULL;
    if (!path && strcmp(key, "tls") != 0 && strcmp(key, "timeout") != 0) {
        return bs_fail(error, BS_INVALID,
                       "the database URL has an unknown parameter; use socket, option-file, tls, "
                       "tls-ca, tls-cert, tls-key or timeout");
    }
    if (!value || !value[0]) {
        return bs_fail(error, BS_INVALID, "the database URL's %s has no value", key);
    }
    if (path) {
        return keep(value, folder, path, error);
    }
    if (strcmp(key, "tls") == 0) {
        url->tls = TLS_REQUIRED;
        return strcmp(value, "on") == 0
                   ? BS_OK
                   : bs_fail(error, BS_INVALID,
                             "the database URL's tls must be 'on', or be left out");
    }
    uint64_t seconds;
    if (bs_parse_number(value, 1, 86400, &seconds, error) != BS_OK) {
        return bs_fail(error, BS_INVALID, "the database URL's timeout must be 1 to 86400 seconds");
    }
    url->timeout_seconds = (int)seconds;
    return BS_OK;
}

// `text` is what follows "mysql://". It is cut up in place.
static bs_status parse_server(char *text, const char *folder, struct url *url, bs_error *error) {
    char *account = strsep(&text, "/");
    char *database = strsep(&text, "?");
    if (!database || !database[0] || strpbrk(database, "/@")) {
        return malformed("does not end in a database's name", error);
    }
    char *hosts = strrchr(account, '@');
    if (hosts) {
        *hosts++ = '\0';
    } else {
        hosts = account;
        account = NULL;
    }
    char *user = strsep(&account, ":");
    bool named = user && user[0];
    BS_TRY(url_set(&url->name, error, "mysql://%s%s%s/%s", named ? user : "", named ? "@" : "",
                   hosts, database));
    BS_TRY(named ? keep(user, NULL, &url->user, error) : BS_OK);
    BS_TRY(account ? keep(account, NULL, &url->password, error) : BS_OK);
    BS_TRY(keep(database, NULL, &url->database, error));
    while (hosts) {
        if (url->host_count == URL_MAX_HOSTS) {
            return bs_fail(error, BS_INVALID, "the database URL lists more than %d hosts",
                           URL_MAX_HOSTS);
        }
        BS_TRY(parse_host(strsep(&hosts, ","), &url->hosts[url->host_count++], error));
    }
    while (text) {
        BS_TRY(parse_parameter(strsep(&text, "&"), folder, url, error));
    }
    if (url->socket && (url->host_count > 1 || strcmp(url->hosts[0].name, "localhost") != 0)) {
        return bs_fail(error, BS_INVALID, "a database URL with a socket must have host localhost");
    }
    return BS_OK;
}

static bs_status parse_file(const char *path, const char *folder, struct url *url,
                            bs_error *error) {
    const char *query = strchr(path, '?');
    const char *problem = !path[0] ? "has no path"
                          : query && strchr(query, '=')
                              ? "has parameters, which only a server takes"
                          : !strcmp(path, ":memory:") ? "must name a file"
                          : path[0] == '~'            ? "starts with ~, which is not expanded here"
                          : strspn(path, "/") == 2    ? "has two slashes before its path"
                                                      : NULL;
    if (problem) {
        return bs_fail(error, BS_INVALID,
                       "the database URL %s; write sqlite:bank.sqlite or sqlite:/full/path",
                       problem);
    }
    // With a folder in front, SQLite cannot read the name as a URI.
    BS_TRY(keep_path(path, folder ? folder : ".", &url->path, error));
    return url_set(&url->name, error, "sqlite:%s", folder ? url->path : path);
}

bs_status url_parse(const char *text, const char *folder, struct url *url, bs_error *error) {
    *url = (struct url){0};
    if (bs_starts(text, "sqlite:")) {
        return parse_file(bs_after(text, "sqlite:"), folder, url, error);
    }
    if (!bs_starts(text, "mysql://") && !bs_starts(text, "mariadb://")) {
        return bs_fail(error, BS_INVALID,
                       "the database URL is of an unknown kind; write sqlite:PATH or " SERVER_FORM);
    }
    char *copy = strdup(strstr(text, "//") + strlen("//"));
    bs_status status = copy ? parse_server(copy, folder, url, error) : bs_fail_memory(error);
    free(copy);
    return status;
}

void url_free(struct url *url) {
    char *strings[] = {url->name,     url->path,   url->user,       url->password,
                       url->database, url->socket, url->option_file};
    for (size_t i = 0; i < sizeof strings / sizeof *strings; i++) {
        free(strings[i]);
    }
    for (int i = 0; i < TLS_SETTING_COUNT; i++) {
        free(url->tls_settings[i]);
    }
    for (int i = 0; i < url->host_count; i++) {
        free(url->hosts[i].name);
    }
    *url = (struct url){0};
}
