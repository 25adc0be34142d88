// Solo, from Simon Tatham's puzzle collection: game ids such as "3x3:c5a1_4g9", and saved games.
#pragma once

#include "format/finding.h"
#include "format/window.h"

typedef struct {
    char saved_parameters[32]; // from a saved game's earlier line
} bs_solo;

// False if the line is not Solo's. Most lines of a saved game are, but find nothing.
bool bs_read_solo(bs_solo *solo, const bs_line *line, bs_finding *finding);
