// Bitwise functions of three vectors, for *.kernel.c files. With AVX-512 each is one instruction,
// which compilers often fail to find in a longer formula.
#pragma once

#include "simd/build.h"

// The instruction takes a truth table, which is the formula's value on these three bytes.
#ifdef BS_BUILD_AVX512
#define BS_TERNARY(FORMULA, a, b, c)                                                               \
    ((__typeof__(a))_mm512_ternarylogic_epi64((__m512i)(a), (__m512i)(b), (__m512i)(c),            \
                                              FORMULA(0xf0, 0xcc, 0xaa) & 0xff))
#else
#define BS_TERNARY(FORMULA, a, b, c) FORMULA(a, b, c)
#endif

#define BS_AND3(a, b, c) ((a) & (b) & (c))
#define bs_and3(a, b, c) BS_TERNARY(BS_AND3, a, b, c)

#define BS_OR3(a, b, c) ((a) | (b) | (c))
#define bs_or3(a, b, c) BS_TERNARY(BS_OR3, a, b, c)

#define BS_MAJORITY(a, b, c) (((a) & (b)) | (((a) | (b)) & (c)))
#define bs_majority(a, b, c) BS_TERNARY(BS_MAJORITY, a, b, c)

#define BS_OR_BOTH(a, b, c) ((a) | ((b) & (c)))
#define bs_or_both(a, b, c) BS_TERNARY(BS_OR_BOTH, a, b, c)

#define BS_OR_BUT(a, b, c) ((a) | ((b) & ~(c)))
#define bs_or_but(a, b, c) BS_TERNARY(BS_OR_BUT, a, b, c)

#define BS_SELECT(where, yes, no) (((where) & (yes)) | (~(where) & (no)))
#define bs_select(where, yes, no) BS_TERNARY(BS_SELECT, where, yes, no)
