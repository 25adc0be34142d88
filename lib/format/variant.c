#include "format/variant.h"

void bs_state_layout(bs_emitter *out, bs_span part) {
    bs_buffer *layout = &out->stated_layout;
    part = bs_span_trim(part, " \t/");
    if (bs_span_length(part) > 0) {
        bs_buffer_printf(layout, "%s%.*s", layout->length ? "/" : "", bs_span_length(part),
                         part.start);
    }
    out->out_of_memory |= layout->failed;
}

// 0 if the count is no square.
static int side_of(int cell_count) {
    int side = BS_SHORTEST_ROW;
    while (side < BS_MAX_SIDE && side * side < cell_count) {
        side++;
    }
    return side * side == cell_count ? side : 0;
}

// In a map most cells are like a neighbour, as in no solution, and no symbol is much too common, as
// one is in a puzzle or a mask.
static bool is_region_map(bs_span word) {
    const char *map = word.start;
    int side = side_of(bs_span_length(word));
    if (side == 0 || (map[0] != map[1] && map[0] != map[side] && map[1] != map[2])) {
        return false;
    }
    int counts[128] = {0};
    int alike = 0;
    for (int cell = 0; cell < side * side; cell++) {
        if (bs_base36(map[cell]) < 0 || ++counts[map[cell] & 127] > side + side / 3) {
            return false;
        }
        alike += cell > 0 && map[cell] == map[cell - 1];
        alike += cell >= side && map[cell] == map[cell - side];
    }
    return 2 * alike > side * side;
}

bool bs_looks_like_layout(bs_span word) {
    const char *colon = memchr(word.start, ':', (size_t)bs_span_length(word));
    if (!colon) {
        return is_region_map(word);
    }
    return colon > word.start && word.end - colon > 4 && bs_is_digit(colon[-1]) &&
           bs_is_one_of(colon[1], "rR") && bs_is_digit(colon[2]) && bs_is_one_of(colon[3], "cC");
}

void bs_state_layout_field(bs_emitter *out, bs_span field) {
    if (bs_span_length(field) > 0 &&
        (bs_size_has_pieces(bs_expected_size(out)) || bs_looks_like_layout(field))) {
        bs_state_layout(out, field);
    }
}

void bs_state_cages_field(bs_emitter *out, bs_span field) {
    enum { LONGEST_COUNT = 3 };
    if (bs_span_count(field, BS_DIGITS) > LONGEST_COUNT || bs_looks_like_layout(field)) {
        bs_state_layout(out, field);
    }
}

static bool regions_are_boxes(const uint8_t *regions, bs_size size) {
    int side = bs_size_side(size);
    int counts[UINT8_MAX + 1] = {0};
    for (int cell = 0; cell < side * side; cell++) {
        int corner = cell - cell / side % size.box_rows * side - cell % size.box_columns;
        if (regions[cell] != regions[corner] || ++counts[regions[cell]] > side) {
            return false;
        }
    }
    return true;
}

bs_size bs_size_of_regions(const uint8_t *regions, int side) {
    for (int rows = 2; rows <= side / 2; rows++) {
        bs_size size = {(uint8_t)rows, (uint8_t)(side / rows), BS_CLASSIC};
        if (side % rows == 0 && regions_are_boxes(regions, size)) {
            return size;
        }
    }
    return (bs_size){1, (uint8_t)side, BS_JIGSAW};
}

// A map of the size's own boxes adds nothing.
static const char *without_boxes(const char *layout, bs_size size) {
    int length = (int)strcspn(layout, "/");
    bool boxes = !bs_size_has(size, BS_JIGSAW) && !bs_size_has_several_grids(size) &&
                 length == bs_size_cell_count(size) &&
                 regions_are_boxes((const uint8_t *)layout, size);
    return boxes ? layout + length + (layout[length] == '/') : layout;
}

// `implied` says that nothing but the layout tells the rules.
static bs_status read_layout(bs_emitter *out, bool implied, bs_size *size, bs_error *error) {
    const char *layout = without_boxes(bs_buffer_text(&out->stated_layout), *size);
    if (implied && *layout && !bs_size_has_several_grids(*size)) {
        bs_rules rules = (layout[strcspn(layout, ":/")] != ':' ? BS_JIGSAW : BS_CLASSIC) |
                         (strchr(layout, ':') ? BS_KILLER : BS_CLASSIC);
        BS_TRY(bs_size_set_rules(size, rules, error));
    }
    bs_pieces pieces;
    BS_TRY(bs_pieces_parse(layout, *size, &pieces, error));
    out->layout = bs_pieces_text(&pieces, *size);
    return BS_OK;
}

static bool has_cells_of(bs_size size, bs_size other) {
    return bs_size_cell_count(size) == bs_size_cell_count(other);
}

bool bs_settle_variant(bs_emitter *out, int64_t line, bs_size *size) {
    bs_size asked = out->options.size;
    bool stated = has_cells_of(out->stated_size, *size);
    if (!bs_size_is_variant(*size) && stated && bs_size_is_variant(out->stated_size)) {
        *size = out->stated_size;
    } else if (!bs_size_is_variant(*size) && !stated && bs_size_is_variant(asked) &&
               has_cells_of(asked, *size)) {
        *size = asked;
    }
    bs_error error;
    bool needs_layout = bs_size_has_pieces(*size) || out->stated_layout.length > 0;
    if (needs_layout &&
        read_layout(out, !stated && !bs_size_is_variant(asked), size, &error) != BS_OK) {
        bs_emit_fault(out, line, "%s", error.message);
        return false;
    }
    return true;
}

bool bs_state_pieces(bs_emitter *out, int64_t line, bs_size size, bs_pieces *pieces) {
    bs_error error;
    if (bs_pieces_settle(pieces, size, &error) != BS_OK) {
        bs_emit_fault(out, line, "%s", error.message);
        return false;
    }
    bs_layout_text layout = bs_pieces_text(pieces, size);
    bs_forget_stated(out);
    out->stated_size = size;
    bs_state_layout(out, bs_span_of(layout.text));
    return true;
}

void bs_emit_variant(bs_emitter *out, int64_t line, bs_size boxes, bs_rules rules,
                     bs_pieces *pieces) {
    bs_error error;
    if (bs_size_set_rules(&boxes, rules, &error) != BS_OK) {
        bs_emit_fault(out, line, "%s", error.message);
    } else if (bs_state_pieces(out, line, boxes, pieces)) {
        bs_emit_puzzle(out, line, boxes);
    }
}
