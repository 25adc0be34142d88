#include <string.h>

#include "runtime/language.h"
#include "support/testing.h"
#include "web/template.h"

static bs_status render(const char *text, const char *json, bs_buffer *out, bs_error *error) {
    const struct embedded_file templates[] = {
        {"page.html", text, strlen(text)},
        {"item.html", "<{{name}}>", strlen("<{{name}}>")},
        {0},
    };
    json_t *data = json_loads(json, 0, NULL);
    assert_non_null(data);
    bs_status status = template_render(out, templates, "page", data, error);
    json_decref(data);
    return status;
}

static void check(const char *text, const char *json, const char *expected) {
    bs_buffer out = {0};
    bs_error error;
    assert_int_equal(render(text, json, &out, &error), BS_OK);
    assert_string_equal(bs_buffer_text(&out), expected);
    bs_buffer_free(&out);
}

static void every_kind_of_value_is_escaped(void **state) {
    (void)state;
    check("{{a}}", "{\"a\": \"<b c='\\\"'>&é\"}", "&#60;b c=&#39;&#34;&#39;&#62;&#38;é");
    check("{{a}}", "{\"a\": [\"<\", 7.2]}", "[&#34;&#60;&#34;,7.2]");
    check("{{a}}", "{\"a\": \"{{b}}\", \"b\": \"secret\"}", "{{b}}");
    check("[{{a}}{{missing}}]", "{\"a\": null}", "[]");
}

static void sections_repeat_and_choose(void **state) {
    (void)state;
    check("{{#a}}{{#.}}{{.}}{{/.}};{{/a}}", "{\"a\": [[1, 2], [], [3]]}", "12;;3;");
    check("{{#a}}{{>item}}{{/a}}", "{\"a\": [{\"name\": 1}, {}], \"name\": 0}", "<1><0>");
    check("{{#a}}{{#a}}x{{/a}}y{{/a}}", "{\"a\": true}", "xy");
    check("{{a.b}}{{a.c}}", "{\"a\": {\"b\": 1}, \"c\": 2}", "1");
    const char *empty[] = {"{}", "{\"a\": null}", "{\"a\": false}", "{\"a\": \"\"}", "{\"a\": []}"};
    for (int i = 0; i < 5; i++) {
        check("{{#a}}some{{/a}}{{^a}}none{{/a}}", empty[i], "none");
    }
    check("{{#a}}some{{/a}}{{^a}}none{{/a}}", "{\"a\": 0}", "some");
}

static void a_message_is_text_with_values_and_keys(void **state) {
    (void)state;
    const char *page = "{{_ Press\n  [[<]] in {a.b}}}; {{_menu Print}}; {{_ Print }}";
    const char *data = "{\"a\": {\"b\": \"{a}&\"}}";
    check(page, data, "Press <kbd>&#60;</kbd> in {a}&#38;; Print; Print");

    const char po[] = "msgid \"\"\nmsgstr \"Language: de\"\n"
                      "msgid \"Press [[<]] in {a.b}\"\nmsgstr \"{a.b} <b> [[\\\"]] [[\"\n"
                      "msgctxt \"menu\"\nmsgid \"Print\"\nmsgstr \"{{>item}} [[x]]\"\n";
    bs_catalogue *german = NULL;
    assert_int_equal(bs_catalogue_read("de.po", po, strlen(po), &german, &(bs_error){0}), BS_OK);
    language_set(german);
    check(page, data, "{a}&#38; &#60;b&#62; <kbd>&#34;</kbd> [[; {{&#62;item}} [[x]]; Print");
    language_set(NULL);
}

static void a_broken_template_is_an_error(void **state) {
    (void)state;
    const char *cases[][2] = {{"{{#a}}", "{{#a}} has no partner"},
                              {"{{/a}}", "{{/a}} has no partner"},
                              {"{{>absent}}", "no template 'absent'"}};
    for (int i = 0; i < 3; i++) {
        bs_buffer out = {0};
        bs_error error;
        assert_int_equal(render(cases[i][0], "{}", &out, &error), BS_FAILED);
        assert_contains(error.message, cases[i][1]);
        bs_buffer_free(&out);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_value_is_escaped),
        cmocka_unit_test(sections_repeat_and_choose),
        cmocka_unit_test(a_message_is_text_with_values_and_keys),
        cmocka_unit_test(a_broken_template_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
