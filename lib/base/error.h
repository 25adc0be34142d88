// Errors are values: a status to act on and a message for a person.
#pragma once

typedef enum {
    BS_OK,
    BS_SHORT,     // the request is well formed but cannot be met in full
    BS_INVALID,   // a bad argument, configuration or input
    BS_FAILED,    // a file or the database failed, and trying again will not help
    BS_RETRY,     // a file or the database failed, and trying again may help
    BS_NO_MEMORY, // an allocation failed
    BS_CANCELLED, // the caller's cancel flag was set
    BS_GONE,      // what was asked for has been withdrawn
} bs_status;

typedef struct {
    bs_status status;
    char message[1024];
} bs_error;

#define BS_PRINTF(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

// These only mark a message for translators. One in a table goes to bs_gettext later, and an error
// to bs_translate_error.
#define N_(text) text
#define NC_(context, text) context "\004" text
// For the format of an error. The count is the last number before the word that changes.
#define NP_(one, many, count) ((count) == 1 ? (one) : (many))

void bs_error_set(bs_error *error, bs_status status, const char *format, ...) BS_PRINTF(3);

// Records an error and yields its status: `return bs_fail(error, BS_INVALID, "...")`.
// A macro, so that static analysis sees which status comes back.
#define bs_fail(error, status, ...) (bs_error_set(error, status, __VA_ARGS__), (status))

#define bs_fail_memory(error) bs_fail(error, BS_NO_MEMORY, N_("out of memory"))
#define bs_fail_cancelled(error) bs_fail(error, BS_CANCELLED, "stopped")

// Puts "<context>: " before the message, such as "plan.conf:3". Returns the error's status.
bs_status bs_error_prefix(bs_error *error, const char *format, ...) BS_PRINTF(2);

// Returns from the calling function unless `call` gives BS_OK.
#define BS_TRY(call)                                                                               \
    do {                                                                                           \
        bs_status tried_ = (call);                                                                 \
        if (tried_ != BS_OK) {                                                                     \
            return tried_;                                                                         \
        }                                                                                          \
    } while (0)
