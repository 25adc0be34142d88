// What a finder works with: the grid to read, the step to write, and the work it may do.
#pragma once

#include "board/cell_set.h"
#include "logic/pencil_grid.h"

// Takes moves one by one. The step lasts only for the call.
typedef void bs_sink(void *context, const bs_step *step);

// On a classic 9x9, where a quick test has left room for a move. A finder looks nowhere else.
typedef struct {
    uint32_t houses;              // for a subset, or the base of locked candidates
    bs_mask digits;               // for a fish
    bs_mask assumptions[81];      // by cell, the candidates that a branch may start from
    bs_cell_set loop_cells[9][9]; // for a unique loop, by its lower and its higher digit
} bs_leads;

struct bs_scan {
    const bs_pencil_grid *grid;
    bs_step *step;
    bool explain;   // marks and links are wanted
    int64_t budget; // search steps left; below zero once spent
    const atomic_bool *cancel;
    bool alone;     // only the technique passed to the finder is wanted, simpler ones or not
    int most_links; // strong ones, in an alternating chain; 0 for any number
    bs_sink *sink;  // takes every move; NULL asks for one move, the first or the best
    void *sink_context;
    bool givens_suffice; // these two as in bs_climb_settings
    bool every_house;
    const bs_leads *leads; // NULL to look everywhere
    // The working memory of the chain finders.
    struct bs_graph *graph;
    struct bs_implications *implications;
    struct bs_branch *branch;
    struct bs_terms *terms;
    struct bs_chain_search *chain_search;
    struct bs_als_search *als_search;
    struct bs_sum_table *sum_table; // and of a killer's
    struct bs_trial *trial;
    struct bs_shortcuts *shortcuts; // NULL unless they are taken
};

// Counts work done. False once the finder should give up.
static inline bool bs_scan_spend(bs_scan *scan, int64_t steps) {
    scan->budget -= steps;
    return scan->budget >= 0 && !bs_cancelled(scan->cancel);
}

static inline bool bs_scan_skips_house(const bs_scan *scan, int house) {
    return scan->leads && !(scan->leads->houses >> house & 1);
}

static inline bool bs_scan_skips_digit(const bs_scan *scan, int digit) {
    return scan->leads && !(scan->leads->digits >> digit & 1);
}

static inline bool bs_scan_skips_assumption(const bs_scan *scan, int cell, int digit) {
    return scan->leads && !(scan->leads->assumptions[cell] >> digit & 1);
}

// Starts a deduction at the technique's lowest rating. `digits` are those that its sentence names.
static inline void bs_scan_begin(bs_scan *scan, bs_technique technique, bs_mask digits) {
    bs_step_begin(scan->step, BS_DEDUCE);
    scan->step->technique = technique;
    scan->step->rating = bs_techniques[technique].rating;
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
        bs_step_mark_cell(scan->step, role, cell, scan->grid->position.candidates[cell] & digits);
    }
}

void bs_scan_mark_slots(bs_scan *scan, bs_role role, int house, bs_mask slots, bs_mask digits);

// Marks both the house and those cells.
void bs_scan_mark_in_house(bs_scan *scan, bs_role role, int house, bs_mask slots, bs_mask digits);

// Subsets, fish and their kin all look for a few sets that together cover few elements.
typedef struct {
    const bs_mask *sets;
    bs_mask usable; // which of them may be chosen
    int choose;     // how many
    bs_mask seed;   // elements covered from the start
    int size;       // exactly how many must be covered in the end
} bs_subset_query;

typedef struct {
    bs_mask chosen;
    bs_mask covered;
} bs_subset;

enum { BS_MAX_SUBSETS = 128 };

// Lists the first subsets in order of `chosen`, and returns how many it listed.
int bs_scan_subsets(bs_scan *scan, const bs_subset_query *query, bs_subset subsets[BS_MAX_SUBSETS]);

// Those of `among` whose set has from 2 to `most` elements.
static inline bs_mask bs_sets_up_to(const bs_mask *sets, bs_mask among, int most) {
    bs_mask usable = 0;
    BS_EACH_BIT(i, among) {
        usable |= (bs_mask)bs_two_to(sets[i], most) << i;
    }
    return usable;
}
