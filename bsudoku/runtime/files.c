#include "runtime/files.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "base/encoding.h"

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

static bs_status tidy(const char *path, const bs_buffer *bytes, bs_buffer *text, bs_error *error) {
    const char *at = bs_buffer_text(bytes);
    if (strlen(at) != bytes->length) {
        return bs_fail(error, BS_INVALID, "cannot read %s: it is not text; save it as UTF-8", path);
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
    bs_encoding encoding = bs_take_encoding(&bytes);
    // Only UTF-16 is converted: a path or a password in an 8-bit encoding must keep its bytes.
    if (status == BS_OK && encoding != BS_UTF8) {
        bs_buffer utf16 = bytes;
        bytes = (bs_buffer){0};
        status = bs_decode(encoding, &utf16, true, &bytes, error);
        bs_buffer_free(&utf16);
        bs_take_encoding(&bytes); // converters keep the mark of a UTF-8 original too
    }
    status = status == BS_OK ? tidy(path, &bytes, text, error) : status;
    bs_buffer_free(&bytes);
    return status;
}

char *path_beside(const char *file, const char *path) {
    const char *slash = strrchr(file, '/');
    int kept = slash && path[0] != '/' ? (int)(slash + 1 - file) : 0;
    char *joined = NULL;
    return asprintf(&joined, "%.*s%s", kept, file, path) < 0 ? NULL : joined;
}
