// From the rows of a grid to a puzzle: its boxes, and whether it is a twin.
#include "format/loose/block.h"
#include "format/variant.h"

enum { TWIN_SIDE = 9 };

// The boxes as they are drawn. Either of their sides may be 0, for not shown.
static bs_size shown_boxes(const bs_text_block *block) {
    uint64_t heavy_bars = UINT64_MAX;
    uint64_t bars = UINT64_MAX;
    uint64_t spaces = UINT64_MAX;
    for (int i = 0; i < block->height; i++) {
        heavy_bars &= block->rows[i].heavy_bars;
        bars &= block->rows[i].bars;
        spaces &= block->rows[i].spaces;
    }
    int side = block->height;
    int rows = bs_period_of(block->heavy_gaps, side);
    int columns = bs_period_of(heavy_bars, side);
    columns = columns ? columns : bs_period_of(bars, side);
    return (bs_size){.box_rows = (uint8_t)(rows ? rows : bs_period_of(block->gaps, side)),
                     .box_columns = (uint8_t)(columns ? columns : bs_period_of(spaces, side))};
}

// Takes the twin's cells. False if something stands off the board.
static bool gather_twin(const bs_text_block *block, bs_glyph *glyphs) {
    bs_blueprint twin = bs_blueprint_of(BS_SIZE_TWIN);
    for (int index = 0; index < BS_TWIN_FRAME; index++) {
        const bs_row *row = &block->rows[index];
        int indent = index >= TWIN_SIDE ? BS_TWIN_FRAME - row->count : 0;
        for (int i = 0; i < row->count; i++) {
            bs_glyph glyph = row->glyphs[i];
            if (bs_blueprint_grids_at(&twin, index, indent + i) > 0) {
                *glyphs++ = glyph;
            } else if (glyph >= BS_NUMBER || (bs_is_digit(glyph) && glyph != '0') ||
                       (bs_is_letter(glyph) && glyph != 'x' && glyph != 'X')) {
                return false;
            }
        }
    }
    return true;
}

// A full 15 by 15 frame is a twin if nothing in it needs a 15x15 board.
static bool is_twin(const bs_text_block *block, bs_size named, bs_glyph *glyphs) {
    if (block->height != BS_TWIN_FRAME) {
        return false;
    }
    if (block->width == TWIN_SIDE || bs_size_is_set(named)) {
        return block->width == TWIN_SIDE || bs_size_equal(named, BS_SIZE_TWIN);
    }
    bs_size shown = shown_boxes(block);
    bool twin = shown.box_rows != 5 && shown.box_columns != 5 && gather_twin(block, glyphs);
    for (int cell = 0; twin && cell < bs_size_cell_count(BS_SIZE_TWIN); cell++) {
        int letter = bs_is_letter(glyphs[cell]) ? bs_letter_index(glyphs[cell]) : BS_MAX_SIDE;
        twin = glyphs[cell] < BS_NUMBER && letter >= BS_TWIN_FRAME;
    }
    return twin;
}

// What the user, the text after the last cell, or the title says, if it can be true of the block.
static bs_size named_size(bs_emitter *out, const bs_text_block *block, bs_size title) {
    bs_size remark = BS_NO_SIZE;
    bs_span_find_size(block->rows[block->height - 1].remark, &remark);
    const bs_size claims[] = {remark, title, out->options.size};
    for (int i = 0; i < BS_COUNT(claims); i++) {
        if (bs_size_frame(claims[i]) == block->height && !bs_size_has(claims[i], BS_SAMURAI)) {
            out->stated_size = i < BS_COUNT(claims) - 1 ? claims[i] : BS_NO_SIZE;
            return claims[i];
        }
    }
    return BS_NO_SIZE;
}

static bool choose_boxes(bs_emitter *out, const bs_text_block *block, bs_size named,
                         bs_size *size) {
    int side = block->height;
    bs_size shown = shown_boxes(block);
    bool fixed = bs_size_is_variant(named) ? bs_size_has_pieces(named) : out->options.fixed_boxes;
    if (fixed || (!shown.box_rows && !shown.box_columns)) {
        *size = named;
        return bs_size_is_set(named) || bs_size_of_side(side, size);
    }
    size->rules = bs_size_is_variant(named) ? named.rules : BS_CLASSIC;
    size->box_rows = shown.box_rows ? shown.box_rows : (uint8_t)(side / shown.box_columns);
    size->box_columns = shown.box_columns ? shown.box_columns : (uint8_t)(side / shown.box_rows);
    if (bs_size_side(*size) != side) {
        bs_emit_fault(
            out, block->lines[0],
            N_("the borders draw boxes of %d by %d cells, but a box must have %d; name the "
               "boxes with --box"),
            size->box_rows, size->box_columns, side);
    }
    return bs_size_side(*size) == side;
}

void bs_emit_block(bs_emitter *out, const bs_text_block *block, bs_size title) {
    bs_glyph glyphs[BS_MAX_CELLS];
    bs_glyph_grid grid = {glyphs, BS_NO_SIZE, block->lines[0], block->lines, block->any_symbol};
    int last = block->height - 1;
    if (!bs_read_variant_remark(block->rows[last].remark, block->lines[last], out)) {
        return;
    }
    bs_size named = named_size(out, block, title);
    if (is_twin(block, named, glyphs)) {
        if (!gather_twin(block, glyphs)) {
            bs_emit_fault(out, grid.line, N_("a symbol stands outside the twin's two grids"));
            return;
        }
        grid.size = BS_SIZE_TWIN;
    } else if (choose_boxes(out, block, named, &grid.size)) {
        for (int row = 0; row < block->height; row++) {
            memcpy(glyphs + row * block->height, block->rows[row].glyphs, (size_t)block->height);
        }
    } else {
        return;
    }
    for (int row = 0; row < block->height; row++) {
        bs_note_glyph(out, BS_OTHER, block->rows[row].stray);
    }
    bs_emit_glyphs(out, &grid);
}
