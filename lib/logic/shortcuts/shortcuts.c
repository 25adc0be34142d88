#include "logic/shortcuts/shortcuts.h"

#include <string.h>

void bs_shortcuts_init(bs_shortcuts *shortcuts) {
    bs_bitboards_init(&shortcuts->boards);
    bs_links_init(&shortcuts->links);
}

void bs_shortcuts_start(bs_shortcuts *shortcuts, bs_kernel kernel, const bs_pencil_grid *grid,
                        const uint8_t *solution) {
    shortcuts->kernel = kernel;
    shortcuts->boards.grid = grid;
    shortcuts->boards.solution = solution;
    shortcuts->links.count = 0;
    memset(shortcuts->cycles.chainless, 0, sizeof shortcuts->cycles.chainless);
    shortcuts->rating_so_far = 0;
}

// A direct technique only saves the removal that its full form makes. Once that form is within the
// rating, the path gets to the same harder steps without it.
static bool has_reached(const bs_shortcuts *shortcuts, bs_technique full_form) {
    return shortcuts->rating_so_far >= bs_techniques[full_form].rating;
}

enum { NOT_SCREENED = 1 << BS_9X9_HOUSES };

static bool screen_subsets(bs_shortcuts *shortcuts) {
    if (shortcuts->subset_houses == NOT_SCREENED) {
        shortcuts->subset_houses =
            BS_PICK_BUILD(bs_screen_subsets, shortcuts->kernel, 9x9)(&shortcuts->boards);
    }
    shortcuts->leads.houses = shortcuts->subset_houses;
    return shortcuts->subset_houses;
}

// Sets the leads for a rung. False if it has no move. What several rungs need is worked out at the
// first of them.
static bool screen(bs_shortcuts *shortcuts, bs_technique technique) {
    bs_bitboards *boards = &shortcuts->boards;
    bs_leads *leads = &shortcuts->leads;
    switch (technique) {
    case BS_DIRECT_POINTING:
        bs_bitboards_read_bands(boards);
        shortcuts->lock_houses = bs_screen_locks(boards);
        // Where direct claiming has a move, direct pointing has one, which comes first.
        leads->houses = shortcuts->lock_houses & bs_mask_all(BS_9X9_ROWS);
        return leads->houses && !has_reached(shortcuts, BS_POINTING);
    case BS_POINTING:
        leads->houses = shortcuts->lock_houses;
        return leads->houses;
    case BS_DIRECT_HIDDEN_PAIR:
        shortcuts->subset_houses = NOT_SCREENED;
        return !has_reached(shortcuts, BS_HIDDEN_PAIR) && screen_subsets(shortcuts);
    case BS_DIRECT_HIDDEN_TRIPLE:
        return !has_reached(shortcuts, BS_HIDDEN_TRIPLE) && screen_subsets(shortcuts);
    case BS_NAKED_PAIR:
    case BS_HIDDEN_PAIR:
    case BS_NAKED_TRIPLE:
    case BS_HIDDEN_TRIPLE:
    case BS_NAKED_QUAD:
    case BS_HIDDEN_QUAD:
        return screen_subsets(shortcuts);
    case BS_X_WING:
        leads->digits = BS_PICK_BUILD(bs_screen_fish, shortcuts->kernel, 9x9)(boards);
        return leads->digits;
    case BS_SWORDFISH:
    case BS_JELLYFISH:
        return leads->digits;
    case BS_XY_WING:
        bs_bitboards_read_sets(boards);
        return bs_screen_xy_wings(boards);
    case BS_XYZ_WING:
        return bs_screen_xyz_wings(boards);
    case BS_UNIQUE_RECTANGLE:
        return bs_screen_unique_loops(boards, leads);
    case BS_BUG:
        return bs_screen_bug(boards);
    case BS_ALIGNED_PAIR:
        return bs_screen_aligned_pairs(boards);
    case BS_ALIGNED_TRIPLE:
        return bs_screen_aligned_triples(boards);
    case BS_NISHIO:
        return bs_screen_nishio(boards, leads);
    case BS_MULTIPLE_CHAINS:
        bs_leads_assume(leads, bs_mask_all(9));
        return shortcuts->links.count == 0 ||
               bs_screen_multiple_chains(boards, &shortcuts->links, &shortcuts->consequences,
                                         leads);
    case BS_DYNAMIC_CHAINS:
    case BS_DYNAMIC_CHAINS_PLUS:
        bs_leads_assume(leads, bs_mask_all(9));
        return true;
    default:
        return true;
    }
}

bool bs_find_by_shortcut(bs_scan *scan, bs_technique technique) {
    bs_shortcuts *shortcuts = scan->shortcuts;
    if (technique == BS_X_CYCLE && bs_links_update(&shortcuts->links, &shortcuts->boards)) {
        return BS_PICK_BUILD(bs_find_linked_cycle_or_chain, shortcuts->kernel,
                             9x9)(scan, &shortcuts->boards, &shortcuts->links, &shortcuts->cycles);
    }
    scan->leads = &shortcuts->leads;
    return screen(shortcuts, technique) && bs_techniques[technique].find(scan, technique);
}
