#include <sqlite3.h>
#include <stdlib.h>
#include <unistd.h>

#include "contract.h"
#include "store/tiers.h"

static bs_range random_range(bs_random *random, int least, int spread) {
    int min = least + (int)bs_random_below(random, (uint32_t)spread);
    int max = min + (int)bs_random_below(random, (uint32_t)spread);
    return bs_random_below(random, 2) ? (bs_range){min, BS_MAX(max, 1)} : (bs_range){0};
}

static int compare_turns(const void *left, const void *right) {
    const struct record *a = left, *b = right;
    return a->last_shown != b->last_shown ? (a->last_shown < b->last_shown ? -1 : 1)
                                          : (int)(a->id - b->id);
}

static void takes_and_counts_agree_with_a_plain_model(void **state) {
    (void)state;
    enum { COUNT = 400 };
    static struct record model[COUNT];
    bs_random random = {1};
    for (int i = 0; i < COUNT; i++) {
        bs_puzzle puzzle = sample(i);
        puzzle.level = (bs_level)bs_random_below(&random, 3) * 2;
        puzzle.symmetry = (bs_symmetry)bs_random_below(&random, 3) * 3;
        puzzle.rating.tenths = (uint8_t)(bs_random_below(&random, 5) * 23);
        puzzle.clues = 24 + (int)bs_random_below(&random, 5);
        utc_time shown = bs_random_below(&random, 3) ? UTC_NEVER : 1 + bs_random_below(&random, 50);
        model[i] = (struct record){.puzzle = puzzle, .id = i + 1, .last_shown = shown};
    }
    add_records(model, COUNT);

    for (int round = 0; round < test_rounds(60); round++) {
        bs_kind kind = {BS_SIZE_9X9, (bs_level)BS_MAX((int)bs_random_below(&random, 4) * 2 - 2, -1),
                        (bs_symmetry)BS_MAX((int)bs_random_below(&random, 4) * 3 - 3, -1),
                        .rating = random_range(&random, 0, 70),
                        .clues = random_range(&random, 23, 4)};
        int wanted = 1 + (int)bs_random_below(&random, 20);
        int64_t counted, unshown = 0, given = 0;
        struct store_records taken = {0};
        assert_ok(store_count_unshown(bank, &kind, wanted, &counted, &error));
        assert_ok(store_take(bank, &kind, wanted, ANYONE, &taken, &error));

        qsort(model, COUNT, sizeof *model, compare_turns);
        for (int i = 0; i < COUNT && given < wanted; i++) {
            if (bs_kind_includes(&kind, &model[i].puzzle)) {
                assert_true(given < taken.count);
                const struct record *record = &taken.items[given++];
                unshown += model[i].last_shown == UTC_NEVER;
                assert_int_equal(record->id, model[i].id);
                assert_int_equal(record->times_shown, ++model[i].times_shown);
                assert_true(record->last_shown > model[i].last_shown);
                model[i].last_shown = record->last_shown;
            }
        }
        assert_int_equal(taken.count, given);
        assert_int_equal(counted, unshown);
        store_records_free(&taken);
    }
}

static void a_large_take_gives_each_puzzle_once(void **state) {
    (void)state;
    add_samples(1200);
    struct store_records taken = {0};
    assert_ok(store_take(bank, &BS_ANY_9X9, 5000, ANYONE, &taken, &error));
    assert_int_equal(taken.count, 1200);
    assert_int_equal(sql_number("SELECT MAX(times_shown) FROM puzzles"), 1);
    bs_list_truncate(&taken, 0);
    assert_ok(store_take(bank, &BS_ANY_9X9, 1, ANYONE, &taken, &error));
    assert_int_equal(taken.count, 0);
    store_records_free(&taken);
}

static void giving_back_restores_what_nobody_has_seen_since(void **state) {
    (void)state;
    add_samples(4);
    run_sql("UPDATE puzzles SET last_shown = '2020-01-01', times_shown = 7 WHERE id = 4");
    struct store_records taken = {0}, other = {0};
    assert_ok(store_take(bank, &BS_ANY_9X9, 4, ANYONE, &taken, &error));
    assert_ok(store_view(bank, 3, &other, &error));
    assert_ok(store_give_back(bank, &taken, 1, &error));
    assert_ok(store_give_back(bank, &taken, 1, &error));
    assert_int_equal(sql_number("SELECT SUM(id) FROM puzzles WHERE last_shown IS NULL"), 2);
    assert_int_equal(sql_number("SELECT SUM(times_shown) FROM puzzles"), 1 + 0 + 1 + 7);
    assert_int_equal(sql_number("SELECT id FROM puzzles WHERE last_shown < '2021-01-01'"), 4);
    store_records_free(&taken);
    store_records_free(&other);
}

static void lookups_stamp_only_as_they_say(void **state) {
    (void)state;
    add_samples(3);
    struct store_records found = {0};
    assert_int_equal(store_get(bank, 9, &found, &error), BS_SHORT);
    assert_int_equal(store_view(bank, 1, &found, &error), BS_SHORT);
    assert_int_equal(store_take_ids(bank, (int64_t[]){1, 9}, 2, ANYONE, &found, &error), BS_SHORT);
    assert_contains(error.message, "puzzle 9");
    assert_int_equal(found.count, 0);
    assert_ok(store_get(bank, 1, &found, &error));
    assert_int_equal(sql_number("SELECT unshown FROM stock"), 3);

    assert_ok(store_take_ids(bank, (int64_t[]){3, 1}, 2, ANYONE, &found, &error));
    assert_ok(store_view(bank, 3, &found, &error));
    assert_ok(store_get(bank, 3, &found, &error));
    assert_int_equal(found.items[1].id, 3);
    assert_int_equal(found.items[2].id, 1);
    assert_true(found.items[3].last_shown > found.items[1].last_shown);
    assert_int_equal(found.items[4].last_shown, found.items[3].last_shown);
    assert_int_equal(found.items[4].times_shown, 1);
    store_records_free(&found);
}

static void a_damaged_row_does_not_block_its_kind(void **state) {
    (void)state;
    add_samples(3);
    run_sql("UPDATE puzzles SET solution = 'x' WHERE id = 1");
    struct store_records found = {0};
    struct store_day day = {BS_SIZE_9X9, BS_EASY, "2030-01-31"};
    assert_ok(store_daily(bank, &day, true, &found, &error));
    assert_int_equal(found.items[0].id, 2);
    run_sql("UPDATE puzzles SET last_shown = NULL");
    assert_ok(store_take(bank, &BS_ANY_9X9, 1, ANYONE, &found, &error));
    assert_int_equal(found.items[1].id, 2);
    assert_int_equal(store_get(bank, 1, &found, &error), BS_FAILED);
    assert_contains(error.message, "puzzle 1 is damaged");
    store_records_free(&found);
}

static void a_day_keeps_its_puzzle(void **state) {
    (void)state;
    add_samples(3);
    struct store_records found = {0};
    struct store_day day = {BS_SIZE_9X9, BS_EASY, "2030-01-31"};
    assert_int_equal(store_daily(bank, &day, false, &found, &error), BS_SHORT);
    assert_ok(store_daily(bank, &day, true, &found, &error));
    assert_ok(store_daily(bank, &day, true, &found, &error));
    assert_int_equal(found.items[0].id, found.items[1].id);
    assert_int_equal(sql_number("SELECT unshown FROM stock"), 2);

    run_sql("DELETE FROM puzzles WHERE id = 1");
    assert_ok(store_daily(bank, &day, true, &found, &error));
    assert_int_equal(found.items[2].id, 2);
    day.level = BS_HARD;
    assert_int_equal(store_daily(bank, &day, true, &found, &error), BS_SHORT);
    day.date = "2030-02-30";
    assert_int_equal(store_daily(bank, &day, true, &found, &error), BS_INVALID);
    store_records_free(&found);
}

static void a_lost_link_never_stamps_twice(void **state) {
    (void)state;
    add_samples(9);
    struct store_records taken = {0};
    lose_connection(bank, "UPDATE", 1, true);
    assert_ok(store_take(bank, &BS_ANY_9X9, 2, ANYONE, &taken, &error));
    assert_int_equal(sql_number("SELECT unshown FROM stock"), 7);
    lose_connection(bank, "COMMIT", 1, true);
    assert_int_equal(store_take(bank, &BS_ANY_9X9, 2, ANYONE, &taken, &error), BS_RETRY);
    assert_int_equal(taken.count, 2);
    assert_ok(store_ping(bank, &error));
    assert_int_equal(sql_number("SELECT unshown FROM stock"), 5);
    store_records_free(&taken);
}

static void a_connection_closed_while_idle_is_replaced_unnoticed(void **state) {
    (void)state;
    if (bank->url.path) {
        return; // nothing closes a file
    }
    add_samples(1);
    int64_t before = sql_number("SELECT CONNECTION_ID()");
    run_sql("SET SESSION wait_timeout = 1");
    struct store *idle = bank;
    bank = open_another();
    for (int64_t open = 1; open;) {
        usleep(200000);
        sql_add(bank, "SELECT COUNT(*) FROM information_schema.processlist WHERE id = %" PRId64,
                before);
        assert_ok(sql_read_numbers(bank, &open, 1, &error));
    }
    struct store_records taken = {0};
    assert_ok(store_take(idle, &BS_ANY_9X9, 1, ANYONE, &taken, &error));
    assert_int_equal(taken.count, 1);
    store_records_free(&taken);
    store_close(idle);
}

static int64_t steps;

static int count_step(void *context) {
    (void)context;
    steps++;
    return 0;
}

static int count_steps_of(sqlite3 *database, char **message, const void *routines) {
    (void)message;
    (void)routines;
    sqlite3_progress_handler(database, 1, count_step, NULL);
    return SQLITE_OK;
}

static bs_status add_reads(void *context, const char *const *columns, bs_error *cause) {
    (void)context;
    (void)cause;
    steps += sql_to_number(columns[1]);
    return BS_OK;
}

// Index entries read by a server, or steps of SQLite's virtual machine.
static int64_t work_so_far(void) {
    if (!bank->url.path) {
        steps = 0;
        sql_add(bank, "SHOW SESSION STATUS WHERE Variable_name LIKE 'Handler_read_%%' OR "
                      "Variable_name = 'Handler_icp_attempts'");
        assert_ok(sql_read(bank, add_reads, NULL, &error));
    }
    return steps;
}

enum { KINDS = 9, COSTS = KINDS + 2 };

// The wanted grade is all shown and comes last, which is the worst case for a filtering scan.
static void measure_costs(int rows, int64_t costs[COSTS]) {
    static struct record records[SAMPLE_COUNT];
    for (int i = 0; i < rows; i++) {
        records[i] = (struct record){.puzzle = sample(i), .id = i + 1};
        if (i >= rows / 2) {
            records[i].puzzle.rating.tenths = 72;
            records[i].puzzle.clues = 24;
            records[i].last_shown = i;
        }
    }
    empty_the_bank(NULL);
    struct tier all = {{"all"}, "All", BS_ANY_9X9};
    assert_ok(store_write_tiers(bank, &(struct tiers){&all, 1}, &(bool){false}, &error));
    add_records(records, rows);
    run_sql("UPDATE puzzles SET tier = CASE WHEN clues = 24 THEN 'used' ELSE 'all' END, "
            "hardest = 'naked-single'");
    // A queue with no match must not be sifted to its end.
    run_sql("UPDATE puzzles SET level = 'very-easy', effort = 100, hardest = NULL "
            "WHERE id % 2 = 0 AND clues <> 24");
    bs_kind kinds[KINDS];
    for (int i = 0; i < KINDS; i++) {
        kinds[i] = BS_ANY_9X9;
    }
    kinds[1] = (bs_kind){BS_SIZE_9X9, BS_EASY, .symmetry = BS_ROTATE180};
    kinds[4].tier = (bs_tier_name){"used"};
    kinds[5].tier = kinds[6].tier = (bs_tier_name){"all"};
    kinds[7].effort = (bs_range){200, 400};
    kinds[8].hardest = "naked-single";
    kinds[2].rating = (bs_range){70, 80};
    kinds[3].clues = (bs_range){20, 25};
    for (int i = 0; i < KINDS; i++) {
        struct store_records taken = {0};
        int64_t before = work_so_far(), unshown;
        assert_ok(store_take(bank, &kinds[i], 2, (struct taker){"cli", i == 6}, &taken, &error));
        if (i < 7) {
            assert_ok(store_count_unshown(bank, &kinds[i], 10, &unshown, &error));
        }
        costs[i] = work_so_far() - before;
        assert_int_equal(taken.count, 2);
        store_records_free(&taken);
    }
    struct stock stock;
    int64_t before = work_so_far();
    assert_ok(store_survey(bank, 2, &stock, &error));
    costs[KINDS] = work_so_far() - before;
    assert_true(stock.count > 0);
    free(stock.rows);

    struct tier_stock tiers;
    before = work_so_far();
    assert_ok(store_tier_stock(bank, 20, &tiers, &error));
    costs[KINDS + 1] = work_so_far() - before;
    assert_true(tiers.count == 1 && tiers.rows[0].total == 20 && tiers.rows[0].unshown == 20);
    assert_string_equal(tiers.rows[0].tier.title, "All");
    free(tiers.rows);
    assert_ok(store_write_tiers(bank, &(struct tiers){0}, &(bool){false}, &error));
}

static void work_does_not_grow_with_the_bank(void **state) {
    (void)state;
    sqlite3_auto_extension((void (*)(void))count_steps_of);
    int64_t small[COSTS], large[COSTS];
    measure_costs(800, small);
    measure_costs(4000, large);
    sqlite3_reset_auto_extension();
    for (int i = 0; i < COSTS; i++) {
        assert_in_range(large[i], 1, small[i] * 3 / 2);
    }
}

int run_take_tests(void) {
    const struct CMUnitTest tests[] = {
        bank_test(takes_and_counts_agree_with_a_plain_model),
        bank_test(a_large_take_gives_each_puzzle_once),
        bank_test(giving_back_restores_what_nobody_has_seen_since),
        bank_test(lookups_stamp_only_as_they_say),
        bank_test(a_damaged_row_does_not_block_its_kind),
        bank_test(a_day_keeps_its_puzzle),
        bank_test(a_lost_link_never_stamps_twice),
        bank_test(a_connection_closed_while_idle_is_replaced_unnoticed),
        bank_test(work_does_not_grow_with_the_bank),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
