// What explanations ask of the finders: names, order, limits, premises, and the reader's symbols.
#include <stdlib.h>
#include <string.h>

#include "checks.h"
#include "sketch.h"
#include "support/testing.h"

static bs_climber *climber;

typedef struct {
    int count;
    int by_technique[BS_TECHNIQUE_COUNT];
    int last_cost;
    bool rising;
    bs_mask removed[BS_MAX_CELLS];
    bs_mask placed[BS_MAX_CELLS];
} tally;

static void count_move(void *context, const bs_step *step) {
    tally *moves = context;
    moves->rising =
        moves->count++ == 0 || (moves->rising && bs_step_cost(step) >= moves->last_cost);
    moves->last_cost = bs_step_cost(step);
    moves->by_technique[step->technique]++;
    for (int i = 0; i < step->removal_count; i++) {
        moves->removed[step->removals[i].cell] |= bs_mask_of(step->removals[i].value);
    }
    moves->placed[step->place.cell] |= step->place.value ? bs_mask_of(step->place.value) : 0;
}

static const bs_position *sketched(const char *words) {
    static bs_position position;
    sketch_blank(&position, "9x9");
    sketch(&position, words);
    return &position;
}

static tally chains_in(const bs_position *position, int most_links) {
    tally moves = {0};
    bs_climb_settings settings = {.ladder = bs_chain_ladder, .most_links = most_links};
    assert_true(bs_all_moves(climber, position, &settings, count_move, &moves));
    return moves;
}

static tally moves_of(const bs_position *position, bs_technique technique, bool givens_suffice) {
    tally moves = {0};
    bs_climb_settings settings = {.unique = true, .givens_suffice = givens_suffice};
    assert_true(bs_moves_of(climber, position, &settings, technique, count_move, &moves));
    assert_int_equal(moves.by_technique[technique], moves.count);
    return moves;
}

static void a_chain_gets_the_name_that_players_know(void **state) {
    (void)state;
    static const struct {
        const char *words;
        bs_technique name;
    } chains[] = {
        {"5r1=15 5r5=16", BS_SKYSCRAPER},
        {"5r1=27 5c1=27", BS_TWO_STRING_KITE},
        {"5b1=15 5r5=27", BS_TURBOT_FISH},
        {"5r5=17 5b1=12347", BS_EMPTY_RECTANGLE},
        {"r1c1=12 r5c5=12 2r9=15", BS_W_WING},
        {"r1c1=12 r2c2=12 r2c5=12 r5c5=12", BS_REMOTE_PAIR},
        {"r1c1=12 r1c5=23 r5c5=34 r5c9=14", BS_XY_CHAIN},
        {"5r1=14 5r4=47 5r7=27", BS_X_CHAIN},
        {"1c1=15 r5c5=12 2r1=59", BS_AIC},
        {"5r1=14 5r4=47 5r7=17", BS_X_CYCLE},
        {"r1c1=12 r1c5=23 r5c5=34 r5c1=14", BS_Y_CYCLE},
        {"r1c1=12 1r5=15 2c5=15", BS_XY_CYCLE},
    };
    for (int i = 0; i < BS_COUNT(chains); i++) {
        if (!chains_in(sketched(chains[i].words), 0).by_technique[chains[i].name]) {
            fail_msg("no %s with %s", bs_techniques[chains[i].name].name, chains[i].words);
        }
    }
    // An X-wing, an XY-wing and a naked pair belong to other ladders.
    assert_int_equal(chains_in(sketched("5r1=15 5r5=15"), 0).count, 0);
    assert_int_equal(chains_in(sketched("r1c1=12 r1c5=13 r5c1=23"), 0).count, 0);
    assert_int_equal(chains_in(sketched("r1c1=12 r1c5=12"), 0).count, 0);
}

static void a_technique_asked_for_alone_is_not_hidden_by_a_simpler_one(void **state) {
    (void)state;
    const bs_position *skyscraper = sketched("5r1=15 5r5=16");
    assert_int_equal(moves_of(skyscraper, BS_SKYSCRAPER, true).count, 1);
    assert_int_equal(moves_of(skyscraper, BS_TURBOT_FISH, true).count, 1);
    assert_int_equal(moves_of(skyscraper, BS_X_CHAIN, true).count, 1);
    assert_int_equal(moves_of(skyscraper, BS_AIC, true).count, 1);
    assert_int_equal(moves_of(skyscraper, BS_TWO_STRING_KITE, true).count, 0);
    assert_int_equal(moves_of(sketched("r1c1=12 r1c5=13 r5c1=23"), BS_XY_CHAIN, true).count, 1);
    assert_int_equal(moves_of(sketched("5b1=15 5r5=27"), BS_EMPTY_RECTANGLE, true).count, 1);
    assert_int_equal(moves_of(sketched("5r1=12 5b5=12"), BS_CLAIMING, true).count, 1);
    // The other two cells of the row are a naked pair.
    const char *pair = "r1c1!5 r1c2!6 r1c3!7 r1c4!8 r1c5!9 r1c6=34 r1c7=34";
    assert_int_not_equal(moves_of(sketched(pair), BS_HIDDEN_PAIR, true).count, 0);
}

static void chains_keep_to_the_most_links(void **state) {
    (void)state;
    const bs_position *position = sketched("r1c1=12 r1c5=23 r5c5=34 r5c9=14");
    assert_int_equal(chains_in(position, 3).count, 0);
    assert_int_equal(chains_in(position, 4).count, 1);
}

// Where candidates are part of the problem, the swap may not be allowed.
static void a_hidden_rectangle_may_lack_a_candidate_if_the_givens_suffice(void **state) {
    (void)state;
    const bs_position *position = sketched("r1c1=12 1r4=12 1c2=14 r1c2=13");
    assert_int_equal(moves_of(position, BS_HIDDEN_RECTANGLE, true).count, 1);
    assert_int_equal(moves_of(position, BS_HIDDEN_RECTANGLE, false).count, 0);
}

static void a_step_is_told_in_the_symbols_of_its_reader(void **state) {
    (void)state;
    bs_position position;
    sketch_blank(&position, "16x16");
    sketch(&position, "r1c1=12 r1c5=13 r5c1=23");
    bs_step step;
    bs_climb_settings settings = {.ladder = bs_pattern_ladder};
    assert_int_equal(bs_next_move(climber, &position, &settings, &step), BS_LADDER_STEP);
    bs_buffer text = {0};
    bs_step_describe(NULL, position.shape, "ABCDEFGHIJKLMNOP", &step, &text);
    assert_contains(bs_buffer_text(&text), "r1c1 (A or B) sees the wings r1c5 (A or C)");
    assert_contains(bs_buffer_text(&text), "remove C from r5c5.");
    bs_buffer_free(&text);
}

typedef struct {
    const bs_shape *shape;
    const char *line;
    bool found;
} line_search;

static void look_for_line(void *context, const bs_step *step) {
    line_search *search = context;
    search->found |= strstr(sentence_of(search->shape, step), search->line) != NULL;
}

static void a_link_that_rests_on_a_pattern_names_it_and_its_houses(void **state) {
    (void)state;
    static const char *const links[][2] = {
        {"5b1=129 5b2=129 5b3=129",
         "is not 5: locked candidates in box 1 keep it from the rest of row 1."},
        {"r1c1=123 r1c4=123 r1c7=123", "is not 1: a naked pair of 1 and 3 in row 1 uses it up."},
        {"1r1=147 2r1=147 3r1=147", "is not 4: a hidden pair of 2 and 3 in row 1 fills that cell."},
        {"5r1=147 5r4=147 5r7=147", "is not 5: an X-wing in row 4 and row 7 rules it out."},
    };
    for (int i = 0; i < BS_COUNT(links); i++) {
        const bs_position *position = sketched(links[i][0]);
        line_search search = {position->shape, links[i][1], false};
        bs_moves_of(climber, position, &(bs_climb_settings){0}, BS_DYNAMIC_CHAINS_PLUS,
                    look_for_line, &search);
        if (!search.found) {
            fail_msg("no chain with %s says \"%s\"", links[i][0], links[i][1]);
        }
    }
}

static bs_mask premises_at(const char *words, bs_technique technique, int cell) {
    const bs_position *position = sketched(words);
    bs_step step;
    bs_climb_settings settings = {.ladder = {&technique, 1}};
    assert_int_equal(bs_next_move(climber, position, &settings, &step), BS_LADDER_STEP);
    bs_mask premises[BS_MAX_CELLS] = {0};
    bs_step_premises(position->shape, &step, premises);
    return premises[cell];
}

// Otherwise the short path would keep the step that removed such a candidate.
static void a_candidate_that_would_do_no_harm_is_no_premise(void **state) {
    (void)state;
    assert_int_equal(premises_at("r1c1=12 r1c4=23 r1c7=13", BS_NAKED_TRIPLE, 0), 0770);
    assert_int_equal(premises_at("1r1=14 2r1=47 3r1=17", BS_HIDDEN_TRIPLE, 0), 0);
    assert_int_equal(premises_at("1r1=14 2r1=47 3r1=17", BS_HIDDEN_TRIPLE, 1), 07);
    assert_int_equal(premises_at("1r1=14 1r4=47 1r7=17", BS_SWORDFISH, 6), 0);
    assert_int_equal(premises_at("1r1=14 1r4=47 1r7=17", BS_SWORDFISH, 7), 01);
    // Row 9 is a link on the 2 alone.
    assert_int_equal(premises_at("r1c1=12 r5c5=12 2r9=15", BS_W_WING, 80), 02);
    // The chain supposes that r5c1 is 5, whatever else that cell may be.
    assert_int_equal(premises_at("5b1=2347 5c5=15", BS_NISHIO, 36), 0);
}

static int premises_checked;

// With every candidate back that is not a premise, the argument must still stand.
static void check_premises(void *context, const bs_step *step) {
    const bs_position *position = context;
    bs_mask premises[BS_MAX_CELLS] = {0};
    bs_step_premises(position->shape, step, premises);
    bs_position loose;
    bs_position_init(&loose, position->shape, position->values);
    for (int cell = 0; cell < position->shape->cell_count; cell++) {
        loose.candidates[cell] &= position->candidates[cell] | ~premises[cell];
    }
    premises_checked += memcmp(loose.candidates, position->candidates,
                               position->shape->cell_count * sizeof(bs_mask)) != 0;
    if (bs_techniques[step->technique].rests_on == BS_ON_LINKS) {
        check_picture(&loose, step);
        return;
    }
    // Another climber, as the first is still at work.
    bs_climber *busy = climber;
    climber = bs_climber_new();
    tally moves = moves_of(&loose, step->technique, true);
    free(climber);
    climber = busy;
    bool stands =
        !step->place.value || moves.placed[step->place.cell] & bs_mask_of(step->place.value);
    for (int i = 0; i < step->removal_count; i++) {
        stands &=
            (moves.removed[step->removals[i].cell] & bs_mask_of(step->removals[i].value)) != 0;
    }
    if (!stands) {
        fail_msg("premises are missing: %s", sentence_of(position->shape, step));
    }
}

static void steps_rest_on_their_premises_and_chains_come_cheapest_first(void **state) {
    (void)state;
    static const char *const lines[] = {
        "13.24.7...69...5....5..6.4....8.9.........4.25.6.2...1...6.....9....7.5...71..9..",
        "8.....52.....9.4..61...5..798..7....12...4....5.3....2........6....87......2..9.5",
        ".3.247...2..5.......9......374.....6..6.3.4..9....8.......9..65..1.....9....2.7.8",
        "..3.98....6....7.9...1.4...1....9.6....43..18.48......8.9..2..6....63..72........",
    };
    for (int i = 0; i < BS_COUNT(lines); i++) {
        bs_position position;
        sketch_stuck(&position, lines[i], 0);
        bs_climb_settings rating = {.ladder = bs_rating_ladder, .unique = true};
        bs_step step;
        while (bs_next_move(climber, &position, &rating, &step) == BS_LADDER_STEP) {
            check_premises(&position, &step);
            if (step.rating > bs_techniques[BS_XYZ_WING].rating) {
                bs_climb_settings others = {.ladder = bs_pattern_ladder, .unique = true};
                assert_true(bs_all_moves(climber, &position, &others, check_premises, &position));
                others.ladder = bs_chain_ladder;
                assert_true(bs_all_moves(climber, &position, &others, check_premises, &position));
                assert_true(
                    bs_moves_of(climber, &position, &others, BS_ALS_XZ, check_premises, &position));
                tally chains = chains_in(&position, 0);
                assert_true(chains.count == 0 || chains.rising);
            }
            bs_position_apply(&position, &step);
        }
    }
    assert_true(premises_checked > 500);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_chain_gets_the_name_that_players_know),
        cmocka_unit_test(a_technique_asked_for_alone_is_not_hidden_by_a_simpler_one),
        cmocka_unit_test(chains_keep_to_the_most_links),
        cmocka_unit_test(a_hidden_rectangle_may_lack_a_candidate_if_the_givens_suffice),
        cmocka_unit_test(a_step_is_told_in_the_symbols_of_its_reader),
        cmocka_unit_test(a_link_that_rests_on_a_pattern_names_it_and_its_houses),
        cmocka_unit_test(a_candidate_that_would_do_no_harm_is_no_premise),
        cmocka_unit_test(steps_rest_on_their_premises_and_chains_come_cheapest_first),
    };
    climber = bs_climber_new();
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    free(climber);
    return failures;
}
