// What every store must do. The suite runs on the empty database that its argument names.
#pragma once

#include "base/util.h"
#include "store/runs.h"
#include "store/sql.h"
#include "support/testing.h"

extern const char *bank_url;
extern struct store *bank;
extern bs_error error;

#define assert_ok(call) check_ok(call, __FILE__, __LINE__)
void check_ok(bs_status status, const char *file, int line);

// Each test starts with `bank` open and empty.
int empty_the_bank(void **state);
#define bank_test(name) cmocka_unit_test_setup(name, empty_the_bank)

struct store *open_another(void);
void run_sql(const char *text);
int64_t sql_number(const char *text);

#define ANYONE ((struct taker){.name = "cli"})

// The store never solves, so these are only lines that differ: number n spells out n.
enum { SAMPLE_COUNT = 8000 };
bs_puzzle sample(int number);
const bs_puzzle *samples(int first);

void add_records(const struct record *records, int count);

// Samples from 0, with ids from 1.
void add_samples(int count);

// Makes a store lose its connection at statement number `countdown` (from 1) of those that start
// with `prefix`: after the statement has run if `lands`, else before.
void lose_connection(struct store *store, const char *prefix, int countdown, bool lands);

int run_migration_tests(void);
int run_take_tests(void);
int run_quota_tests(void);
int run_transfer_tests(void);
int run_race_tests(void);
