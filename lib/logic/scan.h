// What a finder works with: the sheet to read, the step to write, and the work it may do.
#pragma once

#include "logic/sheet.h"

typedef struct bs_chain_memory bs_chain_memory;

typedef struct {
    const bs_sheet *sheet;
    bs_step *step;
    bool explain;   // marks and links are wanted
    int64_t budget; // search steps left; below zero once spent
    const atomic_bool *cancel;
    bs_chain_memory *chains;
    // If set, intersections, subsets and fish hand every step to this instead of stopping.
    void (*sink)(void *context, const bs_step *step);
    void *sink_context;
} bs_scan;

// Counts work done. False once the finder should give up.
static inline bool bs_scan_spend(bs_scan *scan, int64_t steps) {
    scan->budget -= steps;
    return scan->budget >= 0 && !bs_cancelled(scan->cancel);
}

// Starts a deduction. `digits` are those that its sentence names.
static inline void bs_scan_begin(bs_scan *scan, bs_technique technique, int rating,
                                 bs_mask digits) {
    bs_step_begin(scan->step, BS_DEDUCE);
    scan->step->technique = technique;
    scan->step->rating = rating;
    scan->step->values = digits;
}

static inline void bs_scan_place(bs_scan *scan, int cell, int digit) {
    scan->step->place = (bs_candidate){cell, digit + 1};
}

// Ends a deduction. True if the finder should stop there.
static inline bool bs_scan_report(bs_scan *scan) {
    if (scan->sink) {
        scan->sink(scan->sink_context, scan->step);
    }
    return !scan->sink;
}

// These remove whichever of `digits` are there, and say whether the step now removes anything.
bool bs_scan_remove_slots(bs_scan *scan, int house, bs_mask slots, bs_mask digits);
bool bs_scan_remove_seen_by_all(bs_scan *scan, const uint16_t *cells, int count, bs_mask digits);

// These do nothing unless the scan explains. A cell's mark is those of `digits` that it holds.
static inline void bs_scan_mark_house(bs_scan *scan, bs_role role, int house) {
    if (scan->explain) {
        bs_step_mark_house(scan->step, role, house);
    }
}

static inline void bs_scan_mark_cell(bs_scan *scan, bs_role role, int cell, bs_mask digits) {
    if (scan->explain) {
        bs_step_mark_cell(scan->step, role, cell, scan->sheet->position.candidates[cell] & digits);
    }
}

void bs_scan_mark_slots(bs_scan *scan, bs_role role, int house, bs_mask slots, bs_mask digits);

// Subsets, fish and their kin all look for a few sets that together cover few elements.
typedef struct {
    const bs_mask *sets;
    bs_mask usable; // which of them may be chosen
    int choose;     // how many
    bs_mask seed;   // elements covered from the start
    int size;       // exactly how many must be covered in the end
} bs_cover_query;

typedef struct {
    bs_mask chosen;
    bs_mask covered;
} bs_cover;

enum { BS_MAX_COVERS = 128 };

// Lists the first covers in order of `chosen`, and returns how many it listed.
int bs_scan_covers(bs_scan *scan, const bs_cover_query *query, bs_cover covers[BS_MAX_COVERS]);

// Those of `among` whose set has from 2 to `most` elements.
static inline bs_mask bs_sets_up_to(const bs_mask *sets, bs_mask among, int most) {
    bs_mask usable = 0;
    BS_EACH_BIT(i, among) {
        usable |= (bs_mask)bs_two_to(sets[i], most) << i;
    }
    return usable;
}

// The candidates of a house's empty cells, by slot.
static inline void bs_sheet_gather(const bs_sheet *sheet, int house, bs_mask *candidates) {
    BS_EACH_BIT(slot, sheet->empty[house]) {
        candidates[slot] = bs_sheet_candidates(sheet, house, slot);
    }
}
