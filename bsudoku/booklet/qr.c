#include "booklet/qr.h"

#include <inttypes.h>
#include <qrencode.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "base/util.h"

#define MODULE (0.4 * MM)

typedef struct {
    char text[BOOKLET_MAX_SITE_URL + 64];
} solution_url;

bs_status qr_check_site(const char *site_url, bs_error *error) {
    // The URL is never quoted: it may hold a password.
    if (strncasecmp(site_url, "http://", 7) != 0 && strncasecmp(site_url, "https://", 8) != 0) {
        return bs_fail(error, BS_INVALID,
                       "the site URL must start with https:// or http://, as in "
                       "https://sudoku.example.org");
    }
    const char *host = strchr(site_url, '/') + 2;
    size_t host_length = strcspn(host, "/");
    if (host_length == 0 || host[0] == ':') {
        return bs_fail(error, BS_INVALID, "the site URL has no host name");
    }
    if (memchr(host, '@', host_length)) {
        return bs_fail(error, BS_INVALID,
                       "the site URL is printed, so it may not hold a user name or password");
    }
    if (strpbrk(host, "?#")) {
        return bs_fail(
            error, BS_INVALID,
            "the site URL may not have '?' or '#', since /puzzle/ID/solution follows it");
    }
    for (const unsigned char *next = (const unsigned char *)host; *next; next++) {
        if (*next <= ' ' || *next > '~' || strchr("\"'<>\\^`{|}", *next)) {
            return bs_fail(error, BS_INVALID,
                           "character %d of the site URL must be percent-encoded, or in a host "
                           "name written as Punycode",
                           (int)((const char *)next - site_url) + 1);
        }
    }
    if (strlen(site_url) > BOOKLET_MAX_SITE_URL) {
        return bs_fail(error, BS_INVALID,
                       "the site URL has %zu characters; a printed QR code has room for %d",
                       strlen(site_url), BOOKLET_MAX_SITE_URL);
    }
    return BS_OK;
}

int qr_site_length(const char *site_url) {
    int length = (int)strlen(site_url);
    while (site_url[length - 1] == '/') {
        length--;
    }
    return length;
}

static solution_url url_of(const char *site_url, int64_t id) {
    solution_url url;
    snprintf(url.text, sizeof url.text, "%.*s/puzzle/%" PRId64 "/solution",
             qr_site_length(site_url), site_url, id);
    return url;
}

double qr_side(const char *site_url) {
    // The bytes that each version of the code holds at error correction level M (ISO/IEC 18004).
    static const size_t capacities[] = {14, 26, 42, 62, 84, 106, 122, 152};
    size_t length = strlen(url_of(site_url, 9999999).text);
    int version = 1;
    while (version <= BS_COUNT(capacities) && capacities[version - 1] < length) {
        version++;
    }
    return (17 + 4 * version) * MODULE;
}

// One path for the whole code, or viewers would show seams between its rows.
static void fill_modules(cairo_t *cairo, const QRcode *code, struct rectangle square) {
    gfx.cairo_save(cairo);
    gfx.cairo_translate(cairo, square.x, square.y);
    gfx.cairo_scale(cairo, square.width / code->width, square.height / code->width);
    for (int row = 0; row < code->width; row++) {
        const unsigned char *modules = code->data + row * code->width;
        for (int column = 0; column < code->width; column++) {
            int start = column;
            while (column < code->width && (modules[column] & 1)) {
                column++;
            }
            if (column > start) {
                gfx.cairo_rectangle(cairo, start, row, column - start, 1);
            }
        }
    }
    gfx.cairo_fill(cairo);
    gfx.cairo_restore(cairo);
}

bs_status qr_draw(cairo_t *cairo, const char *site_url, int64_t id, struct rectangle square,
                  bs_error *error) {
    solution_url url = url_of(site_url, id);
    QRcode *code = QRcode_encodeString8bit(url.text, 0, QR_ECLEVEL_M);
    if (!code) {
        return bs_fail_memory(error);
    }
    fill_modules(cairo, code, square);
    QRcode_free(code);
    return BS_OK;
}
