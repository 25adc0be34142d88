#include "base/parse.h"

#include <inttypes.h>
#include <stdio.h>
#include <strings.h>

#include "base/util.h"

// Returns the text after the digits, or NULL if there are none or they overflow.
static const char *scan_digits(const char *text, uint64_t *number) {
    if (!bs_is_digit(*text)) {
        return NULL;
    }
    for (*number = 0; bs_is_digit(*text); text++) {
        if (__builtin_mul_overflow(*number, 10, number) ||
            __builtin_add_overflow(*number, *text - '0', number)) {
            return NULL;
        }
    }
    return text;
}

static const char *scan_tenths(const char *text, uint64_t *tenths) {
    text = scan_digits(text, tenths);
    if (!text || *tenths > INT32_MAX) {
        return NULL;
    }
    *tenths *= 10;
    if (text[0] == '.' && bs_is_digit(text[1])) {
        *tenths += (uint64_t)(text[1] - '0');
        text += 2;
    }
    return text;
}

static bool scan_range(const char *text, const char *(*scan)(const char *, uint64_t *), int max,
                       bs_range *range) {
    uint64_t low = 0;
    text = scan(text, &low);
    uint64_t high = low;
    if (text && *text == '-') {
        text = scan(text + 1, &high);
    }
    if (!text || *text || low > high || high == 0 || high > (uint64_t)max) {
        return false;
    }
    *range = (bs_range){(int)low, (int)high};
    return true;
}

bs_status bs_parse_number(const char *text, uint64_t min, uint64_t max, uint64_t *number,
                          bs_error *error) {
    const char *end = scan_digits(text, number);
    if (!end || *end || *number < min || *number > max) {
        return bs_fail(error, BS_INVALID,
                       N_("'%.80s' is not a whole number from %" PRIu64 " to %" PRIu64), text, min,
                       max);
    }
    return BS_OK;
}

bs_status bs_parse_range(const char *text, int max, bs_range *range, bs_error *error) {
    if (!scan_range(text, scan_digits, max, range)) {
        return bs_fail(error, BS_INVALID,
                       N_("'%.80s' is not a range; write MIN-MAX, lowest first and up to %d, "
                          "such as 36-45"),
                       text, max);
    }
    return BS_OK;
}

bs_status bs_parse_tenths_range(const char *text, int max, bs_range *range, bs_error *error) {
    if (!scan_range(text, scan_tenths, max, range)) {
        return bs_fail(error, BS_INVALID,
                       N_("'%.80s' is not a range; write MIN-MAX, lowest first and up to %d.%d, "
                          "with one decimal at most, such as 4.0-6.5"),
                       text, max / 10, max % 10);
    }
    return BS_OK;
}

bs_status bs_parse_name(const char *text, const char *const *names, const char *what, int *index,
                        bs_error *error) {
    for (int i = 0; names[i]; i++) {
        if (strcasecmp(text, names[i]) == 0) {
            *index = i;
            return BS_OK;
        }
    }
    // TRANSLATORS: The first %s is a name in an address, such as level, and stays English.
    return bs_fail(error, BS_INVALID, N_("unknown %s '%.80s'; use %s"), what, text,
                   bs_alternatives(names).text);
}

bs_alternatives_text bs_alternatives(const char *const *names) {
    bs_alternatives_text list = {""};
    for (size_t i = 0, length = 0; names[i] && length < sizeof list.text; i++) {
        const char *lead = i == 0 ? "" : names[i + 1] ? ", " : " or ";
        length += snprintf(list.text + length, sizeof list.text - length, "%s%s", lead, names[i]);
    }
    return list;
}
