#include "board/pieces.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/util.h"
#include "board/grid.h"

bs_pieces bs_no_pieces(void) {
    bs_pieces pieces = {0};
    memset(pieces.cages, BS_NO_CAGE, sizeof pieces.cages);
    return pieces;
}

bs_status bs_pieces_add_cage(bs_pieces *pieces, bs_size size, int sum, const int *cells, int count,
                             bs_error *error) {
    int side = bs_size_side(size);
    if (count == 0) {
        return bs_fail(error, BS_INVALID, N_("a cage of sum %d has no cells"), sum);
    }
    for (int i = 0; i < count; i++) {
        uint8_t *cage = &pieces->cages[cells[i]];
        if (*cage != BS_NO_CAGE) {
            return bs_fail(error, BS_INVALID,
                           *cage == pieces->cage_count ? N_("r%dc%d is twice in one cage")
                                                       : N_("r%dc%d is in two cages"),
                           cells[i] / side + 1, cells[i] % side + 1);
        }
        *cage = (uint8_t)pieces->cage_count;
    }
    pieces->sums[pieces->cage_count++] = sum;
    return BS_OK;
}

// Renumbers labels by their first cells. `old` gets each new label's former one. Returns how many.
static int renumber(uint8_t *labels, int cell_count, int unlabelled, uint8_t *old) {
    uint8_t successor[UINT8_MAX + 1] = {0}; // of the new label, so that 0 is none yet
    int count = 0;
    for (int cell = 0; cell < cell_count; cell++) {
        uint8_t label = labels[cell];
        if (label == unlabelled) {
            continue;
        }
        if (!successor[label]) {
            old[count] = label;
            successor[label] = (uint8_t)++count;
        }
        labels[cell] = successor[label] - 1;
    }
    return count;
}

static int first_cell(const uint8_t *labels, int cell_count, int label) {
    return (int)((const uint8_t *)memchr(labels, label, (size_t)cell_count) - labels);
}

static int piece_size(const uint8_t *labels, int cell_count, int label) {
    int count = 0;
    for (int cell = 0; cell < cell_count; cell++) {
        count += labels[cell] == label;
    }
    return count;
}

static bs_status settle_regions(bs_pieces *pieces, int side, bs_error *error) {
    uint8_t old[BS_MAX_PIECE_CELLS];
    int region_count = renumber(pieces->regions, side * side, -1, old);
    for (int region = 0; region < region_count; region++) {
        int count = piece_size(pieces->regions, side * side, region);
        if (count != side) {
            int cell = first_cell(pieces->regions, side * side, region);
            return bs_fail(error, BS_INVALID,
                           NP_("the region at r%dc%d has %d cell, not %d",
                               "the region at r%dc%d has %d cells, not %d", count),
                           cell / side + 1, cell % side + 1, count, side);
        }
    }
    return BS_OK;
}

static bs_status check_cage(const bs_pieces *pieces, int side, int cage, bs_error *error) {
    int count = piece_size(pieces->cages, side * side, cage);
    int least = count * (count + 1) / 2;
    int most = least + count * (side - count);
    if (pieces->sums[cage] >= least && pieces->sums[cage] <= most) {
        return BS_OK;
    }
    int cell = first_cell(pieces->cages, side * side, cage);
    if (count > side) {
        return bs_fail(error, BS_INVALID,
                       N_("the cage at r%dc%d has %d cells, but there are only %d digits"),
                       cell / side + 1, cell % side + 1, count, side);
    }
    return bs_fail(error, BS_INVALID,
                   count == 1 ? N_("the cage at r%dc%d has a sum of %d that no digits reach; its "
                                   "one cell makes from %d to %d")
                              : N_("the cage at r%dc%d has a sum of %d that no digits reach; its "
                                   "cells make from %d to %d"),
                   cell / side + 1, cell % side + 1, pieces->sums[cage], least, most);
}

static bs_status settle_cages(bs_pieces *pieces, int side, bs_error *error) {
    uint8_t old[BS_MAX_CAGES];
    int sums[BS_MAX_CAGES];
    memcpy(sums, pieces->sums, sizeof sums);
    pieces->cage_count = renumber(pieces->cages, side * side, BS_NO_CAGE, old);
    for (int cage = 0; cage < pieces->cage_count; cage++) {
        pieces->sums[cage] = sums[old[cage]];
        BS_TRY(check_cage(pieces, side, cage, error));
    }
    return pieces->cage_count > 0 ? BS_OK
                                  : bs_fail(error, BS_INVALID, N_("a killer needs its cages"));
}

bs_status bs_pieces_settle(bs_pieces *pieces, bs_size size, bs_error *error) {
    int side = bs_size_side(size);
    BS_TRY(bs_size_has(size, BS_JIGSAW) ? settle_regions(pieces, side, error) : BS_OK);
    return bs_size_has(size, BS_KILLER) ? settle_cages(pieces, side, error) : BS_OK;
}

static char *put_cage(char *end, const bs_pieces *pieces, int side, int cage) {
    if (pieces->sums[cage] >= 10) {
        *end++ = (char)('0' + pieces->sums[cage] / 10);
    }
    *end++ = (char)('0' + pieces->sums[cage] % 10);
    *end++ = ':';
    for (int cell = 0; cell < side * side; cell++) {
        if (pieces->cages[cell] == cage) {
            char name[] = {'r', (char)('1' + cell / side), 'c', (char)('1' + cell % side)};
            end = mempcpy(end, name, sizeof name);
        }
    }
    return end;
}

bs_layout_text bs_pieces_text(const bs_pieces *pieces, bs_size size) {
    bs_layout_text layout;
    char *end = layout.text;
    int side = bs_size_side(size);
    for (int cell = 0; bs_size_has(size, BS_JIGSAW) && cell < side * side; cell++) {
        *end++ = bs_symbol(pieces->regions[cell] + 1);
    }
    for (int cage = 0; bs_size_has(size, BS_KILLER) && cage < pieces->cage_count; cage++) {
        if (end != layout.text) {
            *end++ = '/';
        }
        end = put_cage(end, pieces, side, cage);
    }
    *end = '\0';
    return layout;
}

// Any letters and digits will do as the regions' names.
static bs_status parse_regions(const char **text, int side, bs_pieces *pieces, bs_error *error) {
    int length = (int)strcspn(*text, "/");
    if (length == 0 || memchr(*text, ':', (size_t)length)) {
        return bs_fail(error, BS_INVALID, N_("a jigsaw needs its regions"));
    }
    if (length != side * side) {
        return bs_fail(error, BS_INVALID, N_("the regions name %d cells, not %d"), length,
                       side * side);
    }
    for (int cell = 0; cell < length; cell++) {
        pieces->regions[cell] = (uint8_t)(*text)[cell];
        if (pieces->regions[cell] > 'z' || !isalnum(pieces->regions[cell])) {
            return bs_fail(error, BS_INVALID, N_("the region of r%dc%d is not a digit or a letter"),
                           cell / side + 1, cell % side + 1);
        }
    }
    *text += length + ((*text)[length] == '/');
    return BS_OK;
}

static bool starts_with_cell(const char *text) {
    return (text[0] == 'r' || text[0] == 'R') && isdigit((uint8_t)text[1]) &&
           (text[2] == 'c' || text[2] == 'C') && isdigit((uint8_t)text[3]);
}

static bs_status parse_cage(const char **text, bs_size size, bs_pieces *pieces, bs_error *error) {
    const char *cage = *text;
    int side = bs_size_side(size);
    int cells[BS_MAX_CAGES];
    int count = 0;
    size_t digits = strspn(cage, "0123456789");
    const char *at = cage + digits;
    if (digits >= 1 && digits <= 4 && *at == ':') {
        for (at++; count < BS_MAX_CAGES && starts_with_cell(at); at += strlen("r1c1")) {
            int row = at[1] - '1';
            int column = at[3] - '1';
            if (row < 0 || row >= side || column < 0 || column >= side) {
                return bs_fail(error, BS_INVALID, N_("a cage's cell %.4s is not on the board"), at);
            }
            cells[count++] = row * side + column;
        }
    }
    if (count == 0 || (*at != '\0' && *at != '/')) {
        return bs_fail(error, BS_INVALID,
                       N_("'%.*s' is not a cage; write its sum and cells, as in 12:r1c1r1c2"),
                       BS_MIN((int)strcspn(cage, "/"), 60), cage);
    }
    *text = at + (*at == '/');
    return bs_pieces_add_cage(pieces, size, (int)strtol(cage, NULL, 10), cells, count, error);
}

bs_status bs_pieces_parse(const char *layout, bs_size size, bs_pieces *pieces, bs_error *error) {
    const char *rest = layout ? layout : "";
    *pieces = bs_no_pieces();
    if (bs_size_has(size, BS_JIGSAW)) {
        BS_TRY(parse_regions(&rest, bs_size_side(size), pieces, error));
    }
    while (bs_size_has(size, BS_KILLER) && *rest) {
        BS_TRY(parse_cage(&rest, size, pieces, error));
    }
    if (*rest) {
        return bs_fail(error, BS_INVALID,
                       bs_size_has(size, BS_JIGSAW)
                           ? N_("size %s has no cages, but the layout holds '%.30s'")
                           : N_("size %s has no regions or cages, but the layout holds '%.30s'"),
                       bs_size_name(size).text, rest);
    }
    return bs_pieces_settle(pieces, size, error);
}
