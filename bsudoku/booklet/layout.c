#include "booklet/layout.h"

#include <math.h>

#include "base/util.h"

#define HEADER_HEIGHT (11 * MM)
#define FOOTER_HEIGHT (4 * MM)
#define BODY_PADDING (4 * MM)
#define CAPTION_HEIGHT (6 * MM)
#define SOLUTION_CAPTION_HEIGHT (4.5 * MM)
#define NOTE_HEIGHT (4 * MM)
#define QR_QUIET_ZONE (2 * MM)

#define ROOMY_CELL (8.5 * MM) // takes pencil marks
#define MAX_CELL (30 * MM)
#define MIN_BOARD (30 * MM) // as wide as its caption

struct arrangement {
    int rows, columns;
};

// Fullest first.
static const struct arrangement arrangements[] = {{4, 3}, {3, 3}, {3, 2}, {2, 2}, {2, 1}, {1, 1}};

struct sheet layout_sheet(const struct booklet_options *options, double qr_side) {
    static const struct sheet papers[] = {
        [BOOKLET_A4] = {.width = 210 * MM, .height = 297 * MM, .margin = 15 * MM},
        [BOOKLET_LETTER] = {.width = 612, .height = 792, .margin = 15 * MM},
        [BOOKLET_A5] = {.width = 148 * MM, .height = 210 * MM, .margin = 11 * MM},
        [BOOKLET_6X9] = {.width = 432, .height = 648, .margin = 12 * MM},
    };
    struct sheet sheet = papers[options->paper];
    sheet.binding = options->binding_mm * MM;
    sheet.qr_side = qr_side;
    sheet.per_page = options->per_page;
    return sheet;
}

struct page_areas layout_areas(const struct sheet *sheet, int page_number) {
    double x = sheet->margin + (page_number % 2 ? sheet->binding : 0);
    double width = sheet->width - 2 * sheet->margin - sheet->binding;
    // A short title sits at the bottom of the header, so the header may start in the margin.
    double header_y = sheet->margin - 3 * MM;
    double body_y = header_y + HEADER_HEIGHT + BODY_PADDING;
    double footer_y = sheet->height - sheet->margin - FOOTER_HEIGHT / 2;
    return (struct page_areas){
        .header = {x, header_y, width, HEADER_HEIGHT},
        .body = {x, body_y, width, footer_y - BODY_PADDING / 2 - body_y},
        .footer = {x, footer_y, width, FOOTER_HEIGHT},
    };
}

// Cells along one edge of the square that holds a board.
static int frame_of(bs_size size) {
    int side = bs_size_side(size);
    return size.twin ? 2 * side - size.box_rows : side;
}

static double caption_height(const struct sheet *sheet, enum section section) {
    if (section == SECTION_SOLUTIONS) {
        return SOLUTION_CAPTION_HEIGHT;
    }
    return sheet->qr_side > 0 ? sheet->qr_side + QR_QUIET_ZONE : CAPTION_HEIGHT;
}

static double note_height(enum section section) {
    return section == SECTION_PUZZLES ? NOTE_HEIGHT : 0;
}

static double column_gap(const struct sheet *sheet) {
    return 0.6 * sheet->margin;
}

static double row_gap(const struct sheet *sheet) {
    return 0.3 * sheet->margin;
}

// The edge of the largest board that a slot holds.
static double slot_edge(const struct sheet *sheet, enum section section, struct arrangement slots) {
    struct rectangle body = layout_areas(sheet, 1).body;
    double width = (body.width - (slots.columns - 1) * column_gap(sheet)) / slots.columns;
    double height = (body.height - (slots.rows - 1) * row_gap(sheet)) / slots.rows;
    return fmin(width, height - caption_height(sheet, section) - note_height(section));
}

static bool suits(const struct sheet *sheet, enum section section, struct arrangement slots,
                  bs_size size) {
    int count = slots.rows * slots.columns;
    double least_cell = MIN_CELL;
    if (section == SECTION_PUZZLES) {
        if (count > (sheet->per_page ? sheet->per_page : 6)) {
            return false;
        }
        if (!sheet->per_page && count > 1) {
            least_cell = ROOMY_CELL;
        }
    }
    return slot_edge(sheet, section, slots) >= fmax(least_cell * frame_of(size), MIN_BOARD);
}

int layout_capacity(const struct sheet *sheet, bs_size size) {
    for (int i = 0; i < BS_COUNT(arrangements); i++) {
        if (suits(sheet, SECTION_PUZZLES, arrangements[i], size)) {
            return arrangements[i].rows * arrangements[i].columns;
        }
    }
    return 0;
}

static bool suits_page(const struct sheet *sheet, const struct booklet *booklet,
                       const struct page *page) {
    for (int i = page->first; i < page->first + page->count; i++) {
        if (!suits(sheet, page->section, (struct arrangement){page->rows, page->columns},
                   booklet->records[i].puzzle.size)) {
            return false;
        }
    }
    return true;
}

// Whether the next arrangement holds the whole booklet too, with larger boards.
static bool is_needlessly_full(const struct sheet *sheet, const struct booklet *booklet,
                               enum section section, const struct arrangement *slots) {
    int next = slots[1].rows * slots[1].columns;
    if (section == SECTION_SOLUTIONS) {
        return next >= BS_MAX(booklet->count, 4);
    }
    return !sheet->per_page && next >= booklet->count;
}

struct page layout_next_page(const struct sheet *sheet, const struct booklet *booklet,
                             const struct page *previous) {
    struct page page = previous ? *previous : (struct page){.section = SECTION_PUZZLES};
    page.number++;
    page.first += page.count;
    if (page.first == booklet->count && page.section == SECTION_PUZZLES) {
        page.section = SECTION_SOLUTIONS;
        page.first = 0;
    }
    for (const struct arrangement *slots = arrangements;; slots++) {
        page.rows = slots->rows;
        page.columns = slots->columns;
        page.count = BS_MIN(page.rows * page.columns, booklet->count - page.first);
        if (page.rows == 1 || (suits_page(sheet, booklet, &page) &&
                               !is_needlessly_full(sheet, booklet, page.section, slots))) {
            return page;
        }
    }
}

// Where item `index` of `count` starts along a line. The room left over goes half as much to each
// end as between two items.
static double spread(double length, int count, double item, double gap, int index) {
    double spare = (length - count * item - (count - 1) * gap) / count;
    return spare / 2 + index * (item + gap + spare);
}

struct placement layout_place(const struct sheet *sheet, const struct page *page, int slot,
                              bs_size size) {
    struct rectangle body = layout_areas(sheet, page->number).body;
    double room = slot_edge(sheet, page->section, (struct arrangement){page->rows, page->columns});
    double edge = fmin(room, MAX_CELL * frame_of(size));
    double caption = caption_height(sheet, page->section);
    double note = note_height(page->section);
    double inset = (room - edge) / 2;

    double x = body.x + inset +
               spread(body.width, page->columns, room, column_gap(sheet), slot % page->columns);
    double y = body.y + inset +
               spread(body.height, page->rows, caption + room + note, row_gap(sheet),
                      slot / page->columns);
    return (struct placement){
        .caption = {x, y, edge, caption},
        .board = {x, y + caption, edge, edge},
        .note = {x, y + caption + edge, edge, note},
    };
}
