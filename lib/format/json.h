// JSON: rows, arrays of rows, and grids as arrays. The input is cut into values here, so that a
// long file streams and a broken row spoils no other; jansson parses each value.
#pragma once

#include "format/finding.h"
#include "format/source.h"

enum { BS_DEEPEST_NESTING = 32, BS_LONGEST_JSON = 16 << 20 };

typedef struct {
    bool in_array;          // an outer one, whose elements are read one by one
    bool after_element;     // so a comma or the array's end comes next
    int64_t line;           // of the value being read
    struct json_t *puzzles; // those in it, as json_puzzles.h lists them
    size_t next_puzzle;
} bs_json;

// Whether JSON starts at `offset`. Arrays of cells count only `at_top` of the input, since further
// down they are more likely a program's source, which the line readers take.
bool bs_json_starts(bs_source *source, size_t offset, bool at_top);

// Whether bs_read_json has begun something that it has yet to finish.
static inline bool bs_json_is_open(const bs_json *json) {
    return json->in_array || json->puzzles;
}

// Makes some progress, and may find an entry.
void bs_read_json(bs_json *json, bs_source *source, bs_finding *finding);

void bs_json_free(bs_json *json);
