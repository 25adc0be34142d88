#pragma once

#include <stddef.h>
#include <stdint.h>

// Reads the bytes as a file, and aborts if the reader breaks one of its promises.
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length);

// The same, returning how many puzzles there were.
int fuzz_reader(const uint8_t *bytes, size_t length, int option_choice);
