// Files built into the program by bsudoku_embed() in CMake. A list ends with a NULL name.
#pragma once

#include <stddef.h>

struct embedded_file {
    const char *name;
    const char *data; // followed by a NUL that `size` does not count
    size_t size;
};
