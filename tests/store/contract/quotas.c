#include "contract.h"

static struct store_run begin(void) {
    struct store_run run = {.lease_seconds = 60};
    assert_ok(store_run_begin(bank, &run, &error));
    return run;
}

static struct quota_counter join(const struct store_run *run, enum counter_mode mode,
                                 int64_t target) {
    struct quota_counter quota = {
        .name = "any", .kind = BS_ANY_9X9, .mode = mode, .target = target};
    assert_ok(store_quota_join(bank, run, &quota, &error));
    return quota;
}

static void a_top_up_stops_at_its_target_and_skips_duplicates(void **state) {
    (void)state;
    add_samples(30);
    run_sql("UPDATE puzzles SET last_shown = '2020-01-01' WHERE id <= 10");
    struct store_run run = begin();
    struct quota_counter quota = join(&run, COUNTER_UNSHOWN, 50);
    assert_int_equal(quota.remaining, 30);
    assert_ok(store_insert(bank, &run, &quota, samples(20), 20, &error));
    assert_ok(store_insert(bank, &run, &quota, (bs_puzzle[]){sample(40), sample(40)}, 2, &error));
    assert_ok(store_insert(bank, &run, &quota, samples(100), 100, &error));
    assert_int_equal(quota.remaining, 0);
    assert_int_equal(quota.added, 30);
    assert_int_equal(quota.duplicates, 11);
    assert_int_equal(sql_number("SELECT unshown FROM stock"), 50);
    assert_int_equal(sql_number("SELECT COUNT(*) FROM puzzles JOIN runs ON run_id = runs.id"), 30);
    assert_int_equal(sql_number("SELECT added * 100 + duplicates FROM runs"), 3011);

    run = begin();
    assert_int_equal(join(&run, COUNTER_UNSHOWN, 50).remaining, 0);
}

static void counts_stay_true_whether_or_not_a_lost_commit_landed(void **state) {
    (void)state;
    struct store_run run = {.lease_seconds = 60};
    lose_connection(bank, "COMMIT", 1, true);
    assert_int_equal(store_run_begin(bank, &run, &error), BS_RETRY);
    assert_ok(store_run_begin(bank, &run, &error));
    assert_int_equal(sql_number("SELECT COUNT(*) FROM runs"), 1);

    struct quota_counter quota = join(&run, COUNTER_ADD, 2200);
    for (int lands = 0; lands < 2; lands++) {
        lose_connection(bank, "COMMIT", 1, lands);
        assert_int_equal(store_insert(bank, &run, &quota, samples(0), 2100, &error), BS_RETRY);
    }
    assert_ok(store_insert(bank, &run, &quota, samples(0), 2100, &error));
    assert_int_equal(quota.added, 2100);
    assert_int_equal(quota.duplicates, 0);
    assert_int_equal(quota.remaining, 100);
    assert_int_equal(sql_number("SELECT COUNT(*) FROM puzzles"), 2100);
}

static void overlapping_runs_share_a_round_and_later_ones_start_another(void **state) {
    (void)state;
    struct store_run first = begin(), second = begin(), slow = begin();
    struct quota_counter mine = join(&first, COUNTER_ADD, 10);
    assert_ok(store_insert(bank, &first, &mine, samples(0), 4, &error));
    struct quota_counter theirs = join(&second, COUNTER_ADD, 10);
    assert_int_equal(theirs.remaining, 6);
    assert_ok(store_insert(bank, &second, &theirs, samples(10), 5, &error));
    assert_ok(store_run_renew(bank, &first, &error));
    assert_ok(store_quota_refresh(bank, &first, &mine, &error));
    assert_int_equal(mine.remaining, 1);
    assert_ok(store_insert(bank, &first, &mine, samples(20), 5, &error));
    assert_ok(store_insert(bank, &second, &theirs, samples(30), 5, &error));
    assert_int_equal(sql_number("SELECT COUNT(*) FROM puzzles"), 10);

    assert_ok(store_run_end(bank, &first, STORE_RUN_DONE, NULL, &error));
    assert_ok(store_run_end(bank, &second, STORE_RUN_DONE, NULL, &error));
    assert_int_equal(join(&slow, COUNTER_ADD, 10).remaining, 0);
    assert_ok(store_run_end(bank, &slow, STORE_RUN_DONE, NULL, &error));
    struct store_run later = begin(), alone = begin();
    assert_int_equal(join(&later, COUNTER_ADD, 10).remaining, 10);
    assert_int_equal(join(&alone, COUNTER_ADD_ALONE, 25).remaining, 25);
}

static void each_run_ends_at_its_own_target(void **state) {
    (void)state;
    for (int i = 0; i < 4; i++) {
        enum counter_mode mode = i / 2 ? COUNTER_ADD : COUNTER_UNSHOWN;
        int targets[2] = {i % 2 ? 10 : 50, i % 2 ? 50 : 10};
        struct store_run runs[2] = {begin(), begin()};
        struct quota_counter quotas[2];
        for (int run = 0; run < 2; run++) {
            quotas[run] = join(&runs[run], mode, targets[run]);
        }
        for (int turn = 0; turn < 2; turn++) {
            int run = (1 + i + turn) % 2; // the smaller target first
            assert_ok(
                store_insert(bank, &runs[run], &quotas[run], samples(100 * turn), 60, &error));
            assert_int_equal(sql_number("SELECT COUNT(*) FROM puzzles"), targets[run]);
            assert_int_equal(sql_number("SELECT remaining FROM quotas"), 50 - targets[run]);
        }
        run_sql("DELETE FROM puzzles");
        run_sql("UPDATE runs SET lease_until = '2020-01-01'");
    }
}

static void a_round_lasts_through_runs_that_overlap_in_a_chain(void **state) {
    (void)state;
    struct store_run first = begin(), second = begin();
    struct quota_counter quota = join(&first, COUNTER_ADD, 10);
    assert_ok(store_insert(bank, &first, &quota, samples(0), 4, &error));
    assert_int_equal(join(&second, COUNTER_ADD, 10).remaining, 6);
    assert_ok(store_run_end(bank, &first, STORE_RUN_STOPPED, NULL, &error));
    struct store_run third = begin();
    assert_int_equal(join(&third, COUNTER_ADD, 10).remaining, 6);
}

static void a_run_whose_lease_expired_cannot_overshoot(void **state) {
    (void)state;
    struct store_run frozen = begin();
    struct quota_counter stale = join(&frozen, COUNTER_UNSHOWN, 10);
    run_sql("UPDATE runs SET lease_until = '2020-01-01'");
    struct store_run next = begin();
    assert_int_equal(sql_number("SELECT id FROM runs WHERE outcome = 'abandoned'"), frozen.id);
    struct quota_counter quota = join(&next, COUNTER_UNSHOWN, 10);
    assert_ok(store_insert(bank, &next, &quota, samples(0), 8, &error));
    assert_ok(store_insert(bank, &frozen, &stale, samples(20), 10, &error));
    assert_int_equal(stale.added, 2);
}

static void a_quota_rests_after_it_was_met(void **state) {
    (void)state;
    struct store_run run = begin();
    struct quota_counter quota = join(&run, COUNTER_ADD, 2);
    assert_ok(store_insert(bank, &run, &quota, samples(0), 2, &error));
    assert_ok(store_run_end(bank, &run, STORE_RUN_DONE, NULL, &error));
    for (int later = 0; later < 2; later++) {
        quota = (struct quota_counter){.name = "any",
                                       .kind = BS_ANY_9X9,
                                       .mode = COUNTER_ADD,
                                       .target = 2,
                                       .rest_if_met_since = run.started_at + later};
        assert_ok(store_quota_preview(bank, &quota, &error));
        assert_int_equal(quota.resting, !later);
        assert_int_equal(quota.remaining, later ? 2 : 0);
    }
}

static void a_shared_round_is_dated_by_the_last_run_to_begin(void **state) {
    (void)state;
    struct store_run early = begin(), late = begin();
    struct quota_counter first = join(&early, COUNTER_ADD, 2), second = join(&late, COUNTER_ADD, 2);
    assert_ok(store_insert(bank, &early, &first, samples(0), 2, &error));
    assert_ok(store_quota_recount(bank, &late, &second, &error));
    assert_ok(store_quota_recount(bank, &early, &first, &error));
    assert_int_equal(sql_number("SELECT id FROM runs JOIN quotas ON met_at = started_at"), late.id);
}

static bs_status expect_columns(void *context, const char *const *columns, bs_error *cause) {
    (void)cause;
    for (const char **expected = context; *expected; expected++) {
        assert_string_equal(*columns++, *expected);
    }
    return BS_OK;
}

static void a_run_keeps_its_seed_and_text_as_text(void **state) {
    (void)state;
    struct store_run run = {.plan = "/José's \\' 🙂", .seed = UINT64_MAX, .lease_seconds = 60};
    assert_ok(store_run_begin(bank, &run, &error));
    assert_ok(store_run_end(bank, &run, STORE_RUN_FAILED, "\xff\xed\xa0\x80 cut \xc3", &error));
    assert_int_equal(sql_number("SELECT COUNT(ended_at) FROM runs"), 1);
    sql_add(bank, "SELECT seed, plan, message, outcome, version FROM runs");
    const char *expected[] = {"18446744073709551615", run.plan, "???? cut ?", "failed",
                              BSUDOKU_VERSION,        NULL};
    assert_ok(sql_read(bank, expect_columns, expected, &error));
}

int run_quota_tests(void) {
    const struct CMUnitTest tests[] = {
        bank_test(a_top_up_stops_at_its_target_and_skips_duplicates),
        bank_test(counts_stay_true_whether_or_not_a_lost_commit_landed),
        bank_test(overlapping_runs_share_a_round_and_later_ones_start_another),
        bank_test(each_run_ends_at_its_own_target),
        bank_test(a_round_lasts_through_runs_that_overlap_in_a_chain),
        bank_test(a_run_whose_lease_expired_cannot_overshoot),
        bank_test(a_quota_rests_after_it_was_met),
        bank_test(a_shared_round_is_dated_by_the_last_run_to_begin),
        bank_test(a_run_keeps_its_seed_and_text_as_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
