// One move of a solve: what it changes, and what to draw to show why. Ratings, hints, text, JSON
// and the page all read this one type. A step is plain data of about 20 KB that owns nothing.
#pragma once

#include "base/catalogue.h"
#include "board/grid.h"
#include "logic/sums/equation.h"
#include "logic/technique.h"

typedef enum {
    BS_DEDUCE,
    BS_GUESS,
    BS_CONTRADICTION,
    BS_BACKTRACK,
    BS_STEP_KIND_COUNT
} bs_step_kind;

typedef enum {
    BS_ROLE_PATTERN,  // the cells, candidates and houses that make the argument
    BS_ROLE_PIVOT,    // where it turns: a wing's pivot, a roof, the start of a chain
    BS_ROLE_COVER,    // a house that loses candidates, or a cell that rules a combination out
    BS_ROLE_CONFLICT, // what cannot be
    BS_ROLE_ON,       // a candidate that a chain makes true
    BS_ROLE_OFF,      // a candidate that a chain makes false
    BS_ROLE_TRUSTED,  // a cell whose pencil marks a hint takes to be complete; these come last
    BS_ROLE_COUNT,
} bs_role;

// By value, then NULL.
extern const char *const bs_step_kind_names[BS_STEP_KIND_COUNT + 1];
extern const char *const bs_role_names[BS_ROLE_COUNT + 1];

typedef struct {
    uint16_t cell;
    uint8_t value;
} bs_candidate;

enum { BS_NO_HOUSE = -1 };

// Locked candidates, a pair or an X-wing that a chain's earlier statements leave.
typedef struct {
    uint8_t technique;
    uint8_t houses[2]; // a pair's one house, a lock's base and cover, or an X-wing's bases
    uint8_t values[2]; // the same twice, but for a pair
} bs_inner_pattern;

// A house (`cell` is BS_NO_CELL), a whole cell (`values` is 0), or some candidates of a cell.
//
// A run of "on" and "off" marks is a chain of statements. An "on" has the house in which it is the
// last place for its symbol, or none if it is the last candidate of its cell.
typedef struct {
    uint8_t role; // a bs_role
    bool grouped; // one statement with the mark before: the symbol is in one of the cells, or none
    int16_t cell;
    int16_t house;
    bs_inner_pattern pattern; // of an "off" that no "on" excludes
    uint8_t sum;              // in a trial, which of the step's sums forces it, from 1; or 0
    bs_mask values;
} bs_mark;

// Strong: if `from` is false, `to` is true. Weak: if `from` is true, `to` is false.
typedef struct {
    bs_candidate from;
    bs_candidate to;
    bool strong;
} bs_link;

// What a list has no room for is left out, which leaves the step sound.
enum { BS_MAX_REMOVALS = 512, BS_MAX_MARKS = 640, BS_MAX_LINKS = 512, BS_MAX_STEP_SUMS = 64 };

typedef struct {
    bs_step_kind kind;
    bs_technique technique; // BS_NO_TECHNIQUE unless the kind is BS_DEDUCE
    int rating;             // in tenths; 0 unless the kind is BS_DEDUCE
    int form;               // which of the technique's variants, for the sentence
    bs_mask values;         // the symbols that the pattern is about, for the sentence
    bs_candidate place;     // value 0 if nothing is placed
    int left;               // what a killer's sum leaves for its empty cells,
    bs_mask used;           // and the digits in its other cells
    int removal_count;
    int mark_count;
    int link_count;
    int sum_count;
    bs_candidate removals[BS_MAX_REMOVALS]; // not those that follow from the placement
    bs_mark marks[BS_MAX_MARKS];
    bs_link links[BS_MAX_LINKS];
    bs_equation sums[BS_MAX_STEP_SUMS]; // the cages and areas of a killer that it adds up
} bs_step;

// Makes `step` an empty step of this kind.
static inline void bs_step_begin(bs_step *step, bs_step_kind kind) {
    step->kind = kind;
    step->technique = BS_NO_TECHNIQUE;
    step->rating = step->form = 0;
    step->values = 0;
    step->place = (bs_candidate){0, 0};
    step->removal_count = step->mark_count = step->link_count = step->sum_count = 0;
}

void bs_step_remove(bs_step *step, int cell, bs_mask values);
void bs_step_mark_cell(bs_step *step, bs_role role, int cell, bs_mask values);
void bs_step_mark_house(bs_step *step, bs_role role, int house);
void bs_step_state(bs_step *step, bs_candidate candidate, bool on, int house, bool grouped);
void bs_step_link(bs_step *step, bs_candidate from, bs_candidate to, bool strong);

// The values of all the marks with this role.
bs_mask bs_step_marked(const bs_step *step, bs_role role);

// Places one of the cell's `candidates` on trial.
void bs_step_guess(bs_step *step, bs_candidate guess, bs_mask candidates);

// Removes a guess that failed. It applies to the position from before the guess.
void bs_step_backtrack(bs_step *step, bs_candidate guess);

// Appends plain sentences that a player can follow, without the technique's title and idea. A chain
// takes a line for each link, so the text may hold newlines, but it does not end in one.
// `symbols` has a character for each value from 1 on, as in "0123456789ABCDEF"; NULL is 1-9A-W.
void bs_step_describe(const bs_catalogue *catalogue, const bs_shape *shape, const char *symbols,
                      const bs_step *step, bs_buffer *text);

// Appends what a deduction's technique is, in one line and in the words of this board.
void bs_step_define(const bs_catalogue *catalogue, const bs_shape *shape, const bs_step *step,
                    bs_buffer *text);

// Appends a phrase for a contradiction in a sum: "no way to make 17 in the cage of r1c1 and r1c2".
// Unless it is there `at_once`, the phrase says that solving leads to it.
void bs_describe_broken_sum(const bs_catalogue *catalogue, const bs_shape *shape,
                            const bs_step *step, bool at_once, bs_buffer *text);

// What a deduction asks of a player, in tenths of a strong link: 20 for a skyscraper, about 50 for
// a chain of five strong links.
int bs_step_cost(const bs_step *step);
int bs_cost_of_links(int strong_links, int grouped_marks, int rating);

// Subsets and plain fish, which their symbols and houses define. They hold whichever of those
// symbols are left inside the pattern.
bool bs_step_is_locked_set(const bs_step *step);

// Adds to `premises`, a set for each cell, the candidates that a step's argument looks at. It rests
// on the placements before it and on the earlier removals of these candidates, and on no others.
void bs_step_premises(const bs_shape *shape, const bs_step *step, bs_mask *premises);
