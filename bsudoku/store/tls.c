#include "store/tls.h"

#include <ctype.h>
#include <errmsg.h>
#include <openssl/ssl.h>
#include <openssl/x509v3.h>
#include <string.h>
#include <sys/socket.h>

#include "base/util.h"

// Connector/C 3.3 verifies every server. 3.4 trusts one on loopback or a socket, and one that knows
// the password, so there a callback does the work. A program built with 3.3 also runs with 3.4,
// which is why the option is given by number.
enum { OPTION_VERIFICATION_CALLBACK = 7031 };
#if MARIADB_PACKAGE_VERSION_ID >= 30402
_Static_assert((int)OPTION_VERIFICATION_CALLBACK == (int)MARIADB_OPT_TLS_VERIFICATION_CALLBACK,
               "the library's number");
#endif

// The callbacks have no argument for their caller's state.
static _Thread_local struct {
    MYSQL *mysql;
    const char *host;
    const SSL *session;
    const char *problem;
} login;

// The library gives out neither its session nor the names in the server's certificate, but OpenSSL
// tells of each session that is made.
static void note_session(void *session, void *data, CRYPTO_EX_DATA *all_data, int index,
                         long number, void *pointer) {
    (void)data, (void)all_data, (void)index, (void)number, (void)pointer;
    login.session = session;
}

void tls_start(void) {
    SSL_get_ex_new_index(0, NULL, note_session, NULL, NULL);
}

static const char *find_problem(const SSL *ssl, const char *host) {
    if (!ssl) {
        return "MariaDB Connector/C is not built on this system's OpenSSL";
    }
    X509 *certificate = SSL_get0_peer_certificate(ssl);
    if (!certificate) {
        return "the server has no certificate";
    }
    long result = SSL_get_verify_result(ssl);
    if (result != X509_V_OK) {
        return X509_verify_cert_error_string(result);
    }
    bool named = X509_check_host(certificate, host, 0, 0, NULL) == 1 ||
                 X509_check_ip_asc(certificate, host, 0) == 1;
    return named ? NULL : "the server's certificate is for another host";
}

static int verify_server(void *library_tls, unsigned wanted_checks) {
    (void)library_tls, (void)wanted_checks;
    login.problem = find_problem(login.session, login.host);
    if (login.problem) { // the library may overrule a refusal, and go on to send the password
        shutdown(mysql_get_socket(login.mysql), SHUT_RDWR);
    }
    return login.problem != NULL;
}

bool tls_configure(MYSQL *mysql, const struct url *url, const char *host) {
    static const enum mysql_option options[TLS_SETTING_COUNT] = {
        [TLS_CA] = MYSQL_OPT_SSL_CA,
        [TLS_CA_FOLDER] = MYSQL_OPT_SSL_CAPATH,
        [TLS_CERT] = MYSQL_OPT_SSL_CERT,
        [TLS_KEY] = MYSQL_OPT_SSL_KEY,
        [TLS_CRL] = MYSQL_OPT_SSL_CRL,
        [TLS_CRL_FOLDER] = MYSQL_OPT_SSL_CRLPATH,
        [TLS_CIPHERS] = MYSQL_OPT_SSL_CIPHER,
        [TLS_VERSIONS] = MARIADB_OPT_TLS_VERSION,
        [TLS_PASSPHRASE] = MARIADB_OPT_TLS_PASSPHRASE,
    };
    login.mysql = mysql;
    login.host = host;
    login.session = NULL;
    login.problem = NULL;
    // Without verification, the library goes on in plain text when the server offers no TLS.
    my_bool wanted = url->tls != TLS_OFF, verified = url->tls == TLS_REQUIRED;
    bool failed = mysql_optionsv(mysql, MYSQL_OPT_SSL_ENFORCE, &wanted) ||
                  mysql_optionsv(mysql, MYSQL_OPT_SSL_VERIFY_SERVER_CERT, &verified) ||
                  // With no passphrase at all, OpenSSL would ask for one at the terminal.
                  mysql_optionsv(mysql, MARIADB_OPT_TLS_PASSPHRASE, "");
    for (int i = 0; i < TLS_SETTING_COUNT && !failed; i++) {
        failed = url->tls_settings[i] && mysql_optionsv(mysql, options[i], url->tls_settings[i]);
    }
    if (verified) { // 3.3 refuses this, and needs none
        mysql_optionsv(mysql, (enum mysql_option)OPTION_VERIFICATION_CALLBACK, verify_server);
    }
    return !failed;
}

// The library has one code for all that goes wrong under TLS. A system error ends in "(errno)".
static bool is_broken_link(const char *message) {
    const char *end = strchr(message, '\0');
    return strstr(message, "unexpected eof") ||
           (end - message >= 2 && end[-1] == ')' && isdigit((unsigned char)end[-2]));
}

static const char *find_refusal(MYSQL *mysql, bool logged_in, const struct url *url) {
    if (login.problem) {
        return login.problem;
    }
    if (logged_in && url->tls != TLS_REQUIRED) {
        return NULL;
    }
    if (logged_in) { // 3.4.0 and 3.4.1 trust a local server too, and have no callback
        return !mysql_get_ssl_cipher(mysql) ? "the server does not offer it"
               : login.session              ? find_problem(login.session, login.host)
                                            : NULL;
    }
    const char *message = mysql_error(mysql);
    if (mysql_errno(mysql) != CR_SSL_CONNECTION_ERROR || is_broken_link(message)) {
        return NULL;
    }
    return bs_after(message, "TLS/SSL error: ");
}

bs_status tls_check(MYSQL *mysql, bool logged_in, const struct url *url, bs_error *error) {
    const char *refusal = find_refusal(mysql, logged_in, url);
    if (!refusal) {
        return BS_OK;
    }
    // OpenSSL's reasons do not say whose certificate they mean.
    const char *own = url->tls_settings[TLS_CERT];
    return bs_fail(error, BS_FAILED, "TLS with %s failed%s%s: %s%s", login.host,
                   own ? ", using client certificate " : "", own ? own : "", refusal,
                   url->tls_waiver ? " (ssl-verify-server-cert cannot turn verification off)" : "");
}

bool tls_hung_up(MYSQL *mysql, const struct url *url) {
    return (url->tls_settings[TLS_CERT] || url->tls_settings[TLS_KEY]) &&
           mysql_errno(mysql) == CR_SERVER_LOST &&
           strstr(mysql_error(mysql), "sending authentication information");
}
