// A player passes over the grid again and again, each time placing all singles of the easiest
// kind on offer. A pass costs time for every empty cell, so few singles a pass make a slow puzzle.
#include "logic/effort.h"

#include <string.h>

#include "logic/effort_costs.h"
#include "simd/build.h"

// A band is three rows, held as 27 bits in reading order, so an octal digit is a row of a box.
enum { BANDS = 3, BAND_CELLS = 27, DIGITS = 9 };

// One band for each of several digits.
typedef uint32_t lanes __attribute__((vector_size(BS_VECTOR_BYTES)));
enum { LANES = BS_VECTOR_BYTES / 4, VECTORS = (DIGITS + LANES - 1) / LANES };

typedef struct {
    uint32_t bands[BANDS];
} cell_set;

// Knowing the solution, a single is a right candidate with no wrong one in its house or cell.
typedef struct {
    cell_set empty;
    lanes right[VECTORS][BANDS]; // where the solution has each digit
    lanes wrong[VECTORS][BANDS]; // the digit's other candidates
} board;

// The cells whose box, row or column holds one of some cells.
typedef struct {
    lanes boxes[BANDS];
    lanes rows[BANDS];
    lanes columns; // the same in each band
} shadow;

BS_INLINE lanes in_every_row(lanes columns) {
    return columns | columns << 9 | columns << 18;
}

BS_INLINE shadow shadow_of(const lanes *cells) {
    shadow cast;
    lanes all_columns = {0};
    for (int band = 0; band < BANDS; band++) {
        lanes set = cells[band];
        lanes columns = (set | set >> 9 | set >> 18) & 0777;
        lanes boxes = (columns | columns >> 1 | columns >> 2) & 0111;
        lanes rows = (((set & 0377377377) + 0377377377) | set) & 0400400400;
        cast.boxes[band] = in_every_row((boxes << 3) - boxes);
        cast.rows[band] = (rows << 1) - (rows >> 8);
        all_columns |= columns;
    }
    cast.columns = in_every_row(all_columns);
    return cast;
}

BS_INLINE uint32_t any_digit(lanes digits) {
    typedef uint32_t quad __attribute__((vector_size(16)));
    quad quads[LANES / 4];
    memcpy(quads, &digits, sizeof quads);
    quad any = {0};
    for (int i = 0; i < LANES / 4 && 4 * i < DIGITS; i++) {
        any |= quads[i];
    }
    any |= (quad){any[2], any[3], any[0], any[1]};
    return any[0] | any[1];
}

static int count_cells(cell_set set) {
    return __builtin_popcountll((uint64_t)set.bands[0] << 32 | set.bands[1]) +
           __builtin_popcount(set.bands[2]);
}

BS_INLINE void fill(board *grid, cell_set cells) {
    for (int band = 0; band < BANDS; band++) {
        grid->empty.bands[band] &= ~cells.bands[band];
    }
    for (int v = 0; v < VECTORS; v++) {
        lanes placed[BANDS];
        for (int band = 0; band < BANDS; band++) {
            placed[band] = grid->right[v][band] & cells.bands[band];
        }
        shadow seen = shadow_of(placed);
        for (int band = 0; band < BANDS; band++) {
            grid->wrong[v][band] &=
                ~(seen.boxes[band] | seen.rows[band] | seen.columns | cells.bands[band]);
        }
    }
}

static void set_up(board *grid, const uint8_t *givens, const uint8_t *solution) {
    cell_set given = {0};
    for (int band = 0; band < BANDS; band++) {
        uint32_t right[1 + LANES * VECTORS] = {0};
        for (int bit = 0; bit < BAND_CELLS; bit++) {
            right[solution[band * BAND_CELLS + bit]] |= 1U << bit;
            given.bands[band] |= (uint32_t)(givens[band * BAND_CELLS + bit] != 0) << bit;
        }
        grid->empty.bands[band] = 0777777777;
        for (int v = 0; v < VECTORS; v++) {
            memcpy(&grid->right[v][band], &right[1 + LANES * v], sizeof(lanes));
            grid->wrong[v][band] = ~grid->right[v][band] & (grid->right[v][band] != 0) & 0777777777;
        }
    }
    fill(grid, given);
}

BS_INLINE void find_hidden_singles(const board *grid, cell_set *in_boxes, cell_set *anywhere) {
    lanes boxes[BANDS] = {0};
    lanes lines[BANDS] = {0};
    for (int v = 0; v < VECTORS; v++) {
        shadow rivals = shadow_of(grid->wrong[v]);
        for (int band = 0; band < BANDS; band++) {
            boxes[band] |= grid->right[v][band] & ~rivals.boxes[band];
            lines[band] |= grid->right[v][band] & ~(rivals.rows[band] & rivals.columns);
        }
    }
    for (int band = 0; band < BANDS; band++) {
        in_boxes->bands[band] = any_digit(boxes[band]) & grid->empty.bands[band];
        anywhere->bands[band] = any_digit(boxes[band] | lines[band]) & grid->empty.bands[band];
    }
}

static cell_set naked_singles(const board *grid) {
    cell_set singles = grid->empty;
    for (int band = 0; band < BANDS; band++) {
        for (int v = 0; v < VECTORS; v++) {
            singles.bands[band] &= ~any_digit(grid->wrong[v][band]);
        }
    }
    return singles;
}

static cell_set tightest_cell(const board *grid) {
    cell_set tightest = {0};
    int fewest = DIGITS;
    for (int band = 0; band < BANDS; band++) {
        for (uint32_t rest = grid->empty.bands[band]; rest; rest &= rest - 1) {
            int bit = __builtin_ctz(rest);
            lanes counts = {0};
            for (int v = 0; v < VECTORS; v++) {
                counts += grid->wrong[v][band] >> bit & 1;
            }
            int count = 0;
            for (int lane = 0; lane < LANES; lane++) {
                count += (int)counts[lane];
            }
            if (count < fewest) {
                fewest = count;
                tightest = (cell_set){0};
                tightest.bands[band] = 1U << bit;
            }
        }
    }
    return tightest;
}

// Adds the cells that are the last of their row or column.
BS_INLINE void add_full_houses(cell_set *cells, cell_set empty) {
    uint32_t once = 0;
    uint32_t twice = 0;
    BS_UNROLL for (int row = 0; row < 3 * BANDS; row++) {
        uint32_t line = empty.bands[row / 3] >> row % 3 * 9 & 0777;
        cells->bands[row / 3] |= (line & -((line & (line - 1)) == 0)) << row % 3 * 9;
        twice |= once & line;
        once |= line;
    }
    for (int band = 0; band < BANDS; band++) {
        cells->bands[band] |= empty.bands[band] & (once & ~twice) * 0001001001;
    }
}

BS_INLINE bs_cell_set in_reading_order(cell_set set) {
    return bs_cell_set_of_bands(set.bands[0], set.bands[1], set.bands[2]);
}

// Whether full houses and hidden singles in boxes fill these cells.
static bool fills_without_lines(board grid, bs_cell_set cells) {
    while (bs_cell_set_any(cells & in_reading_order(grid.empty))) {
        cell_set next;
        cell_set hidden;
        find_hidden_singles(&grid, &next, &hidden);
        add_full_houses(&next, grid.empty);
        if (count_cells(next) == 0) {
            return false;
        }
        fill(&grid, next);
    }
    return true;
}

typedef struct {
    bs_pass kind;
    cell_set cells;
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
        return (pass){BS_BOX_PASS, in_boxes, box_count, cost};
    }
    if (hidden_count > 0) {
        return (pass){BS_LINE_PASS, hidden, hidden_count, MS_LINE_PASS};
    }
    cell_set naked = naked_singles(grid);
    int naked_count = count_cells(naked);
    if (naked_count > 0) {
        return (pass){BS_NAKED_PASS, naked, naked_count, MS_NAKED_PASS};
    }
    return (pass){BS_STUCK_PASS, tightest_cell(grid), 1, MS_STUCK_PASS};
}

bs_play BS_BUILT(bs_play_through)(const uint8_t *givens, const uint8_t *solution) {
    board grid;
    set_up(&grid, givens, solution);
    bs_play play = {.filled = count_cells(grid.empty), .hardest = BS_BOX_PASS};
    board before_lines = grid;
    bs_cell_set by_lines = BS_NO_CELLS;
    for (int empty = play.filled; empty > 0;) {
        pass next = plan_pass(&grid);
        if (next.kind == BS_LINE_PASS) {
            before_lines = play.hardest == BS_BOX_PASS ? grid : before_lines;
            by_lines |= in_reading_order(next.cells);
        }
        play.milliseconds += next.milliseconds * empty;
        play.hardest = BS_MAX(play.hardest, next.kind);
        play.opening |= play.hardest <= BS_LINE_PASS ? in_reading_order(next.cells) : BS_NO_CELLS;
        play.obstacles |= next.kind > BS_LINE_PASS ? in_reading_order(next.cells) : BS_NO_CELLS;
        fill(&grid, next.cells);
        empty -= next.count;
    }
    play.needed_lines =
        play.hardest == BS_LINE_PASS && !fills_without_lines(before_lines, by_lines);
    return play;
}
