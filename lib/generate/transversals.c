// The first symbols take any transversal that is left. Then all the transversals of the remaining
// cells are listed, and an exact cover picks among them.
#include "generate/transversals.h"

#include <string.h>

#include "board/cell_set.h"

enum { SIDE = BS_MAX_JIGSAW_SIDE, MOST_LISTED = 4096 };

// Many layouts have no solution, and another layout costs less than the proof.
enum { MOST_STARTS = 10, MOST_WORK = 200000 };

// Houses as bits: the columns, then the regions, then the diagonals.
enum { FIRST_REGION = SIDE, FALLING = 1 << 2 * SIDE, RISING = FALLING << 1 };

// In a set, each row has `width` cells, in the order of `open`.
struct search {
    int side;
    int width;                       // open cells in each row
    uint32_t open[SIDE][SIDE];       // each row's cells, as their houses; the open ones come first
    uint32_t due[SIDE];              // the houses with no open cell below a row
    uint32_t houses;                 // all of them
    int work;                        // still allowed
    int count;                       // of those listed
    bs_cell_set listed[MOST_LISTED]; // and after them, those that fit at each depth of the cover
    bs_cell_set chosen[SIDE];
};

static void note_due_houses(struct search *search) {
    uint32_t below = 0;
    for (int row = search->side - 1; row >= 0; row--) {
        search->due[row] = search->houses & ~below;
        for (int i = 0; i < search->width; i++) {
            below |= search->open[row][i];
        }
    }
}

// The open cells of a row that are in no house that is used, and in each other one that is due.
BS_INLINE unsigned fitting_cells(const struct search *search, int row, uint32_t used) {
    uint32_t due = search->due[row] & ~used;
    unsigned fitting = 0;
    for (int i = 0; i < search->width; i++) {
        fitting |= (unsigned)((search->open[row][i] & (used | due)) == due) << i;
    }
    return fitting;
}

// Finds one transversal, and makes its cells the last open ones of their rows.
static bool close_one(struct search *search, int row, uint32_t used) {
    if (row == search->side) {
        return true;
    }
    search->work--;
    uint32_t *open = search->open[row];
    for (unsigned left = fitting_cells(search, row, used); left && search->work > 0;
         left &= left - 1) {
        uint32_t cell = open[__builtin_ctz(left)];
        if (close_one(search, row + 1, used | cell)) {
            open[__builtin_ctz(left)] = open[search->width - 1];
            open[search->width - 1] = cell;
            return true;
        }
    }
    return false;
}

static void list_all(struct search *search, int row, uint32_t used, bs_cell_set cells) {
    if (row == search->side) {
        search->listed[search->count++] = cells;
        return;
    }
    search->work--;
    for (unsigned left = fitting_cells(search, row, used);
         left && search->work > 0 && search->count < MOST_LISTED / 2; left &= left - 1) {
        int i = __builtin_ctz(left);
        list_all(search, row + 1, used | search->open[row][i],
                 cells | bs_cell_set_of(row * search->width + i));
    }
}

// Covers the cells of `left` with transversals from `first` to `end`, which lie within them.
static bool cover(struct search *search, int depth, bs_cell_set left, int first, int end) {
    if (depth == search->width) {
        return true;
    }
    bs_cell_set once = {0};
    bs_cell_set twice = {0};
    bs_cell_set thrice = {0};
    for (int i = first; i < end; i++) {
        thrice |= twice & search->listed[i];
        twice |= once & search->listed[i];
        once |= search->listed[i];
    }
    if (bs_cell_set_any(left & ~once)) {
        return false;
    }
    bs_cell_set rare = left & (bs_cell_set_any(left & ~twice)    ? ~twice
                               : bs_cell_set_any(left & ~thrice) ? ~thrice
                                                                 : left);
    bs_cell_set cell = {rare[0] & -rare[0], rare[0] ? 0 : rare[1] & -rare[1]};
    for (int i = first; i < end && search->work > 0; i++) {
        bs_cell_set taken = search->chosen[depth] = search->listed[i];
        if (!bs_cell_set_any(taken & cell)) {
            continue;
        }
        int next = end;
        for (int j = first; j < end && next < MOST_LISTED; j++) {
            search->listed[next] = search->listed[j];
            next += !bs_cell_set_any(search->listed[j] & taken);
        }
        search->work -= 1 + (end - first) / 8;
        if (cover(search, depth + 1, left & ~taken, end, next)) {
            return true;
        }
    }
    return false;
}

static void shuffle_rows(struct search *search, bs_random *random) {
    for (int row = 0; row < search->side; row++) {
        uint64_t bits = bs_random_next(random);
        uint32_t *open = search->open[row];
        for (int i = 1; i < search->width; i++) {
            uint32_t other = bs_random_draw(&bits, i + 1);
            uint32_t cell = open[i];
            open[i] = open[other];
            open[other] = cell;
        }
    }
}

// The fewest symbols whose cells are likely to have a cover. More would only lengthen the list.
static int symbols_to_cover(bs_size size) {
    return !bs_size_has(size, BS_X) ? 5 : bs_size_side(size) < 12 ? 7 : 6;
}

static bool try_once(struct search *search, int covered, bs_random *random) {
    for (search->width = search->side;; search->width--) {
        shuffle_rows(search, random);
        note_due_houses(search);
        if (search->width <= covered) {
            break;
        }
        if (!close_one(search, 0, 0)) {
            return false;
        }
    }
    bs_cell_set all = {0};
    for (int bit = 0; bit < search->side * search->width; bit++) {
        all |= bs_cell_set_of(bit);
    }
    search->count = 0;
    list_all(search, 0, 0, BS_NO_CELLS);
    return cover(search, 0, all, 0, search->count);
}

// Which transversal has a row's cell i, counting the chosen ones first.
static int transversal_at(const struct search *search, int row, int i) {
    for (int chosen = 0; i < search->width && chosen < search->width; chosen++) {
        if (bs_cell_set_any(search->chosen[chosen] & bs_cell_set_of(row * search->width + i))) {
            return chosen;
        }
    }
    return i;
}

static void write_solution(const struct search *search, bs_random *random, uint8_t *solution) {
    uint16_t symbols[SIDE] = {0};
    bs_random_order(random, symbols, search->side);
    for (int row = 0; row < search->side; row++) {
        for (int i = 0; i < search->side; i++) {
            int cell = row * search->side + __builtin_ctz(search->open[row][i]);
            solution[cell] = (uint8_t)(symbols[transversal_at(search, row, i)] + 1);
        }
    }
}

static void open_cells(struct search *search, bs_size size, const uint8_t *regions) {
    int side = search->side = bs_size_side(size);
    search->houses = 0;
    memset(search->due, 0, sizeof search->due);
    for (int row = 0; row < side; row++) {
        for (int column = 0; column < side; column++) {
            uint32_t houses = 1U << column | 1U << (FIRST_REGION + regions[row * side + column]);
            if (bs_size_has(size, BS_X)) {
                houses |= (row == column ? FALLING : 0) | (row + column == side - 1 ? RISING : 0);
            }
            search->open[row][column] = houses;
            search->houses |= houses;
        }
    }
}

bool bs_fill_regions(bs_size size, const uint8_t *regions, bs_random *random, uint8_t *solution) {
    struct search search;
    open_cells(&search, size, regions);
    search.work = MOST_WORK;
    for (int starts = 0; starts < MOST_STARTS && search.work > 0; starts++) {
        if (try_once(&search, symbols_to_cover(size), random)) {
            write_solution(&search, random, solution);
            return true;
        }
    }
    return false;
}
