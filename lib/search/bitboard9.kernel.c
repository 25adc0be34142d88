// Each value has a plane: the cells where it may go. A plane is a vector with a lane for each band
// of three rows, and a fourth lane that stays 0. In a lane, row r is bits 10r to 10r + 8. The tenth
// bit of each row is 0 in a plane; arithmetic uses it to work on three rows at once.
#include "search/bitboard9.h"

#include <string.h>

#include "simd/build.h"

typedef uint32_t plane __attribute__((vector_size(16)));

// As many planes as the CPU works on at once.
typedef uint32_t pack __attribute__((vector_size(BS_VECTOR_BYTES)));

enum {
    SIDE = 9,
    CELLS = 81,
    STRIDE = 10,
    EACH_ROW = 1 | 1 << STRIDE | 1 << 2 * STRIDE,
    ROW = 0777,
    BAND = ROW * EACH_ROW,
    SPARE_BITS = (ROW + 1) * EACH_ROW,
    CROSSING_STARTS = 0111 * EACH_ROW,
    PLANES_PER_PACK = BS_VECTOR_BYTES / sizeof(plane),
    PACKS = (SIDE + PLANES_PER_PACK - 1) / PLANES_PER_PACK,
};

static const plane whole = {BAND, BAND, BAND, 0};

union board {
    plane planes[PACKS * PLANES_PER_PACK]; // those past the ninth stay empty
    pack packs[PACKS];
};

// The cells that are in at least one, and at least two, of some planes.
struct count {
    pack once;
    pack twice;
};

// A pack whose lane i is LANE(i). Compilers see a shuffle in this, and not in a loop.
#define PLANE_FROM(LANE, i) LANE(i), LANE((i) + 1), LANE((i) + 2), LANE((i) + 3)
#define TWO_PLANES_FROM(LANE, i) PLANE_FROM(LANE, i), PLANE_FROM(LANE, (i) + 4)
#if BS_VECTOR_BYTES == 64
#define PACK_OF(LANE) ((pack){TWO_PLANES_FROM(LANE, 0), TWO_PLANES_FROM(LANE, 8)})
#elif BS_VECTOR_BYTES == 32
#define PACK_OF(LANE) ((pack){TWO_PLANES_FROM(LANE, 0)})
#else
#define PACK_OF(LANE) ((pack){PLANE_FROM(LANE, 0)})
#endif

BS_INLINE pack in_every_plane(plane cells) {
#define SAME_BAND(i) cells[(i) % 4]
    return PACK_OF(SAME_BAND);
}

// Exchanges the planes that are `distance` apart, a power of two.
BS_INLINE pack swap_planes(pack cells, int distance) {
#define PARTNER(i) cells[(i) ^ 4 * distance]
    return PACK_OF(PARTNER);
}

BS_INLINE void count_plane(struct count *count, pack cells) {
    count->twice |= count->once & cells;
    count->once |= cells;
}

// Leaves the totals in every plane of the pack.
BS_INLINE void finish_count(struct count *count) {
#pragma GCC unroll 2
    for (int distance = 1; distance < PLANES_PER_PACK; distance *= 2) {
        count->twice |= swap_planes(count->twice, distance);
        count_plane(count, swap_planes(count->once, distance));
    }
}

BS_INLINE bool is_empty(plane cells) {
    uint64_t halves[2];
    memcpy(halves, &cells, sizeof halves);
    return (halves[0] | halves[1]) == 0;
}

BS_INLINE pack rows_with(pack cells) {
    pack carried = (cells + BAND) & SPARE_BITS;
    return carried - (carried >> SIDE);
}

BS_INLINE pack first_of_each_row(pack cells) {
    return cells & ~(cells + BAND);
}

// Each of these four brings to every position what its next neighbour holds, wrapping round.
BS_INLINE pack next_row(pack crossings) {
    return crossings >> STRIDE | crossings << 2 * STRIDE;
}

BS_INLINE pack next_box(pack crossings) {
    return (crossings >> 3 | crossings << 6) & CROSSING_STARTS;
}

BS_INLINE pack next_band(pack crossings) {
#define NEXT_BAND(i) crossings[(i) % 4 < 2 ? (i) + 1 : (i) % 4 == 2 ? (i)-2 : (i)]
    return PACK_OF(NEXT_BAND);
}

BS_INLINE pack next_column(pack crossings) {
    return (crossings >> 1 & 0333) | (crossings << 2 & 0444);
}

// The three rows and three boxes of a band cross in nine places. A value takes three of them, no
// two in one row or box. So a crossing stays only if the other two rows can share out the other
// two boxes. This is locked candidates in both directions.
BS_INLINE pack filter_bands(pack cells) {
    pack here = (cells | cells >> 1 | cells >> 2) & CROSSING_STARTS;
    pack beside = next_box(here);
    pack pairs = (here & next_row(beside)) | (beside & next_row(here));
    pack possible = next_box(next_row(pairs));
    return cells & ((possible << 3) - possible);
}

// The same for the three columns and three boxes of each stack.
BS_INLINE pack filter_stacks(pack cells) {
    pack here = (cells | cells >> STRIDE | cells >> 2 * STRIDE) & ROW;
    pack beside = next_column(here);
    pack pairs = (here & next_band(beside)) | (beside & next_band(here));
    pack possible = next_column(next_band(pairs));
    return cells & (possible | possible << STRIDE | possible << 2 * STRIDE);
}

// Applies singles and locked candidates until nothing changes. False on a contradiction; else
// *open is the cells with more than one candidate.
//
// Only rows are looked at for singles. Once a value is alone in its row the filters clear its box
// and column, and once it is alone in a box or column they clear its row.
BS_INLINE bool propagate(union board *board, plane *open) {
    pack several = in_every_plane(whole);
    for (;;) {
        pack kept[PACKS];
        pack placed[PACKS];
        struct count taken = {0};
        BS_UNROLL for (int p = 0; p < PACKS; p++) {
            pack naked = board->packs[p] & ~several;
            pack cells = (board->packs[p] & ~rows_with(naked)) | first_of_each_row(naked);
            kept[p] = filter_stacks(filter_bands(cells));
            placed[p] = kept[p] & ~rows_with(kept[p] ^ first_of_each_row(kept[p]));
            count_plane(&taken, placed[p]);
        }
        finish_count(&taken);

        pack changed = {0};
        struct count left = {0};
        BS_UNROLL for (int p = 0; p < PACKS; p++) {
            pack cells = (kept[p] & ~taken.once) | placed[p];
            changed |= cells ^ board->packs[p];
            board->packs[p] = cells;
            count_plane(&left, cells);
        }
        finish_count(&left);

        if (bs_any((bs_bits)(taken.twice | (left.once ^ in_every_plane(whole))))) {
            return false;
        }
        if (!bs_any((bs_bits)(changed | (left.twice ^ several)))) {
            memcpy(open, &left.twice, sizeof *open);
            return true;
        }
        several = left.twice;
    }
}

static plane plane_of(int band, int bit) {
    return (plane)((plane){0, 1, 2, 3} == (uint32_t)band) & 1U << bit;
}

static int count_open_peers(plane open, int band, int bit) {
    int column = bit % STRIDE;
    uint32_t in_column = EACH_ROW << column;
    uint32_t in_band = ROW << (bit - column) | 7 * EACH_ROW << column / 3 * 3;
    uint64_t elsewhere = (open[(band + 1) % 3] & in_column) | (open[(band + 2) % 3] & in_column)
                                                                  << 1;
    return __builtin_popcountll(elsewhere << 32 | (open[band] & in_band));
}

// Of the cells with two candidates, or else three, or else all: the one that sees most open cells.
static plane choose_cell(const union board *board, plane open) {
    plane more_than[4] = {{0}};
    for (int v = 0; v < SIDE; v++) {
        more_than[3] |= more_than[2] & board->planes[v];
        more_than[2] |= more_than[1] & board->planes[v];
        more_than[1] |= more_than[0] & board->planes[v];
        more_than[0] |= board->planes[v];
    }
    plane pairs = open & ~more_than[2];
    plane triples = open & ~more_than[3];
    plane choices = !is_empty(pairs) ? pairs : !is_empty(triples) ? triples : open;
    int best = 0; // the count, then the band, then the bit
    for (int band = 0; band < 3; band++) {
        for (uint32_t bits = choices[band]; bits; bits &= bits - 1) {
            int bit = __builtin_ctz(bits);
            int score = count_open_peers(open, band, bit) << 7 | band << 5 | bit;
            best = BS_MAX(best, score);
        }
    }
    return plane_of(best >> 5 & 3, best & 31);
}

// The next board gets the cell's first candidate, and this one keeps the rest.
static void split(union board *board, plane cell) {
    plane passed = {0};
    board[1] = board[0];
    for (int v = 0; v < SIDE; v++) {
        plane cells = board[0].planes[v];
        board[1].planes[v] = cells & ~passed;
        board[0].planes[v] = cells & ~(cell & ~passed);
        passed |= cells & cell;
    }
}

static void read_givens(const uint8_t *givens, union board *board) {
    uint32_t by_value[SIDE + 1][4] = {0};
    for (int row = 0; row < SIDE; row++) {
        for (int column = 0; column < SIDE; column++) {
            by_value[*givens++][row / 3] |= 1U << (row % 3 * STRIDE + column);
        }
    }
    plane planes[SIDE + 1];
    memcpy(planes, by_value, sizeof planes);
    board->packs[PACKS - 1] = (pack){0};
    for (int v = 0; v < SIDE; v++) {
        board->planes[v] = planes[0] | planes[v + 1];
    }
}

static void write_solution(const union board *board, uint8_t *grid) {
    for (int v = 0; v < SIDE; v++) {
        for (int row = 0; row < SIDE; row++) {
            int column = __builtin_ctz(board->planes[v][row / 3] >> row % 3 * STRIDE);
            grid[row * SIDE + column] = (uint8_t)(v + 1);
        }
    }
}

bs_search_result BS_BUILT(bs_bitboard9_search)(const bs_query *query, bs_search_limit *limit,
                                               bs_solutions *solutions) {
    union board stack[CELLS + 1]; // each guess settles a cell
    union board *board = stack;
    read_givens(query->givens, board);
    if (query->solution) {
        int row = query->cell / SIDE;
        board->planes[query->solution[query->cell] - 1] &=
            ~plane_of(row / 3, row % 3 * STRIDE + query->cell % SIDE);
    }
    solutions->count = 0;
    for (;;) {
        plane open;
        bool sound = propagate(board, &open);
        if (sound && !is_empty(open)) {
            if (!bs_search_spend_guess(limit)) {
                return BS_SEARCH_STOPPED;
            }
            split(board, choose_cell(board, open));
            board++;
            continue;
        }
        if (sound) {
            write_solution(board, solutions->grids[solutions->count > 0]);
            if (++solutions->count == query->wanted) {
                return BS_SEARCH_FOUND;
            }
        }
        if (board == stack) {
            return BS_SEARCH_NONE;
        }
        board--;
    }
}
