/* The bytes of a journal, for its writer and its reader. docs/formats.md describes them. */
#pragma once
#include <stdint.h>

#define JOURNAL_MAGIC "retake journal "
enum { JOURNAL_VERSION = 1, JOURNAL_MAX_ENTRY = 1 << 24 };

/* An entry's kind is an EventKind, or this. None is 0 in a file, so a tail of zeros ends it. */
enum { ENTRY_DEFINE = 31, ENTRY_KIND_BASE = 1 };

/* Small numbers of either sign get short varints. */
static inline uint64_t zigzag_encode(int64_t number)
{
    return ((uint64_t)number << 1) ^ (number < 0 ? UINT64_MAX : 0);
}

static inline int64_t zigzag_decode(uint64_t code)
{
    return (int64_t)((code >> 1) ^ (code & 1 ? UINT64_MAX : 0));
}
