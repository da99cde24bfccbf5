/* What can be wrong in any game, whatever its rules. Host only. */
#pragma once
#include <glib.h>
#include <stdbool.h>

/* The first five fail any test. The others fail only one that checks for them. */
typedef enum DefectKind {
    DEFECT_CRASH, /* also an exit with a bad status */
    DEFECT_HANG,
    DEFECT_NAN,
    DEFECT_PLACEHOLDER,
    DEFECT_INVARIANT,
    DEFECT_LOG,
    DEFECT_RAW_TEXT,
    DEFECT_CUT_OFF,
    DEFECT_OVERLAP,
    DEFECT_DEAD_END,
    DEFECT_KIND_COUNT
} DefectKind;

typedef struct Defect {
    DefectKind kind;
    char *subject; /* the path, text or line, as text_mask_numbers() gives it */
    char *words;   /* one line for a tester */
} Defect;

typedef void DefectHandler(const Defect *defect, void *user);

/* As no_defect() takes it. */
const char *defect_kind_name(DefectKind kind);

Defect *defect_new(DefectKind kind, const char *subject, const char *words);
void defect_free(void *defect);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Defect, defect_free)

/* TEXT with each number, decimal or hexadecimal, as "#". The caller frees it. */
char *text_mask_numbers(const char *text);

/* Whether a line of a log comes from a sanitizer or a script's error; and whether it reports any error. */
bool line_is_grave(const char *line);
bool line_is_error(const char *line);

/* Whether TEXT holds what was not meant for players: a key of a translation, a template or a raw value. */
bool text_is_raw(const char *text);

/* Whether PATTERN, which is compiled into *CACHE on first use, is found in TEXT. */
bool text_has_pattern(GRegex **cache, const char *pattern, const char *text);
