/* What libFuzzer calls in a target, and what the targets share. tools/fuzz builds and runs them. */
#pragma once
#include "common/config.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

/* The path of a file that holds BYTES until the next call. */
const char *fuzz_file(const void *bytes, size_t size);

/* A project in a temporary folder, with a console, a cheat and rules for GM commands. */
const Config *fuzz_config(void);

/* Ends the run unless SOURCE, which was made by MAKER, is Lua. Frees SOURCE; NULL passes. */
void fuzz_assert_lua(char *source, const char *maker);
