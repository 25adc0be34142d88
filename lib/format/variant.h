// A variant's rules, regions and cages, on their way from a reader to its entry.
#pragma once

#include "format/field.h"

// Adds regions or cages, as a layout has them, to those of the puzzle about to be emitted.
void bs_state_layout(bs_emitter *out, bs_span part);

// The same for a field named "layout", in which other programs keep other things.
void bs_state_layout_field(bs_emitter *out, bs_span field);

// The same for a field named "cages". A count, or a word such as "none", states nothing.
void bs_state_cages_field(bs_emitter *out, bs_span field);

// Whether a word is a layout or a part of one: a map of regions, or something with a cage in it.
bool bs_looks_like_layout(bs_span word);

// Whether the text is a variant's full name, such as "9x9:x", and nothing else.
bool bs_is_variant_name(bs_span text);

// Reads the comment after a grid's last row, and states any layout in it. False after a fault, for
// a size that there is not.
bool bs_read_variant_remark(bs_span text, int64_t line, bs_emitter *out);

// Gives a puzzle of this size the rules that its text or the user states, and reads its layout into
// out->layout. False after a fault.
bool bs_settle_variant(bs_emitter *out, int64_t line, bs_size *size);

// The classic size whose boxes the regions are, or else the jigsaw of that side.
bs_size bs_size_of_regions(const uint8_t *regions, int side);

// States the size and its pieces in place of anything else. False after a fault.
bool bs_state_pieces(bs_emitter *out, int64_t line, bs_size size, bs_pieces *pieces);

// For a format that spells out all its rules: emits out->grid with these, and with the pieces that
// they call for.
void bs_emit_variant(bs_emitter *out, int64_t line, bs_size boxes, bs_rules rules,
                     bs_pieces *pieces);
