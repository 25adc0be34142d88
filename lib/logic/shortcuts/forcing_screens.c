// Screens for Nishio and multiple chains, whose finder follows a branch from each candidate.
#include "logic/shortcuts/screens.h"

#include <limits.h>
#include <string.h>

// Looks for a template: a place for the digit in each row, column and box. `rows` has the places
// that it may use, and `taken` the columns of those above. Its places are added to `used`.
static bool find_template(const bs_mask *rows, int row, bs_mask taken, bs_mask in_band,
                          bs_mask *used) {
    if (row == 9) {
        return true;
    }
    in_band = row % 3 ? in_band : 0;
    BS_EACH_BIT(column, rows[row] & ~taken & ~in_band) {
        bs_mask box = 7U << column / 3 * 3;
        if (find_template(rows, row + 1, taken | bs_bit(column), in_band | box, used)) {
            used[row] |= bs_bit(column);
            return true;
        }
    }
    return false;
}

static bool lies_on_template(const bs_mask *places, int row, int column, bs_mask *used) {
    bs_mask rows[9];
    for (int r = 0; r < 9; r++) {
        rows[r] = places[r] & ~(r / 3 == row / 3 ? 7U << column / 3 * 3 : bs_bit(column));
    }
    rows[row] = bs_bit(column);
    return find_template(rows, 0, 0, 0, used);
}

// A branch on one digit can end in a contradiction only if some place lies on no template.
bool bs_screen_nishio(const bs_bitboards *boards, bs_leads *leads) {
    bs_mask used[9][9]; // by digit and row
    for (int cell = 0; cell < 81; cell++) {
        used[boards->solution[cell] - 1][cell / 9] = bs_bit(cell % 9);
    }
    bs_mask digits = 0;
    for (int digit = 0; digit < 9; digit++) {
        bs_mask places[9];
        for (int row = 0; row < 9; row++) {
            places[row] = boards->grid->places[BS_9X9_ROWS + row][digit] | used[digit][row];
        }
        for (bs_cell_walk at = bs_cells_of(boards->places[digit]); bs_next_cell(&at);) {
            int row = at.cell / 9;
            int column = at.cell % 9;
            if (!(used[digit][row] & bs_bit(column)) &&
                !lies_on_template(places, row, column, used[digit])) {
                digits |= bs_bit(digit);
                break;
            }
        }
    }
    bs_leads_assume(leads, digits);
    return digits;
}

// Nodes of which exactly one is true.
typedef struct {
    int count;
    uint8_t members[9];
} group;

// With two members, a multiple chain would be a simple one. The finder passes over a group whose
// first member lies in a cell of two candidates.
static int list_groups(const bs_bitboards *boards, const bs_links *links, group *groups) {
    int count = 0;
    for (bs_cell_walk at = bs_cells_of(boards->open & ~boards->bivalue); bs_next_cell(&at);) {
        group *next = &groups[count++];
        next->count = 0;
        BS_EACH_BIT(digit, bs_digits_of(boards, at.cell)) {
            next->members[next->count++] = links->node_at[at.cell][digit];
        }
    }
    for (int house = 0; house < BS_9X9_HOUSES; house++) {
        BS_EACH_BIT(digit, boards->grid->missing[house]) {
            group *next = &groups[count];
            next->count = 0;
            BS_EACH_BIT(slot, boards->grid->places[house][digit]) {
                int cell = bs_pencil_cell(boards->grid, house, slot);
                next->members[next->count++] = links->node_at[cell][digit];
            }
            count += next->count > 2 &&
                     !bs_cell_set_has(boards->bivalue, links->cells[next->members[0]]);
        }
    }
    return count;
}

static int list_implications(const bs_links *links, bs_node_pair *implications) {
    uint8_t nodes[BS_BLOCK_NODES];
    int count = bs_set_list(&links->alive, nodes);
    bs_bitset causes[BS_BLOCK_NODES];
    for (int i = 0; i < count; i++) {
        const uint8_t *partners = links->partners[nodes[i]];
        causes[nodes[i]] = (links->weak[partners[0]] | links->weak[partners[1]] |
                            links->weak[partners[2]] | links->weak[partners[3]]) &
                           ~links->alone[nodes[i]];
    }
    return bs_list_implications(nodes, count, causes, &links->alive, implications);
}

// The statements that it takes all the members to turn a node on, or off.
static int length_to(const bs_consequences *reach, const group *cases, bool off, int node) {
    int length = 0;
    for (int m = 0; m < cases->count; m++) {
        int depth = 0;
        while (!bs_set_has(&reach->within[depth][cases->members[m]][off], node)) {
            depth++;
        }
        length += 2 * depth + 1 + off;
    }
    return length;
}

// The length of the group's shortest multiple chain, if no branch needs more than `depth`
// implications. INT_MAX if it has none.
static int shortest_from(const bs_consequences *reach, const group *cases, int depth) {
    int shortest = INT_MAX;
    bs_bitset shared[2];
    memcpy(shared, reach->within[depth][cases->members[0]], sizeof shared);
    for (int m = 1; m < cases->count; m++) {
        shared[0] &= reach->within[depth][cases->members[m]][0];
        shared[1] &= reach->within[depth][cases->members[m]][1];
    }
    for (int off = 0; off < 2; off++) {
        uint8_t nodes[BS_BLOCK_NODES];
        int count = bs_set_any(&shared[off]) ? bs_set_list(&shared[off], nodes) : 0;
        for (int i = 0; i < count; i++) {
            int length = length_to(reach, cases, off, nodes[i]);
            shortest = BS_MIN(shortest, length);
        }
    }
    return shortest;
}

// With no simple chain left, no branch meets a contradiction, and each statement is as far from
// its assumption as the shortest path. So all can be followed at once, to find the groups that tie
// for the shortest move. Only those are left to the finder.
bool bs_screen_multiple_chains(const bs_bitboards *boards, const bs_links *links,
                               bs_consequences *reach, bs_leads *leads) {
    group groups[81 + 9 * BS_9X9_HOUSES];
    int group_count = list_groups(boards, links, groups);
    int implication_count = list_implications(links, reach->implications);
    for (int node = 0; node < links->count; node++) {
        reach->within[0][node][0] = links->alone[node];
        reach->within[0][node][1] = links->weak[node] & links->alive;
    }
    size_t size = links->count * sizeof reach->within[0][0];
    for (int depth = 1; depth < BS_COUNT(reach->within); depth++) {
        memcpy(reach->within[depth], reach->within[depth - 1], size);
        for (int i = 0; i < implication_count; i++) {
            bs_node_pair implied = reach->implications[i];
            reach->within[depth][implied.a][0] |= reach->within[depth - 1][implied.b][0];
            reach->within[depth][implied.a][1] |= reach->within[depth - 1][implied.b][1];
        }
        int best = INT_MAX;
        for (const group *cases = groups; cases < groups + group_count; cases++) {
            int length = shortest_from(reach, cases, depth);
            if (length < best) {
                best = length;
                memset(leads->assumptions, 0, sizeof leads->assumptions);
            }
            for (int m = 0; length == best && length != INT_MAX && m < cases->count; m++) {
                int node = cases->members[m];
                leads->assumptions[links->cells[node]] |= bs_bit(links->digits[node]);
            }
        }
        // A deeper branch has 2 * depth + 3 statements or more, and two others have 4 between them.
        if (best < 2 * depth + 7 || !memcmp(reach->within[depth], reach->within[depth - 1], size)) {
            return best != INT_MAX;
        }
    }
    bs_leads_assume(leads, bs_mask_all(9));
    return true;
}
