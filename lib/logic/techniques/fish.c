// Fish: a digit whose places in n parallel lines, the bases, lie in n cross lines, the covers.
#include "logic/techniques/finders.h"

// The lines of one grid, each numbered like the slots of the other kind.
typedef struct {
    int first_base;
    int first_cover;
} frame;

typedef struct {
    int digit;
    bs_cover lines;
} fish;

static bool write_step(bs_scan *scan, const bs_rung *rung, frame lines, fish found) {
    bs_mask digit = bs_bit(found.digit);
    bs_scan_begin(scan, rung->technique, rung->rating, digit);
    BS_EACH_BIT(i, found.lines.chosen) {
        int base = lines.first_base + i;
        bs_scan_mark_house(scan, BS_ROLE_PATTERN, base);
        bs_scan_mark_slots(scan, BS_ROLE_PATTERN, base, scan->sheet->places[base][found.digit],
                           digit);
    }
    BS_EACH_BIT(i, found.lines.covered) {
        bs_scan_mark_house(scan, BS_ROLE_COVER, lines.first_cover + i);
        bs_scan_remove_slots(scan, lines.first_cover + i, ~found.lines.chosen, digit);
    }
    return bs_scan_report(scan);
}

// Lists a digit's fish that remove something.
static int list_fish(bs_scan *scan, frame lines, int digit, int size, bs_cover *covers) {
    const bs_sheet *sheet = scan->sheet;
    bs_mask places[BS_MAX_SIDE];
    bs_mask open = 0;
    for (int i = 0; i < sheet->position.shape->side; i++) {
        places[i] = sheet->places[lines.first_base + i][digit];
        open |= (bs_mask)(places[i] != 0) << i;
    }
    // With fewer open lines, the other lines hold a fish that is no larger.
    if (!bs_more_than(open, 2 * size - 1)) {
        return 0;
    }
    bs_cover_query query = {places, bs_sets_up_to(places, open, size), size, 0, size};
    int count = bs_scan_covers(scan, &query, covers);
    int kept = 0;
    for (int c = 0; c < count; c++) {
        bs_mask elsewhere = 0;
        BS_EACH_BIT(i, open & ~covers[c].chosen) {
            elsewhere |= places[i];
        }
        if (elsewhere & covers[c].covered) {
            covers[kept++] = covers[c];
        }
    }
    return kept;
}

// The lowest set of lines wins, and then the lowest digit.
static bool scan_frame(bs_scan *scan, const bs_rung *rung, frame lines) {
    bs_cover covers[BS_MAX_COVERS];
    fish best = {0};
    for (int digit = 0; digit < scan->sheet->position.shape->side; digit++) {
        int count = list_fish(scan, lines, digit, rung->size, covers);
        for (int c = 0; c < count; c++) {
            if (scan->sink) {
                write_step(scan, rung, lines, (fish){digit, covers[c]});
            } else if (!best.lines.chosen || covers[c].chosen < best.lines.chosen) {
                best = (fish){digit, covers[c]};
            }
        }
    }
    return best.lines.chosen && write_step(scan, rung, lines, best);
}

bool bs_find_fish(bs_scan *scan, const bs_rung *rung) {
    const int *first = scan->sheet->first_house;
    int side = scan->sheet->position.shape->side;
    for (int rows = first[BS_ROW], columns = first[BS_COLUMN]; rows < first[BS_COLUMN];
         rows += side, columns += side) {
        if (scan_frame(scan, rung, (frame){columns, rows}) ||
            scan_frame(scan, rung, (frame){rows, columns})) {
            return true;
        }
    }
    return false;
}
