/* How to read a game's globals: made by the host from symbols, and followed by the agent on each tick.
 * Both sides; plain data, never stored.
 *
 * A plan is a PlanHeader, then its roots, types and fields, then the text that holds their names. Types
 * form no cycle, so the host alone decides how far pointers are followed. */
#pragma once
#include <stdint.h>

enum {
    PLAN_MAX_VALUES = 20000, /* under one root */
    PLAN_MAX_STRING = 4096,
    PLAN_NO_NAME = 0, /* the empty string: a field that adds nothing to the path */
};

typedef enum PlanKind {
    PLAN_SIGNED,
    PLAN_UNSIGNED,
    PLAN_BOOL,
    PLAN_FLOAT,
    PLAN_ENUM,       /* target: its integer type; fields: its names */
    PLAN_CHARS,      /* char[size] */
    PLAN_C_STRING,   /* char * */
    PLAN_STD_STRING, /* a pointer, then a length */
    PLAN_STRUCT,     /* fields */
    PLAN_ARRAY,      /* elements of target */
    PLAN_VECTOR,     /* elements of target, behind the pointers of a std::vector */
    PLAN_LENGTH,     /* how many of target a std::vector has */
    PLAN_POINTER,    /* to one target, unless that leads back to where the walk came from */
    PLAN_STEP,       /* a pointer that the user's name goes through, so it is always followed */
} PlanKind;

typedef struct PlanHeader {
    uint32_t root_count, type_count, field_count, text_size;
} PlanHeader;

typedef struct PlanRoot {
    uint64_t address;
    uint32_t name; /* like every name, an offset into the text */
    uint32_t type;
} PlanRoot;

typedef struct PlanType {
    uint64_t size;
    uint32_t kind;
    uint32_t target;
    uint32_t first, count; /* which fields it has, or which elements are read */
} PlanType;

typedef struct PlanField {
    union {
        uint64_t offset;
        int64_t value; /* of an enum's name */
    };
    uint32_t name;
    uint32_t type;
    uint32_t bit_offset, bit_count; /* of a bit-field: 0 to 7, and above 0 */
} PlanField;
