#include "common/agent/state/region.h"

#include "common/agent/state/memory.h"
#include "common/agent/state/slot.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum { SPAN_SIZE = 512, SPAN_MAX_GAP = 64 };

/* Slots that lie close together, and are read and compared as one. */
typedef struct Span {
    uint64_t offset;
    size_t size, shadow;
    size_t first_slot, end_slot;
} Span;

struct Region {
    const Plan *plan;
    const PlanType *type; /* of each item */
    Node node;
    const PlanType *vector; /* whose elements the items are; NULL if there is just one item */
    const Region *parent;
    uint64_t link_address; /* of the pointer that led here */
    uint64_t address;
    size_t item_count;

    /* Items are laid out when first needed, and stay so. */
    size_t *item_ends; /* how many slots there are up to the end of each */
    size_t laid_out, item_capacity;
    Slot *slots;
    size_t slot_count, slot_capacity;
    size_t *indirect; /* the slots that need a look on every tick */
    size_t indirect_count, indirect_capacity;
    Span *spans;
    size_t span_count, span_capacity;
    unsigned char *shadow;
    size_t shadow_capacity;
    size_t known; /* how many slots are published as the shadow has them */
};

/* The regions that the walk has reached, in order. */
static Region **queue;
static size_t queue_length, queue_capacity;

static bool span_can_take(const Span *span, const Slot *slot)
{
    return slot->offset >= span->offset && slot->offset <= span->offset + span->size + SPAN_MAX_GAP &&
           slot->offset + slot->size <= span->offset + SPAN_SIZE;
}

static Span *span_for(Region *region, const Slot *slot)
{
    Span *last = region->span_count ? &region->spans[region->span_count - 1] : NULL;
    if (last && span_can_take(last, slot))
        return last;
    Span span = {slot->offset, 0, last ? last->shadow + last->size : 0, region->slot_count};
    RESERVE(region->spans, region->span_capacity, region->span_count + 1);
    region->spans[region->span_count] = span;
    return &region->spans[region->span_count++];
}

static void add_slot(Region *region, Slot slot)
{
    slot.node = tree_keep(slot.node);
    slot.size =
        (uint16_t)(slot.bit_count ? (slot.bit_offset + slot.bit_count + 7U) / 8 : slot_size(slot.type));
    Span *span = span_for(region, &slot);
    slot.shadow = (uint32_t)(span->shadow + slot.offset - span->offset);
    span->size = MAX(span->size, slot.offset + slot.size - span->offset);
    span->end_slot = region->slot_count + 1;
    RESERVE(region->shadow, region->shadow_capacity, span->shadow + span->size);
    if (slot_is_indirect(&slot)) {
        RESERVE(region->indirect, region->indirect_capacity, region->indirect_count + 1);
        region->indirect[region->indirect_count++] = region->slot_count;
    }
    RESERVE(region->slots, region->slot_capacity, region->slot_count + 1);
    region->slots[region->slot_count++] = slot;
}

static Slot field_of(const Plan *plan, const Slot *whole, const PlanField *field)
{
    const char *name = plan->text + field->name;
    return (Slot){
        .type = &plan->types[field->type],
        .offset = whole->offset + field->offset,
        .bit_offset = (uint8_t)field->bit_offset,
        .bit_count = (uint8_t)field->bit_count,
        .node = field->name == PLAN_NO_NAME ? whole->node : tree_child(whole->node, name, strlen(name)),
    };
}

static Slot element_of(const Plan *plan, const Slot *whole, uint32_t index)
{
    const PlanType *type = &plan->types[whole->type->target];
    return (Slot){
        .type = type, .offset = whole->offset + index * type->size, .node = tree_element(whole->node, index)};
}

/* Adds a slot for each value and pointer in PART. */
static void lay_out(Region *region, Slot part)
{
    const PlanType *type = part.type;
    if (tree_is_ignored(part.node))
        return;
    if (type->kind != PLAN_STRUCT && type->kind != PLAN_ARRAY) {
        add_slot(region, part);
        return;
    }
    for (uint32_t i = type->first; i < type->first + type->count; i++)
        lay_out(region, type->kind == PLAN_STRUCT ? field_of(region->plan, &part, &region->plan->fields[i])
                                                  : element_of(region->plan, &part, i));
}

static void lay_out_next_item(Region *region)
{
    Slot whole = {.type = region->vector ?: region->type, .node = region->node};
    uint32_t index = whole.type->first + (uint32_t)region->laid_out;
    lay_out(region, region->vector ? element_of(region->plan, &whole, index) : whole);
    RESERVE(region->item_ends, region->item_capacity, region->laid_out + 1);
    region->item_ends[region->laid_out++] = region->slot_count;
}

static size_t slots_in(const Region *region, size_t items)
{
    return items ? region->item_ends[items - 1] : 0;
}

/* Returns how many of the items have their slots within BUDGET. */
static size_t fit_items(Region *region, size_t budget)
{
    while (region->laid_out < region->item_count && region->slot_count <= budget)
        lay_out_next_item(region);
    size_t items = MIN(region->item_count, region->laid_out);
    while (slots_in(region, items) > budget)
        items--;
    return items;
}

/* Takes back the slots from FIRST on, and whatever is behind them. */
static void withdraw(Region *region, size_t first)
{
    for (; region->known > first; region->known--) {
        Slot *slot = &region->slots[region->known - 1];
        tree_unset(SOURCE_SYMBOLS, slot->node);
        if (slot->target)
            withdraw(slot->target, 0);
    }
}

static void publish_differences(Region *region, const Span *span, size_t end_slot, const unsigned char *fresh)
{
    for (size_t i = span->first_slot; i < end_slot; i++) {
        Slot *slot = &region->slots[i];
        const unsigned char *bytes = fresh + (slot->offset - span->offset);
        bool changed = i >= region->known || memcmp(bytes, region->shadow + slot->shadow, slot->size) != 0;
        if (changed && !slot_is_indirect(slot))
            slot_publish(slot, region->plan, bytes);
    }
}

/* Brings the first LIVE slots up to date. Returns false if the memory is not there. */
static bool refresh(Region *region, size_t items, size_t live)
{
    static unsigned char fresh[MAX(PLAN_MAX_STRING, (int)SPAN_SIZE)];
    uint64_t end = region->vector ? (region->vector->first + items) * region->type->size : UINT64_MAX;
    for (size_t i = 0; i < region->span_count && region->spans[i].first_slot < live; i++) {
        const Span *span = &region->spans[i];
        size_t size = MIN(span->size, end - span->offset), end_slot = MIN(span->end_slot, live);
        if (!memory_read(fresh, region->address + span->offset, size))
            return false;
        if (end_slot <= region->known && memcmp(fresh, region->shadow + span->shadow, size) == 0)
            continue;
        publish_differences(region, span, end_slot, fresh);
        memcpy(region->shadow + span->shadow, fresh, size);
        region->known = MAX(region->known, end_slot);
    }
    return true;
}

/* Whether the object at ADDRESS holds the pointer at LINK_ADDRESS, or one that the walk came through. */
static bool leads_back(const Region *region, uint64_t link_address, uint64_t address, uint64_t size)
{
    for (; region; link_address = region->link_address, region = region->parent)
        if (link_address - address < size)
            return true;
    return false;
}

/* How many items the pointer or vector in SLOT leads to. */
static size_t count_behind(const Region *region, const Slot *slot, uint64_t address)
{
    const PlanType *type = slot->type;
    if (type->kind == PLAN_VECTOR) {
        int64_t length = slot_vector_length(slot, region->plan, region->shadow + slot->shadow);
        return length > type->first ? (size_t)MIN(length - type->first, type->count) : 0;
    }
    uint64_t size = region->plan->types[type->target].size;
    return address &&
           (type->kind == PLAN_STEP || !leads_back(region, region->address + slot->offset, address, size));
}

static void enqueue(Region *region, uint64_t address, size_t item_count)
{
    region->address = address;
    region->item_count = item_count;
    if (queue_length == queue_capacity)
        RESERVE(queue, queue_capacity, queue_length + 1);
    queue[queue_length++] = region;
}

static void follow(Region *region, Slot *slot)
{
    uint64_t address;
    memcpy(&address, region->shadow + slot->shadow, sizeof address);
    size_t count = count_behind(region, slot, address);
    if (!count) {
        if (slot->target)
            withdraw(slot->target, 0);
        return;
    }
    if (!slot->target) {
        slot->target = region_new(region->plan, &region->plan->types[slot->type->target], slot->node);
        slot->target->vector = slot->type->kind == PLAN_VECTOR ? slot->type : NULL;
        slot->target->parent = region;
    }
    slot->target->link_address = region->address + slot->offset;
    enqueue(slot->target, address, count);
}

static void visit_indirect(Region *region)
{
    for (size_t i = 0; i < region->indirect_count && region->indirect[i] < region->known; i++) {
        Slot *slot = &region->slots[region->indirect[i]];
        if (slot->type->kind == PLAN_C_STRING || slot->type->kind == PLAN_STD_STRING)
            slot_publish(slot, region->plan, region->shadow + slot->shadow);
        else
            follow(region, slot);
    }
}

bool region_publish(Region *region, uint64_t address)
{
    size_t budget = PLAN_MAX_VALUES;
    bool is_whole = true;
    queue_length = 0;
    enqueue(region, address, 1);
    for (size_t i = 0; i < queue_length; i++) {
        Region *next = queue[i];
        size_t items = fit_items(next, budget), live = slots_in(next, items);
        is_whole &= items == next->item_count;
        withdraw(next, refresh(next, items, live) ? live : 0);
        budget -= next->known;
        visit_indirect(next);
    }
    return is_whole;
}

Region *region_new(const Plan *plan, const PlanType *type, Node node)
{
    Region *region = NULL;
    size_t capacity = 0;
    RESERVE(region, capacity, 1);
    *region = (Region){.plan = plan, .type = type, .node = tree_keep(node)};
    return region;
}

void region_free(Region *region)
{
    if (!region)
        return;
    withdraw(region, 0);
    for (size_t i = 0; i < region->slot_count; i++)
        region_free(region->slots[i].target);
    free(region->item_ends);
    free(region->slots);
    free(region->indirect);
    free(region->spans);
    free(region->shadow);
    free(region);
}
