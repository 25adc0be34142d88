// The solving techniques. Each is a row of the table in technique.c, and a finder.
#pragma once

#include "board/puzzle.h"
#include "board/shape.h"

// Output lists them in this order. Those of the rating come first, and those of variants last.
typedef enum {
    BS_NO_TECHNIQUE = -1, // a guess, a contradiction or a backtrack
    BS_FULL_HOUSE,
    BS_HIDDEN_SINGLE,
    BS_DIRECT_POINTING,
    BS_DIRECT_CLAIMING,
    BS_DIRECT_HIDDEN_PAIR,
    BS_NAKED_SINGLE,
    BS_DIRECT_HIDDEN_TRIPLE,
    BS_POINTING,
    BS_CLAIMING,
    BS_COMMON_PEERS,
    BS_NAKED_PAIR,
    BS_X_WING,
    BS_HIDDEN_PAIR,
    BS_NAKED_TRIPLE,
    BS_SWORDFISH,
    BS_HIDDEN_TRIPLE,
    BS_XY_WING,
    BS_XYZ_WING,
    BS_UNIQUE_RECTANGLE,
    BS_UNIQUE_LOOP,
    BS_NAKED_QUAD,
    BS_JELLYFISH,
    BS_HIDDEN_QUAD,
    BS_BUG,
    BS_ALIGNED_PAIR,
    BS_X_CYCLE,
    BS_Y_CYCLE,
    BS_X_CHAIN,
    BS_XY_CYCLE,
    BS_FORCING_CHAIN,
    BS_ALIGNED_TRIPLE,
    BS_NISHIO,
    BS_MULTIPLE_CHAINS,
    BS_DYNAMIC_CHAINS,
    BS_DYNAMIC_CHAINS_PLUS,
    BS_RATED_TECHNIQUE_COUNT,
    BS_SKYSCRAPER = BS_RATED_TECHNIQUE_COUNT,
    BS_TWO_STRING_KITE,
    BS_TURBOT_FISH,
    BS_EMPTY_RECTANGLE,
    BS_W_WING,
    BS_REMOTE_PAIR,
    BS_XY_CHAIN,
    BS_AIC,
    BS_FINNED_X_WING,
    BS_FINNED_SWORDFISH,
    BS_HIDDEN_RECTANGLE,
    BS_ALS_XZ,
    BS_ANY_BOARD_TECHNIQUE_COUNT,
    BS_LAW_OF_LEFTOVERS = BS_ANY_BOARD_TECHNIQUE_COUNT,
    BS_CAGE_REMAINDER,
    BS_CAGE_COMBINATION,
    BS_CAGE_PERMUTATION,
    BS_REQUIRED_DIGIT,
    BS_INNIE,
    BS_OUTIE,
    BS_MULTI_HOUSE_INNIE,
    BS_MULTI_HOUSE_OUTIE,
    BS_MULTIPLE_INNIES,
    BS_MULTIPLE_OUTIES,
    BS_INNIE_OUTIE_DIFFERENCE,
    BS_TRIAL,
    BS_TECHNIQUE_COUNT,
} bs_technique;

// Looks for moves, and ends each with bs_scan_report. True if `scan->step` holds the one move that
// was asked for. A finder's scan order is part of the rating scale.
typedef struct bs_scan bs_scan;
typedef bool bs_finder(bs_scan *scan, bs_technique technique);

bs_finder bs_find_full_house, bs_find_hidden_single, bs_find_naked_single, bs_find_locked;
bs_finder bs_find_hidden_subset, bs_find_naked_subset;
bs_finder bs_find_fish, bs_find_wing, bs_find_aligned_exclusion;
bs_finder bs_find_unique_loop, bs_find_bug;
bs_finder bs_find_cycle_or_chain, bs_find_forcing_chains;
bs_finder bs_find_shortest_chains, bs_find_finned_fish, bs_find_hidden_rectangle, bs_find_als_xz;
bs_finder bs_find_common_peers, bs_find_leftovers, bs_find_in_sums, bs_find_trials;

// What must stay as it is for a move to hold.
typedef enum {
    BS_ON_BOARD,
    BS_ON_PLACEMENTS,
    BS_ON_HOUSES, // the places of its symbols in its pattern and pivot houses
    BS_ON_CELLS,  // the candidates of the cells that it marks
    BS_ON_CELLS_AND_COVERS,
    BS_ON_LINKS,
    BS_ON_LINKS_AND_SUMS,
} bs_footing;

typedef struct {
    const char *name;     // "x-wing"; it never changes
    const char *title;    // a message, like the idea, the sentence and the endings
    bs_level level;       // the lowest of a puzzle whose solve path can use it
    int rating;           // in tenths; the lowest, where its moves differ
    const char *idea;     // what the technique is, in one line
    const char *sentence; // writer.h explains the words in braces, in both
    bs_footing rests_on;
    unsigned needs_rule;        // if not 0, only a board with one of these rules has it
    bs_finder *find;            // NULL if the finder of a kindred technique reports it too
    int size;                   // of the subset, fish, wing or group of cells
    bool direct;                // it places the hidden single that the pattern exposes
    bool needs_unique;          // it holds only in a puzzle with one solution
    const char *const *endings; // what follows the sentence, if any, by the step's `form`
} bs_technique_row;

extern const bs_technique_row bs_techniques[BS_TECHNIQUE_COUNT];

// Whether a board of this size can have a move of the technique. In a killer, two digits that
// swap may change a cage's sum, so no argument from uniqueness holds.
static inline bool bs_technique_suits(bs_technique technique, bs_size size) {
    const bs_technique_row *row = &bs_techniques[technique];
    return (!row->needs_rule || bs_size_has(size, row->needs_rule)) &&
           !(row->needs_unique && bs_size_has(size, BS_KILLER));
}

// Why a technique does not suit some sizes.
typedef enum { BS_NOT_IN_KILLERS, BS_ONLY_KILLERS, BS_ONLY_JIGSAWS, BS_ONLY_VARIANTS } bs_limit;
bs_limit bs_technique_limit(bs_technique technique);

// It follows all that an assumption leads to, and removes or places one candidate.
static inline bool bs_technique_branches(bs_technique technique) {
    return bs_techniques[technique].find == bs_find_forcing_chains || technique == BS_TRIAL;
}

// Ratings, in tenths. Only chains lie above the hardest pattern.
enum { BS_HIDDEN_SINGLE_IN_BOX = 12, BS_HIDDEN_SINGLE_IN_LINE = 15, BS_HARDEST_PATTERN = 62 };

// A step's `form` for unique loops and BUGs, in the order of their usual type numbers.
enum {
    BS_ONE_ROOF = 1,
    BS_SHARED_EXTRA,
    BS_EXTRAS_IN_NAKED_SUBSET,
    BS_EXTRAS_IN_HIDDEN_SUBSET,
    BS_LOCKED_IN_ROOFS,
};

// A step's `form` for techniques that follow branches, in the order that breaks ties.
enum { BS_BOTH_WAYS = 1, BS_EVERY_CANDIDATE, BS_EVERY_PLACE, BS_REFUTED };

// A step's `form` for an open chain, one of whose ends is true.
enum { BS_BETWEEN_ENDS = 1 };

// The forms of a finned fish. A sashimi would not be a fish without its fins.
enum { BS_FINNED, BS_SASHIMI };

// The forms of an ALS-XZ, by how many digits its sets cannot both have.
enum { BS_SINGLY_LINKED, BS_DOUBLY_LINKED };

// The forms of a sum or of leftovers: cells lose digits, must hold one between them, or take it.
enum { BS_NARROWED, BS_REQUIRED, BS_ONE_PLACE, BS_GROUP_FORMS };

// The error lists the known names.
bs_status bs_technique_parse(const char *text, bs_technique *technique, bs_error *error);

// The same, for choosing puzzles: a technique that no rating uses is refused.
bs_status bs_rated_technique_parse(const char *text, bs_technique *technique, bs_error *error);
