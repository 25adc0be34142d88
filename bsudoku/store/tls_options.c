// The TLS keys of an option file. One that is passed over could leave a connection less safe than
// its owner believes, so each is honoured or refused.
#include <stdlib.h>
#include <string.h>

#include "base/parse.h"
#include "base/util.h"
#include "store/url.h"

// What follows "ssl" or "tls".
static const char *const setting_names[TLS_SETTING_COUNT] = {
    [TLS_CA] = "-ca",          [TLS_CA_FOLDER] = "-capath", [TLS_CERT] = "-cert",
    [TLS_KEY] = "-key",        [TLS_CRL] = "-crl",          [TLS_CRL_FOLDER] = "-crlpath",
    [TLS_CIPHERS] = "-cipher", [TLS_VERSIONS] = "-version", [TLS_PASSPHRASE] = "-passphrase",
};

static bool skip_prefix(const char **text, const char *prefix) {
    bool found = bs_starts(*text, prefix);
    *text += found ? strlen(prefix) : 0;
    return found;
}

// The library allows every version when it knows none of those listed, and it matches their case.
static bs_status read_versions(char *list, char **kept, bs_error *error) {
    static const char *const names[] = {"TLSv1.3", "TLSv1.2", "TLSv1.1", "TLSv1.0", "TLSv1", NULL};
    bool listed[BS_COUNT(names)] = {false};
    for (const char *name; (name = strsep(&list, ", "));) {
        int index;
        if (name[0]) {
            BS_TRY(bs_parse_name(name, names, "version", &index, error));
            listed[index] = true;
        }
    }
    if (!listed[0] && !listed[1]) {
        return bs_fail(error, BS_INVALID, "it must allow TLSv1.2 or TLSv1.3");
    }
    return url_set(kept, error, "%s,%s", names[listed[0] ? 0 : 1], names[listed[1] ? 1 : 0]);
}

static bs_status read_setting(enum tls_setting setting, char *value, struct url *found,
                              bs_error *error) {
    char **kept = &found->tls_settings[setting];
    bool essential = setting == TLS_CA || setting == TLS_CERT || setting == TLS_KEY;
    if (!value || (!value[0] && essential)) {
        return bs_fail(error, BS_INVALID, "it needs a value");
    }
    if (!value[0]) {
        free(*kept);
        *kept = NULL;
        return BS_OK;
    }
    found->tls = TLS_REQUIRED;
    return setting == TLS_VERSIONS ? read_versions(value, kept, error)
                                   : url_set(kept, error, "%s", value);
}

static bs_status read_mode(const char *value, enum tls_mode *mode, bs_error *error) {
    static const char *const names[] = {
        "off",  "0",   "false",    "disabled",  "preferred",       "on", "1",
        "true", "yes", "required", "verify_ca", "verify_identity", NULL};
    enum { PREFERRED = 4 };
    int index;
    BS_TRY(bs_parse_name(value ? value : "on", names, "value", &index, error));
    *mode = index < PREFERRED ? TLS_OFF : index == PREFERRED ? TLS_PREFERRED : TLS_REQUIRED;
    return BS_OK;
}

static bs_status read_key(const char *name, bool negated, char *value, struct url *found,
                          bs_error *error) {
    for (int i = 0; i < TLS_SETTING_COUNT && !negated; i++) {
        if (strcmp(name, setting_names[i]) == 0) {
            return read_setting((enum tls_setting)i, value, found, error);
        }
    }
    bool verification = strcmp(name, "-verify-server-cert") == 0;
    if (!verification && name[0] && strcmp(name, "-mode") != 0) {
        return bs_fail(error, BS_INVALID, "this TLS key is not supported");
    }
    enum tls_mode mode;
    BS_TRY(read_mode(value, &mode, error));
    if (negated) {
        mode = mode == TLS_OFF ? TLS_REQUIRED : TLS_OFF;
    }
    if (verification) {
        found->tls_waiver = mode != TLS_REQUIRED;
        found->tls = found->tls_waiver ? found->tls : TLS_REQUIRED;
    } else if (mode == TLS_OFF && !negated && found->tls == TLS_REQUIRED) {
        // Release 1.0.0 gives such a file verified TLS, which must not end unnoticed.
        return bs_fail(error, BS_INVALID,
                       "an earlier line requires TLS; remove one of the two, or write skip-ssl");
    } else {
        found->tls = mode == TLS_OFF ? TLS_OFF : BS_MAX(found->tls, mode);
    }
    return BS_OK;
}

bs_status url_read_tls_option(const char *key, char *value, struct url *found, bs_error *error) {
    const char *name = key;
    bool negated = skip_prefix(&name, "skip-") || skip_prefix(&name, "disable-");
    skip_prefix(&name, "enable-");
    if (!skip_prefix(&name, "ssl") && !skip_prefix(&name, "tls")) {
        return BS_OK;
    }
    if (read_key(name, negated, value, found, error) == BS_OK) {
        return BS_OK;
    }
    // A line that lacks its '=' may go on with a passphrase.
    return bs_error_prefix(error, "%.*s", (int)strspn(key, "abcdefghijklmnopqrstuvwxyz-"), key);
}
