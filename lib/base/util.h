// Small things that every module needs.
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <string.h>

#define BS_COUNT(array) ((int)(sizeof(array) / sizeof((array)[0])))
#define BS_MIN(a, b) ((a) < (b) ? (a) : (b))
#define BS_MAX(a, b) ((a) > (b) ? (a) : (b))

// For functions that must be compiled again with their callers' constants.
#define BS_INLINE static inline __attribute__((always_inline))

static inline bool bs_is_digit(int c) {
    return c >= '0' && c <= '9';
}

static inline bool bs_starts(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

// What follows the prefix, or the whole text if it does not start so.
static inline const char *bs_after(const char *text, const char *prefix) {
    return bs_starts(text, prefix) ? text + strlen(prefix) : text;
}

// Long work takes a flag that another thread or a signal handler may set. NULL means never.
static inline bool bs_cancelled(const atomic_bool *cancel) {
    return cancel && atomic_load_explicit(cancel, memory_order_relaxed);
}
