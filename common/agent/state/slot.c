#include "common/agent/state/slot.h"

#include "common/agent/state/memory.h"

#include <string.h>
#include <sys/param.h>

/* Anything longer is taken for the remains of a freed object. */
enum { MAX_PLAUSIBLE_LENGTH = 1 << 28 };

typedef struct StdVector {
    uint64_t begin, end, end_of_storage;
} StdVector;

typedef struct StdString {
    uint64_t characters, length;
} StdString;

size_t slot_size(const PlanType *type)
{
    switch (type->kind) {
    case PLAN_VECTOR:
    case PLAN_LENGTH:
        return sizeof(StdVector);
    case PLAN_STD_STRING:
        return sizeof(StdString);
    default:
        return MIN(type->size, PLAN_MAX_STRING);
    }
}

bool slot_is_indirect(const Slot *slot)
{
    PlanKind kind = slot->type->kind;
    return kind == PLAN_C_STRING || kind == PLAN_STD_STRING || kind == PLAN_VECTOR || kind == PLAN_POINTER ||
           kind == PLAN_STEP;
}

int64_t slot_vector_length(const Slot *slot, const Plan *plan, const unsigned char *bytes)
{
    StdVector vector;
    memcpy(&vector, bytes, sizeof vector);
    uint64_t stride = plan->types[slot->type->target].size, used = vector.end - vector.begin;
    if (vector.begin > vector.end || vector.end > vector.end_of_storage || used % stride ||
        used / stride > MAX_PLAUSIBLE_LENGTH)
        return -1;
    return (int64_t)(used / stride);
}

static int64_t integer_of(const Slot *slot, bool is_signed, const unsigned char *bytes)
{
    unsigned __int128 wide = 0;
    memcpy(&wide, bytes, slot->size);
    unsigned unused_bits = 64 - (slot->bit_count ?: slot->size * 8U);
    uint64_t at_top = (uint64_t)(wide >> slot->bit_offset) << unused_bits;
    return is_signed ? (int64_t)at_top >> unused_bits : (int64_t)(at_top >> unused_bits);
}

static double float_of(const Slot *slot, const unsigned char *bytes)
{
    union {
        float single;
        double twice;
        long double extended;
    } number;
    memcpy(&number, bytes, slot->size);
    if (slot->size == sizeof(float))
        return number.single;
    return slot->size == sizeof(double) ? number.twice : (double)number.extended;
}

static void set_string(const Slot *slot, const char *text, size_t limit)
{
    tree_set(SOURCE_SYMBOLS, slot->node, VALUE_STRING, text, strnlen(text, limit));
}

static void set_enum(const Slot *slot, const Plan *plan, const unsigned char *bytes)
{
    const PlanType *type = slot->type;
    int64_t value = integer_of(slot, plan->types[type->target].kind == PLAN_SIGNED, bytes);
    for (uint32_t i = type->first; i < type->first + type->count; i++) {
        if (plan->fields[i].value == value) {
            set_string(slot, plan->text + plan->fields[i].name, PLAN_MAX_STRING);
            return;
        }
    }
    tree_set_int(SOURCE_SYMBOLS, slot->node, value);
}

static bool set_indirect_string(const Slot *slot, const unsigned char *bytes)
{
    static char text[PLAN_MAX_STRING];
    StdString string = {.length = sizeof text};
    memcpy(&string, bytes, slot->size);
    if (string.length > MAX_PLAUSIBLE_LENGTH)
        return false;
    long length = memory_read_string(text, string.characters, MIN(string.length, sizeof text));
    if (length >= 0)
        set_string(slot, text, (size_t)length);
    return length >= 0;
}

static bool set_length(const Slot *slot, const Plan *plan, const unsigned char *bytes)
{
    int64_t length = slot_vector_length(slot, plan, bytes);
    if (length >= 0)
        tree_set_int(SOURCE_SYMBOLS, slot->node, length);
    return length >= 0;
}

/* Returns false if the bytes are no value. */
static bool set_value(const Slot *slot, const Plan *plan, const unsigned char *bytes)
{
    switch (slot->type->kind) {
    case PLAN_C_STRING:
    case PLAN_STD_STRING:
        return set_indirect_string(slot, bytes);
    case PLAN_LENGTH:
        return set_length(slot, plan, bytes);
    case PLAN_CHARS:
        set_string(slot, (const char *)bytes, slot->size);
        return true;
    case PLAN_ENUM:
        set_enum(slot, plan, bytes);
        return true;
    case PLAN_FLOAT:
        tree_set_float(SOURCE_SYMBOLS, slot->node, float_of(slot, bytes));
        return true;
    case PLAN_BOOL:
        tree_set_bool(SOURCE_SYMBOLS, slot->node, integer_of(slot, false, bytes) != 0);
        return true;
    default:
        tree_set_int(SOURCE_SYMBOLS, slot->node, integer_of(slot, slot->type->kind == PLAN_SIGNED, bytes));
        return true;
    }
}

void slot_publish(const Slot *slot, const Plan *plan, const unsigned char *bytes)
{
    if (!set_value(slot, plan, bytes))
        tree_unset(SOURCE_SYMBOLS, slot->node);
}
