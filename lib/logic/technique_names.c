// Techniques as users ask for them by name, and why one is refused.
#include "logic/technique.h"

#include "base/parse.h"

bs_limit bs_technique_limit(bs_technique technique) {
    const bs_technique_row *row = &bs_techniques[technique];
    return row->needs_unique              ? BS_NOT_IN_KILLERS
           : row->needs_rule == BS_KILLER ? BS_ONLY_KILLERS
           : row->needs_rule == BS_JIGSAW ? BS_ONLY_JIGSAWS
                                          : BS_ONLY_VARIANTS;
}

static bs_status parse_among(const char *text, int count, bs_technique *technique,
                             bs_error *error) {
    const char *names[BS_TECHNIQUE_COUNT + 1] = {NULL};
    for (int i = 0; i < count; i++) {
        names[i] = bs_techniques[i].name;
    }
    int index = 0;
    BS_TRY(bs_parse_name(text, names, "technique", &index, error));
    *technique = (bs_technique)index;
    return BS_OK;
}

bs_status bs_technique_parse(const char *text, bs_technique *technique, bs_error *error) {
    return parse_among(text, BS_TECHNIQUE_COUNT, technique, error);
}

bs_status bs_rated_technique_parse(const char *text, bs_technique *technique, bs_error *error) {
    if (bs_technique_parse(text, technique, error) == BS_OK &&
        *technique >= BS_RATED_TECHNIQUE_COUNT) {
        return bs_fail(error, BS_INVALID,
                       N_("puzzles are chosen by the techniques that their rating uses, and %s is "
                          "used only in hints and explanations"),
                       bs_techniques[*technique].name);
    }
    return parse_among(text, BS_RATED_TECHNIQUE_COUNT, technique, error);
}
