/* What libFuzzer calls in a target, and what the targets share. tools/fuzz builds and runs them. */
#pragma once
#include <glib.h>
#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

/* The path of a file that holds BYTES until the next call. */
const char *fuzz_file(const void *bytes, size_t size);
