#include "config/files.h"

#include <errno.h>
#include <iconv.h>
#include <stdio.h>
#include <string.h>

enum { MAX_FILE_BYTES = 1 << 20 };

static bs_status read_bytes(const char *path, bs_buffer *bytes, bs_error *error) {
    char *room = bs_buffer_extend(bytes, MAX_FILE_BYTES + 1);
    if (!room) {
        return bs_fail_memory(error);
    }
    FILE *file = fopen(path, "re");
    if (!file) {
        return bs_fail(error, BS_INVALID, "cannot read %s: %s", path, strerror(errno));
    }
    bs_buffer_truncate(bytes, fread(room, 1, MAX_FILE_BYTES + 1, file));
    int cause = ferror(file) ? errno : 0;
    fclose(file);
    if (cause) {
        return bs_fail(error, BS_INVALID, "cannot read %s: %s", path, strerror(cause));
    }
    if (bytes->length > MAX_FILE_BYTES) {
        return bs_fail(error, BS_INVALID, "cannot read %s: it is larger than 1 MB", path);
    }
    return BS_OK;
}

// Leaves the bytes alone unless they are valid UTF-16 with a byte-order mark, as Windows saves it.
static void convert_utf16(bs_buffer *bytes) {
    if (strncmp(bytes->data, "\xff\xfe", 2) != 0 && strncmp(bytes->data, "\xfe\xff", 2) != 0) {
        return;
    }
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    if ((ssize_t)converter == -1) {
        return;
    }
    bs_buffer converted = {0};
    char *in = bytes->data;
    size_t unread = bytes->length;
    size_t room = 2 * bytes->length;
    char *out = bs_buffer_extend(&converted, room);
    if (out && iconv(converter, &in, &unread, &out, &room) == 0) {
        bs_buffer_truncate(bytes, 0);
        bs_buffer_append(bytes, converted.data, converted.length - room);
    }
    bs_buffer_free(&converted);
    iconv_close(converter);
}

static bs_status tidy(const char *path, const bs_buffer *bytes, bs_buffer *text, bs_error *error) {
    const char *at = bs_buffer_text(bytes);
    if (strlen(at) != bytes->length) {
        return bs_fail(error, BS_INVALID, "cannot read %s: it is not text; save it as UTF-8", path);
    }
    if (strncmp(at, "\xef\xbb\xbf", 3) == 0) {
        at += 3;
    }
    for (; *at; at++) {
        if (*at != '\r') {
            bs_buffer_putc(text, *at);
        } else if (at[strspn(at, "\r")] != '\n') {
            bs_buffer_putc(text, '\n');
        }
    }
    if (text->length == 0 || text->data[text->length - 1] != '\n') {
        bs_buffer_putc(text, '\n');
    }
    return bs_buffer_status(text, error);
}

bs_status read_text_file(const char *path, bs_buffer *text, bs_error *error) {
    bs_buffer bytes = {0};
    bs_status status = read_bytes(path, &bytes, error);
    if (status == BS_OK) {
        convert_utf16(&bytes);
        status = tidy(path, &bytes, text, error);
    }
    bs_buffer_free(&bytes);
    return status;
}

char *path_beside(const char *file, const char *path) {
    const char *slash = strrchr(file, '/');
    int kept = slash && path[0] != '/' ? (int)(slash + 1 - file) : 0;
    char *joined = NULL;
    return asprintf(&joined, "%.*s%s", kept, file, path) < 0 ? NULL : joined;
}
