#include <stdio.h>
#include <string.h>

#include "contract.h"

const char *bank_url;
struct store *bank;
bs_error error;

void check_ok(bs_status status, const char *file, int line) {
    if (status != BS_OK) {
        print_error("status %d: %s\n", status, error.message);
        _fail(file, line);
    }
}

struct store *open_another(void) {
    struct store *store;
    assert_ok(
        store_open(&(struct store_options){.url = bank_url, .mode = STORE_CREATE}, &store, &error));
    return store;
}

void run_sql(const char *text) {
    assert_ok(sql_run_text(bank, text, &error));
}

int64_t sql_number(const char *text) {
    int64_t number = -1;
    sql_add(bank, "%s", text);
    assert_ok(sql_read_numbers(bank, &number, 1, &error));
    return number;
}

int empty_the_bank(void **state) {
    (void)state;
    store_close(bank);
    bank = open_another();
    static const char *const tables[] = {"puzzles", "daily_puzzles", "runs",
                                         "quotas",  "run_quotas",    "takes"};
    for (int i = 0; i < BS_COUNT(tables); i++) {
        sql_add(bank, "DELETE FROM %s", tables[i]);
        assert_ok(sql_run(bank, &error));
    }
    return 0;
}

static bs_puzzle all_samples[SAMPLE_COUNT];

static void make_samples(void) {
    static char lines[SAMPLE_COUNT][82], solution[82];
    memset(solution, '9', 81);
    for (int number = 0; number < SAMPLE_COUNT; number++) {
        for (int cell = 0; cell < 81; cell++) {
            lines[number][cell] = cell < 16 && (number >> cell & 1) ? '9' : '.';
        }
        all_samples[number] = (bs_puzzle){BS_SIZE_9X9,
                                          BS_ROTATE180,
                                          BS_EASY,
                                          {15, false},
                                          300,
                                          .clues = 28,
                                          .givens = lines[number],
                                          .solution = solution};
    }
}

bs_puzzle sample(int number) {
    return all_samples[number];
}

const bs_puzzle *samples(int first) {
    return &all_samples[first];
}

void add_records(const struct record *records, int count) {
    struct store_outcome outcomes[STORE_MAX_IMPORT];
    for (int first = 0; first < count; first += STORE_MAX_IMPORT) {
        assert_ok(store_import(bank, records + first, NULL, BS_MIN(count - first, STORE_MAX_IMPORT),
                               outcomes, &error));
    }
}

void add_samples(int count) {
    static struct record records[SAMPLE_COUNT];
    for (int i = 0; i < count; i++) {
        records[i] = (struct record){.puzzle = sample(i), .id = i + 1};
    }
    add_records(records, count);
}

static struct {
    struct driver driver;
    const char *prefix;
    int countdown;
    bool lands;
} fault;

static bs_status run_with_fault(struct store *store, row_reader *reader, void *context,
                                bs_error *cause) {
    const struct driver *real = store->url.path ? &sqlite_driver : &mysql_driver;
    if (strncmp(store->sql.data, fault.prefix, strlen(fault.prefix)) != 0 || --fault.countdown) {
        return real->run(store, reader, context, cause);
    }
    if (fault.lands) {
        real->run(store, reader, context, cause);
    }
    store->failure = FAILURE_LOST;
    return bs_fail(cause, BS_RETRY, "the link broke");
}

void lose_connection(struct store *store, const char *prefix, int countdown, bool lands) {
    fault.driver = *store->driver;
    fault.driver.run = run_with_fault;
    fault.prefix = prefix;
    fault.countdown = countdown;
    fault.lands = lands;
    store->driver = &fault.driver;
}

int main(int argc, char **argv) {
    if (argc != 2) {
        fputs("usage: store_contract URL-OF-AN-EMPTY-DATABASE\n", stderr);
        return 2;
    }
    bank_url = argv[1];
    make_samples();
    // These come first, and stop the suite before it deletes anything from a bank that is in use.
    int failed = run_migration_tests();
    if (failed == 0) {
        failed = run_take_tests() + run_quota_tests() + run_transfer_tests() + run_race_tests();
    }
    store_close(bank);
    return failed != 0;
}
