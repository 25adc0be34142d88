#include "base/label.h"

#include <inttypes.h>
#include <stdio.h>

static bool continues_character(char byte) {
    return (byte & 0xC0) == 0x80;
}

bs_label bs_label_of(const char *text, ...) {
    bs_buffer filled = {0};
    va_list pairs;
    va_start(pairs, text);
    bs_fill_in_from(&filled, text, pairs);
    va_end(pairs);

    bs_label label;
    bool fits = filled.length < sizeof label.text;
    size_t length = fits ? filled.length : sizeof label.text - sizeof "…";
    while (!fits && length > 0 && continues_character(filled.data[length])) {
        length--;
    }
    snprintf(label.text, sizeof label.text, "%.*s%s", (int)length, bs_buffer_text(&filled),
             fits && !filled.failed ? "" : "…");
    bs_buffer_free(&filled);
    return label;
}

bs_numeral bs_numeral_of(int64_t number) {
    bs_numeral numeral;
    snprintf(numeral.text, sizeof numeral.text, "%" PRId64, number);
    return numeral;
}
