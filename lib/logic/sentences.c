// What each step says. phrases.h explains the words in braces.
#include "logic/phrases.h"
#include "logic/techniques/finders.h"

static const char direct_lock[] =
    "In {pattern houses}, the {values} must be in {pattern either}, so it is nowhere else in "
    "{cover houses}. That leaves it one place in {pivot houses}, so {effect}.";
static const char lock[] =
    "In {pattern houses}, the {values} must be in {pattern either}, so it is "
    "nowhere else in {cover houses}: {effect}.";
static const char direct_hidden_subset[] = "In {pattern houses}, the symbols {values} fit only in "
                                           "{pattern cells}, so they fill those cells. That "
                                           "leaves one place there for {placed}, so {effect}.";
static const char hidden_subset[] =
    "In {pattern houses}, the symbols {values} fit only in {pattern cells}, so "
    "they fill those cells: {effect}.";
static const char naked_subset[] = "In {pattern houses}, {pattern cells} can hold only {values}, "
                                   "so they use those up: {effect}.";
static const char fish[] =
    "In {pattern houses}, the {values} fits only in {cover houses}, so it is "
    "nowhere else in those lines: {effect}.";
static const char wing[] = "{pivot contents}. Whichever it is, {values} goes in {wing cells}, and "
                           "so in no cell that sees all of those: {effect}.";
static const char deadly[] =
    "If {pattern cells} held only {values}, those could swap and give a second solution. ";
static const char grave[] =
    "But for {pivot candidates}, every empty cell has two candidates and every missing "
    "symbol two places in each house, which never gives exactly one solution. ";
static const char aligned[] =
    "Try every way to fill {pattern cells} that repeats no symbol in a house and leaves a "
    "candidate in each of {cover cells}. Some candidates occur in none: {effect}.";
static const char cycle[] =
    "{chain}. The loop also runs backwards, so all of this is true or all of it is false. A "
    "candidate that is ruled out either way can go: {effect}.";
static const char chain[] = "{chain}. That contradicts itself, so {effect}.";

// Techniques that have forms give only their opening here.
static const char *const openings[BS_TECHNIQUE_COUNT] = {
    [BS_FULL_HOUSE] = "Only {values} is missing from {pattern houses}, so {effect}.",
    [BS_HIDDEN_SINGLE] = "In {pattern houses}, the {values} fits in only one cell, so {effect}.",
    [BS_DIRECT_POINTING] = direct_lock,
    [BS_DIRECT_CLAIMING] = direct_lock,
    [BS_DIRECT_HIDDEN_PAIR] = direct_hidden_subset,
    [BS_NAKED_SINGLE] = "Every other symbol is ruled out of {pattern cells}, so {effect}.",
    [BS_DIRECT_HIDDEN_TRIPLE] = direct_hidden_subset,
    [BS_POINTING] = lock,
    [BS_CLAIMING] = lock,
    [BS_NAKED_PAIR] = naked_subset,
    [BS_X_WING] = fish,
    [BS_HIDDEN_PAIR] = hidden_subset,
    [BS_NAKED_TRIPLE] = naked_subset,
    [BS_SWORDFISH] = fish,
    [BS_HIDDEN_TRIPLE] = hidden_subset,
    [BS_XY_WING] = wing,
    [BS_XYZ_WING] = wing,
    [BS_UNIQUE_RECTANGLE] = deadly,
    [BS_UNIQUE_LOOP] = deadly,
    [BS_NAKED_QUAD] = naked_subset,
    [BS_JELLYFISH] = fish,
    [BS_HIDDEN_QUAD] = hidden_subset,
    [BS_BUG] = grave,
    [BS_ALIGNED_PAIR] = aligned,
    [BS_X_CYCLE] = cycle,
    [BS_Y_CYCLE] = cycle,
    [BS_X_CHAIN] = chain,
    [BS_XY_CYCLE] = cycle,
    [BS_FORCING_CHAIN] = chain,
    [BS_ALIGNED_TRIPLE] = aligned,
    [BS_NISHIO] = "",
    [BS_MULTIPLE_CHAINS] = "",
    [BS_DYNAMIC_CHAINS] = "",
    [BS_DYNAMIC_CHAINS_PLUS] = "Locked candidates, pairs and X-wings make some of these removals. ",
};

static const char *const uniqueness_endings[] = {
    [BS_ONE_ROOF] = "So {pivot cells} is {pivot values}: {effect}.",
    [BS_SHARED_EXTRA] = "So {pivot either} is {pivot values}, and no cell that sees all of those "
                        "is: {effect}.",
    [BS_EXTRAS_IN_NAKED_SUBSET] = "So {pivot either} is {pivot values}, and together with {cover "
                                  "cells} it uses up {subset values} in {cover houses}: {effect}.",
    [BS_EXTRAS_IN_HIDDEN_SUBSET] =
        "So at most one of {pivot cells} holds either, and in {cover houses} the rest of "
        "{hidden values} must fill {cover cells}: {effect}.",
    [BS_LOCKED_IN_ROOFS] = "So {pivot either} is {pivot values}, and the other is {locked value}, "
                           "which has no other place in {cover houses}: {effect}.",
};

static const char *const branch_endings[] = {
    [BS_BOTH_WAYS] = "{branches} Either way, {effect}.",
    [BS_EVERY_CANDIDATE] = "{branches} The cell has no other candidate, so {effect}.",
    [BS_EVERY_PLACE] = "{branches} The symbol has no other place in {pattern houses}, so {effect}.",
    [BS_REFUTED] = "{branches} That makes {conflict candidates} both true and false, so {effect}.",
};

static const char *opening_of(const bs_step *step) {
    switch (step->kind) {
    case BS_GUESS:
        return "{pivot contents}. Guess that {effect}.";
    case BS_CONTRADICTION:
        return step->values ? "There is no place left for {values} in {conflict houses}."
                            : "{conflict cells} has no candidate left.";
    case BS_BACKTRACK:
        return "The guess that {conflict cells} is {conflict values} failed, so go back to it and "
               "{effect}.";
    default:
        return openings[step->technique];
    }
}

void bs_step_describe(const bs_shape *shape, const bs_step *step, bs_buffer *text) {
    bs_phrases_expand(shape, step, opening_of(step), text);
    if (step->form) {
        bool follows_branches = step->technique >= BS_NISHIO;
        const char *const *endings = follows_branches ? branch_endings : uniqueness_endings;
        bs_phrases_expand(shape, step, endings[step->form], text);
    }
}
