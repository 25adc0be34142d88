#include "runtime/console.h"

#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "runtime/printable.h"
#include "runtime/stop.h"

void console_message(const char *format, ...) {
    char text[2 * PATH_MAX];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    make_printable(text);
    fprintf(stderr, "bsudoku: %s\n", text);
}

// Gives 0 or an errno.
static int write_all(int file, const char *bytes, size_t length) {
    while (length > 0) {
        ssize_t written = write(file, bytes, length);
        if (written >= 0) {
            bytes += written;
            length -= (size_t)written;
        } else if (errno != EINTR) {
            return errno;
        }
    }
    return 0;
}

static bs_status flush(bs_buffer *buffer, int (*writer)(int, const char *, size_t),
                       bs_error *error) {
    BS_TRY(bs_buffer_status(buffer, error));
    int cause = writer(STDOUT_FILENO, buffer->data, buffer->length);
    bs_buffer_truncate(buffer, 0);
    if (cause == EPIPE) {
        // The database client makes the whole process ignore this signal.
        signal(SIGPIPE, SIG_DFL);
        raise(SIGPIPE);
    }
    return cause == 0 ? BS_OK
                      : bs_fail(error, cause == ECANCELED ? BS_CANCELLED : BS_FAILED,
                                "cannot write the output: %s", strerror(cause));
}

bs_status console_flush(bs_buffer *buffer, bs_error *error) {
    return flush(buffer, write_all, error);
}

bs_status console_flush_until_stop(bs_buffer *buffer, bs_error *error) {
    return flush(buffer, stop_write, error);
}

bool console_has_colour(void) {
    const char *refusal = getenv("NO_COLOR");
    const char *terminal = getenv("TERM");
    return isatty(STDOUT_FILENO) && !(refusal && *refusal) &&
           !(terminal && strcmp(terminal, "dumb") == 0);
}
