// Chooses among the builds of a *.kernel.c file. simd/build.h is the other side.
#pragma once

#include "board/shape.h"

// An instruction set that the kernels are built for. All give the same results.
typedef enum { BS_KERNEL_PORTABLE, BS_KERNEL_AVX2, BS_KERNEL_AVX512, BS_KERNEL_COUNT } bs_kernel;

// The fastest kernel that this CPU can run. It can run every earlier one too.
bs_kernel bs_kernel_best(void);

extern const char *const bs_kernel_names[BS_KERNEL_COUNT];

// What the small builds' arrays hold.
enum { BS_MAX_SMALL_SIDE = 16, BS_MAX_SMALL_CELLS = 256, BS_MAX_SMALL_HOUSES = 53 };

static inline bool bs_is_9x9(const bs_shape *shape) {
    return shape->classic && shape->side == 9;
}

static inline bool bs_is_large(const bs_shape *shape) {
    return shape->side > BS_MAX_SMALL_SIDE || shape->cell_count > BS_MAX_SMALL_CELLS ||
           shape->house_count > BS_MAX_SMALL_HOUSES;
}

#ifdef __x86_64__
// Other boards than 9x9 gain little from 512-bit vectors, or lose, and keep to AVX2.
#define BS_WIDEST_BUILD_9x9(name) name##_avx512_9x9
#define BS_WIDEST_BUILD_small(name) name##_avx2_small
#define BS_WIDEST_BUILD_large(name) name##_avx2_large

#define BS_BUILDS(name, boards)                                                                    \
    name##_portable_##boards, name##_avx2_##boards, BS_WIDEST_BUILD_##boards(name)
#define BS_PICK_BUILD(name, kernel, boards)                                                        \
    ((__typeof__(name##_portable_##boards) *const[]){BS_BUILDS(name, boards)}[kernel])
#else
#define BS_BUILDS(name, boards) name##_portable_##boards
#define BS_PICK_BUILD(name, kernel, boards) ((void)(kernel), name##_portable_##boards)
#endif
