/* One value or pointer of a region, and how its bytes become a value. Game process only. */
#pragma once
#include "common/agent/state/region.h"

typedef struct Slot {
    const PlanType *type;
    uint64_t offset; /* in the region */
    uint32_t shadow; /* where the region keeps its bytes */
    uint16_t size;
    uint8_t bit_offset, bit_count;
    Node node;
    Region *target; /* of a pointer or a vector, once it has led somewhere */
} Slot;

/* How many bytes a slot of TYPE reads. */
size_t slot_size(const PlanType *type);

/* Whether what it stands for can change while its own bytes do not. */
bool slot_is_indirect(const Slot *slot);

/* For any slot but a pointer or a vector. */
void slot_publish(const Slot *slot, const Plan *plan, const unsigned char *bytes);

/* The number of elements in the std::vector at BYTES, or -1 if it cannot be one. */
int64_t slot_vector_length(const Slot *slot, const Plan *plan, const unsigned char *bytes);
