// A jigsaw's regions and a killer's cages in JSON.
#include "format/json_cells.h"
#include "format/variant.h"

// A line, or an array of cells or of rows. Numbers and letters alike become one symbol each.
static void state_regions(bs_span regions, bs_emitter *out) {
    bs_cells cells;
    char map[BS_MAX_CELLS];
    bs_json_cells(regions, &cells, out);
    int count = BS_MIN(cells.count, BS_MAX_CELLS);
    for (int cell = 0; cell < count; cell++) {
        int number = cells.glyphs[cell] - BS_NUMBER;
        map[cell] = number < 0 ? (char)cells.glyphs[cell] : bs_symbol(BS_MIN(number, BS_MAX_SIDE));
    }
    // Another program's "regions" may be anything.
    if (count >= 16 || bs_size_has(out->stated_size, BS_JIGSAW)) {
        bs_state_layout(out, (bs_span){map, map + count});
    }
}

// False after a fault.
static bool state_cage(bs_span cage, int number, int64_t line, bs_emitter *out) {
    int sum = bs_json_whole(bs_json_get(cage, "sum"));
    bs_span cells = bs_json_get(cage, "cells");
    bool valid = sum >= 0 && bs_json_is_array(cells) && !bs_json_is_blank(cells);
    bs_buffer *layout = &out->stated_layout;
    bs_buffer_printf(layout, "%s%d:", layout->length ? "/" : "", sum);
    BS_JSON_EACH (cell, cells) {
        bs_span name = bs_json_bare(cell.value);
        valid &= bs_json_is_string(cell.value) && bs_span_length(name) > 0 &&
                 bs_span_only(name, BS_DIGITS "rcRC");
        bs_buffer_append(layout, name.start, (size_t)bs_span_length(name));
    }
    out->out_of_memory |= layout->failed;
    if (!valid) {
        bs_emit_fault(out, line,
                      N_("cage %d is not like {\"sum\": 12, \"cells\": [\"r1c1\", \"r1c2\"]}"),
                      number);
    }
    return valid;
}

bool bs_json_state_layout(bs_json_layout members, int64_t line, bs_emitter *out) {
    if (!bs_json_is_blank(members.regions) &&
        (bs_json_is_string(members.regions) || bs_json_is_array(members.regions))) {
        state_regions(members.regions, out);
    }
    if (bs_json_is_string(members.cages)) {
        bs_state_cages_field(out, bs_json_bare(members.cages));
    }
    int number = 0;
    BS_JSON_EACH (cage, members.cages) {
        if (!state_cage(cage.value, ++number, line, out)) {
            return false;
        }
    }
    if (out->stated_layout.length == 0 && bs_json_is_string(members.layout)) {
        bs_buffer text = {0};
        bs_json_unescape(&text, members.layout);
        bs_state_layout_field(out, bs_span_of(bs_buffer_text(&text)));
        out->out_of_memory |= text.failed;
        bs_buffer_free(&text);
    }
    return true;
}
