#include "logic/technique.h"

#include <stddef.h>

#include "base/error.h"

static const char direct_lock_idea[] =
    N_("A symbol that a {base} keeps to one {cover} leaves another {base} one place for it.");
static const char lock_idea[] =
    N_("A symbol whose places in a {base} lie in one {cover} is nowhere else in that {cover}.");
static const char direct_lock[] =
    N_("In {pattern.houses}, the {values} must be in {pattern.either}, so it is nowhere else in "
       "{cover.houses}. That leaves it one place in {pivot.houses}, so {effect}.");
static const char lock[] = N_("In {pattern.houses}, the {values} must be in {pattern.either}, so "
                              "it is nowhere else in {cover.houses}: {effect}.");
static const char direct_hidden_subset[] =
    N_("In {pattern.houses}, the symbols {values} fit only in {pattern.cells}, so they fill those "
       "cells. That leaves one place there for {placed}, so {effect}.");
static const char hidden_subset[] = N_("In {pattern.houses}, the symbols {values} fit only in "
                                       "{pattern.cells}, so they fill those cells: {effect}.");
static const char naked_subset[] = N_(
    "In {pattern.houses}, {pattern.cells} can hold only {values}, so they use those up: {effect}.");
static const char fish[] = N_("In {pattern.houses}, the {values} fits only in {cover.houses}, so "
                              "it is nowhere else in {cover.houses}: {effect}.");
static const char xy_wing[] =
    N_("{pivot.options} sees the wings {pattern.options}. Whichever symbol it takes, {values} goes "
       "in {pattern.either}, and so in no cell that sees both: {effect}.");
static const char xyz_wing[] =
    N_("{pivot.options} sees the wings {pattern.options}. Whichever symbol it takes, {values} goes "
       "in {pivot.cells}, {pattern.either}, and so in no cell that sees all three: {effect}.");
static const char deadly[] =
    N_("If {pattern.cells} held only {values}, those could swap and give a second solution.");
static const char bug[] =
    N_("But for {pivot.candidates}, every empty cell has two candidates and every missing symbol "
       "two places in each house, which never gives exactly one solution.");
static const char aligned[] =
    N_("Try every way to fill {pattern.options} that repeats no symbol in a house and leaves a "
       "candidate in each of {cover.options}. Some candidates occur in none: {effect}.");
static const char cycle[] = N_("{chain}\n{closing}\nThe loop is closed and also runs backwards, so "
                               "all of this is true or all of it is false.\n{either_way}");
static const char chain[] = N_("{chain}\nThat contradicts itself, so {effect}.");
static const char open_chain[] =
    N_("{chain}\nSo {first.either} is {first.values}, or else {last.either} is "
       "{last.values}.\nWhat both rule out can go: {effect}.");
static const char w_wing[] =
    N_("{first.cells} and {last.cells} can each be only {either_value}.\n{chain}\nSo one of the "
       "two is {first.values}, and no cell that sees both is: {effect}.");
static const char remote_pair[] =
    N_("Each cell of this chain can be only {either_value}.\n{chain}\nOtherwise the two symbols "
       "change places all along the chain.\n{either_way}");
static const char hidden_rectangle[] =
    N_("If {conflict.cells} were {conflict.values}, then {cover.cells} would be {cover.values}, as "
       "{cover.houses} have no other place for it, and {pivot.options} would be {conflict.values}. "
       "Those four corners could swap {values} and give a second solution: {effect}.");
static const char als_xz[] = N_("The first set is {pattern.options}, in {pattern.houses}. It holds "
                                "all but one of {pattern.symbols}.\nThe second is {cover.options}, "
                                "in {cover.houses}. It holds all but one of {cover.symbols}.");
static const char finned[] = N_(
    "In {pattern.houses}, the {values} fits only in {cover.houses}, or in a fin: {pivot.either}.");

static const char common_peers[] =
    N_("In {pattern.houses}, the {values} must be in {pattern.either}, so it is in no cell that "
       "sees all of those: {effect}.");
static const char leftovers[] =
    N_("The symbols of {pattern.houses} are those of {cover.houses}. Leave out the cells that they "
       "share, and the symbols of {pattern.cells} are those of {cover.cells}.");
static const char working[] = "{working}";

static const char *const leftovers_endings[BS_GROUP_FORMS] = {
    [BS_NARROWED] = N_("Neither group can hold a symbol that the other cannot match: {effect}."),
    [BS_REQUIRED] = N_("One group has the {values}, which the other must match in {pivot.either}, "
                       "so it is in no cell that sees all of those: {effect}."),
    [BS_ONE_PLACE] =
        N_("One group has the {values}, which the other can match in only one cell, so {effect}."),
};

static const char *const sum_endings[BS_GROUP_FORMS] = {
    [BS_NARROWED] = "{narrowing}", [BS_REQUIRED] = "{requirement}"};

static const char *const x_chain_endings[] = {chain, [BS_BETWEEN_ENDS] = open_chain};

static const char *const finned_endings[] = {
    [BS_FINNED] = N_("If no fin is {values}, it is nowhere else in {cover.houses}.\nIf one is, it "
                     "is in no cell that sees that fin.\nEither way, {effect}."),
    [BS_SASHIMI] = N_("With a corner missing, this is a sashimi fish.\nIf no fin is {values}, it "
                      "is nowhere else in {cover.houses}.\nIf one is, it is in no cell that sees "
                      "that fin.\nEither way, {effect}."),
};

static const char *const als_endings[] = {
    [BS_SINGLY_LINKED] =
        N_("Each {values} in the first sees each {values} in the second, so one set goes without "
           "it.\nThat set holds all its other symbols, {removed} included.\nSo a candidate that "
           "sees all its symbol's places in both sets can go: {effect}."),
    [BS_DOUBLY_LINKED] = N_("Only one set can hold each of {values}, whose places in the first see "
                            "those in the second.\nSo each set holds one of those, and all its "
                            "other symbols.\nA candidate can go if it sees all places of "
                            "{either_value} in both sets, or of another symbol in one: {effect}."),
};

static const char *const uniqueness_endings[] = {
    [BS_ONE_ROOF] = N_("So {pivot.cells} is {pivot.values}: {effect}. This is type 1."),
    [BS_SHARED_EXTRA] = N_("So {pivot.either} is {pivot.values}, and no cell that sees all of "
                           "those is: {effect}. This is type 2."),
    [BS_EXTRAS_IN_NAKED_SUBSET] =
        N_("So {pivot.either} is {pivot.values}, and together with {cover.cells} it uses up "
           "{subset_values} in {cover.houses}: {effect}. This is type 3."),
    [BS_EXTRAS_IN_HIDDEN_SUBSET] = N_(
        "So at most one of {pivot.cells} holds either, and in {cover.houses} the rest of "
        "{hidden_values} must fill {cover.cells}: {effect}. This is type 3, with a hidden subset."),
    [BS_LOCKED_IN_ROOFS] =
        N_("So {pivot.either} is {pivot.values}, and the other is {cover.values}, which has no "
           "other place in {cover.houses}: {effect}. This is type 4."),
};

static const char *const branch_endings[] = {
    [BS_BOTH_WAYS] = N_("{chain}\nEither way, {effect}."),
    [BS_EVERY_CANDIDATE] = N_("{chain}\nThere is no other candidate in {first.cells}, and every "
                              "case ends alike, so {effect}."),
    [BS_EVERY_PLACE] = N_("{chain}\nThere is no other place for {first.values} in "
                          "{pattern.houses}, and every case ends alike, so {effect}."),
    [BS_REFUTED] =
        N_("{chain}\nThat makes {conflict.candidates} both true and false, so {effect}."),
};

// The direct moves count as very easy because the rating tries them before a naked single.
const bs_technique_row bs_techniques[BS_TECHNIQUE_COUNT] = {
    [BS_FULL_HOUSE] = {"full-house", NC_("technique", "Full house"), BS_VERY_EASY, 10,
                       N_("The last empty cell of a {any_house} takes the symbol that is missing."),
                       N_("Only {values} is missing from {pattern.houses}, so {effect}."),
                       .rests_on = BS_ON_PLACEMENTS, .find = bs_find_full_house},
    [BS_HIDDEN_SINGLE] =
        {"hidden-single", NC_("technique", "Hidden single"), BS_VERY_EASY, BS_HIDDEN_SINGLE_IN_BOX,
         N_("A symbol that fits in only one cell of a {any_house} goes there."),
         N_("In {pattern.houses}, the {values} fits in only one cell, so {effect}."),
         .rests_on = BS_ON_HOUSES, .find = bs_find_hidden_single},
    [BS_DIRECT_POINTING] = {"direct-pointing", NC_("technique", "Direct pointing"), BS_VERY_EASY,
                            17, direct_lock_idea, direct_lock, .rests_on = BS_ON_HOUSES,
                            .find = bs_find_locked, .direct = true},
    [BS_DIRECT_CLAIMING] = {"direct-claiming", NC_("technique", "Direct claiming"), BS_VERY_EASY,
                            19, direct_lock_idea, direct_lock, .rests_on = BS_ON_HOUSES,
                            .find = NULL},
    [BS_DIRECT_HIDDEN_PAIR] =
        {"direct-hidden-pair", NC_("technique", "Direct hidden pair"), BS_VERY_EASY, 20,
         N_("Two symbols take up two cells, which leaves a third symbol one place."),
         direct_hidden_subset, .rests_on = BS_ON_HOUSES, .find = bs_find_hidden_subset,
         .direct = true, .size = 2},
    [BS_NAKED_SINGLE] = {"naked-single", NC_("technique", "Naked single"), BS_VERY_EASY, 23,
                         N_("A cell with one candidate left takes it."),
                         N_("Every other symbol is ruled out of {pattern.cells}, so {effect}."),
                         .rests_on = BS_ON_CELLS, .find = bs_find_naked_single},
    [BS_DIRECT_HIDDEN_TRIPLE] =
        {"direct-hidden-triple", NC_("technique", "Direct hidden triple"), BS_MEDIUM, 25,
         N_("Three symbols take up three cells, which leaves a fourth symbol one place."),
         direct_hidden_subset, .rests_on = BS_ON_HOUSES, .find = bs_find_hidden_subset,
         .direct = true, .size = 3},
    [BS_POINTING] = {"pointing", NC_("technique", "Pointing"), BS_MEDIUM, 26, lock_idea, lock,
                     .rests_on = BS_ON_HOUSES, .find = bs_find_locked},
    [BS_CLAIMING] = {"claiming", NC_("technique", "Claiming"), BS_MEDIUM, 28, lock_idea, lock,
                     .rests_on = BS_ON_HOUSES, .find = NULL},
    // With only rows, columns and boxes, pointing and claiming leave it nothing.
    [BS_COMMON_PEERS] = {"common-peers", NC_("technique", "Common peers"), BS_MEDIUM, 29,
                         N_("A symbol is in no cell that sees all its places in a {any_house}."),
                         common_peers, .rests_on = BS_ON_HOUSES, .find = bs_find_common_peers,
                         .needs_rule = BS_X | BS_WINDOKU | BS_JIGSAW | BS_KILLER},
    [BS_NAKED_PAIR] = {"naked-pair", NC_("technique", "Naked pair"), BS_HARD, 30,
                       N_("Two cells of a {any_house} with the same two candidates use both up."),
                       naked_subset, .rests_on = BS_ON_CELLS, .find = bs_find_naked_subset,
                       .size = 2},
    [BS_X_WING] =
        {"x-wing", NC_("technique", "X-wing"), BS_HARD, 32,
         N_("A symbol that two lines keep to the same two cross lines is nowhere else in those."),
         fish, .rests_on = BS_ON_HOUSES, .find = bs_find_fish, .size = 2},
    [BS_HIDDEN_PAIR] = {"hidden-pair", NC_("technique", "Hidden pair"), BS_HARD, 34,
                        N_("Two symbols that fit in only two cells of a {any_house} fill them."),
                        hidden_subset, .rests_on = BS_ON_HOUSES, .find = bs_find_hidden_subset,
                        .size = 2},
    [BS_NAKED_TRIPLE] =
        {"naked-triple", NC_("technique", "Naked triple"), BS_HARD, 36,
         N_("Three cells of a {any_house} with three candidates in all use those up."),
         naked_subset, .rests_on = BS_ON_CELLS, .find = bs_find_naked_subset, .size = 3},
    [BS_SWORDFISH] =
        {"swordfish", NC_("technique", "Swordfish"), BS_HARD, 38,
         N_("A symbol that three lines keep to three cross lines is nowhere else in those."), fish,
         .rests_on = BS_ON_HOUSES, .find = bs_find_fish, .size = 3},
    [BS_HIDDEN_TRIPLE] =
        {"hidden-triple", NC_("technique", "Hidden triple"), BS_HARD, 40,
         N_("Three symbols that fit in only three cells of a {any_house} fill them."),
         hidden_subset, .rests_on = BS_ON_HOUSES, .find = bs_find_hidden_subset, .size = 3},
    [BS_XY_WING] =
        {"xy-wing", NC_("technique", "XY-wing"), BS_HARD, 42,
         N_("Each candidate of a two-candidate cell forces the same symbol into one of two wings."),
         xy_wing, .rests_on = BS_ON_CELLS, .find = bs_find_wing, .size = 2},
    [BS_XYZ_WING] =
        {"xyz-wing", NC_("technique", "XYZ-wing"), BS_HARD, 44,
         N_("A three-candidate cell takes a symbol itself or forces it into one of two wings."),
         xyz_wing, .rests_on = BS_ON_CELLS, .find = bs_find_wing, .size = 3},
    [BS_UNIQUE_RECTANGLE] =
        {"unique-rectangle", NC_("technique", "Unique rectangle"), BS_HARD, 45,
         N_("With one solution, four corners cannot be left free to swap two symbols."), deadly,
         .rests_on = BS_ON_CELLS_AND_COVERS, .find = bs_find_unique_loop, .needs_unique = true,
         .endings = uniqueness_endings},
    [BS_UNIQUE_LOOP] =
        {"unique-loop", NC_("technique", "Unique loop"), BS_HARD, 46,
         N_("With one solution, a loop of cells cannot be left free to swap two symbols."), deadly,
         .rests_on = BS_ON_CELLS_AND_COVERS, .needs_unique = true, .endings = uniqueness_endings},
    [BS_NAKED_QUAD] = {"naked-quad", NC_("technique", "Naked quad"), BS_HARD, 50,
                       N_("Four cells of a {any_house} with four candidates in all use those up."),
                       naked_subset, .rests_on = BS_ON_CELLS, .find = bs_find_naked_subset,
                       .size = 4},
    [BS_JELLYFISH] =
        {"jellyfish", NC_("technique", "Jellyfish"), BS_HARD, 52,
         N_("A symbol that four lines keep to four cross lines is nowhere else in those."), fish,
         .rests_on = BS_ON_HOUSES, .find = bs_find_fish, .size = 4},
    [BS_HIDDEN_QUAD] = {"hidden-quad", NC_("technique", "Hidden quad"), BS_HARD, 54,
                        N_("Four symbols that fit in only four cells of a {any_house} fill them."),
                        hidden_subset, .rests_on = BS_ON_HOUSES, .find = bs_find_hidden_subset,
                        .size = 4},
    [BS_BUG] = {"bug", NC_("technique", "Bivalue universal grave"), BS_DIFFICULT, 56,
                N_("With one solution, the whole board cannot be left in pairs of candidates."),
                bug, .rests_on = BS_ON_BOARD, .find = bs_find_bug, .needs_unique = true,
                .endings = uniqueness_endings},
    [BS_ALIGNED_PAIR] = {"aligned-pair", NC_("technique", "Aligned pair exclusion"), BS_DIFFICULT,
                         62, N_("A candidate that is in no workable filling of two cells can go."),
                         aligned, .rests_on = BS_ON_CELLS, .find = bs_find_aligned_exclusion,
                         .size = 2},
    [BS_X_CYCLE] = {"x-cycle", NC_("technique", "X-cycle"), BS_DIFFICULT, 65,
                    N_("In a closed chain on one symbol, every second place holds that symbol."),
                    cycle, .rests_on = BS_ON_LINKS, .find = bs_find_cycle_or_chain},
    [BS_Y_CYCLE] = {"y-cycle", NC_("technique", "Y-cycle"), BS_DIFFICULT, 65,
                    N_("A closed chain of two-candidate cells can be filled in only two ways."),
                    cycle, .rests_on = BS_ON_LINKS, .find = NULL},
    [BS_X_CHAIN] = {"x-chain", NC_("technique", "X-chain"), BS_DIFFICULT, 66,
                    N_("A chain on one symbol goes from place to place, false and true by turns."),
                    NULL, .rests_on = BS_ON_LINKS, .find = bs_find_shortest_chains,
                    .endings = x_chain_endings},
    [BS_XY_CYCLE] =
        {"xy-cycle", NC_("technique", "XY-cycle"), BS_DIFFICULT, 70,
         N_("In a closed chain of candidates, or continuous nice loop, every second one is true."),
         cycle, .rests_on = BS_ON_LINKS, .find = NULL},
    [BS_FORCING_CHAIN] =
        {"forcing-chain", NC_("technique", "Forcing chain"), BS_DIFFICULT, 70,
         N_("An assumption that leads, link by link, to its own opposite is wrong."), chain,
         .rests_on = BS_ON_LINKS, .find = NULL},
    [BS_ALIGNED_TRIPLE] = {"aligned-triple", NC_("technique", "Aligned triple exclusion"),
                           BS_DIFFICULT, 75,
                           N_("A candidate that is in no workable filling of three cells can go."),
                           aligned, .rests_on = BS_ON_CELLS, .find = bs_find_aligned_exclusion,
                           .size = 3},
    [BS_NISHIO] = {"nishio", NC_("technique", "Nishio"), BS_DIFFICULT, 75,
                   N_("An assumption about a symbol is wrong if that symbol alone makes it fail."),
                   NULL, .rests_on = BS_ON_LINKS, .find = bs_find_forcing_chains,
                   .endings = branch_endings},
    [BS_MULTIPLE_CHAINS] =
        {"multiple-chains", NC_("technique", "Multiple forcing chains"), BS_DIFFICULT, 80,
         N_("What follows from every candidate of a cell, or every place of a symbol, is true."),
         NULL, .rests_on = BS_ON_LINKS, .find = bs_find_forcing_chains, .endings = branch_endings},
    [BS_DYNAMIC_CHAINS] =
        {"dynamic-chains", NC_("technique", "Dynamic forcing chains"), BS_DIFFICULT, 85,
         N_("These chains build on their own removals, until they clash or all cases agree."), NULL,
         .rests_on = BS_ON_LINKS, .find = bs_find_forcing_chains, .endings = branch_endings},
    [BS_DYNAMIC_CHAINS_PLUS] =
        {"dynamic-chains-plus", NC_("technique", "Dynamic forcing chains with patterns"),
         BS_DIFFICULT, 90,
         N_("These chains build on their own removals, and on the patterns that those leave."),
         NULL, .rests_on = BS_ON_BOARD, .find = bs_find_forcing_chains, .endings = branch_endings},
    [BS_SKYSCRAPER] =
        {"skyscraper", NC_("technique", "Skyscraper"), BS_HARD, 40,
         N_("A symbol has two places in each of two parallel lines, and one end of each lines up."),
         open_chain, .rests_on = BS_ON_LINKS, .find = bs_find_shortest_chains},
    [BS_TWO_STRING_KITE] = {"two-string-kite", NC_("technique", "Two-string kite"), BS_HARD, 41,
                            N_("A symbol has two places in a row and two in a column, and an end "
                               "of each sees the other."),
                            open_chain, .rests_on = BS_ON_LINKS, .find = bs_find_shortest_chains},
    [BS_TURBOT_FISH] =
        {"turbot-fish", NC_("technique", "Turbot fish"), BS_HARD, 42,
         N_("A symbol has two pairs of places, and an end of one pair sees an end of the other."),
         open_chain, .rests_on = BS_ON_LINKS, .find = bs_find_shortest_chains},
    [BS_EMPTY_RECTANGLE] = {"empty-rectangle", NC_("technique", "Empty rectangle"), BS_HARD, 43,
                            N_("A {box} keeps a symbol to one row and one column, and one of those "
                               "meets a pair of places."),
                            open_chain, .rests_on = BS_ON_LINKS, .find = bs_find_shortest_chains},
    [BS_W_WING] =
        {"w-wing", NC_("technique", "W-wing"), BS_HARD, 44,
         N_("Two cells have the same two candidates, and cannot both take the same one of them."),
         w_wing, .rests_on = BS_ON_LINKS, .find = bs_find_shortest_chains},
    [BS_REMOTE_PAIR] = {"remote-pair", NC_("technique", "Remote pair"), BS_HARD, 50,
                        N_("A chain of cells with the same two candidates takes them by turns."),
                        remote_pair, .rests_on = BS_ON_LINKS, .find = bs_find_shortest_chains},
    [BS_XY_CHAIN] =
        {"xy-chain", NC_("technique", "XY-chain"), BS_HARD, 66,
         N_("In a chain of two-candidate cells each decides the next, so one of its ends is true."),
         open_chain, .rests_on = BS_ON_LINKS, .find = bs_find_shortest_chains},
    [BS_AIC] =
        {"aic", NC_("technique", "Alternating inference chain"), BS_HARD, 70,
         N_("Candidates are false and true by turns along a chain, so one of its ends is true."),
         open_chain, .rests_on = BS_ON_LINKS, .find = bs_find_shortest_chains},
    [BS_FINNED_X_WING] =
        {"finned-x-wing", NC_("technique", "Finned X-wing"), BS_HARD, 34,
         N_("An X-wing with spare places, its fins, still clears the cells that see every fin."),
         finned, .rests_on = BS_ON_HOUSES, .find = bs_find_finned_fish, .size = 2,
         .endings = finned_endings},
    [BS_FINNED_SWORDFISH] =
        {"finned-swordfish", NC_("technique", "Finned swordfish"), BS_HARD, 40,
         N_("A swordfish with spare places, its fins, still clears the cells that see every fin."),
         finned, .rests_on = BS_ON_HOUSES, .find = bs_find_finned_fish, .size = 3,
         .endings = finned_endings},
    [BS_HIDDEN_RECTANGLE] = {"hidden-rectangle", NC_("technique", "Hidden rectangle"), BS_HARD, 48,
                             N_("With one solution, no candidate can force four corners into two "
                                "symbols that could swap."),
                             hidden_rectangle, .rests_on = BS_ON_CELLS_AND_COVERS,
                             .find = bs_find_hidden_rectangle, .needs_unique = true},
    [BS_ALS_XZ] = {"als-xz", NC_("technique", "Almost locked sets (XZ)"), BS_HARD, 75,
                   N_("Two sets of cells each have one candidate to spare, and only one can have a "
                      "shared symbol."),
                   als_xz, .rests_on = BS_ON_CELLS, .find = bs_find_als_xz, .endings = als_endings},
    [BS_LAW_OF_LEFTOVERS] = {"law-of-leftovers", NC_("technique", "Law of leftovers"), BS_HARD, 35,
                             N_("Where some lines nearly match as many regions, the cells left "
                                "over hold the same symbols."),
                             leftovers, .rests_on = BS_ON_CELLS, .find = bs_find_leftovers,
                             .endings = leftovers_endings, .needs_rule = BS_JIGSAW},
    [BS_CAGE_REMAINDER] = {"cage-remainder", NC_("technique", "Cage remainder"), BS_VERY_EASY, 11,
                           N_("The last empty cell of a cage takes what is missing from its sum."),
                           working, .rests_on = BS_ON_PLACEMENTS, .find = bs_find_in_sums,
                           .needs_rule = BS_KILLER},
    [BS_CAGE_COMBINATION] =
        {"cage-combination", NC_("technique", "Cage combination"), BS_VERY_EASY, 24,
         N_("Only some sets of different digits make the sum of a cage, and other digits can go."),
         "{working}\n{combinations}", .rests_on = BS_ON_PLACEMENTS, .find = bs_find_in_sums,
         .needs_rule = BS_KILLER},
    [BS_CAGE_PERMUTATION] =
        {"cage-permutation", NC_("technique", "Cage permutation"), BS_EASY, 25,
         N_("A candidate can go if the other cells of its cage cannot make the rest of the sum."),
         working, .rests_on = BS_ON_CELLS, .find = bs_find_in_sums, .endings = sum_endings,
         .needs_rule = BS_KILLER},
    [BS_REQUIRED_DIGIT] =
        {"required-digit", NC_("technique", "Required digit"), BS_MEDIUM, 27,
         N_("A digit that a cage must hold is in no cell that sees all its places there."), working,
         .rests_on = BS_ON_CELLS, .find = bs_find_in_sums, .endings = sum_endings,
         .needs_rule = BS_KILLER},
    [BS_INNIE] = {"innie", NC_("technique", "Innie"), BS_EASY, 24,
                  N_("Rule of {house_total}: a {any_house}, less the cages inside it, gives the "
                     "cell left over."),
                  working, .rests_on = BS_ON_PLACEMENTS, .find = bs_find_in_sums,
                  .needs_rule = BS_KILLER},
    [BS_OUTIE] = {"outie", NC_("technique", "Outie"), BS_EASY, 24,
                  N_("Rule of {house_total}: the cages that cover a {any_house} give the cell that "
                     "sticks out."),
                  working, .rests_on = BS_ON_PLACEMENTS, .needs_rule = BS_KILLER},
    [BS_MULTI_HOUSE_INNIE] = {"multi-house-innie", NC_("technique", "Innie of several houses"),
                              BS_MEDIUM, 29,
                              N_("Rule of {house_total}: several houses, less the cages inside "
                                 "them, give the cell left over."),
                              working, .rests_on = BS_ON_PLACEMENTS, .find = bs_find_in_sums,
                              .needs_rule = BS_KILLER},
    [BS_MULTI_HOUSE_OUTIE] = {"multi-house-outie", NC_("technique", "Outie of several houses"),
                              BS_MEDIUM, 29,
                              N_("Rule of {house_total}: the cages that cover several houses give "
                                 "the cell that sticks out."),
                              working, .rests_on = BS_ON_PLACEMENTS, .needs_rule = BS_KILLER},
    [BS_MULTIPLE_INNIES] = {"multiple-innies", NC_("technique", "Multiple innies"), BS_HARD, 38,
                            N_("Rule of {house_total}: the cells that the cages inside an area "
                               "leave over act as a hidden cage."),
                            working, .rests_on = BS_ON_CELLS, .find = bs_find_in_sums,
                            .endings = sum_endings, .needs_rule = BS_KILLER},
    [BS_MULTIPLE_OUTIES] = {"multiple-outies", NC_("technique", "Multiple outies"), BS_HARD, 38,
                            N_("Rule of {house_total}: the cells that stick out of an area, in "
                               "cages that cover it, have a known sum."),
                            working, .rests_on = BS_ON_CELLS, .endings = sum_endings,
                            .needs_rule = BS_KILLER},
    [BS_INNIE_OUTIE_DIFFERENCE] = {"innie-outie-difference",
                                   NC_("technique", "Innie-outie difference"), BS_DIFFICULT, 55,
                                   N_("Rule of {house_total}: some cells outside an area and some "
                                      "inside it differ by a known amount."),
                                   working, .rests_on = BS_ON_CELLS, .find = bs_find_in_sums,
                                   .endings = sum_endings, .needs_rule = BS_KILLER},
    [BS_TRIAL] = {"trial", NC_("technique", "Trial"), BS_DIFFICULT, 80,
                  N_("A candidate is false if singles and sums lead from it to a contradiction."),
                  N_("{trial}\nSo that was wrong: {effect}."), .rests_on = BS_ON_LINKS_AND_SUMS,
                  .find = bs_find_trials, .needs_rule = BS_KILLER},
};
