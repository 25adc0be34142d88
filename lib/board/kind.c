#include "board/kind.h"

#include <stdio.h>
#include <string.h>

const char *bs_kind_source_text(bs_kind_source *source, const char *key) {
    source->key = key;
    return source->text_of(source->context, key);
}

bs_status bs_kind_parse_size(bs_kind_source *source, bs_size *size, bs_error *error) {
    const char *name = bs_kind_source_text(source, "size");
    BS_TRY(name ? bs_size_parse(name, size, error) : BS_OK);
    const char *box = bs_kind_source_text(source, "box");
    bool names_boxes = name && bs_size_names_boxes(name);
    source->fixed_boxes = names_boxes || box || (name && bs_size_is_variant(*size));
    if (!box) {
        return BS_OK;
    }
    if (name && bs_size_has(*size, BS_JIGSAW)) {
        return bs_fail(error, BS_INVALID, N_("a jigsaw has no boxes"));
    }
    bs_size boxed;
    BS_TRY(bs_size_parse_box(box, &boxed, error));
    if (name && (bs_size_side(boxed) != bs_size_side(*size) ||
                 (names_boxes && boxed.box_rows != size->box_rows))) {
        return bs_fail(error, BS_INVALID, N_("boxes of %s make a %s board, not size %s"), box,
                       bs_size_name(boxed).text, name);
    }
    boxed.rules = name ? size->rules : BS_CLASSIC;
    *size = boxed;
    return BS_OK;
}

bs_status bs_tier_name_parse(const char *text, bs_tier_name *name, bs_error *error) {
    static const char allowed[] = "abcdefghijklmnopqrstuvwxyz0123456789-_";
    size_t length = strlen(text);
    bs_tier_name lower = {""};
    for (size_t i = 0; i < length && i < BS_MAX_TIER_NAME; i++) {
        lower.text[i] = (char)(text[i] >= 'A' && text[i] <= 'Z' ? text[i] - 'A' + 'a' : text[i]);
    }
    if (length == 0 || strspn(lower.text, allowed) != length) {
        return bs_fail(error, BS_INVALID,
                       N_("'%.80s' is not a name of 1 to %d letters (a to z), digits, '-' or '_'"),
                       text, BS_MAX_TIER_NAME);
    }
    *name = lower;
    return BS_OK;
}

bool bs_kind_needs_rating(const bs_kind *kind) {
    return bs_range_is_set(kind->rating) || bs_range_is_set(kind->effort) || kind->hardest;
}

bs_status bs_kind_check_grades(const bs_kind *kind, bs_error *error) {
    if (bs_kind_needs_rating(kind) && !bs_size_is_rated(kind->size)) {
        return bs_fail(error, BS_INVALID, N_("killers are not rated, so choose them by level"));
    }
    if (bs_range_is_set(kind->effort) && !bs_size_equal(kind->size, BS_SIZE_9X9)) {
        return bs_fail(error, BS_INVALID,
                       N_("only a classic 9x9 has an effort, and the size is %s"),
                       bs_size_name(kind->size).text);
    }
    return BS_OK;
}

// A grade of 0 is not known, so no range includes it.
static bool includes_grade(bs_range range, int grade) {
    return !bs_range_is_set(range) || (grade != 0 && bs_range_allows(range, grade));
}

bool bs_kind_includes(const bs_kind *kind, const bs_puzzle *puzzle) {
    return (kind->size_from_tier || bs_size_equal(kind->size, puzzle->size)) &&
           (kind->level == BS_LEVEL_ANY || kind->level == puzzle->level) &&
           (kind->symmetry == BS_SYMMETRY_ANY || kind->symmetry == puzzle->symmetry) &&
           includes_grade(kind->rating, puzzle->rating.tenths) &&
           includes_grade(kind->effort, puzzle->effort) &&
           (!kind->hardest || (puzzle->hardest && strcmp(kind->hardest, puzzle->hardest) == 0)) &&
           bs_range_allows(kind->clues, puzzle->clues);
}

bs_kind_text bs_kind_describe(const bs_kind *kind) {
    bs_kind_text description;
    char *end = description.text;
    // A tier has one size, so its name says it.
    end += kind->tier.text[0] ? sprintf(end, "tier %s", kind->tier.text)
                              : sprintf(end, "%s", bs_size_name(kind->size).text);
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
    if (kind->clues.max != kind->clues.min && kind->clues.max > 0) {
        end += sprintf(end, ", %d-%d clues", kind->clues.min, kind->clues.max);
    } else if (bs_range_is_set(kind->clues)) {
        end += sprintf(end, ", %d clues", kind->clues.max);
    }
    if (bs_range_is_set(kind->effort)) {
        end += sprintf(end, ", effort %d-%d", kind->effort.min, kind->effort.max);
    }
    if (kind->hardest) {
        sprintf(end, ", hardest %s", kind->hardest);
    }
    return description;
}
