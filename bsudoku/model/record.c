#include "model/record.h"

#include <string.h>
#include <xxhash.h>

struct fingerprint fingerprint_of(const bs_puzzle *puzzle) {
    char text[sizeof(bs_name) + 1 + BS_MAX_CELLS];
    char *end = stpcpy(text, bs_size_name(puzzle->size).text);
    *end++ = ' ';
    end = mempcpy(end, puzzle->givens, strnlen(puzzle->givens, BS_MAX_CELLS));

    XXH128_canonical_t canonical;
    XXH128_canonicalFromHash(&canonical, XXH3_128bits(text, (size_t)(end - text)));
    struct fingerprint fingerprint;
    memcpy(fingerprint.bytes, canonical.digest, sizeof fingerprint.bytes);
    return fingerprint;
}
