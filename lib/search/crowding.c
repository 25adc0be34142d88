#include "search/crowding.h"

// Each cell of a house in turn is lent a value, which may move earlier cells on to other values.
// If that fails, the cells and values that were tried are the crowding.
struct matching {
    const uint16_t *cells;
    const bs_mask *candidates;
    bs_mask lent;
    uint8_t holders[BS_MAX_SIDE + 1]; // by value that is lent: a position in the house
    bs_crowding *tried;
};

static bool lend(struct matching *matching, int position) {
    bs_mask options = matching->candidates[matching->cells[position]] & ~matching->tried->values;
    matching->tried->positions |= 1U << position;
    matching->tried->values |= options;
    if (options & ~matching->lent) {
        options &= ~matching->lent;
    }
    for (; options; options &= options - 1) {
        int value = bs_mask_first(options);
        if (!(matching->lent & bs_mask_of(value)) || lend(matching, matching->holders[value])) {
            matching->lent |= bs_mask_of(value);
            matching->holders[value] = (uint8_t)position;
            return true;
        }
    }
    return false;
}

bool bs_find_crowding(const bs_shape *shape, const bs_mask *candidates, bs_crowding *crowding) {
    for (int house = 0; house < shape->house_count; house++) {
        struct matching matching = {shape->houses[house].cells, candidates, .tried = crowding};
        for (int position = 0; position < shape->side; position++) {
            *crowding = (bs_crowding){.house = house};
            if (!lend(&matching, position)) {
                return true;
            }
        }
    }
    return false;
}
