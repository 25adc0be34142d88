#include "logic/technique.h"

#include <stddef.h>

#include "base/parse.h"

static const struct {
    const char *name;
    const char *title;
} techniques[BS_TECHNIQUE_COUNT] = {
    [BS_FULL_HOUSE] = {"full-house", "Full house"},
    [BS_HIDDEN_SINGLE] = {"hidden-single", "Hidden single"},
    [BS_DIRECT_POINTING] = {"direct-pointing", "Direct pointing"},
    [BS_DIRECT_CLAIMING] = {"direct-claiming", "Direct claiming"},
    [BS_DIRECT_HIDDEN_PAIR] = {"direct-hidden-pair", "Direct hidden pair"},
    [BS_NAKED_SINGLE] = {"naked-single", "Naked single"},
    [BS_DIRECT_HIDDEN_TRIPLE] = {"direct-hidden-triple", "Direct hidden triple"},
    [BS_POINTING] = {"pointing", "Pointing"},
    [BS_CLAIMING] = {"claiming", "Claiming"},
    [BS_NAKED_PAIR] = {"naked-pair", "Naked pair"},
    [BS_X_WING] = {"x-wing", "X-wing"},
    [BS_HIDDEN_PAIR] = {"hidden-pair", "Hidden pair"},
    [BS_NAKED_TRIPLE] = {"naked-triple", "Naked triple"},
    [BS_SWORDFISH] = {"swordfish", "Swordfish"},
    [BS_HIDDEN_TRIPLE] = {"hidden-triple", "Hidden triple"},
    [BS_XY_WING] = {"xy-wing", "XY-wing"},
    [BS_XYZ_WING] = {"xyz-wing", "XYZ-wing"},
    [BS_UNIQUE_RECTANGLE] = {"unique-rectangle", "Unique rectangle"},
    [BS_UNIQUE_LOOP] = {"unique-loop", "Unique loop"},
    [BS_NAKED_QUAD] = {"naked-quad", "Naked quad"},
    [BS_JELLYFISH] = {"jellyfish", "Jellyfish"},
    [BS_HIDDEN_QUAD] = {"hidden-quad", "Hidden quad"},
    [BS_BUG] = {"bug", "Bivalue universal grave"},
    [BS_ALIGNED_PAIR] = {"aligned-pair", "Aligned pair exclusion"},
    [BS_X_CYCLE] = {"x-cycle", "X-cycle"},
    [BS_Y_CYCLE] = {"y-cycle", "Y-cycle"},
    [BS_X_CHAIN] = {"x-chain", "X-chain"},
    [BS_XY_CYCLE] = {"xy-cycle", "XY-cycle"},
    [BS_FORCING_CHAIN] = {"forcing-chain", "Forcing chain"},
    [BS_ALIGNED_TRIPLE] = {"aligned-triple", "Aligned triple exclusion"},
    [BS_NISHIO] = {"nishio", "Nishio"},
    [BS_MULTIPLE_CHAINS] = {"multiple-chains", "Multiple forcing chains"},
    [BS_DYNAMIC_CHAINS] = {"dynamic-chains", "Dynamic forcing chains"},
    [BS_DYNAMIC_CHAINS_PLUS] = {"dynamic-chains-plus", "Dynamic forcing chains with patterns"},
};

const char *bs_technique_name(bs_technique technique) {
    return technique == BS_NO_TECHNIQUE ? "" : techniques[technique].name;
}

const char *bs_technique_title(bs_technique technique) {
    return technique == BS_NO_TECHNIQUE ? "" : techniques[technique].title;
}

bs_status bs_technique_parse(const char *text, bs_technique *technique, bs_error *error) {
    const char *names[BS_TECHNIQUE_COUNT + 1] = {NULL};
    for (int i = 0; i < BS_TECHNIQUE_COUNT; i++) {
        names[i] = techniques[i].name;
    }
    int index = 0;
    BS_TRY(bs_parse_name(text, names, "technique", &index, error));
    *technique = (bs_technique)index;
    return BS_OK;
}
