// Many boards at once, one bit a lane. A plane is a vector that holds one fact, such as "row 3
// still lacks a 7", for 512, 256 or 128 boards. For *.kernel.c files.
#pragma once

#include <string.h>

#include "board/grid.h"
#include "simd/ternary.h"

typedef bs_bits bs_plane;

enum {
    BS_LANES = 8 * BS_VECTOR_BYTES,
    BS_PLANE_WORDS = BS_LANES / 64,
};

// The word that holds a lane's bit. Compilers make better code of this than of a vector's element.
BS_INLINE uint64_t *bs_plane_word(const bs_plane *plane, size_t lane) {
    return (uint64_t *)plane + lane / 64;
}

BS_INLINE unsigned bs_plane_get(const bs_plane *plane, size_t lane) {
    return *bs_plane_word(plane, lane) >> lane % 64 & 1;
}

BS_INLINE void bs_plane_flip(bs_plane *plane, size_t lane) {
    *bs_plane_word(plane, lane) ^= (uint64_t)1 << lane % 64;
}

BS_INLINE bs_plane bs_plane_of(size_t lane) {
    bs_plane words = {0};
    for (int word = 0; word < BS_PLANE_WORDS; word++) {
        words[word] = (uint64_t)word;
    }
    return (bs_plane)(words == lane / 64) & (uint64_t)1 << lane % 64;
}

// Lanes that need the same attention. A loop over such a list has no branch that depends on one
// lane, so the CPU works on several lanes at a time. A store whose address comes late would undo
// that by holding up later loads, which is why lists are sorted out in loops of their own.
typedef struct {
    size_t count;
    uint16_t lanes[BS_LANES + 32]; // with room to write past the end
} bs_lane_list;

BS_INLINE void bs_lane_list_add_plane(bs_lane_list *list, bs_plane plane) {
    uint16_t *end = list->lanes + list->count;
#ifdef BS_BUILD_AVX512
    typedef uint16_t words __attribute__((vector_size(64)));
    words lanes = {0,  1,  2,  3,  4,  5,  6,  7,  8,  9,  10, 11, 12, 13, 14, 15,
                   16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31};
    uint32_t parts[BS_LANES / 32];
    memcpy(parts, &plane, sizeof parts);
    for (int part = 0; part < BS_COUNT(parts); part++, lanes += 32) {
        _mm512_storeu_si512(end, _mm512_maskz_compress_epi16(parts[part], (__m512i)lanes));
        end += __builtin_popcount(parts[part]);
    }
#else
    for (int word = 0; word < BS_PLANE_WORDS; word++) {
        uint64_t bits = plane[word];
        uint16_t *next = end;
        end += __builtin_popcountll(bits);
        do { // four at a time, past the end if need be, which makes the loop easier to predict
            for (int i = 0; i < 4; i++, bits &= bits - 1) {
                *next++ = (uint16_t)(word * 64 + __builtin_ctzll(bits | (uint64_t)1 << 63));
            }
        } while (bits);
    }
#endif
    list->count = (size_t)(end - list->lanes);
}

// Boards are stored as what they lack, so all zeros is a full board. Candidates are not stored: a
// symbol is a candidate of an empty cell whose houses all lack it. Symbols count from 0 here.
typedef struct {
    bs_plane empty[BS_TOP_CELLS];
    bs_plane lacks[BS_TOP_SIDE][BS_TOP_HOUSES];
} bs_planes;

// Where all houses of a cell lack a symbol.
BS_INLINE bs_plane bs_planes_fits(const bs_shape *shape, const bs_planes *planes, int cell,
                                  int symbol) {
    bs_plane fits = ~(bs_plane){0};
    BS_UNROLL for (int i = 0; i < bs_cell_house_count(shape, cell); i++) {
        fits &= planes->lacks[symbol][bs_cell_house(shape, cell, i)];
    }
    return fits;
}

// Writes a symbol into an empty cell of one lane, or rubs it out again.
BS_INLINE void bs_planes_toggle(const bs_shape *restrict shape, bs_planes *restrict planes,
                                size_t lane, size_t cell, size_t symbol) {
    uint64_t bit = (uint64_t)1 << lane % 64;
    uint64_t *empty = bs_plane_word(planes->empty, lane);
    BS_PIN(empty);
    uint64_t *lacks = empty + (BS_TOP_CELLS + symbol * BS_TOP_HOUSES) * BS_PLANE_WORDS;
    BS_PIN(lacks);
    BS_UNROLL for (int i = 0; i < bs_cell_house_count(shape, cell); i++) {
        lacks[bs_cell_house(shape, cell, i) * BS_PLANE_WORDS] ^= bit;
    }
    empty[cell * BS_PLANE_WORDS] ^= bit;
}

// The candidates of an empty cell in one lane.
BS_INLINE bs_mask bs_planes_candidates(const bs_shape *shape, const bs_planes *planes, size_t lane,
                                       int cell) {
    uint64_t bit = (uint64_t)1 << lane % 64;
    uint64_t candidates = 0;
    BS_UNROLL for (int symbol = bs_side(shape) - 1; symbol >= 0; symbol--) {
        uint64_t fits = bit;
        BS_UNROLL for (int i = 0; i < bs_cell_house_count(shape, cell); i++) {
            fits &= *bs_plane_word(&planes->lacks[symbol][bs_cell_house(shape, cell, i)], lane);
        }
        candidates = (candidates << 1 | candidates >> 63) | fits;
    }
    return (bs_mask)(candidates >> lane % 64 | candidates << -lane % 64);
}

// Copies the chosen lanes and leaves the others.
BS_STAGE void bs_planes_copy(const bs_shape *shape, bs_planes *restrict to,
                             const bs_planes *restrict from, bs_plane chosen) {
    BS_UNROLL for (int cell = 0; cell < bs_cell_count(shape); cell++) {
        to->empty[cell] = bs_select(chosen, from->empty[cell], to->empty[cell]);
    }
    for (int symbol = 0; symbol < bs_side(shape); symbol++) {
        BS_UNROLL for (int house = 0; house < bs_house_count(shape); house++) {
            bs_plane *plane = &to->lacks[symbol][house];
            *plane = bs_select(chosen, from->lacks[symbol][house], *plane);
        }
    }
}

// Makes the chosen lanes' boards full.
BS_STAGE void bs_planes_fill(const bs_shape *shape, bs_planes *planes, bs_plane chosen) {
    BS_UNROLL for (int cell = 0; cell < bs_cell_count(shape); cell++) {
        planes->empty[cell] &= ~chosen;
    }
    for (int symbol = 0; symbol < bs_side(shape); symbol++) {
        BS_UNROLL for (int house = 0; house < bs_house_count(shape); house++) {
            planes->lacks[symbol][house] &= ~chosen;
        }
    }
}
