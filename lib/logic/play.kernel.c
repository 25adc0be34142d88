// A player passes over the grid again and again, each time placing all singles of the easiest
// kind on offer. A pass costs time for every empty cell, so few singles a pass make a slow puzzle.
#include "logic/effort.h"

#include <string.h>

#include "logic/effort_costs.h"
#include "simd/ternary.h"

// A band is three rows, held as 27 bits in reading order, so an octal digit is a row of a box.
enum { BANDS = 3, BAND_CELLS = 27, DIGITS = 9, WHOLE_BAND = 0777777777 };

// Sets of cells for several digits, in three lanes each. The lanes left over mean nothing.
typedef uint32_t lanes __attribute__((vector_size(BS_VECTOR_BYTES)));
enum { LANES = BS_VECTOR_BYTES / 4, SETS = LANES / BANDS, VECTORS = (DIGITS + SETS - 1) / SETS };

typedef lanes cell_set; // the same set for every digit

// Knowing the solution, a single is a right candidate with no wrong one in its house or cell.
typedef struct {
    cell_set empty;
    lanes right[VECTORS]; // where the solution has each digit
    lanes wrong[VECTORS]; // the digit's other candidates
} board;

// Moves the sets round, and the bands within each.
BS_INLINE lanes rotate(lanes cells, int sets, int bands) {
    lanes from = {0};
    BS_UNROLL for (int lane = 0; lane < LANES; lane++) {
        from[lane] = (lane / BANDS + sets) % SETS * BANDS + (lane + bands) % BANDS;
    }
#ifdef __clang__ // which has no such builtin, and makes the same code of a loop
    BS_UNROLL for (int lane = 0; lane < LANES; lane++) {
        from[lane] = cells[from[lane]];
    }
    return from;
#else
    return __builtin_shuffle(cells, from);
#endif
}

BS_INLINE lanes any_band(lanes cells) {
    return bs_or3(cells, rotate(cells, 0, 1), rotate(cells, 0, 2));
}

BS_INLINE cell_set any_digit(lanes cells) {
    cell_set any = cells;
    BS_UNROLL for (int set = 1; set < SETS; set++) {
        any |= rotate(cells, set, 0);
    }
    return any;
}

BS_INLINE lanes in_every_row(lanes columns) {
    return bs_or3(columns, columns << 9, columns << 18);
}

// The cells whose box, row or column holds one of some cells.
typedef struct {
    lanes rows;
    lanes boxes; // these two give only the top row of each band
    lanes columns;
} shadow;

BS_INLINE shadow shadow_of(lanes cells) {
    lanes columns = bs_or3(cells, cells >> 9, cells >> 18) & 0777;
    lanes boxes = bs_or3(columns, columns >> 1, columns >> 2) & 0111;
    lanes rows = (((cells & 0377377377) + 0377377377) | cells) & 0400400400;
    return (shadow){(rows << 1) - (rows >> 8), (boxes << 3) - boxes, any_band(columns)};
}

BS_INLINE int count_cells(cell_set set) {
    return __builtin_popcountll((uint64_t)set[1] << 32 | set[0]) + __builtin_popcount(set[2]);
}

BS_INLINE bs_cell_set in_reading_order(cell_set set) {
    return bs_cell_set_of_bands(set[0], set[1], set[2]);
}

BS_INLINE cell_set from_bands(const uint32_t *bands) {
    return any_digit((lanes){bands[0], bands[1], bands[2]});
}

BS_INLINE void fill(board *grid, cell_set cells) {
    grid->empty &= ~cells;
    BS_UNROLL for (int v = 0; v < VECTORS; v++) {
        shadow seen = shadow_of(grid->right[v] & cells);
        grid->wrong[v] &= ~bs_or3(in_every_row(seen.boxes | seen.columns), seen.rows, cells);
    }
}

BS_INLINE void set_up(board *grid, const uint8_t *givens, const uint8_t *solution) {
    uint32_t right[BANDS * (1 + DIGITS) + LANES] = {0}; // by value and band
    uint32_t given[BANDS] = {0};
    for (int bit = 0; bit < BAND_CELLS; bit++) {
        for (int band = 0; band < BANDS; band++) {
            right[BANDS * solution[band * BAND_CELLS + bit] + band] |= 1U << bit;
            given[band] |= (uint32_t)(givens[band * BAND_CELLS + bit] != 0) << bit;
        }
    }
    grid->empty = (cell_set){0} + WHOLE_BAND;
    for (int v = 0; v < VECTORS; v++) {
        memcpy(&grid->right[v], &right[BANDS * (1 + SETS * v)], sizeof(lanes));
        grid->wrong[v] = ~grid->right[v] & (grid->right[v] != 0) & WHOLE_BAND;
    }
    fill(grid, from_bands(given));
}

BS_INLINE void find_hidden_singles(const board *grid, cell_set *in_boxes, cell_set *anywhere) {
    lanes boxes = {0};
    lanes lines = {0};
    BS_UNROLL for (int v = 0; v < VECTORS; v++) {
        shadow rivals = shadow_of(grid->wrong[v]);
        boxes |= grid->right[v] & ~in_every_row(rivals.boxes);
        lines |= grid->right[v] & ~(rivals.rows & in_every_row(rivals.columns));
    }
    *in_boxes = any_digit(boxes) & grid->empty;
    *anywhere = any_digit(boxes | lines) & grid->empty;
}

BS_INLINE cell_set naked_singles(const board *grid) {
    lanes wrong = {0};
    for (int v = 0; v < VECTORS; v++) {
        wrong |= grid->wrong[v];
    }
    return grid->empty & ~any_digit(wrong);
}

static cell_set tightest_cell(board grid) {
    cell_set more_than[DIGITS] = {0}; // so many wrong candidates
    for (int v = 0; v < VECTORS; v++) {
        for (int set = 0; set < SETS; set++) {
            for (int count = DIGITS - 1; count > 0; count--) {
                more_than[count] |= more_than[count - 1] & grid.wrong[v];
            }
            more_than[0] |= grid.wrong[v];
            grid.wrong[v] = rotate(grid.wrong[v], 1, 0);
        }
    }
    int fewest = 0;
    while (count_cells(grid.empty & ~more_than[fewest]) == 0) {
        fewest++;
    }
    int cell = bs_cell_set_first(in_reading_order(grid.empty & ~more_than[fewest]));
    uint32_t bands[BANDS] = {0};
    bands[cell / BAND_CELLS] = 1U << cell % BAND_CELLS;
    return from_bands(bands);
}

// The cells that are the last of their row or column.
BS_INLINE cell_set full_lines(cell_set empty) {
    lanes not_first_in_row = empty & (empty - (shadow_of(empty).rows & 0001001001));
    lanes once = bs_or3(empty, empty >> 9, empty >> 18);
    lanes twice = any_band(bs_majority(empty, empty >> 9, empty >> 18)) |
                  bs_majority(once, rotate(once, 0, 1), rotate(once, 0, 2));
    return empty & ~(shadow_of(not_first_in_row).rows & in_every_row(twice & 0777));
}

// Whether full houses and hidden singles in boxes fill these cells.
BS_INLINE bool fills_without_lines(board grid, cell_set cells) {
    while (count_cells(cells & grid.empty) > 0) {
        cell_set next;
        cell_set hidden;
        find_hidden_singles(&grid, &next, &hidden);
        next |= full_lines(grid.empty);
        if (count_cells(next) == 0) {
            return false;
        }
        fill(&grid, next);
    }
    return true;
}

typedef struct {
    cell_set cells;
    bs_pass kind;
    int count;
    int milliseconds; // for each empty cell
} pass;

BS_INLINE pass plan_pass(const board *grid) {
    cell_set in_boxes;
    cell_set hidden;
    find_hidden_singles(grid, &in_boxes, &hidden);
    int box_count = count_cells(in_boxes);
    int hidden_count = count_cells(hidden);
    if (box_count > 0) {
        int offered = 100 * box_count + LINE_SINGLE_WEIGHT * (hidden_count - box_count);
        int cost = (MS_BOX_PASS * 100 * box_count + offered / 2) / offered;
        return (pass){in_boxes, BS_BOX_PASS, box_count, cost};
    }
    if (hidden_count > 0) {
        return (pass){hidden, BS_LINE_PASS, hidden_count, MS_LINE_PASS};
    }
    cell_set naked = naked_singles(grid);
    int naked_count = count_cells(naked);
    if (naked_count > 0) {
        return (pass){naked, BS_NAKED_PASS, naked_count, MS_NAKED_PASS};
    }
    return (pass){tightest_cell(*grid), BS_STUCK_PASS, 1, MS_STUCK_PASS};
}

bs_play BS_BUILT(bs_play_through)(const uint8_t *givens, const uint8_t *solution) {
    board grid;
    set_up(&grid, givens, solution);
    bs_play play = {.filled = count_cells(grid.empty), .hardest = BS_BOX_PASS};
    board before_lines = grid;
    cell_set by_lines = {0};
    cell_set opening = {0};
    cell_set obstacles = {0};
    for (int empty = play.filled; empty > 0;) {
        pass next = plan_pass(&grid);
        if (next.kind == BS_LINE_PASS) {
            before_lines = play.hardest == BS_BOX_PASS ? grid : before_lines;
            by_lines |= next.cells;
        }
        play.milliseconds += next.milliseconds * empty;
        play.hardest = BS_MAX(play.hardest, next.kind);
        opening |= play.hardest <= BS_LINE_PASS ? next.cells : (cell_set){0};
        obstacles |= next.kind > BS_LINE_PASS ? next.cells : (cell_set){0};
        fill(&grid, next.cells);
        empty -= next.count;
    }
    play.opening = in_reading_order(opening);
    play.obstacles = in_reading_order(obstacles);
    play.needed_lines =
        play.hardest == BS_LINE_PASS && !fills_without_lines(before_lines, by_lines);
    return play;
}
