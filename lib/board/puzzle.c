#include "board/puzzle.h"

#include <stdio.h>

const char *const bs_verdict_names[BS_VERDICT_COUNT + 1] = {
    "unique", "multiple", "none", "clash", "undecided",
};

const char *const bs_level_names[BS_LEVEL_COUNT + 1] = {
    "very-easy", "easy", "medium", "hard", "difficult",
};

bs_status bs_level_parse(const char *text, bs_level *level, bs_error *error) {
    int index = 0;
    BS_TRY(bs_parse_name(text, bs_level_names, "level", &index, error));
    *level = (bs_level)index;
    return BS_OK;
}

bs_name bs_rating_name(bs_rating rating) {
    bs_name name = {""};
    if (rating.tenths != 0) {
        snprintf(name.text, sizeof name.text, "%d.%d%s", rating.tenths / 10, rating.tenths % 10,
                 rating.lower_bound ? "+" : "");
    }
    return name;
}

bool bs_kind_includes(const bs_kind *kind, const bs_puzzle *puzzle) {
    return bs_size_equal(kind->size, puzzle->size) &&
           (kind->level == BS_LEVEL_ANY || kind->level == puzzle->level) &&
           (kind->symmetry == BS_SYMMETRY_ANY || kind->symmetry == puzzle->symmetry) &&
           (puzzle->rating.tenths != 0 || !bs_range_is_set(kind->rating)) &&
           bs_range_allows(kind->rating, puzzle->rating.tenths) &&
           bs_range_allows(kind->clues, puzzle->clues);
}

bs_kind_text bs_kind_describe(const bs_kind *kind) {
    bs_kind_text description;
    char *end = description.text;
    end += sprintf(end, "%s", bs_size_name(kind->size).text);
    if (kind->level != BS_LEVEL_ANY) {
        end += sprintf(end, " %s", bs_level_names[kind->level]);
    }
    if (kind->symmetry == BS_SYMMETRY_NONE) {
        end += sprintf(end, " without symmetry");
    } else if (kind->symmetry != BS_SYMMETRY_ANY) {
        end += sprintf(end, " %s", bs_symmetry_names[kind->symmetry]);
    }
    if (bs_range_is_set(kind->rating)) {
        end += sprintf(end, ", rated %d.%d", kind->rating.min / 10, kind->rating.min % 10);
        if (kind->rating.max != kind->rating.min) {
            end += sprintf(end, "-%d.%d", kind->rating.max / 10, kind->rating.max % 10);
        }
    }
    if (kind->clues.max != kind->clues.min) {
        sprintf(end, ", %d-%d clues", kind->clues.min, kind->clues.max);
    } else if (bs_range_is_set(kind->clues)) {
        sprintf(end, ", %d clues", kind->clues.min);
    }
    return description;
}
