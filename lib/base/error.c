#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void bs_error_set(bs_error *error, bs_status status, const char *format, ...) {
    // Formatted aside, so that the old message may be one of the arguments.
    char message[sizeof error->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    memcpy(error->message, message, strlen(message) + 1);
    error->status = status;
}

bs_status bs_error_prefix(bs_error *error, const char *format, ...) {
    char context[sizeof error->message / 2];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(context, sizeof context, format, arguments);
    va_end(arguments);
    return bs_fail(error, error->status, "%s: %s", context, error->message);
}
