// What a catalogue holds.
#pragma once

#include "base/catalogue.h"

enum { BS_MAX_FORMS = 6 };

// One translated message. Its strings are one allocation, at `key`.
typedef struct {
    char *key;        // the English, after any context and "\004"
    const char *many; // its plural, or NULL
    const char *forms[BS_MAX_FORMS];
    int form_count;
    int line;
} bs_translation;

struct bs_catalogue {
    bs_translation *entries; // in the order of their keys
    int count;
    char language[16];
    char plural_rule[512];
    int form_count; // 0 without a rule
};

// NULL if there is none.
const bs_translation *bs_find_translation(const bs_catalogue *catalogue, const char *key);

// Which of a plural's forms goes with `count`.
int bs_plural_form(const bs_catalogue *catalogue, int64_t count);

// Takes the language and the plural rule from the text of a PO file's header.
bs_status bs_read_header(bs_catalogue *catalogue, const char *header, bs_error *error);

// Works out a C expression in n, such as "n != 1". False if it is malformed.
bool bs_apply_plural_rule(const char *rule, uint64_t n, uint64_t *form);
