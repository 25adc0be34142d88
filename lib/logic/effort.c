// A player passes over the grid again and again, each time placing all singles of the easiest
// kind on offer. A pass costs time for every empty cell, so few singles a pass make a slow puzzle.
#include "logic/effort.h"

// Fitted by scripts/fit_effort.py. Whole numbers give the same estimate on every platform.
enum {
    MS_PER_CELL_TO_FILL = 2421,
    MS_PER_RATING_TENTH = 2600,
    // For each cell that is empty during a pass:
    MS_BOX_PASS = 480,
    MS_LINE_PASS = 773,
    MS_NAKED_PASS = 2217,
    MS_STUCK_PASS = 3208,
    // How much a single that shows only in a line counts, beside those in boxes, in percent.
    LINE_SINGLE_WEIGHT = 50,
};

enum { CELLS = 81 };

typedef struct {
    int count;
    uint8_t cells[CELLS + 1];
    bool listed[CELLS];
} offer;

static void add_cell(offer *singles, int cell) {
    singles->cells[singles->count] = cell;
    singles->count += !singles->listed[cell];
    singles->listed[cell] = true;
}

static void add_hidden_singles(const bs_sheet *sheet, int first, int end, offer *singles) {
    for (int house = first; house < end; house++) {
        BS_EACH_BIT(digit, sheet->scarce[house] & sheet->missing[house]) {
            bs_mask places = sheet->places[house][digit];
            if (places) {
                add_cell(singles, bs_sheet_cell(sheet, house, bs_lowest(places)));
            }
        }
    }
}

static void add_naked_singles(const bs_position *position, offer *singles) {
    for (int cell = 0; cell < CELLS; cell++) {
        if (bs_exactly(position->candidates[cell], 1)) {
            add_cell(singles, cell);
        }
    }
}

static int tightest_cell(const bs_position *position) {
    int best = 0;
    int fewest = BS_MAX_SIDE;
    for (int cell = 0; cell < CELLS; cell++) {
        if (position->values[cell] == 0 && !bs_more_than(position->candidates[cell], fewest - 1)) {
            best = cell;
            fewest = bs_mask_count(position->candidates[cell]);
        }
    }
    return best;
}

// Lists the cells that the next pass fills, and returns what it costs for each empty cell.
static int plan_pass(const bs_sheet *sheet, offer *singles) {
    const int *first = sheet->first_house;
    add_hidden_singles(sheet, first[BS_BOX], first[BS_ROW], singles);
    int in_boxes = singles->count;
    add_hidden_singles(sheet, first[BS_ROW], first[BS_HOUSE_KINDS], singles);
    if (in_boxes > 0) {
        int weight = 100 * in_boxes + LINE_SINGLE_WEIGHT * (singles->count - in_boxes);
        singles->count = in_boxes;
        return MS_BOX_PASS * 100 * in_boxes / weight;
    }
    if (singles->count > 0) {
        return MS_LINE_PASS;
    }
    add_naked_singles(&sheet->position, singles);
    if (singles->count > 0) {
        return MS_NAKED_PASS;
    }
    add_cell(singles, tightest_cell(&sheet->position));
    return MS_STUCK_PASS;
}

int bs_effort_estimate(bs_sheet *sheet, const uint8_t *solution, int rating) {
    int ms = MS_PER_CELL_TO_FILL * sheet->position.empty_count + MS_PER_RATING_TENTH * rating;
    while (sheet->position.empty_count > 0) {
        offer singles = {0};
        ms += plan_pass(sheet, &singles) * sheet->position.empty_count;
        for (int i = 0; i < singles.count; i++) {
            bs_sheet_place(sheet, singles.cells[i], solution[singles.cells[i]] - 1);
        }
    }
    return (ms + 500) / 1000;
}
