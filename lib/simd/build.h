// What a *.kernel.c file sees. CMake compiles each one several times, for an instruction set
// (BS_BUILD_PORTABLE, BS_BUILD_AVX2 or BS_BUILD_AVX512) with vectors of BS_VECTOR_BYTES, and for a
// class of boards:
//
//   BS_BUILD_9X9    the shape's tables become constants, and the loops over them unroll
//   BS_BUILD_SMALL  any shape that is not bs_is_large
//   BS_BUILD_LARGE  any shape
//
// The algorithm is the same in every build, and so are its results.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "base/util.h"
#include "simd/dispatch.h"

#ifndef BS_BUILD_PORTABLE
#include <immintrin.h>
#endif

// The name of a function in this build, such as bs_levels_avx2_9x9.
#define BS_BUILT(name) BS_PASTE(name, BS_BUILD_NAME)
#define BS_PASTE(name, build) BS_PASTE_EXPANDED(name, build)
#define BS_PASTE_EXPANDED(name, build) name##_##build

// The narrowest set of symbols that these boards allow.
#ifdef BS_BUILD_LARGE
typedef uint32_t bs_lane_mask;
#else
typedef uint16_t bs_lane_mask;
#endif

// A vector seen as bits.
typedef uint64_t bs_bits __attribute__((vector_size(BS_VECTOR_BYTES)));

BS_INLINE bool bs_any(bs_bits bits) {
#ifdef BS_BUILD_AVX512
    return _mm512_test_epi64_mask((__m512i)bits, (__m512i)bits) != 0;
#elif defined(BS_BUILD_AVX2)
    return !_mm256_testz_si256((__m256i)bits, (__m256i)bits);
#else
    uint64_t any = 0;
    for (int word = 0; word < BS_VECTOR_BYTES / 8; word++) {
        any |= bits[word];
    }
    return any != 0;
#endif
}

// A bit for each 16-bit lane that is all ones.
BS_INLINE uint32_t bs_lane_bits(bs_bits where) {
#ifdef BS_BUILD_AVX512
    return _mm512_movepi16_mask((__m512i)where);
#elif defined(BS_BUILD_AVX2)
    return _pext_u32((uint32_t)_mm256_movemask_epi8((__m256i)where), 0x55555555);
#else
    typedef uint16_t words __attribute__((vector_size(BS_VECTOR_BYTES)));
    uint32_t bits = 0;
    for (int lane = 0; lane < BS_VECTOR_BYTES / 2; lane++) {
        bits |= (((words)where)[lane] & 1U) << lane;
    }
    return bits;
#endif
}

#if defined(BS_BUILD_9X9) && !defined(BS_KEEP_LOOPS)
#define BS_UNROLL _Pragma("GCC unroll 81")
#else
#define BS_UNROLL
#endif

// Keeps a loop whose unrolled code would be too long for the CPU to decode at full speed.
#define BS_ROLLED _Pragma("GCC unroll 1")

// A hot loop in a function of its own. Merged with its neighbours, it would run out of registers.
#define BS_STAGE static __attribute__((noinline, unused))

// Ends one step of an unrolled loop, so that the compiler does not hold its values for a later one.
#define BS_FORGET_REGISTERS() __asm__ volatile("" ::: "memory")

// Keeps a value as it is, in a register. Without this the compiler turns arithmetic back into
// branches, and works a pointer out again for each use.
#define BS_PIN(variable) __asm__("" : "+r"(variable))

// The same for a vector, which x86 code would otherwise load again for each use.
#if defined(__AVX512F__) || (defined(__SSE2__) && BS_VECTOR_BYTES < 64)
#define BS_PIN_VECTOR(variable) __asm__("" : "+v"(variable))
#else
#define BS_PIN_VECTOR(variable) ((void)0)
#endif

#ifdef BS_BUILD_9X9

enum { BS_FIXED = true, BS_TOP_SIDE = 9, BS_TOP_CELLS = 81, BS_TOP_HOUSES = 27 };

#elif defined(BS_BUILD_SMALL)

enum {
    BS_FIXED = false,
    BS_TOP_SIDE = BS_MAX_SMALL_SIDE,
    BS_TOP_CELLS = BS_MAX_SMALL_CELLS,
    BS_TOP_HOUSES = BS_MAX_SMALL_HOUSES,
};

#else

enum {
    BS_FIXED = false,
    BS_TOP_SIDE = BS_MAX_SIDE,
    BS_TOP_CELLS = BS_MAX_CELLS,
    BS_TOP_HOUSES = BS_MAX_HOUSES,
};

#endif

BS_INLINE int bs_side(const bs_shape *shape) {
    return BS_FIXED ? 9 : shape->side;
}

BS_INLINE int bs_cell_count(const bs_shape *shape) {
    return BS_FIXED ? 81 : shape->cell_count;
}

BS_INLINE int bs_house_count(const bs_shape *shape) {
    return BS_FIXED ? 27 : shape->house_count;
}

BS_INLINE int bs_box_count(const bs_shape *shape) {
    return BS_FIXED ? 9 : shape->box_count;
}

BS_INLINE int bs_cell_house_count(const bs_shape *shape, int cell) {
    return BS_FIXED ? 3 : shape->cells[cell].house_count;
}

// The formulas serve only where the compiler can work them out. A table is faster at run time.
BS_INLINE int bs_house_cell(const bs_shape *shape, int house, int i) {
    if (BS_FIXED && __builtin_constant_p(house + i)) {
        int n = house % 9;
        int in_box = (n / 3 * 3 + i / 3) * 9 + n % 3 * 3 + i % 3;
        return house < 9 ? in_box : house < 18 ? n * 9 + i : i * 9 + n;
    }
    return shape->houses[house].cells[i];
}

BS_INLINE size_t bs_cell_house(const bs_shape *shape, int cell, int i) {
    if (BS_FIXED && __builtin_constant_p(cell + i)) {
        return i == 0 ? cell / 27 * 3 + cell % 9 / 3 : i == 1 ? 9 + cell / 9 : 18 + cell % 9;
    }
    return shape->cells[cell].houses[i];
}
