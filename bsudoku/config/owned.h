// The memory that holds what was read from a file of settings.
#pragma once

#include <stdlib.h>

// Start from {0}.
struct owned {
    void **blocks;
    int count;
};

static inline void owned_free(struct owned *owned) {
    for (int i = 0; i < owned->count; i++) {
        free(owned->blocks[i]);
    }
    free(owned->blocks);
}
