// Chooses among the builds of a *.kernel.c file. board/variant.h is the other side.
#pragma once

#include "base/kernel.h"
#include "board/shape.h"

enum { BS_MAX_SMALL_SIDE = 16 };

static inline bool bs_is_9x9(const bs_shape *shape) {
    return bs_size_equal(shape->size, BS_SIZE_9X9);
}

static inline bool bs_is_large(const bs_shape *shape) {
    return shape->side > BS_MAX_SMALL_SIDE;
}

#ifdef __x86_64__
#define BS_BUILDS(name, boards) name##_portable_##boards, name##_avx2_##boards
#define BS_PICK_BUILD(name, kernel, boards)                                                        \
    ((kernel) == BS_KERNEL_AVX2 ? name##_avx2_##boards : name##_portable_##boards)
#else
#define BS_BUILDS(name, boards) name##_portable_##boards
#define BS_PICK_BUILD(name, kernel, boards) ((void)(kernel), name##_portable_##boards)
#endif
