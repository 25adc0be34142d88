#include <stdlib.h>
#include <unistd.h>

#include "base/util.h"
#include "support/testing.h"
#include "web/allowance.h"
#include "web/workers.h"

static struct allowance *ten_a_minute(void) {
    struct allowance *allowance = calloc(1, sizeof *allowance);
    assert_non_null(allowance);
    allowance_init(allowance, 10, 60);
    return allowance;
}

static void an_allowance_grows_back_to_its_capacity(void **state) {
    (void)state;
    struct allowance *allowance = ten_a_minute();
    assert_true(allowance_spend(allowance, 1, 10, 100) == 0);
    assert_float_equal(allowance_spend(allowance, 1, 2, 100), 12, 0.001);
    assert_true(allowance_spend(allowance, 2, 10, 100) == 0);
    assert_true(allowance_spend(allowance, 1, 2, 112) == 0);
    allowance_adjust(allowance, 1, -1, 112);
    assert_float_equal(allowance_spend(allowance, 1, 2, 112), 6, 0.001);
    assert_float_equal(allowance_spend(allowance, 1, 11, 9999), 6, 0.001);
    free(allowance);
}

static void rounding_never_costs_the_last_unit(void **state) {
    (void)state;
    for (int i = 1; i <= 200; i++) {
        struct allowance *allowance = ten_a_minute();
        allowance->capacity = i;
        double now = 86400.123 * i;
        for (int spent = 0; spent < i; spent++) {
            assert_true(allowance_spend(allowance, 1, 1, now) == 0);
        }
        assert_true(allowance_spend(allowance, 1, 1, now) > 0);
        free(allowance);
    }
}

static void a_crowd_does_not_push_out_a_heavy_client(void **state) {
    (void)state;
    struct allowance *allowance = ten_a_minute();
    assert_true(allowance_spend(allowance, 1, 10, 100) == 0);
    for (client_id client = 2; client < 100000; client++) {
        assert_true(allowance_spend(allowance, client, 1, 100) == 0);
    }
    assert_true(allowance_spend(allowance, 1, 1, 100) > 0);
    free(allowance);
}

static client_id client_of(const char *address) {
    client_id client = 0;
    assert_true(client_parse(address, &client));
    return client;
}

static void a_client_is_an_address_or_an_ipv6_network(void **state) {
    (void)state;
    assert_true(client_of("192.0.2.1") == client_of("::ffff:192.0.2.1"));
    assert_true(client_of("192.0.2.1") != client_of("192.0.2.2"));
    assert_true(client_of("2001:db8::1") == client_of("2001:db8::2"));
    assert_true(client_of("2001:db8::1") != client_of("2001:db8:0:1::1"));
    assert_false(client_parse("unknown", &(client_id){0}));
}

static bs_status until_cancelled(void *context, const atomic_bool *cancel, bs_error *error) {
    (void)context;
    while (!bs_cancelled(cancel)) {
        usleep(1000);
    }
    return bs_fail(error, BS_CANCELLED, "cancelled");
}

static bs_status ask_for_another(void *workers, const atomic_bool *cancel, bs_error *error) {
    (void)cancel;
    return workers_run(workers, 0, until_cancelled, NULL, error);
}

static void work_is_bounded_in_time_and_number(void **state) {
    (void)state;
    bs_error error;
    struct workers workers;
    workers_init(&workers, 1);
    assert_int_equal(workers_run(&workers, 60, ask_for_another, &workers, &error), BS_RETRY);
    workers_init(&workers, 2);
    assert_int_equal(workers_run(&workers, 60, ask_for_another, &workers, &error), BS_CANCELLED);
    assert_int_equal(workers.busy, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_allowance_grows_back_to_its_capacity),
        cmocka_unit_test(rounding_never_costs_the_last_unit),
        cmocka_unit_test(a_crowd_does_not_push_out_a_heavy_client),
        cmocka_unit_test(a_client_is_an_address_or_an_ipv6_network),
        cmocka_unit_test(work_is_bounded_in_time_and_number),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
