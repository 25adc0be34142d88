#include "support/testing.h"

#include "base/random.h"

// Recorded seeds give the same puzzles only for as long as these numbers stay.
static void the_sequence_is_splitmix64(void **state) {
    (void)state;
    bs_random random = {0};
    assert_int_equal(bs_random_next(&random), 0xe220a8397b1dcdafU);
    assert_int_equal(bs_random_next(&random), 0x6e789e6aa1b965f4U);
    assert_int_equal(bs_random_next(&random), 0x06c45d188009454fU);
}

static void near_seeds_and_indexes_share_no_numbers(void **state) {
    (void)state;
    enum { NEAR = 8, COUNT = NEAR * NEAR * NEAR };
    uint64_t numbers[COUNT];
    for (int stream = 0; stream < NEAR * NEAR; stream++) {
        bs_random random = bs_random_stream(stream / NEAR, stream % NEAR);
        for (int i = 0; i < NEAR; i++) {
            numbers[stream * NEAR + i] = bs_random_next(&random);
        }
    }
    for (int i = 0; i < COUNT; i++) {
        for (int j = 0; j < i; j++) {
            assert_int_not_equal(numbers[i], numbers[j]);
        }
    }
}

static void every_order_is_as_likely(void **state) {
    (void)state;
    int seen[3][3][3] = {0};
    bs_random random = {1};
    for (int i = 0; i < 60000; i++) {
        uint16_t order[3];
        bs_random_order(&random, order, 3);
        seen[order[0]][order[1]][order[2]]++;
    }
    for (int first = 0; first < 3; first++) {
        for (int step = 1; step < 3; step++) {
            // Four standard deviations. The usual wrong shuffle is off by 1100.
            assert_in_range(seen[first][(first + step) % 3][(first + 2 * step) % 3], 9635, 10365);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_sequence_is_splitmix64),
        cmocka_unit_test(near_seeds_and_indexes_share_no_numbers),
        cmocka_unit_test(every_order_is_as_likely),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
