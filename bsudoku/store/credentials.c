// The client library can read option files, but it ignores one that is missing, lets one undo the
// session's safety settings, and falls back to plain text when one asks for TLS.
#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "base/parse.h"
#include "base/util.h"
#include "store/url.h"

static char *trim(char *text) {
    while (isspace((unsigned char)*text)) {
        text++;
    }
    for (char *end = strchr(text, '\0'); end > text && isspace((unsigned char)end[-1]);) {
        *--end = '\0';
    }
    return text;
}

static void cut_comment(char *text) {
    for (char quote = '\0'; *text; text++) {
        if (*text == '\\' && quote && text[1]) {
            text++;
        } else if (*text == quote) {
            quote = '\0';
        } else if (!quote && (*text == '"' || *text == '\'')) {
            quote = *text;
        } else if (!quote && *text == '#') {
            *text = '\0';
            return;
        }
    }
}

// Removes the quotes around a value and undoes its escapes, in place.
static char *unquote(char *text) {
    size_t length = strlen(text);
    if (length >= 2 && strchr("\"'", text[0]) && text[length - 1] == text[0]) {
        text[length - 1] = '\0';
        text++;
    }
    static const char codes[] = "btnrs\\\"'", meanings[] = "\b\t\n\r \\\"'";
    char *out = text;
    for (const char *in = text; *in; in++) {
        const char *code = in[0] == '\\' && in[1] ? strchr(codes, in[1]) : NULL;
        *out++ = code ? meanings[code - codes] : *in;
        in += code != NULL;
    }
    *out = '\0';
    return text;
}

static bool is_one_of(const char *text, const char *const *names) {
    while (*names && strcasecmp(text, *names) != 0) {
        names++;
    }
    return *names != NULL;
}

// `value` is NULL for a bare key. Keys for other programs are passed over.
__attribute__((nonnull(1, 3))) static bs_status read_option(char *key, char *value,
                                                            struct url *found, bs_error *error) {
    for (char *letter = key; *letter; letter++) {
        *letter = (char)(*letter == '_' ? '-' : tolower((unsigned char)*letter));
    }
    key += bs_starts(key, "loose-") ? strlen("loose-") : 0;
    char **field = !strcmp(key, "user")       ? &found->user
                   : !strcmp(key, "password") ? &found->password
                   : !strcmp(key, "socket")   ? &found->socket
                                              : NULL;
    if (field && value) {
        return url_set(field, error, "%s", value);
    }
    if (strcmp(key, "port") == 0 && value) {
        uint64_t port;
        BS_TRY(bs_parse_number(value, 1, 65535, &port, error));
        found->hosts[0].port = (int)port;
    }
    return url_read_tls_option(key, value, found, error);
}

static bs_status read_line(char *line, bool *wanted, struct url *found, bs_error *error) {
    cut_comment(line);
    line = trim(line);
    if (line[0] == '!') {
        return bs_fail(error, BS_INVALID, "!include is not followed; name that file itself");
    }
    if (line[0] == '[') {
        static const char *const groups[] = {"[client]", "[client-server]", "[client-mariadb]",
                                             "[bsudoku]", NULL};
        *wanted = is_one_of(line, groups);
        return BS_OK;
    }
    char *key = trim(strsep(&line, "="));
    return *wanted ? read_option(key, line ? unquote(trim(line)) : NULL, found, error) : BS_OK;
}

static bs_status unreadable(const char *what, const char *path, bs_error *error) {
    return bs_fail(error, BS_FAILED, "cannot read the %s %s: %s", what, path, strerror(errno));
}

static bs_status read_option_file(const char *path, struct url *found, bs_error *error) {
    FILE *file = fopen(path, "re");
    if (!file) {
        return unreadable("option file", path, error);
    }
    char *line = NULL;
    size_t capacity = 0;
    bool wanted = false;
    bs_status status = BS_OK;
    for (int number = 1; status == BS_OK && getline(&line, &capacity, file) >= 0; number++) {
        bool marked = number == 1 && strncmp(line, "\xef\xbb\xbf", 3) == 0;
        if (read_line(line + (marked ? 3 : 0), &wanted, found, error) != BS_OK) {
            status = bs_error_prefix(error, "%s:%d", path, number);
        }
    }
    if (status == BS_OK && ferror(file)) {
        status = unreadable("option file", path, error);
    }
    free(line);
    fclose(file);
    return status;
}

static void adopt(char **field, char **fallback) {
    if (!*field) {
        *field = *fallback;
        *fallback = NULL;
    }
}

static bs_status add_option_file(struct url *url, bs_error *error) {
    struct url found = {0};
    bs_status status = read_option_file(url->option_file, &found, error);
    adopt(&url->user, &found.user);
    adopt(&url->password, &found.password);
    url->tls = BS_MAX(url->tls, found.tls);
    url->tls_waiver = found.tls_waiver;
    bool own_authority = url->tls_settings[TLS_CA] != NULL; // which the file must not add to
    for (int i = 0; i < TLS_SETTING_COUNT && url->tls == TLS_REQUIRED; i++) {
        if (i != TLS_CA_FOLDER || !own_authority) {
            adopt(&url->tls_settings[i], &found.tls_settings[i]);
        }
    }
    for (int i = 0; i < url->host_count; i++) {
        struct url_host *host = &url->hosts[i];
        if (host->port == 0 && strcmp(host->name, "localhost") == 0) {
            adopt(&url->socket, &found.socket);
        } else if (host->port == 0) {
            host->port = found.hosts[0].port;
        }
    }
    url_free(&found);
    return status;
}

bs_status url_add_credentials(struct url *url, bs_error *error) {
    static const char *const variables[] = {"BSUDOKU_DATABASE_PASSWORD", "MYSQL_PWD"};
    for (int i = 0; i < BS_COUNT(variables) && !url->password; i++) {
        const char *password = getenv(variables[i]);
        if (password && password[0]) {
            BS_TRY(url_set(&url->password, error, "%s", password));
        }
    }
    for (int i = 0; i < TLS_SETTING_COUNT; i++) {
        url->tls = url->tls_settings[i] ? TLS_REQUIRED : url->tls;
    }
    if (url->option_file) {
        BS_TRY(add_option_file(url, error));
    }
    for (int i = 0; i < TLS_PATH_COUNT; i++) {
        const char *path = url->tls_settings[i];
        if (path && access(path, R_OK) != 0) {
            return unreadable("TLS file", path, error);
        }
    }
    return BS_OK;
}
