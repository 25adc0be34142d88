#include <stdlib.h>
#include <string.h>

#include "contract.h"

static const struct driver *real_driver(void) {
    return bs_starts(bank_url, "sqlite:") ? &sqlite_driver : &mysql_driver;
}

// Opens and closes the bank as store_open would, but through another driver.
static bs_status settle_with(const struct driver *driver, enum store_mode mode) {
    struct store *store = calloc(1, sizeof *store);
    assert_non_null(store);
    assert_ok(url_parse(bank_url, NULL, &store->url, &error));
    store->driver = driver;
    store->mode = mode;
    store->timeout_seconds = 30;
    bs_status status = store_settle_schema(store, &error);
    store_close(store);
    return status;
}

static int changes_until_death;

// From some schema change on nothing is sent, not even a ROLLBACK, as if the process were killed.
static bs_status run_until_death(struct store *store, row_reader *reader, void *context,
                                 bs_error *cause) {
    if (changes_until_death == 0) {
        return bs_fail(cause, BS_CANCELLED, "killed");
    }
    const char *sql = store->sql.data;
    changes_until_death -= bs_starts(sql, "CREATE ") || bs_starts(sql, "ALTER ");
    return real_driver()->run(store, reader, context, cause);
}

static int migrate_through_kills(struct driver driver) {
    driver.run = run_until_death;
    for (int kills = 0;; kills++) {
        changes_until_death = kills + 1;
        bs_status status = settle_with(&driver, STORE_MIGRATE);
        if (status != BS_CANCELLED) {
            assert_ok(status);
            return kills;
        }
    }
}

static int require_no_bank(void **state) {
    (void)state;
    struct store_options options = {.url = bank_url, .mode = STORE_OPTIONAL};
    return store_open(&options, &bank, &error) == BS_OK && !bank ? 0 : -1;
}

static void the_first_migration_survives_a_kill_at_every_step(void **state) {
    (void)state;
    assert_int_equal(settle_with(real_driver(), STORE_EXISTING), BS_FAILED);
    assert_contains(error.message, "no bank here yet");
    assert_true(migrate_through_kills(*real_driver()) >= 7);
    bank = open_another();
    assert_int_equal(store_versions(bank).found, store_versions(bank).current);
    assert_int_equal(sql_number("SELECT COUNT(*) FROM stock"), 0);
}

static void a_later_migration_keeps_the_rows_and_shuts_older_releases_out(void **state) {
    (void)state;
    add_samples(3);
    int current = store_versions(bank).current;
    struct embedded_file files[16] = {0};
    assert_true(current + 2 <= BS_COUNT(files));
    memcpy(files, real_driver()->migrations, (size_t)current * sizeof *files);
    files[current].name = "later.sql";
    files[current].data = "-- Two steps; the second needs the first;\n"
                          "ALTER TABLE runs\n  ADD COLUMN note INT;\n\n"
                          "CREATE INDEX by_note ON runs (note);\n";
    struct driver newer = *real_driver();
    newer.migrations = files;

    assert_ok(settle_with(&newer, STORE_EXISTING));
    assert_int_equal(sql_number("SELECT MAX(version) FROM schema_migrations"), current);
    assert_true(migrate_through_kills(newer) >= 2);
    assert_ok(settle_with(&newer, STORE_EXISTING));
    assert_int_equal(sql_number("SELECT COUNT(note) FROM runs"), 0);
    assert_int_equal(sql_number("SELECT COUNT(*) FROM puzzles"), 3);

    assert_int_equal(settle_with(real_driver(), STORE_MIGRATE), BS_FAILED);
    assert_contains(error.message, "upgrade bsudoku");
    sql_add(bank, "DELETE FROM schema_migrations WHERE version > %d", current);
    assert_ok(sql_run(bank, &error));
}

int run_migration_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_first_migration_survives_a_kill_at_every_step),
        bank_test(a_later_migration_keeps_the_rows_and_shuts_older_releases_out),
    };
    return cmocka_run_group_tests(tests, require_no_bank, NULL);
}
