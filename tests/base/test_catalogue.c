#include <stdio.h>
#include <string.h>

#include "base/catalogue.h"
#include "base/random.h"
#include "base/util.h"
#include "support/testing.h"

// Each of these takes two lines.
#define HEADER_OF(language, rule)                                                                  \
    "msgid \"\"\nmsgstr \"Language: " language "\\nPlural-Forms: " rule "\\n\"\n"
#define GERMAN HEADER_OF("de", "nplurals=2; plural=(n != 1);")
#define POLISH                                                                                     \
    HEADER_OF("pl", "nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && "                        \
                    "(n%100<10 || n%100>=20) ? 1 : 2);")
#define ENTRY(english, translation) "msgid \"" english "\"\nmsgstr \"" translation "\"\n"

static bs_catalogue *read_po(const char *text) {
    bs_catalogue *catalogue = NULL;
    bs_error error = {0};
    bs_catalogue_read("x.po", text, strlen(text), &catalogue, &error);
    assert_string_equal(error.message, "");
    return catalogue;
}

static const char sample[] =
    "# A comment\n#, fuzzy\n" GERMAN "\n"
    "#: play.js\nmsgid \"\"\n\"Start \"\n\"again\"\nmsgstr \"\"\n\"Neu \" \"beginnen\"\n\n"
    "msgid \"Print\"\nmsgstr \"Drucken\" # after the text\n"
    "msgctxt \"menu\"\nmsgid \"Print\"\nmsgstr \"Druck\"\n"
    "msgid \"a \\\"b\\\" \\\\\"\nmsgstr \"\\303\\244\\t\\xc3\\xb6\\\"\"\n"
    "#, c-format, fuzzy\nmsgid \"Guess\"\nmsgstr \"Raten {x}\"\n"
    "#, fuzzy\n#~ msgid \"Old\"\n#~ msgstr \"Alt\"\n"
    "msgid \"Pause\"\nmsgstr \"Eine\\nPause\"\n"
    "msgid \"Hint\"\nmsgstr \"\"\n"
    "msgid \"{count} day\"\nmsgid_plural \"{count} days\"\nmsgstr[0] \"ein Tag\"\nmsgstr[1] \"\"\n";

static void finished_entries_are_used_and_the_rest_stay_english(void **state) {
    (void)state;
    bs_catalogue *german = read_po(sample);
    const char *const cases[][2] = {
        {"Start again", "Neu beginnen"},
        {"Print", "Drucken"},
        {NC_("menu", "Print"), "Druck"},
        {NC_("noun", "Print"), "Print"},
        {"a \"b\" \\", "ä\tö\""},
        {"Guess", "Guess"},
        {"Old", "Old"},
        {"Pause", "Eine Pause"},
        {"Hint", "Hint"},
        {"", ""},
    };
    for (int i = 0; i < BS_COUNT(cases); i++) {
        assert_string_equal(bs_gettext(german, cases[i][0]), cases[i][1]);
    }
    assert_string_equal(bs_ngettext(german, "{count} day", "{count} days", 1), "{count} day");
    assert_string_equal(bs_pgettext(NULL, "menu", "Print"), "Print");
    bs_catalogue_free(german);
}

static void a_plural_follows_the_files_rule(void **state) {
    (void)state;
    bs_catalogue *polish = read_po(POLISH "msgid \"cell\"\nmsgid_plural \"cells\"\n"
                                          "msgstr[0] \"pole\"\nmsgstr[1] \"pola\"\n"
                                          "msgstr[2] \"pól\"\n");
    const struct {
        int count;
        const char *form;
    } cases[] = {{0, "pól"},   {1, "pole"}, {2, "pola"},  {4, "pola"},   {5, "pól"},
                 {22, "pola"}, {12, "pól"}, {112, "pól"}, {1024, "pola"}};
    for (int i = 0; i < BS_COUNT(cases); i++) {
        assert_string_equal(bs_ngettext(polish, "cell", "cells", cases[i].count), cases[i].form);
    }
    // The source has changed since, so the entry's placeholders prove nothing.
    assert_string_equal(bs_ngettext(polish, "cell", "{count} cells", 2), "{count} cells");
    assert_string_equal(bs_gettext(polish, "cell"), "cell");
    bs_catalogue_free(polish);
}

static void the_header_gives_the_language_and_its_direction(void **state) {
    (void)state;
    const char *const cases[][3] = {
        {"pt_BR", "pt-BR", ""}, {"de_DE.UTF-8", "de-DE", ""}, {"sr@latin", "sr", ""},
        {"he", "he", "rtl"},    {"ar_EG", "ar-EG", "rtl"},    {"pa_Arab", "pa-Arab", "rtl"},
        {"arn", "arn", ""},     {"es_419", "es-419", ""},     {"ug_Latn", "ug-Latn", ""},
    };
    for (int i = 0; i < BS_COUNT(cases); i++) {
        char text[100];
        snprintf(text, sizeof text, HEADER_OF("%s", ""), cases[i][0]);
        bs_catalogue *catalogue = read_po(text);
        assert_string_equal(bs_catalogue_language(catalogue), cases[i][1]);
        assert_int_equal(bs_catalogue_is_right_to_left(catalogue), cases[i][2][0] != '\0');
        bs_catalogue_free(catalogue);
    }
}

static void a_fault_is_named_with_its_line(void **state) {
    (void)state;
    const char *const cases[][2] = {
        {"", "x.po:1: a PO file starts with its header"},
        {"\n" ENTRY("a", "b"), "x.po:2: a PO file starts with its header"},
        {HEADER_OF("", ""), "x.po:1: the header's Language is ''"},
        {HEADER_OF("de\\\"><b", ""), "x.po:1: the header's Language is 'de\"><b'"},
        {HEADER_OF("ru\\nContent-Type: text/plain; charset=KOI8-R", ""), "the charset KOI8-R"},
        {HEADER_OF("de", "nplurals=2; plural=(n != 1;"), "Plural-Forms is not like"},
        {HEADER_OF("de", "nplurals=7; plural=0;"), "with 1 to 6 forms"},
        {HEADER_OF("de", "nplurals=2; plural=n;"), "gives 2 a form beyond its nplurals=2"},
        {GERMAN "msgid \"a\"\nmsgstr \"b\n", "x.po:4: the text lacks its closing quote"},
        {GERMAN "msgid \"a\"\n", "x.po:4: msgstr expected"},
        {GERMAN "msgid \"a\"\nmsgstr b", "x.po:4: text in double quotes expected"},
        {GERMAN ENTRY("a", "say \"b\""), "x.po:4: more follows the closing quote"},
        {GERMAN ENTRY("a", "\\q"), "x.po:4: an unknown escape"},
        {GERMAN ENTRY("a", "\\033[2J"), "x.po:4: the text holds a control character"},
        {GERMAN ENTRY("a", "\\344"), "x.po:3: the translation of \"a\" has escapes that are not"},
        {GERMAN ENTRY("a", "b") ENTRY("a", "c"), "x.po:5: the translation of \"a\" is on line 3"},
        {GERMAN "msgid \"a\"\nmsgid_plural \"b\"\nmsgstr[0] \"c\"\n", "nplurals=2 forms"},
        {GERMAN ENTRY("in {cell}", "dort"), "x.po:3: the translation of \"in {cell}\" lacks the "
                                            "placeholder {cell}"},
        {GERMAN ENTRY("in {cell}", "in {Zelle}"), "does not have there: {Zelle}"},
        {GERMAN ENTRY("Play", "{root}"), "does not have there: {root}"},
        {GERMAN ENTRY("%d of %s", "%s mit %d"), "does not have there: %s"},
        {GERMAN ENTRY("%d of %s", "%2$s"), "lacks the placeholder %d"},
    };
    for (int i = 0; i < BS_COUNT(cases); i++) {
        bs_catalogue *catalogue = NULL;
        bs_error error;
        assert_int_equal(
            bs_catalogue_read("x.po", cases[i][0], strlen(cases[i][0]), &catalogue, &error),
            BS_INVALID);
        assert_contains(error.message, cases[i][1]);
        assert_null(catalogue);
    }
}

static void a_damaged_file_is_read_or_refused(void **state) {
    (void)state;
    static const char bytes[] = "\"\\\n\r#[]{}%x0 \xc3";
    bs_random random = bs_random_stream(1, 0);
    int refused = 0, rounds = test_rounds(2000);
    for (int round = 0; round < rounds; round++) {
        char text[sizeof sample];
        memcpy(text, sample, sizeof text);
        text[bs_random_below(&random, sizeof text)] = bytes[round % sizeof bytes];
        size_t length = round % 2 ? sizeof text - 1 : bs_random_below(&random, sizeof text);
        bs_catalogue *catalogue = NULL;
        bs_error error;
        if (bs_catalogue_read("x.po", text, length, &catalogue, &error) == BS_OK) {
            assert_true(*bs_gettext(catalogue, "Print"));
            bs_catalogue_free(catalogue);
        } else {
            assert_memory_equal(error.message, "x.po:", 5);
            refused++;
        }
    }
    assert_in_range(refused, rounds / 10, rounds - rounds / 10);
}

static void a_value_is_never_filled_in_again(void **state) {
    (void)state;
    bs_buffer out = {0};
    bs_fill_in(&out, "{b}, {a}{a} {c} {%s {", "a", "{b}", "b", "%n", NULL);
    assert_string_equal(bs_buffer_text(&out), "%n, {b}{b} {c} {%s {");
    bs_buffer_free(&out);
}

static void an_error_is_translated_by_the_format_that_made_it(void **state) {
    (void)state;
    // clang-format off
    bs_catalogue *polish = read_po(POLISH
        ENTRY("out of memory", "brak pamięci")
        ENTRY("line %<PRId64>: %s", "wiersz %<PRId64>: %s")
        ENTRY("'%.*s' is not in row %d", "w rzędzie %3$d nie ma „%2$.*1$s”, w 100%%")
        ENTRY("unknown %s '%.80s'; use %s", "%s: '%.80s'? %s")
        ENTRY("%s; put a blank line between grids", "%s; rozdziel plansze")
        "msgctxt \"before the last of a list\"\n" ENTRY("or", "lub")
        "msgid \"row %d has %d cell\"\nmsgid_plural \"row %d has %d cells\"\n"
        "msgstr[0] \"rząd %d: jedno pole\"\nmsgstr[1] \"rząd %d: %d pola\"\n"
        "msgstr[2] \"rząd %d: %d pól\"\n");
    // clang-format on
    const char *const cases[][2] = {
        {"out of memory", "brak pamięci"},
        {"size: out of memory", "size: brak pamięci"},
        {"\"entries\": row 1 has 5 cells", "\"entries\": rząd 1: 5 pól"},
        {"row 5 has 1 cell", "rząd 5: jedno pole"},
        {"line 12: row 1 has 22 cells; put a blank line between grids",
         "wiersz 12: rząd 1: 22 pola; rozdziel plansze"},
        {"'%n %s' is not in row 3", "w rzędzie 3 nie ma „%n %s”, w 100%"},
        {"unknown level 'out of memory'; use a, b or c", "level: 'out of memory'? a, b lub c"},
        {"line 3: something new", "wiersz 3: something new"},
        {"row one has 2 cells", "row one has 2 cells"},
        {"", ""},
    };
    for (int i = 0; i < BS_COUNT(cases); i++) {
        bs_buffer translated = {0}, english = {0};
        bs_translate_error(&translated, polish, cases[i][0]);
        bs_translate_error(&english, NULL, cases[i][0]);
        assert_string_equal(bs_buffer_text(&translated), cases[i][1]);
        assert_string_equal(bs_buffer_text(&english), cases[i][0]);
        bs_buffer_free(&translated);
        bs_buffer_free(&english);
    }
    bs_catalogue_free(polish);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(finished_entries_are_used_and_the_rest_stay_english),
        cmocka_unit_test(a_plural_follows_the_files_rule),
        cmocka_unit_test(the_header_gives_the_language_and_its_direction),
        cmocka_unit_test(a_fault_is_named_with_its_line),
        cmocka_unit_test(a_damaged_file_is_read_or_refused),
        cmocka_unit_test(a_value_is_never_filled_in_again),
        cmocka_unit_test(an_error_is_translated_by_the_format_that_made_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
