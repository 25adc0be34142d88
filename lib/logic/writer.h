// Fills templates in from a step. Every word that a step says is in a template: a technique's are
// in technique.c, and the lines and phrases that they share in sentences.c and chain_lines.c.
// A template is a message of the catalogue, and its translation may pick forms (base/forms.h).
//
//   {values}           the step's values: "3 and 5"
//   {either_value}     "3 or 5"
//   {placed}           the value placed
//   {removed}          the values removed
//   {effect}           "r1c2 is 3", or "remove 3 from r1c2 and r1c5"
//   {chain}            a line for each statement of the chains, with its reason
//   {closing}          the line that takes a loop back to its start
//   {either_way}       a line for each reason why a loop removes something
//   {house}            the house that a line of a chain names
//   {second_house}     the other one, where the line rests on locked candidates or an X-wing
//   {pair}             "3 and 5", where it rests on a pair
//   {box}              "box", or in a jigsaw "region"
//   {any_house}        "row, column or box", or whatever houses the board has
//   {base}, {cover}    the kind of the pattern's house, or the cover's: "line", "box", "window"
//   {WHO.cells}        "r1c2 and r1c5"
//   {WHO.either}       "r1c2 or r1c5"
//   {WHO.houses}       "row 1 and row 4"
//   {WHO.values}       "3 or 5"
//   {WHO.symbols}      "3 and 5"
//   {WHO.candidates}   "3 in r1c2 and 5 in r1c5"
//   {WHO.options}      "r1c2 (3 or 4) and r1c5 (4 or 5)"
//
// WHO is the name of a role; `first` or `last`, the ends of a chain; or `this` or `that`, what a
// line or phrase is about. sentences.c lists two more, for the uniqueness techniques, and
// sums/sum_lines.c those for a killer's arithmetic.
#pragma once

#include "logic/step.h"

typedef struct {
    const bs_mark *first;
    const bs_mark *end;
} bs_marks;

typedef struct {
    const bs_catalogue *catalogue;
    const bs_shape *shape;
    const char *symbols;
    const bs_step *step;
    bs_buffer *text;
    bs_marks subject; // "this"
    bs_marks other;   // "that"
    int house;
    int form;                   // of the phrase being written; 0 is the first too
    const bs_mask *lost;        // by cell, what {effect} tells; NULL for all of the step's removals
    const bs_equation *sum;     // that the line is about
    const struct bs_ways *ways; // to make it
} bs_step_writer;

typedef struct {
    const char *name; // NULL ends a list
    void (*put)(const bs_step_writer *out);
} bs_phrase;

extern const bs_phrase bs_sum_phrases[];

// The messages that come between the items of a list, and before the last.
extern const char bs_between[];
extern const char bs_all_of[];
extern const char bs_one_of[];

// Writes what comes before an item.
void bs_separate(const bs_step_writer *out, int index, int count, const char *last);

void bs_say(const bs_step_writer *out, const char *template);
void bs_say_line(const bs_step_writer *out, const char *template); // on a new one
void bs_say_house(const bs_step_writer *out, int house);

// The marks of a chain's first statement, or its last.
bs_marks bs_chain_end(const bs_step *step, bool last);

void bs_say_chain(const bs_step_writer *out);
void bs_say_closing(const bs_step_writer *out);
void bs_say_either_way(const bs_step_writer *out);
