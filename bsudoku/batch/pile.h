// Puzzles that own their lines, on their way to the bank. Start from {0}.
#pragma once

#include "base/buffer.h"
#include "board/puzzle.h"

struct pile {
    bs_buffer puzzles;
    bs_buffer lines;
    int count;
};

// False when out of memory; the pile then keeps what it had.
bool pile_add(struct pile *pile, const bs_puzzle *puzzle);

// `count` puzzles, which last until the pile changes.
const bs_puzzle *pile_puzzles(struct pile *pile);

void pile_free(struct pile *pile);
