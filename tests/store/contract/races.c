#include <pthread.h>

#include "contract.h"

enum { RACERS = 16 };

struct racer {
    int number;
    struct store *store;
    bs_status (*work)(struct racer *racer);
    pthread_barrier_t *start;
    bs_status status;
    bs_error error;
    int64_t result;
};

static void *run_racer(void *context) {
    struct racer *racer = context;
    pthread_barrier_wait(racer->start);
    racer->status = racer->work(racer);
    return NULL;
}

// Gives the sum of the results.
static int64_t race(bs_status (*work)(struct racer *racer)) {
    static struct racer racers[RACERS];
    pthread_t threads[RACERS];
    pthread_barrier_t start;
    pthread_barrier_init(&start, NULL, RACERS);
    for (int i = 0; i < RACERS; i++) {
        racers[i] = (struct racer){.number = i, .store = open_another(), work, &start};
        assert_int_equal(pthread_create(&threads[i], NULL, run_racer, &racers[i]), 0);
    }
    for (int i = 0; i < RACERS; i++) {
        pthread_join(threads[i], NULL);
        store_close(racers[i].store);
    }
    pthread_barrier_destroy(&start);
    int64_t sum = 0;
    for (int i = 0; i < RACERS; i++) {
        error = racers[i].error;
        assert_ok(racers[i].status);
        sum += racers[i].result;
    }
    return sum;
}

static bs_status take_some(struct racer *racer, int count) {
    bs_kind kind = {.size = BS_SIZE_9X9, .level = BS_EASY, .symmetry = BS_ROTATE180};
    // Half of the racers come through each index.
    kind.rating = racer->number % 2 ? (bs_range){10, 20} : (bs_range){0};
    struct store_records taken = {0};
    bs_status status = store_take(racer->store, &kind, count, ANYONE, &taken, &racer->error);
    racer->result += taken.count;
    store_records_free(&taken);
    return status;
}

static bs_status take_a_share(struct racer *racer) {
    for (int count = 1; count <= 10; count++) {
        BS_TRY(take_some(racer, count));
    }
    return BS_OK;
}

static void takers_drain_the_bank_to_the_last_puzzle_without_a_repeat(void **state) {
    (void)state;
    add_samples(RACERS * 55);
    assert_int_equal(race(take_a_share), RACERS * 55);
    assert_int_equal(sql_number("SELECT COUNT(*) FROM puzzles WHERE times_shown = 1"), RACERS * 55);
}

static bs_status take_too_many(struct racer *racer) {
    BS_TRY(take_some(racer, 20));
    return take_some(racer, 20);
}

static void a_scarce_kind_never_comes_back_short(void **state) {
    (void)state;
    add_samples(14);
    assert_int_equal(race(take_too_many), RACERS * 2 * 14);
    assert_int_equal(sql_number("SELECT MIN(times_shown) FROM puzzles"), RACERS * 2);
}

static bs_status ask_for_the_day(struct racer *racer) {
    struct store_records found = {0};
    struct store_day day = {BS_SIZE_9X9, BS_EASY, "2030-01-31"};
    bs_status status = store_daily(racer->store, &day, true, &found, &racer->error);
    racer->result = found.count ? found.items[0].id : 0;
    store_records_free(&found);
    return status;
}

static void everyone_gets_the_same_daily_puzzle(void **state) {
    (void)state;
    add_samples(50);
    int64_t sum = race(ask_for_the_day);
    assert_int_equal(sum, RACERS * sql_number("SELECT puzzle_id FROM daily_puzzles"));
    assert_int_equal(sql_number("SELECT unshown FROM stock"), 49);
}

// Neighbours offer some of the same puzzles.
static bs_status fill(struct racer *racer) {
    struct store_run run = {.lease_seconds = 60};
    struct quota_counter quota = {.name = "any", .kind = BS_ANY_9X9, .target = 777};
    BS_TRY(store_run_begin(racer->store, &run, &racer->error));
    BS_TRY(store_quota_join(racer->store, &run, &quota, &racer->error));
    for (int i = 0; i < 4; i++) {
        BS_TRY(store_insert(racer->store, &run, &quota, samples(racer->number * 60 + i * 30), 30,
                            &racer->error));
    }
    racer->result = quota.added;
    return store_run_end(racer->store, &run, STORE_RUN_DONE, NULL, &racer->error);
}

static void many_runs_meet_one_target_exactly(void **state) {
    (void)state;
    assert_int_equal(race(fill), 777);
    assert_int_equal(sql_number("SELECT unshown FROM stock"), 777);
}

static bs_status import(struct racer *racer) {
    struct record records[50];
    struct store_outcome outcomes[50];
    for (int i = 0; i < 50; i++) {
        records[i] = (struct record){.puzzle = sample((i + 7 * racer->number) % 50)};
    }
    BS_TRY(store_import(racer->store, records, NULL, 50, outcomes, &racer->error));
    for (int i = 0; i < 50; i++) {
        racer->result += outcomes[i].result == STORE_NEW;
    }
    return BS_OK;
}

static void racing_imports_add_each_puzzle_once(void **state) {
    (void)state;
    assert_int_equal(race(import), 50);
}

int run_race_tests(void) {
    const struct CMUnitTest tests[] = {
        bank_test(takers_drain_the_bank_to_the_last_puzzle_without_a_repeat),
        bank_test(a_scarce_kind_never_comes_back_short),
        bank_test(everyone_gets_the_same_daily_puzzle),
        bank_test(many_runs_meet_one_target_exactly),
        bank_test(racing_imports_add_each_puzzle_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
