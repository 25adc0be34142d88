// SudokuWiki's packed strings, alone or in a link. Both kinds have two characters for each cell.
#include "format/formats.h"
#include "format/position.h"

enum { SIDE = 9, CELLS = SIDE * SIDE, LENGTH = 2 * CELLS };

// After "S9B", in base 36: a given, 9 plus an entry, or 18 plus a mask of candidates.
static bool unpack_version_b(int code, int cell, bs_emitter *out) {
    out->grid[cell] = (uint8_t)(code <= SIDE ? code : 0);
    out->entries[cell] = (uint8_t)(code > SIDE && code <= 2 * SIDE ? code - SIDE : 0);
    out->candidates[cell] = (bs_mask)BS_MAX(code - 2 * SIDE, 0);
    return out->candidates[cell] <= bs_mask_all(SIDE);
}

// With no header, in base 32: twice a mask, plus one for a given.
static bool unpack_version_a(int code, int cell, bs_emitter *out) {
    bs_mask mask = (bs_mask)code >> 1;
    bool solved = bs_mask_count(mask) == 1;
    (code & 1 ? out->grid : out->entries)[cell] = (uint8_t)(solved ? bs_mask_first(mask) : 0);
    out->candidates[cell] = mask;
    return solved || !(code & 1);
}

// Returns how many cells were good.
static int unpack(bs_span packed, int base, bs_emitter *out) {
    bs_clear_progress(out);
    memset(out->grid, 0, CELLS);
    int cell = 0;
    for (const char *at = packed.start; cell < CELLS; cell++, at += 2) {
        int high = bs_base36(at[0]);
        int low = bs_base36(at[1]);
        if (high < 0 || low < 0 || high >= base || low >= base ||
            !(base == 36 ? unpack_version_b : unpack_version_a)(high * base + low, cell, out)) {
            break;
        }
    }
    return cell;
}

// The site has a page for each variant, and the header's first letter names it too.
static const char *variant_of(bs_span page, bs_span packed) {
    static const char *const variants[][3] = {
        {"sudokux", "X9B", "X (diagonal)"}, {"jigsaw", "J9B", "jigsaw"},
        {"killer", "L9B", "killer"},        {"windoku", "W9B", "windoku"},
        {"colour", "C9B", "colour"},        {"str8ts", "T9B", "Str8ts"},
    };
    for (int i = 0; i < BS_COUNT(variants); i++) {
        if (bs_span_find(page, bs_span_of(variants[i][0])) ||
            (bs_span_length(packed) == LENGTH + 3 && bs_span_starts(packed, variants[i][1]))) {
            return variants[i][2];
        }
    }
    return NULL;
}

bool bs_read_sudokuwiki(bs_span word, int64_t line, bs_emitter *out) {
    bool has_query = memchr(word.start, '=', (size_t)bs_span_length(word));
    const char *board = has_query ? bs_span_find(word, bs_span_of("bd=")) : NULL;
    const char *page =
        board ? bs_span_find((bs_span){word.start, board}, bs_span_of("sudokuwiki.org")) : NULL;
    bs_span rest = {board ? board : word.start, word.end};
    bs_span packed;
    bs_span_next_word(&rest, "&#", &packed);
    packed = bs_span_trim(packed, ".:?!"); // a sentence may end with it
    const char *variant = variant_of(page ? (bs_span){page, board} : (bs_span){0}, packed);
    if (variant) {
        bs_emit_fault(out, line, N_("SudokuWiki's %s variant is not supported"), variant);
        return true;
    }
    bool has_header = bs_span_starts(packed, "S9B") &&
                      (board || bs_span_length(packed) > BS_LONGEST_ROW) &&
                      (board || rest.start == rest.end || bs_span_length(packed) > CELLS);
    packed.start += has_header ? 3 : 0;
    int length = bs_span_length(packed);
    bool certain = has_header || (page && length > CELLS && !bs_span_only(packed, BS_DIGITS));
    // Digits alone are a puzzle and its solution.
    if (!certain && (length != LENGTH || bs_span_only(packed, BS_DIGITS))) {
        return false;
    }
    int good = length == LENGTH ? unpack(packed, has_header ? 36 : 32, out) : 0;
    if (good == CELLS) {
        bs_emit_puzzle(out, line, BS_SIZE_9X9);
        bs_emit_progress(out, false);
    } else if (length != LENGTH) {
        bs_emit_fault(out, line, N_("SudokuWiki's packed string has %d characters, %d expected"),
                      length, LENGTH);
    } else if (certain) {
        const char *code = packed.start + good + good;
        bs_emit_fault(out, line,
                      N_("row %d, column %d: %s is not allowed in SudokuWiki's packed string"),
                      good / SIDE + 1, good % SIDE + 1, bs_quote((bs_span){code, code + 2}).text);
    }
    return good == CELLS || certain;
}
