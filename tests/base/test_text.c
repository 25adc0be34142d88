// Buffers and error messages.
#include "support/testing.h"

#include <string.h>

#include "base/buffer.h"

static void a_buffer_is_text_from_the_start(void **state) {
    (void)state;
    bs_buffer buffer = {0};
    bs_buffer_truncate(&buffer, 0);
    assert_string_equal(bs_buffer_text(&buffer), "");
    bs_buffer_puts(&buffer, "row");
    bs_buffer_putc(&buffer, ' ');
    bs_buffer_printf(&buffer, "%d", 12);
    bs_buffer_truncate(&buffer, 100);
    assert_string_equal(bs_buffer_text(&buffer), "row 12");
    bs_buffer_truncate(&buffer, 3);
    assert_string_equal(bs_buffer_text(&buffer), "row");
    bs_buffer_free(&buffer);
    assert_string_equal(bs_buffer_text(&buffer), "");
}

static void formatted_text_of_any_length_arrives_whole(void **state) {
    (void)state;
    for (int width = 1; width < 1100; width++) {
        bs_buffer buffer = {0};
        bs_buffer_putc(&buffer, '<');
        bs_buffer_printf(&buffer, "%*s", width, ">");
        assert_int_equal(buffer.length, width + 1);
        assert_int_equal(strspn(buffer.data + 1, " "), width - 1);
        assert_string_equal(buffer.data + width, ">");
        bs_buffer_free(&buffer);
    }
}

static void a_failed_append_is_remembered(void **state) {
    (void)state;
    bs_buffer buffer = {0};
    bs_error error;
    bs_buffer_puts(&buffer, "kept");
    assert_int_equal(bs_buffer_status(&buffer, &error), BS_OK);
    assert_null(bs_buffer_extend(&buffer, SIZE_MAX));
    bs_buffer_puts(&buffer, "dropped");
    assert_string_equal(bs_buffer_text(&buffer), "kept");
    assert_int_equal(bs_buffer_status(&buffer, &error), BS_NO_MEMORY);
    bs_buffer_free(&buffer);
}

static void a_prefix_keeps_the_status_and_the_cause(void **state) {
    (void)state;
    bs_error error;
    bs_error_set(&error, BS_RETRY, "locked for %d s", 5);
    assert_int_equal(bs_error_prefix(&error, "plan.conf:%d", 3), BS_RETRY);
    assert_string_equal(error.message, "plan.conf:3: locked for 5 s");

    bs_error_prefix(&error, "%5000s", "a long path");
    assert_contains(error.message, "locked for 5 s");
}

static void a_long_message_is_cut(void **state) {
    (void)state;
    bs_error error;
    bs_error_set(&error, BS_FAILED, "%5000s", "");
    assert_int_equal(strlen(error.message), sizeof error.message - 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_buffer_is_text_from_the_start),
        cmocka_unit_test(formatted_text_of_any_length_arrives_whole),
        cmocka_unit_test(a_failed_append_is_remembered),
        cmocka_unit_test(a_prefix_keeps_the_status_and_the_cause),
        cmocka_unit_test(a_long_message_is_cut),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
