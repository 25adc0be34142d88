// Fills a sentence in from a step. ROLE is the name of a role.
//
//   {values}           the step's values: "3 and 5"
//   {placed}           the value placed
//   {effect}           "r1c2 is 3", or "remove 3 from r1c2 and r1c5"
//   {ROLE cells}       "r1c2 and r1c5"
//   {ROLE either}      "r1c2 or r1c5"
//   {ROLE houses}      "row 1 and row 4"
//   {ROLE values}      "3 or 5"
//   {ROLE candidates}  "3 in r1c2 and 5 in r1c5"
//   {ROLE contents}    "r1c2 is 3 or 5"
//   {chain}            "If r1c2 is 3, then r1c5 is not 3, r1c5 is 5 and ..."
//   {branches}         a sentence like that for each assumption
//
// A few more serve one technique each; phrases.c lists them.
#pragma once

#include "logic/step.h"

void bs_phrases_expand(const bs_shape *shape, const bs_step *step, const char *sentence,
                       bs_buffer *text);
