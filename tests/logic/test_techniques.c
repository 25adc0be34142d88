// Each technique alone, on a position where it applies and on one that just misses.
#include <stdlib.h>
#include <string.h>

#include "logic/ladder.h"
#include "sketch.h"
#include "support/testing.h"

typedef struct {
    bs_technique technique;
    int rating;
    const char *setting; // both positions have this
    const char *hit;
    const char *miss;
    const char *ending; // of the sentence
} example;

static const example examples[] = {
    {BS_FULL_HOUSE, 10, "r1c1!1 r1c2!2 r1c4!4 r1c5!5 r1c7!7 r1c8!8 r1c3!3", "r1c6!6", "",
     "Only 9 is missing from row 1, so r1c9 is 9."},
    {BS_HIDDEN_SINGLE, 12, "", "5b1=5", "5b1=59",
     "In box 1, the 5 fits in only one cell, so r2c2 is 5."},
    {BS_HIDDEN_SINGLE, 15, "", "5c3=7", "5c3=17", "so r7c3 is 5."},
    {BS_DIRECT_POINTING, 17, "5b2=15", "5b1=12", "5b1=16",
     "In box 1, the 5 must be in r1c1 or r1c2, so it is nowhere else in row 1. That leaves it one "
     "place in box 2, so r2c5 is 5."},
    {BS_DIRECT_CLAIMING, 19, "5c2=15", "5c1=12", "5c1=19", "column 2, so r5c2 is 5."},
    {BS_DIRECT_HIDDEN_PAIR, 20, "1r1=15 3r1=159", "2r1=15", "2r1=16",
     "In row 1, the symbols 1 and 2 fit only in r1c1 and r1c5, so they fill those cells. That "
     "leaves one place there for 3, so r1c9 is 3."},
    {BS_NAKED_SINGLE, 23, "", "r5c5=7", "r5c5=78", "ruled out of r5c5, so r5c5 is 7."},
    {BS_DIRECT_HIDDEN_TRIPLE, 25, "1r1=14 2r1=47 4r1=1479", "3r1=17", "3r1=18", "r1c9 is 4."},
    {BS_POINTING, 26, "", "5b1=12", "5b1=15",
     "else in row 1: remove 5 from r1c4, r1c5, r1c6, r1c7, r1c8 and r1c9."},
    {BS_CLAIMING, 28, "", "5r1=12", "5r1=14",
     "else in box 1: remove 5 from r2c1, r2c2, r2c3, r3c1, r3c2 and r3c3."},
    {BS_NAKED_PAIR, 30, "1r1=1235 2r1=1259 r1c1=12", "r1c5=12", "r1c5=123",
     "In row 1, r1c1 and r1c5 can hold only 1 and 2, so they use those up: remove 1 and 2 from "
     "r1c2; 1 from r1c3; 2 from r1c9."},
    {BS_X_WING, 32, "5r1=15 5c1=159 5c5=158", "5r5=15", "5r5=159",
     "In row 1 and row 5, the 5 fits only in column 1 and column 5, so it is nowhere else in "
     "column 1 and column 5: remove 5 from r8c5 and r9c1."},
    {BS_HIDDEN_PAIR, 34, "1r1=15", "2r1=15", "2r1=159",
     "remove 3, 4, 5, 6, 7, 8 and 9 from r1c1 and r1c5."},
    {BS_NAKED_TRIPLE, 36, "r1c1=12 r1c4=23", "r1c7=13", "r1c7=14",
     "remove 1, 2 and 3 from r1c2, r1c3, r1c5, r1c6, r1c8 and r1c9."},
    {BS_SWORDFISH, 38, "5r1=14 5r4=47 5c1=1247 5c4=1247 5c7=1457", "5r7=17", "5r7=18",
     "so it is nowhere else in column 1, column 4 and column 7: remove 5 from r2c1, r2c4 and "
     "r5c7."},
    {BS_HIDDEN_TRIPLE, 40, "1r1=14 2r1=47", "3r1=17", "3r1=18",
     "remove 4, 5, 6, 7, 8 and 9 from r1c1, r1c4 and r1c7."},
    {BS_XY_WING, 42, "r1c1=12 r1c5=13", "r5c1=23", "r5c1=24",
     "r1c1 (1 or 2) sees the wings r1c5 (1 or 3) and r5c1 (2 or 3). Whichever symbol it takes, 3 "
     "goes in r1c5 or r5c1, and so in no cell that sees both: remove 3 from r5c5."},
    {BS_XYZ_WING, 44, "r1c1=123 r1c5=13", "r2c2=23", "r5c1=23",
     "3 goes in r1c1, r2c2 or r1c5, and so in no cell that sees all three: remove 3 from r1c2 "
     "and r1c3."},
    // The miss lies in four boxes, where the swap would break them.
    {BS_UNIQUE_RECTANGLE, 45, "r1c1=12 r4c1=12", "r1c2=12 r4c2=123", "r1c5=12 r4c5=123",
     "held only 1 and 2, those could swap and give a second solution.\nSo r4c2 is 3: remove 1 and "
     "2 from r4c2. This is type 1."},
    {BS_UNIQUE_RECTANGLE, 45, "r1c1=12 r4c1=12 3c2=149 r1c2=123", "r4c2=123", "r4c2=124",
     "is 3, and no cell that sees all of those is: remove 3 from r9c2. This is type 2."},
    {BS_UNIQUE_RECTANGLE, 46, "r1c1=12 r4c1=12 3c2=1479 4c2=147 r1c2=123 r4c2=124", "r7c2=34",
     "r7c2=345",
     "together with r7c2 it uses up 3 and 4 in column 2: remove 3 from r9c2. This is type 3."},
    {BS_UNIQUE_RECTANGLE, 45, "r1c1=12 r4c1=12 r1c2=123 r4c2=124 1c2=147", "2c2=147", "2c2=1479",
     "the rest of 1 and 2 must fill r7c2: remove 3, 4, 5, 6, 7, 8 and 9 from r7c2. This is type 3, "
     "with a hidden subset."},
    {BS_UNIQUE_RECTANGLE, 45, "r1c1=12 r4c1=12", "1c2=14", "1c2=147",
     "the other is 1, which has no other place in column 2: remove 2 from r1c2 and r4c2. This is "
     "type 4."},
    {BS_UNIQUE_LOOP, 46, "r1c1=12 r1c2=12 r4c2=12 r4c3=12 r4c1=34 r1c3=56 r7c2=78", "r7c3=12",
     "r7c3=34", "remove 1 and 2 from r7c1."},
    {BS_NAKED_QUAD, 50, "r1c1=12 r1c2=23 r1c4=34", "r1c7=14", "r1c7=15",
     "remove 1, 2, 3 and 4 from r1c3, r1c5, r1c6, r1c8 and r1c9."},
    {BS_JELLYFISH, 52, "5r1=14 5r2=47 5r4=27 5c1=1247 5c2=1247 5c4=1247 5c7=12479", "5r7=12",
     "5r7=123", "remove 5 from r9c7."},
    {BS_HIDDEN_QUAD, 54, "1r1=14 2r1=47 3r1=27", "4r1=12", "4r1=13",
     "remove 5, 6, 7, 8 and 9 from r1c1, r1c2, r1c4 and r1c7."},
    {BS_ALIGNED_PAIR, 62, "r1c1=12 r1c5=13", "r5c1=23", "r5c1=24",
     "in each of r5c1 (2 or 3) and r1c5 (1 or 3). Some candidates occur in none: remove 3 from "
     "r5c5."},
    {BS_X_CYCLE, 65, "5r1=15", "5r5=15 5c1=1259 5c5=1235", "5r5=159",
     "Then r1c1 is 5: row 1 has no other place for it.\n"
     "The loop is closed and also runs backwards, so all of this is true or all of it is false.\n"
     "Either r1c1 is 5, or r5c1 is 5: remove 5 from r2c1 and r9c1.\n"
     "Either r5c5 is 5, or r1c5 is 5: remove 5 from r2c5 and r3c5."},
    {BS_Y_CYCLE, 66, "r1c1=12 r1c5=23 r5c5=34", "r5c1=14", "r5c1=145",
     "4 from r5c2, r5c3, r5c4, r5c6, r5c7, r5c8 and r5c9."},
    {BS_X_CHAIN, 66, "5r1=15", "5r5=16", "5r5=169",
     "Suppose r2c6 is 5.\n"
     "Then r1c5 is not 5: box 2 has it in r2c6.\n"
     "Then r1c1 is 5: row 1 has no other place for it.\n"
     "Then r5c1 is not 5: column 1 has it in r1c1.\n"
     "Then r5c6 is 5: row 5 has no other place for it.\n"
     "Then r2c6 is not 5: column 6 has it in r5c6.\n"
     "That contradicts itself, so remove 5 from r2c6."},
    {BS_XY_CYCLE, 70, "r1c1=12 1r5=15", "2c5=15", "2c5=159",
     "1 from r2c1, r3c1, r4c1, r6c1, r7c1, r8c1 and r9c1."},
    {BS_FORCING_CHAIN, 71, "r1c1=12 r1c5=13", "r5c1=23", "r5c1=24", "remove 3 from r5c5."},
    {BS_ALIGNED_TRIPLE, 75, "r1c1=12 r1c2=13 r1c7=678", "r1c4=123", "r1c4=1234",
     "remove 1, 2 and 3 from r1c3."},
    {BS_NISHIO, 78, "5b1=2347", "5c5=15", "5c5=159", "both true and false, so remove 5 from r5c1."},
    {BS_MULTIPLE_CHAINS, 82, "r1c1=123 r1c5=13", "r2c2=23", "r5c1=23",
     "Suppose r1c1 is 3.\nThen r1c2 is not 3: row 1 has it in r1c1.\nThere is no other candidate "
     "in r1c1, and every case ends alike, so remove 3 from r1c2."},
    {BS_DYNAMIC_CHAINS, 88, "r1c1=123 r1c4=123", "r1c7=12", "r1c7=123", "from r1c2."},
    {BS_DYNAMIC_CHAINS_PLUS, 92, "r1c1=123 r1c4=123", "r1c7=123", "r1c7=1234",
     "a naked pair of 1 and 3 in row 1 uses it up."},
    {BS_SKYSCRAPER, 40, "5r1=15", "5r5=16", "5r5=26",
     "Suppose r1c5 is not 5.\n"
     "Then r1c1 is 5: row 1 has no other place for it.\n"
     "Then r5c1 is not 5: column 1 has it in r1c1.\n"
     "Then r5c6 is 5: row 5 has no other place for it.\n"
     "So r1c5 is 5, or else r5c6 is 5.\n"
     "What both rule out can go: remove 5 from r2c6, r3c6, r4c5 and r6c5."},
    {BS_TWO_STRING_KITE, 41, "5r1=27", "5c1=27", "5c1=47", "go: remove 5 from r7c7."},
    {BS_TWO_STRING_KITE, 41, "5r1=237", "5c1=237", "5c1=247",
     "Then r2c1 and r3c1 are not 5: box 1 has it in r1c2 or r1c3."},
    {BS_TURBOT_FISH, 42, "5b1=15", "5r5=27", "5r5=279", "go: remove 5 from r1c7."},
    {BS_EMPTY_RECTANGLE, 43, "5r5=17", "5b1=12347", "5b1=12345",
     "Then r1c2 or r1c3 is 5: box 1 has no other place for it."},
    {BS_W_WING, 44, "r1c1=12 r5c5=12", "2r9=15", "2r9=159",
     "So one of the two is 1, and no cell that sees both is: remove 1 from r1c5 and r5c1."},
    {BS_REMOTE_PAIR, 50, "r1c1=12 r2c2=12 r2c5=12 1b1=15 2b1=15 1r2=25 2r2=25 1c5=25 2c5=25",
     "r5c5=12", "r5c5=13",
     "Either r1c1 is 2, or r5c5 is 2: remove 2 from r5c1.\nEither r1c1 is 1, or r5c5 is 1: remove "
     "1 "
     "from r5c1."},
    {BS_XY_CHAIN, 68, "r1c1=12 r1c5=23 r5c5=34", "r5c9=14", "r5c9=145",
     "Then r5c9 is 1: that cell has no other candidate.\nSo r1c1 is 1, or else r5c9 is 1."},
    {BS_AIC, 71, "1c1=15 r5c5=12", "2r1=59", "2r1=569",
     "So r1c1 is 1, or else r1c9 is 2.\nWhat both rule out can go: remove 1 from r1c9."},
    {BS_FINNED_X_WING, 34, "5r1=15", "5r5=156", "5r5=157",
     "or in a fin: r5c6.\nIf no fin is 5, it is nowhere else in column 1 and column 5.\nIf one is, "
     "it is in no cell that sees that fin.\nEither way, remove 5 from r4c5 and r6c5."},
    {BS_FINNED_X_WING, 34, "5r1=15", "5r5=146", "5r5=147",
     "or in a fin: r5c4 or r5c6.\nWith a corner missing, this is a sashimi fish."},
    {BS_FINNED_SWORDFISH, 40, "5r1=14 5r4=47", "5r7=178", "5r7=1278",
     "remove 5 from r8c7 and r9c7."},
    // The miss lies in four boxes.
    {BS_HIDDEN_RECTANGLE, 48, "r1c1=12", "1r4=12 1c2=14", "1r4=15 1c5=14",
     "and r1c1 (1 or 2) would be 2. Those four corners could swap 1 and 2 and give a second "
     "solution: remove 2 from r4c2."},
    {BS_ALS_XZ, 75, "r1c1=12 r5c1=23", "r5c5=13", "r5c5=134",
     "holds all its other symbols, 1 included.\nSo a candidate that sees all its symbol's places "
     "in both sets can go: remove 1 from r1c5."},
    {BS_ALS_XZ, 75, "r1c1=12 r2c2=13", "r3c3=23", "r3c3=234",
     "So each set holds one of those, and all its other symbols"},
};

static bs_climber *climber;
static bs_step step;

// The technique whose finder reports this one.
static bs_technique rung_of(bs_technique technique) {
    if (bs_techniques[technique].find && technique != BS_X_CHAIN) {
        return technique;
    }
    return technique == BS_DIRECT_CLAIMING ? BS_DIRECT_POINTING
           : technique == BS_CLAIMING      ? BS_POINTING
           : technique == BS_UNIQUE_LOOP   ? BS_UNIQUE_RECTANGLE
                                           : BS_X_CYCLE;
}

static bool rung_finds(bs_technique rung, const bs_position *position) {
    bs_scan scan = {.step = &step, .explain = true, .budget = INT64_MAX};
    bs_climber_load(climber, position, &scan);
    return bs_techniques[rung].find(&scan, rung);
}

static bool example_finds(const example *sample, const char *words, bs_position *position) {
    // With three boxes in a band, direct pointing always gets there first.
    sketch_blank(position, sample->technique == BS_DIRECT_CLAIMING ? "16x16" : "9x9");
    sketch(position, sample->setting);
    sketch(position, words);
    return rung_finds(rung_of(sample->technique), position);
}

static void each_technique_fires_on_its_pattern(void **state) {
    (void)state;
    bs_position position;
    for (const example *sample = examples; sample < examples + BS_COUNT(examples); sample++) {
        const char *name = bs_techniques[sample->technique].name;
        if (!example_finds(sample, sample->hit, &position)) {
            fail_msg("%s finds nothing with %s", name, sample->hit);
        }
        assert_contains(sentence_of(position.shape, &step), sample->ending);
        assert_string_equal(bs_techniques[step.technique].name, name);
        assert_int_equal(step.rating, sample->rating);
    }
}

static void no_technique_fires_on_a_near_miss(void **state) {
    (void)state;
    bs_position position;
    for (const example *sample = examples; sample < examples + BS_COUNT(examples); sample++) {
        if (example_finds(sample, sample->miss, &position)) {
            fail_msg("with %s: %s", sample->miss, sentence_of(position.shape, &step));
        }
    }
}

// A BUG takes the whole board, so it comes from a puzzle.
static void a_bug_needs_every_digit_paired(void **state) {
    (void)state;
    bs_position position;
    sketch_stuck(
        &position,
        ".3...6.9..9..4...2..2...1.4....9.6.361...25................59...45.7.2..9..364.7.",
        bs_techniques[BS_BUG].rating - 1);
    assert_true(rung_finds(BS_BUG, &position));
    assert_int_equal(step.technique, BS_BUG);
    assert_contains(sentence_of(position.shape, &step), "So r4c2 is 7: remove 5 and 8 from r4c2.");
    sketch(&position, "r4c3=67");
    assert_false(rung_finds(BS_BUG, &position));
}

static void every_technique_has_an_example_and_a_name(void **state) {
    (void)state;
    bool shown[BS_TECHNIQUE_COUNT] = {[BS_BUG] = true};
    for (int i = 0; i < BS_COUNT(examples); i++) {
        shown[examples[i].technique] = true;
    }
    bs_error error;
    bs_technique parsed = BS_NO_TECHNIQUE;
    for (int technique = 0; technique < BS_TECHNIQUE_COUNT; technique++) {
        // test_variant_techniques.c shows the others.
        assert_true(shown[technique] || bs_techniques[technique].needs_rule);
        assert_non_null(bs_techniques[technique].title);
        bs_buffer idea = {0};
        bs_step_define(NULL, test_shape("9x9"), &(bs_step){.technique = technique}, &idea);
        assert_in_range(idea.length, 20, 90);
        assert_null(strpbrk(idea.data, "{}"));
        bs_buffer_free(&idea);
        assert_int_equal(bs_technique_parse(bs_techniques[technique].name, &parsed, &error), BS_OK);
        assert_int_equal(parsed, technique);
    }
    assert_int_equal(bs_rated_technique_parse("y-wing", &parsed, &error), BS_INVALID);
    assert_contains(error.message, "'y-wing'; use full-house, hidden-single, ");
    assert_contains(error.message, " or dynamic-chains-plus");
    assert_int_equal(bs_technique_parse("y-wing", &parsed, &error), BS_INVALID);
    assert_contains(error.message, " or trial");
    assert_int_equal(bs_rated_technique_parse("skyscraper", &parsed, &error), BS_INVALID);
    assert_contains(error.message, "skyscraper is used only in hints and explanations");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_technique_fires_on_its_pattern),
        cmocka_unit_test(no_technique_fires_on_a_near_miss),
        cmocka_unit_test(a_bug_needs_every_digit_paired),
        cmocka_unit_test(every_technique_has_an_example_and_a_name),
    };
    climber = bs_climber_new();
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    free(climber);
    return failures;
}
