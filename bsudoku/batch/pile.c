#include "batch/pile.h"

static size_t line_size(const bs_puzzle *puzzle) {
    return (size_t)bs_size_cell_count(puzzle->size) + 1;
}

bool pile_add(struct pile *pile, const bs_puzzle *puzzle) {
    bs_buffer_append(&pile->lines, puzzle->givens, line_size(puzzle));
    bs_buffer_append(&pile->lines, puzzle->solution, line_size(puzzle));
    bs_buffer_append(&pile->puzzles, puzzle, sizeof *puzzle);
    if (pile->lines.failed || pile->puzzles.failed) {
        return false;
    }
    pile->count++;
    return true;
}

const bs_puzzle *pile_puzzles(struct pile *pile) {
    bs_puzzle *puzzles = (bs_puzzle *)(void *)pile->puzzles.data;
    const char *line = pile->lines.data;
    for (int i = 0; i < pile->count; i++) {
        puzzles[i].givens = line;
        puzzles[i].solution = line + line_size(&puzzles[i]);
        line += 2 * line_size(&puzzles[i]);
    }
    return puzzles;
}

void pile_free(struct pile *pile) {
    bs_buffer_free(&pile->puzzles);
    bs_buffer_free(&pile->lines);
    *pile = (struct pile){0};
}
