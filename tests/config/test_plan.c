#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/buffer.h"
#include "base/random.h"
#include "base/util.h"
#include "config/plan.h"
#include "support/testing.h"

static char folder[] = "/tmp/bsudoku-plan-XXXXXX";
static const char *const files[] = {"plan.conf", "sub/more.conf", "sub/most.conf", "sub/base.txt"};
static struct plan plan;
static bs_error error;

static const char example[] =
    "database = \"mysql://bsudoku:hunter2@db.example.org/sudoku\";\n"
    "schedule = \"02:30\"; threads = 3; nice = 10; time_limit = 600; /* a comment */\n"
    "stock = (\n"
    "  { size = \"9x9\"; level = [ \"very-easy\", \"easy\", \"medium\", \"hard\" ];\n"
    "    symmetry = [ \"rotate180\", \"mirror-xy\" ]; unshown = 1000; },\n"
    "  { size = \"9x9\"; level = \"difficult\"; rating = \"4.0-6.0\"; unshown = 200; },\n"
    "  { size = \"6x6\"; level = \"easy\"; add = 100; }, # another\n"
    "  { size = \"25x25\"; level = \"hard\"; add = 5; every_days = 7; }\n"
    ");\n";

static void write_bytes(const char *path, const char *bytes, size_t length) {
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, length, file), length);
    fclose(file);
}

static void write_file(const char *path, const char *text) {
    write_bytes(path, text, strlen(text));
}

static bs_status read_file(const char *path) {
    plan_free(&plan);
    return plan_read(path, &plan, &error);
}

static void accept_text(const char *text) {
    write_file("plan.conf", text);
    if (read_file("plan.conf") != BS_OK) {
        fail_msg("%s", error.message);
    }
}

static void refuse_text(const char *text, const char *message) {
    write_file("plan.conf", text);
    assert_int_equal(read_file("plan.conf"), BS_INVALID);
    assert_contains(error.message, message);
}

static void reads_every_combination(void **state) {
    (void)state;
    accept_text(example);
    assert_string_equal(plan.database, "mysql://bsudoku:hunter2@db.example.org/sudoku");
    assert_int_equal(plan.schedule, 150);
    assert_int_equal(plan.threads, 3);
    assert_int_equal(plan.nice, 10);
    assert_int_equal(plan.retry_time, 60);
    assert_int_equal(plan.time_limit, 600);
    assert_int_equal(plan.quota_count, 11);
    assert_int_equal(plan.quotas[7].target, 1000);
    assert_int_equal(plan.quotas[10].every_days, 7);

    // Banks remember quotas by these names.
    assert_string_equal(quota_name(&plan.quotas[7]).text, "unshown 9x9 hard mirror-xy");
    assert_string_equal(quota_name(&plan.quotas[8]).text,
                        "unshown 9x9 difficult rotate180 rating=4.0-6.0");
    assert_string_equal(quota_name(&plan.quotas[10]).text, "add 25x25 hard rotate180 periodic");
}

static void a_title_defaults_to_the_name_as_it_is_written(void **state) {
    (void)state;
    accept_text("tiers = ({ name = \"Low\"; }); series = ({ name = \"Echo\"; week = \"low\"; });");
    assert_string_equal(plan.tiers.items->name.text, "low");
    assert_string_equal(plan.tiers.items->title, "Low");
    assert_string_equal(plan.series.items->name.text, "echo");
    assert_string_equal(plan.series.items->title, "Echo");
}

static void entries_have_defaults_and_inherit(void **state) {
    (void)state;
    accept_text(
        "every_days = 3; call_limit = 50; no_rating = true; seed = 0;\n"
        "stock = ({ add = 1; }, { box = \"3x2\"; size = \"6\"; clues = \"12-20\"; add = 2;\n"
        "technique = \"x-wing\"; every_days = 0; no_rating = false; });");
    assert_true(plan.seeded);
    assert_string_equal(quota_name(&plan.quotas[0]).text, "add 9x9 any rotate180 periodic");
    assert_true(plan.quotas[0].no_rating);
    assert_string_equal(quota_name(&plan.quotas[1]).text,
                        "add 6x6:3x2 any rotate180 clues=12-20 technique=x-wing");
    assert_false(plan.quotas[1].no_rating);
    assert_int_equal(plan.quotas[1].call_limit, 50);
}

static void kinds_are_read_as_on_the_command_line(void **state) {
    (void)state;
    accept_text("stock = ({ size = \"twin\"; box = \"3x3\"; add = 1; },\n"
                "{ size = [\"6\", \"6x6:3x2\"]; box = \"3x2\"; add = 1; },\n"
                "{ box = [\"2x4\", \"4x2\"]; clues = [\"20-24\", \"30\"]; add = 1; });");
    static const char *const kinds[] = {
        "twin rotate180",
        "6x6:3x2 rotate180",
        "8x8 rotate180, 20-24 clues",
        "8x8 rotate180, 30 clues",
        "8x8:4x2 rotate180, 20-24 clues",
        "8x8:4x2 rotate180, 30 clues",
    };
    assert_int_equal(plan.quota_count, BS_COUNT(kinds));
    for (int i = 0; i < BS_COUNT(kinds); i++) {
        assert_string_equal(bs_kind_describe(&plan.quotas[i].kind).text, kinds[i]);
    }
    refuse_text("stock = ({ size = \"6x6:2x3\";\nbox = \"3x2\"; add = 1; });",
                "plan.conf:2: box: boxes of 3x2 make a 6x6:3x2 board, not size 6x6:2x3");
    refuse_text("stock = ({ add = 1;\nlevel = [\"easy\", \"evil\"]; });", "plan.conf:2: level: ");
    refuse_text("stock = ({ add = 1; level = [\"easy\", \"easy\"]; });", "easy rotate180 twice");
    write_file("sub/base.txt", "12.............3\n");
    refuse_text("stock = ({ size = [\"4\", \"6\"]; base = \"sub/base.txt\"; add = 1; });",
                ":1: base: a base fits one size");
}

static void numbers_keep_their_value(void **state) {
    (void)state;
    accept_text("threads = 010; nice = 0x10; time_limit = 7L; stock = ({ add = 5000000000; });");
    assert_int_equal(plan.threads, 10);
    assert_int_equal(plan.nice, 16);
    assert_int_equal(plan.time_limit, 7);
    assert_int_equal(plan.quotas[0].target, 5000000000);
}

static void editors_habits_are_accepted(void **state) {
    (void)state;
    static const char *const texts[] = {
        "\xef\xbb\xbfthreads = 2;\r\nnice = 1;\r\n",
        "# old Mac\rthreads = 2;\r",
        "threads = 2; # no newline",
        "threads\u00a0= 2 // no semicolon",
        "threads = 2; stock = ({ level = [\"easy\", \"hard\", ]; add = 1, }, /* last */\n);",
        "threads = 2; database = \"sqlite:/* # 5000000000,) \\\" @include\";",
    };
    for (int i = 0; i < BS_COUNT(texts); i++) {
        accept_text(texts[i]);
        assert_int_equal(plan.threads, 2);
    }
    assert_string_equal(plan.database, "sqlite:/* # 5000000000,) \" @include");

    static const char marked_twice[] = "\xff\xfe\xff\xfen\0i\0c\0e\0=\0\x35\0";
    write_bytes("plan.conf", marked_twice, sizeof marked_twice - 1);
    assert_int_equal(read_file("plan.conf"), BS_OK);
    assert_int_equal(plan.nice, 5);
    static const char utf16[] = "\xff\xfen\0i\0c\0e\0=\0\x37\0";
    write_bytes("plan.conf", utf16, sizeof utf16 - 1);
    assert_int_equal(read_file("plan.conf"), BS_OK);
    assert_int_equal(plan.nice, 7);

    accept_text("database = \"sqlite:caf\xe9\";");
    assert_string_equal(plan.database, "sqlite:caf\xe9");
}

static void faults_name_file_line_key_and_cure(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"\nthread = 2;", "plan.conf:2: thread: unknown key 'thread'; use database, "},
        {"stock = (\n{ add = 1;\nlevle = \"easy\"; });", "plan.conf:3: levle: unknown key"},
        {"threads = \"2\";", ":1: threads: must be a whole number from 0 to 1024, without quotes"},
        {"threads = 2.5;", ":1: threads: must be a whole number"},
        {"threads = 4294967298;", ":1: threads: must be a whole number"},
        {"seed = 99999999999999999999;", ":1: seed: the number is too large"},
        {"time_limit = 4h;", ":1: time_limit: write a number as digits alone"},
        {"time_limit = 1,000;", ":1: time_limit: write a number without commas"},
        {"no_rating = 1;", ":1: no_rating: must be true or false"},
        {"database = 5;", ":1: database: must be text in double quotes"},
        {"schedule = \"24:00\";", ":1: schedule: '24:00' is not a time of day"},
        {"schedule = 02:30;", ":1: schedule: write a time in double quotes"},
        {"schedule = '02:30';", ":1: schedule: write text in straight double quotes"},
        {"nice =\nthreads = 2;", ":1: nice: the value is missing"},
        {"nice = 1;\nnice = 2;", ":2: nice: duplicate setting name"},
        {"nice = 1;\n/* open\nthreads = 2;", "plan.conf:2: this /* comment is never closed"},
        {"nice = 1;\"\nthreads = 2;", "plan.conf:1: nice: a \" on this line has no partner"},
        {"\nstock = (\n{ add = 1; }\n", "plan.conf:2: this ( is never closed"},
        {"stock = ({ add = 1; );", "plan.conf:1: this ) does not match"},
        {"stock = ({ add = 1; }\n{ add = 2; });", ":2: write entries in round brackets"},
        {"stock = [{ add = 1; }];", ":1: write entries in round brackets"},
        {"nice = = 1;", ":1: nice: syntax error"},
        {"nice = = 1; threads = 2;", ":1: syntax error"},
        {"stock = { add = 1; };", ":1: stock: must be a list of entries"},
        {"stock = (\n{ level = \"easy\"; });", ":2: stock: give each entry either unshown"},
        {"stock = ({ add = 1; unshown = 1; });", "give each entry either unshown"},
        {"stock = ({ add = -1; });", ":1: add: must be a whole number from 0"},
        {"stock = ({ add = 1; level = easy; });", ":1: level: write text in double quotes"},
        {"stock = ({ add = 1; clues = 30; });",
         "clues: must be text in double quotes, such as \"36-45\""},
        {"stock = ({ add = 1; box = \"3x2\"; level = [\"easy\", \"easy\"]; });", "twice"},
        {"stock = ({ add = 1; level = []; });", ":1: level: must be text"},
        {"stock = ({ add = 1; level = [\"easy\" \"hard\"]; });", "level: a comma is missing"},
        {"stock = ({ add = 1; level = \"evil\"; });", "level: unknown level 'evil'; use very-easy"},
        {"stock = ({ add = 1; size = \"3x3\"; });", "size: '3x3' is a box; write box = \"3x3\""},
        {"stock = ({ add = 1; size = \"9\"; box = \"2x3\"; });", "box: boxes of 2x3 make a 6x6"},
        {"stock = ({ add = 1; size = \"twin\"; symmetry = \"rotate90\"; });", ":1: symmetry: "},
        {"stock = ({ add = 1; rating = \"6-4\"; });", "rating: '6-4' is not a range"},
        {"stock = ({ add = 1; technique = \"luck\"; });", "technique: unknown technique 'luck'"},
        {"stock = ({ add = 1; technique = \"skyscraper\"; });", "technique: puzzles are chosen by"},
        {"stock = ({ unshown = 1; technique = \"x-wing\"; });", "use add, not unshown"},
        {"stock = ({ unshown = 1; },\n{ unshown = 2; });", ":2: unshown: the plan lists 9x9"},
        {"stock = ({ add = 1; base = \"none.txt\"; });", "base: cannot read none.txt"},
        {"\n@include \"sub\"", "plan.conf:2: cannot read sub: Is a directory"},
        {"@include \"plan.conf\"", "does a file include itself?"},
    };
    for (int i = 0; i < BS_COUNT(cases); i++) {
        refuse_text(cases[i][0], cases[i][1]);
    }
    assert_int_equal(read_file("missing.conf"), BS_INVALID);
    assert_string_equal(error.message, "cannot read missing.conf: No such file or directory");
    write_bytes("plan.conf", "nice = 1;\0threads = 2;", 22);
    assert_int_equal(read_file("plan.conf"), BS_INVALID);
}

static void paths_start_from_the_file_that_holds_them(void **state) {
    (void)state;
    write_file("sub/more.conf", "nice = 4;\n@include \"most.conf\"\n");
    write_file("sub/most.conf", "stock = ({ base = \"base.txt\"; add = 1; });");
    write_file("sub/base.txt", "12.............3\n");
    accept_text("@include \"sub/more.conf\"\nthreads = 2;");
    assert_int_equal(bs_size_side(plan.quotas[0].kind.size), 4);
    assert_int_equal(plan.quotas[0].base[15], 3);

    assert_int_equal(read_file("sub/more.conf"), BS_OK);
    assert_string_equal(plan.folder, "sub");

    refuse_text("@include \"sub/more.conf\"\n\nthreads = -2;", "plan.conf:3: threads");
    write_file("sub/base.txt", "11..............\n");
    refuse_text("@include \"sub/more.conf\"", "sub/most.conf:1: base: the base has 1 twice");
}

static void damaged_plans_never_crash_or_show_the_password(void **state) {
    (void)state;
    static const char marks[] = "\"/*#(){}[],;=:\\\n 9L@";
    bs_random random = {1};
    int refused = 0;
    int rounds = test_rounds(1000);
    for (int round = 0; round < rounds; round++) {
        char text[sizeof example];
        memcpy(text, example, sizeof text);
        text[bs_random_below(&random, sizeof text - 1)] =
            marks[bs_random_below(&random, sizeof marks)];
        write_file("plan.conf", text);
        if (read_file("plan.conf") != BS_OK) {
            refused++;
            assert_contains(error.message, "plan.conf:");
            assert_null(strstr(error.message, "hunter2"));
        }
    }
    assert_in_range(refused, rounds / 2, rounds - 1);
}

static int enter_folder(void **state) {
    (void)state;
    return !mkdtemp(folder) || chdir(folder) != 0 || mkdir("sub", 0700) != 0;
}

static int remove_folder(void **state) {
    (void)state;
    plan_free(&plan);
    for (int i = 0; i < BS_COUNT(files); i++) {
        unlink(files[i]);
    }
    return rmdir("sub") != 0 || rmdir(folder) != 0;
}

static void mistakes_in_tiers_name_their_place(void **state) {
    (void)state;
    const char *const cases[][2] = {
        {"tiers = [ \"a\" ];", "plan.conf:1: tiers: must be a list of entries"},
        {"tiers = (\n{ level = \"easy\"; });", "plan.conf:2: tiers: give each tier a name"},
        {"tiers = ({ name = \"very hard\"; });", "name: 'very hard' is not a name"},
        {"tiers = ({ name = \"a\"; },\n{ name = \"A\"; });",
         ":2: name: the plan lists tier a twice"},
        {"tiers = ({ name = \"a\"; title = \"x\\ny\"; });", "title: must be one line"},
        {"tiers = ({ name = \"a\"; tier = \"b\"; });", "tier: unknown key"},
        {"tiers = ({ name = \"a\"; level = [ \"easy\" ]; });", "level: must be text"},
        {"tiers = ({ name = \"a\"; effort = 300; });", "such as \"300-600\""},
        {"tiers = ({ name = \"a\"; size = \"6\"; effort = \"1-9\"; });",
         "effort: only a classic 9x9"},
        {"stock = (\n{ tier = \"c\"; add = 1; });\ntiers = ({ name = \"a\"; }, { name = \"b\"; });",
         "plan.conf:2: tier: unknown tier 'c'; use a or b"},
        {"tiers = ({ name = \"a\"; level = \"easy\"; });\n"
         "stock = ({ tier = \"a\"; level = \"hard\"; add = 1; });",
         ":2: tier: tier a is 9x9 easy, so none of its puzzles is 9x9 hard"},
        {"stock = ({ tier = [ \"a\", \"a\" ]; add = 1; });", "the plan lists tier a twice"},
    };
    for (int i = 0; i < BS_COUNT(cases); i++) {
        refuse_text(cases[i][0], cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_every_combination),
        cmocka_unit_test(mistakes_in_tiers_name_their_place),
        cmocka_unit_test(a_title_defaults_to_the_name_as_it_is_written),
        cmocka_unit_test(entries_have_defaults_and_inherit),
        cmocka_unit_test(kinds_are_read_as_on_the_command_line),
        cmocka_unit_test(numbers_keep_their_value),
        cmocka_unit_test(editors_habits_are_accepted),
        cmocka_unit_test(faults_name_file_line_key_and_cure),
        cmocka_unit_test(paths_start_from_the_file_that_holds_them),
        cmocka_unit_test(damaged_plans_never_crash_or_show_the_password),
    };
    return cmocka_run_group_tests(tests, enter_folder, remove_folder);
}
