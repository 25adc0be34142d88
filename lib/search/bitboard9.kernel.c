#include "search/bitboard9.h"

#include <string.h>

#include "search/bitboard9_sweep.h"

enum { STACK_SIZE = CELLS + 1 }; // each guess settles a cell

struct board {
    plane planes[SIDE];
    plane open; // the cells that may have more than one candidate
};

// Packs, to be read a plane at a time.
union packed {
    pack packs[SIDE + 1];
    plane planes[(SIDE + 1) * PLANES_PER_PACK];
};

typedef uint64_t halves __attribute__((vector_size(sizeof(plane))));

BS_INLINE bool is_empty(plane cells) {
    return (((halves)cells)[0] | ((halves)cells)[1]) == 0;
}

// Sweeps until nothing changes. False on a contradiction.
static bool propagate(struct board *board) {
    pack packs[PACKS] = {0}; // planes past the ninth stay empty
    memcpy(packs, board->planes, sizeof board->planes);
    pack open = in_every_plane(board->open);
    for (;;) {
        struct sweep found = sweep(packs, &open, false);
        if (bs_any((bs_bits)found.broken)) {
            return false;
        }
        if (!bs_any((bs_bits)found.changed)) {
            memcpy(board->planes, packs, sizeof board->planes);
            memcpy(&board->open, &open, sizeof board->open);
            return true;
        }
    }
}

static plane plane_of(int band, int bit) {
    return (plane)((plane){0, 1, 2, 3} == (uint32_t)band) & 1U << bit;
}

// For each bit of a plane, the cells of its three houses.
#define IN_BAND(bit)                                                                               \
    ((uint32_t)ROW << (bit) / STRIDE * STRIDE | 7U * EACH_ROW << (bit) % STRIDE / 3 * 3)
#define SEEN(n, band)                                                                              \
    ((n) / 32 == (band) ? IN_BAND((n) % 32) : (uint32_t)EACH_ROW << (n) % 32 % STRIDE)
#define PEERS_1(n)                                                                                 \
    { SEEN(n, 0) | (uint64_t)SEEN(n, 1) << 32, SEEN(n, 2) }
#define PEERS_4(n) PEERS_1(n), PEERS_1((n) + 1), PEERS_1((n) + 2), PEERS_1((n) + 3)
#define PEERS_16(n) PEERS_4(n), PEERS_4((n) + 4), PEERS_4((n) + 8), PEERS_4((n) + 12)
static const halves peers[] = {PEERS_16(0),  PEERS_16(16), PEERS_16(32),
                               PEERS_16(48), PEERS_16(64), PEERS_16(80)};

// The one of `choices` that sees most open cells.
BS_INLINE plane choose_cell(plane choices, plane open) {
    int best = 0; // the count, then the bit
    for (int half = 0; half < 2; half++) {
        for (uint64_t bits = ((halves)choices)[half]; bits; bits &= bits - 1) {
            int bit = half * 64 + __builtin_ctzll(bits);
            int count = __builtin_popcountll(peers[bit][0] & ((halves)open)[0]) +
                        __builtin_popcountll(peers[bit][1] & ((halves)open)[1]);
            best = BS_MAX(best, count << 7 | bit);
        }
    }
    return plane_of(best >> 5 & 3, best & 31);
}

// Guesses at a cell with two candidates, or else three, or else any. The next board gets its first
// candidate, and this one keeps the rest.
BS_INLINE void split(struct board *board) {
    plane more_than[4] = {{0}};
    BS_UNROLL for (int v = 0; v < SIDE; v++) {
        more_than[3] |= more_than[2] & board->planes[v];
        more_than[2] |= more_than[1] & board->planes[v];
        more_than[1] |= more_than[0] & board->planes[v];
        more_than[0] |= board->planes[v];
    }
    plane open = board->open;
    plane pairs = open & ~more_than[2];
    plane triples = open & ~more_than[3];
    plane cell = choose_cell(!is_empty(pairs) ? pairs : !is_empty(triples) ? triples : open, open);

    plane passed = {0};
    BS_UNROLL for (int v = 0; v < SIDE; v++) {
        plane cells = board[0].planes[v];
        board[1].planes[v] = cells & ~passed;
        board[0].planes[v] = cells & ~(cell & ~passed);
        passed |= cells & cell;
    }
    board[1].open = open & ~cell;
    board[0].open = open & ~(cell & pairs);
}

static void read_givens(const uint8_t *givens, struct board *board) {
    uint32_t by_value[SIDE + 1][4] = {0};
    for (int row = 0; row < SIDE; row++) {
        for (int column = 0; column < SIDE; column++) {
            by_value[*givens++][row / 3] |= 1U << (row % 3 * STRIDE + column);
        }
    }
    plane planes[SIDE + 1];
    memcpy(planes, by_value, sizeof planes);
    board->open = planes[0];
    for (int v = 0; v < SIDE; v++) {
        board->planes[v] = planes[0] | planes[v + 1];
    }
}

static void write_solution(const struct board *board, uint8_t *grid) {
    for (int v = 0; v < SIDE; v++) {
        for (int row = 0; row < SIDE; row++) {
            int column = __builtin_ctz(board->planes[v][row / 3] >> row % 3 * STRIDE);
            grid[row * SIDE + column] = (uint8_t)(v + 1);
        }
    }
}

// Four bits for each plane of the pack, one for each lane that is not 0.
BS_INLINE uint32_t lanes_with(pack cells) {
#ifdef BS_BUILD_AVX512
    return _mm512_test_epi32_mask((__m512i)cells, (__m512i)cells);
#elif defined(BS_BUILD_AVX2)
    return (uint32_t)_mm256_movemask_ps((__m256)(cells != 0));
#else
    uint32_t bits = 0;
    for (int lane = 0; lane < 4 * PLANES_PER_PACK; lane++) {
        bits |= (uint32_t)(cells[lane] != 0) << lane;
    }
    return bits;
#endif
}

// A set of a pack's planes has bit 4n for plane n.
enum { ALL_PLANES = 0x1111 >> (16 - 4 * PLANES_PER_PACK) };

BS_INLINE uint32_t planes_with(pack cells) {
    uint32_t lanes = lanes_with(cells);
    return (lanes | lanes >> 1 | lanes >> 2) & ALL_PLANES;
}

BS_INLINE void put_board(union packed *boards, uint32_t place, const struct board *board) {
#define FIRST_LANE(i) ((i) / 4 * 4)
    pack here = (pack)(PACK_OF(FIRST_LANE) == place);
    BS_UNROLL for (int v = 0; v <= SIDE; v++) {
        pack cells = in_every_plane(v < SIDE ? board->planes[v] : board->open);
        boards->packs[v] = (boards->packs[v] & ~here) | (cells & here);
    }
}

BS_INLINE void get_board(const union packed *boards, uint32_t place, struct board *board) {
    const plane *planes = boards->planes + place / 4;
    BS_UNROLL for (int v = 0; v < SIDE; v++) {
        board->planes[v] = planes[v * PLANES_PER_PACK];
    }
    board->open = planes[SIDE * PLANES_PER_PACK];
}

// Searches the whole tree, with a branch in each plane of a pack. One board alone leaves the CPU
// waiting on each step of a sweep, so several take hardly longer.
//
// The order of the guesses depends on the kernel, but the tree does not. So this gives up, and
// returns false, wherever order would show: at a second solution, or at the limit.
BS_STAGE bool search_abreast(const struct board *root, bs_search_limit *limit,
                             bs_solutions *solutions) {
    struct board stack[STACK_SIZE];
    struct board *end = stack;
    *end++ = *root;
    bs_search_limit left = *limit;
    union packed boards = {0};
    int count = 0;
    for (uint32_t busy = 0; busy || end > stack;) {
        for (uint32_t idle = ALL_PLANES & ~busy; idle && end > stack; idle &= idle - 1) {
            put_board(&boards, __builtin_ctz(idle), --end);
            busy |= idle & -idle;
        }
        struct sweep found = sweep(boards.packs, &boards.packs[SIDE], true);
        busy &= ~planes_with(found.broken);
        uint32_t stalled = busy & ~planes_with(found.changed);
        for (busy ^= stalled; stalled; stalled &= stalled - 1) {
            if (end + 2 > stack + STACK_SIZE) {
                return false;
            }
            get_board(&boards, __builtin_ctz(stalled), end);
            if (is_empty(end->open)) {
                if (++count == 2) {
                    return false;
                }
                write_solution(end, solutions->grids[0]);
            } else if (bs_search_spend_guess(&left)) {
                split(end);
                end += 2;
            } else {
                return false;
            }
        }
    }
    solutions->count = count;
    *limit = left;
    return true;
}

bs_search_result BS_BUILT(bs_bitboard9_search)(const bs_query *query, bs_search_limit *limit,
                                               bs_solutions *solutions) {
    struct board stack[STACK_SIZE];
    struct board *board = stack;
    read_givens(query->givens, board);
    if (query->solution) {
        int row = query->cell / SIDE;
        board->planes[query->solution[query->cell] - 1] &=
            ~plane_of(row / 3, row % 3 * STRIDE + query->cell % SIDE);
    }
    solutions->count = 0;
    bool sound = propagate(board);
    if (PLANES_PER_PACK > 1 && query->wanted > 1 && sound && !is_empty(board->open) &&
        search_abreast(board, limit, solutions)) {
        return BS_SEARCH_NONE;
    }
    for (;; sound = propagate(board)) {
        if (sound && !is_empty(board->open)) {
            if (!bs_search_spend_guess(limit)) {
                return BS_SEARCH_STOPPED;
            }
            split(board++);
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
