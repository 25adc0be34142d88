#include "model/history.h"

#include <string.h>

bool taker_fits(const char *name) {
    size_t bytes = 0, characters = 0;
    for (; name[bytes]; bytes++) {
        characters += (name[bytes] & 0xC0) != 0x80;
    }
    return characters <= MAX_TAKER_CHARACTERS && bytes <= MAX_TAKER_BYTES;
}

bool taker_is_reserved(const char *name) {
    return strcmp(name, "cli") == 0 || strcmp(name, "pdf") == 0 || strcmp(name, "site") == 0 ||
           strcmp(name, "sql") == 0;
}

utc_time holds_mark(const struct holds *holds) {
    if (holds->withdrawn_at != UTC_NEVER) {
        return UTC_WITHDRAWN;
    }
    return holds->booking.series.text[0] ? UTC_BOOKED : UTC_NEVER;
}
