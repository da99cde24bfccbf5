#include "common/agent/state/lua_heap.h"

#include "common/agent/state/memory.h"

#include <string.h>
#include <sys/param.h>

/* How a value says what it is. */
typedef enum Tagging {
    TAGS_5_1,    /* a tag beside the value; also 5.2 */
    TAGS_5_3,    /* and integers */
    TAGS_5_4,    /* and a tag each for true and false */
    TAGS_JIT,    /* the top 17 bits of a NaN */
    TAGS_JIT_32, /* the top 32 bits, where LuaJIT is built without GC64 */
} Tagging;

/* Offsets in each Lua's own structures, on 64-bit systems. */
struct LuaLayout {
    const char *version;
    Tagging tagging;
    struct {
        uint8_t global;       /* lua_State's pointer to its global_State */
        uint8_t globals;      /* and to its table of globals; 0 where the registry holds that */
        uint8_t string_count; /* in global_State; 0 in a state that has been closed */
    } state;
    struct {
        uint8_t array, array_size, nodes;
        uint8_t node_count; /* its logarithm; in LuaJIT, one less than it */
    } table;
    struct {
        uint8_t size, key, key_tag;
    } node;
    struct {
        uint8_t length, characters;
    } string;
};

static const LuaLayout layouts[] = {
    {"Lua 5.1", TAGS_5_1, {32, 120, 8}, {24, 56, 32, 11}, {40, 16, 24}, {16, 24}},
    {"Lua 5.2", TAGS_5_1, {24, 0, 56}, {24, 56, 32, 11}, {40, 16, 24}, {16, 24}},
    {"Lua 5.2", TAGS_5_1, {24, 0, 56}, {16, 12, 24, 11}, {40, 16, 24}, {16, 24}},
    {"Lua 5.3", TAGS_5_3, {24, 0, 56}, {16, 12, 24, 11}, {32, 16, 24}, {16, 24}},
    {"Lua 5.4", TAGS_5_4, {24, 0, 56}, {16, 12, 24, 11}, {24, 16, 9}, {16, 24}},
    {"LuaJIT", TAGS_JIT, {16, 72}, {16, 48, 40, 52}, {24, 8}, {20, 24}},
    {"LuaJIT", TAGS_JIT, {16, 72}, {16, 48, 40, 52}, {24, 8}, {16, 24}},
    {"LuaJIT", TAGS_JIT_32, {8, 44}, {8, 24, 20, 28}, {24, 8}, {16, 20}},
    {"LuaJIT", TAGS_JIT_32, {8, 44}, {8, 24, 20, 28}, {24, 8}, {12, 16}},
};

enum {
    MIN_STATE_SIZE = 64, /* the global_State follows the main lua_State */
    MAX_STATE_SIZE = 256,
    REGISTRY_OFFSET = 64,
    VALUE_TAG_OFFSET = 8,
    SHORT_LENGTH_OFFSET = 11,
    TABLE_FLAGS_OFFSET = 10,
    ARRAY_SIZE_IS_HINT = 0x80, /* 5.4: the true size is the next power of two */
    MAX_TABLE_BITS = 30,
    SLOTS_AT_ONCE = 64,
    MAX_NODE_SIZE = 40,
    SAMPLE_SLOTS = 256,
};

enum {
    TAG_NIL,
    TAG_BOOL,
    TAG_NUMBER = 3,
    TAG_STRING,
    TAG_TABLE,
    TAG_THREAD = 8,
    TAG_TYPE = 0xf,
    TAG_VARIANT = 0x10
};
enum { JIT_NIL, JIT_FALSE, JIT_TRUE, JIT_STRING = 4, JIT_THREAD = 6, JIT_TABLE = 11, JIT_INTEGER = 13 };

static bool is_jit(const LuaLayout *layout)
{
    return layout->tagging >= TAGS_JIT;
}

static size_t pointer_size(const LuaLayout *layout)
{
    return layout->tagging == TAGS_JIT_32 ? 4 : 8;
}

/* Where each collectable object has its type. */
static size_t type_offset(const LuaLayout *layout)
{
    return pointer_size(layout) + is_jit(layout);
}

static uint64_t load(const void *bytes, size_t offset, size_t size)
{
    uint64_t word = 0;
    memcpy(&word, (const char *)bytes + offset, sizeof word);
    return size < sizeof word ? word & ((UINT64_C(1) << size * 8) - 1) : word;
}

/* A whole number is an integer, in a Lua that has no other way to say so. */
static LuaValue number(uint64_t bits, bool has_integers)
{
    LuaValue value = {LUA_FLOAT, .address = bits};
    bool is_whole = value.real > -0x1p53 && value.real < 0x1p53 && value.real == (double)(int64_t)value.real;
    return is_whole && !has_integers ? (LuaValue){LUA_INTEGER, .integer = (int64_t)value.real} : value;
}

static inline LuaValue decode_jit(Tagging tagging, uint64_t bits)
{
    unsigned shift = tagging == TAGS_JIT ? 47 : 32;
    uint64_t type = ~bits >> shift, payload = bits & ((UINT64_C(1) << shift) - 1);
    switch (type) {
    case JIT_NIL:
        return (LuaValue){LUA_NIL};
    case JIT_FALSE:
    case JIT_TRUE:
        return (LuaValue){LUA_BOOL, .integer = type == JIT_TRUE};
    case JIT_STRING:
        return (LuaValue){LUA_STRING, .address = payload};
    case JIT_TABLE:
        return (LuaValue){LUA_TABLE, .address = payload};
    case JIT_INTEGER:
        return (LuaValue){LUA_INTEGER, .integer = (int32_t)payload};
    default:
        /* Without GC64, a light userdata has 0xffff at the top. */
        return type < JIT_INTEGER || (shift == 32 && bits >> 48 == 0xffff) ? (LuaValue){LUA_OPAQUE}
                                                                           : number(bits, false);
    }
}

static inline LuaValue decode(Tagging tagging, const unsigned char *bytes, size_t offset, size_t tag_offset)
{
    uint64_t bits = load(bytes, offset, 8);
    if (tagging >= TAGS_JIT)
        return decode_jit(tagging, bits);
    bool is_variant = bytes[tag_offset] & TAG_VARIANT;
    switch (bytes[tag_offset] & TAG_TYPE) {
    case TAG_NIL:
        return (LuaValue){LUA_NIL};
    case TAG_BOOL:
        return (LuaValue){LUA_BOOL, .integer = tagging == TAGS_5_4 ? is_variant : (uint32_t)bits != 0};
    case TAG_NUMBER:
        if (tagging != TAGS_5_1 && is_variant == (tagging == TAGS_5_3))
            return (LuaValue){LUA_INTEGER, .address = bits};
        return number(bits, tagging != TAGS_5_1);
    case TAG_STRING:
        return (LuaValue){LUA_STRING, .address = bits};
    case TAG_TABLE:
        return (LuaValue){LUA_TABLE, .address = bits};
    default:
        return (LuaValue){LUA_OPAQUE};
    }
}

long lua_heap_string(const LuaLayout *layout, LuaValue string, char *into, size_t limit)
{
    unsigned char header[32] = {0};
    if (!memory_read(header, string.address, layout->string.characters))
        return -1;
    unsigned type = header[type_offset(layout)];
    bool is_short = (layout->tagging == TAGS_5_3 || layout->tagging == TAGS_5_4) && !(type & TAG_VARIANT);
    size_t length = is_short ? header[SHORT_LENGTH_OFFSET] : load(header, layout->string.length, 4);
    if ((type & TAG_TYPE) != TAG_STRING ||
        !memory_read(into, string.address + layout->string.characters, MIN(length, limit)))
        return -1;
    return (long)length;
}

bool lua_heap_table(const LuaLayout *layout, uint64_t address, LuaTable *table)
{
    unsigned char header[64] = {0};
    size_t used = MAX(MAX(layout->table.array_size, layout->table.node_count) + 4U,
                      layout->table.nodes + pointer_size(layout));
    if (!memory_read(header, address, used) ||
        header[type_offset(layout)] != (is_jit(layout) ? JIT_TABLE : TAG_TABLE))
        return false;
    *table = (LuaTable){
        .layout = layout,
        .address = address,
        .array = load(header, layout->table.array, pointer_size(layout)),
        .nodes = load(header, layout->table.nodes, pointer_size(layout)),
        .array_size = load(header, layout->table.array_size, 4),
        .node_count = is_jit(layout) ? load(header, layout->table.node_count, 4) + 1
                                     : (size_t)1 << MIN(header[layout->table.node_count], MAX_TABLE_BITS),
    };
    if (layout->tagging == TAGS_5_4 && (header[TABLE_FLAGS_OFFSET] & ARRAY_SIZE_IS_HINT) &&
        table->array_size > 1)
        table->array_size = (size_t)1 << (64 - __builtin_clzl(table->array_size - 1));
    return table->array_size + table->node_count < (size_t)1 << MAX_TABLE_BITS;
}

size_t lua_heap_visit(const LuaTable *table, size_t first, size_t end, LuaVisitor *visit, void *user)
{
    const LuaLayout *layout = table->layout;
    unsigned char bytes[SLOTS_AT_ONCE * MAX_NODE_SIZE];
    for (size_t slot = first; slot < end;) {
        bool in_array = slot < table->array_size;
        size_t stride = !in_array ? layout->node.size : is_jit(layout) ? 8 : 16;
        size_t count = MIN((in_array ? MIN(end, table->array_size) : end) - slot, SLOTS_AT_ONCE);
        uint64_t address =
            in_array ? table->array + slot * stride : table->nodes + (slot - table->array_size) * stride;
        if (!memory_read(bytes, address, count * stride))
            return end;
        for (const unsigned char *at = bytes; count--; at += stride, slot++) {
            LuaValue value = decode(layout->tagging, at, 0, VALUE_TAG_OFFSET);
            if (value.kind == LUA_NIL)
                continue;
            LuaValue key = in_array ? (LuaValue){LUA_INTEGER, .integer = (int64_t)slot + !is_jit(layout)}
                                    : decode(layout->tagging, at, layout->node.key, layout->node.key_tag);
            if (!visit(key, value, user))
                return slot;
        }
    }
    return end;
}

static bool is_just_after(uint64_t pointer, uint64_t state)
{
    return pointer - state - MIN_STATE_SIZE <= MAX_STATE_SIZE - MIN_STATE_SIZE;
}

static bool resembles_state(const uint64_t *words, uint64_t address)
{
    uint8_t tag = (uint8_t)words[1], jit_tag = (uint8_t)(words[1] >> 8),
            jit_32_tag = (uint8_t)(words[0] >> 40);
    return (tag == TAG_THREAD && (is_just_after(words[3], address) || is_just_after(words[4], address))) ||
           (jit_tag == JIT_THREAD && is_just_after(words[2], address)) ||
           (jit_32_tag == JIT_THREAD && is_just_after((uint32_t)words[1], address));
}

size_t lua_heap_find_state(const uint64_t *words, size_t first, size_t end, uint64_t address)
{
    while (first < end && !resembles_state(words + first, address + first * sizeof *words))
        first++;
    return first;
}

/* The registry's first two elements are the main thread and the globals. */
static uint64_t globals_in_registry(const LuaLayout *layout, uint64_t state, uint64_t global)
{
    LuaTable registry;
    if (!lua_heap_table(layout, memory_word(global + REGISTRY_OFFSET, 8), &registry) ||
        memory_word(registry.array, 8) != state)
        return 0;
    return memory_word(registry.array + 16, 8);
}

bool lua_heap_globals(const LuaLayout *layout, uint64_t state, LuaTable *globals)
{
    uint64_t global = memory_word(state + layout->state.global, pointer_size(layout));
    if (!is_just_after(global, state) ||
        memory_word(state + type_offset(layout), 1) != (is_jit(layout) ? JIT_THREAD : TAG_THREAD) ||
        (layout->state.string_count && !memory_word(global + layout->state.string_count, 4)))
        return false;
    uint64_t address = layout->state.globals
                           ? memory_word(state + layout->state.globals, pointer_size(layout))
                           : globals_in_registry(layout, state, global);
    return lua_heap_table(layout, address, globals);
}

typedef struct Sample {
    const LuaLayout *layout;
    size_t sound_keys;
} Sample;

/* A key is sound if its text ends just where its length says. */
static bool count_sound_key(LuaValue key, LuaValue value, void *user)
{
    Sample *sample = user;
    char text[64];
    long length = key.kind == LUA_STRING ? lua_heap_string(sample->layout, key, text, 0) : -1;
    if (length > 0 &&
        memory_read_string(text, key.address + sample->layout->string.characters, sizeof text) == length)
        sample->sound_keys++;
    return true;
}

const LuaLayout *lua_heap_identify(uint64_t state)
{
    Sample best = {0};
    for (size_t i = 0; i < COUNT_OF(layouts); i++) {
        Sample sample = {&layouts[i]};
        LuaTable globals;
        if (lua_heap_globals(sample.layout, state, &globals))
            lua_heap_visit(&globals, globals.array_size,
                           globals.array_size + MIN(globals.node_count, SAMPLE_SLOTS), count_sound_key,
                           &sample);
        if (sample.sound_keys > best.sound_keys)
            best = sample;
    }
    return best.layout;
}

const char *lua_heap_version(const LuaLayout *layout)
{
    return layout->version;
}
