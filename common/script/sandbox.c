#include "common/script/sandbox.h"

#include <errno.h>
#include <setjmp.h>
#include <signal.h>
#include <time.h>
#include <unistd.h>

enum { MEMORY_LIMIT_MB = 128, MAX_REMEMBERED_MATCHES = 10000 };

/* Lua is asked to stop after a second of CPU time, and abandoned if it has not half a second later. */
static const struct itimerspec patience = {.it_value.tv_sec = 1, .it_interval.tv_nsec = 500000000};

#define STUCK "the script is stuck here: it computed for a second without taking a step"
#define FIND_KEY "string.find"
#define SEED_KEY "math.randomseed"

/* Every allocation is on a ring, so that an abandoned state can be freed without running any of it. */
typedef struct Block {
    struct Block *previous, *next;
} Block;

struct Sandbox {
    lua_State *lua;
    const char *script_file;
    Block blocks;
    size_t used;
    timer_t watchdog;
    sigjmp_buf escape;
    lua_State *volatile running;
    volatile sig_atomic_t is_overdue, is_allocating, is_protected;
    bool is_wrecked;
    Location stuck_at;
    Fault grave;
    GHashTable *matches; /* pattern and text -> whether it was found */
};

static _Thread_local Sandbox *watched;

static Sandbox *sandbox_of(lua_State *L)
{
    void *sandbox;
    lua_getallocf(L, &sandbox);
    return sandbox;
}

static void *resize_block(Sandbox *sandbox, void *memory, size_t size)
{
    Block *block = memory ? (Block *)memory - 1 : NULL;
    if (block) {
        block->previous->next = block->next;
        block->next->previous = block->previous;
    }
    block = g_realloc(block, size ? sizeof *block + size : 0);
    if (!block)
        return NULL;
    *block = (Block){&sandbox->blocks, sandbox->blocks.next};
    block->previous->next = block->next->previous = block;
    return block + 1;
}

static void *allocate(void *user, void *memory, size_t old_size, size_t size)
{
    Sandbox *sandbox = user;
    size_t others = sandbox->used - (memory ? old_size : 0), limit = (size_t)MEMORY_LIMIT_MB << 20;
    bool grows = size > (memory ? old_size : 0);
    if (grows && sandbox->running && !sandbox->is_protected && (size > limit || others + size > limit))
        return NULL;
    sandbox->is_allocating = true;
    sandbox->used = others + size;
    memory = resize_block(sandbox, memory, size);
    sandbox->is_allocating = false;
    return memory;
}

Location sandbox_location(lua_State *L)
{
    Location location = {0};
    lua_Debug frame;
    for (int level = 0; !location.script_line && lua_getstack(L, level, &frame); level++) {
        lua_getinfo(L, "Sl", &frame);
        if (frame.source[0] != '@')
            continue;
        if (!location.file)
            location = (Location){g_intern_string(frame.source + 1), frame.currentline};
        if (g_str_equal(frame.source + 1, sandbox_of(L)->script_file))
            location.script_line = frame.currentline;
    }
    return location;
}

/* Raises again on every instruction, so that no pcall can hold it. */
static void stop_hook(lua_State *L, lua_Debug *frame)
{
    Sandbox *sandbox = sandbox_of(L);
    if (!sandbox->stuck_at.file)
        sandbox->stuck_at = sandbox_location(L);
    luaL_error(L, STUCK);
}

static void on_watchdog(int signal)
{
    Sandbox *sandbox = watched;
    if (!sandbox || !sandbox->running)
        return;
    if (sandbox->is_overdue && !sandbox->is_allocating && !sandbox->is_protected)
        siglongjmp(sandbox->escape, 1);
    sandbox->is_overdue = true;
    lua_sethook(sandbox->running, stop_hook, LUA_MASKCOUNT, 1);
}

static void create_watchdog(Sandbox *sandbox)
{
    struct sigaction action = {.sa_handler = on_watchdog, .sa_flags = SA_NODEFER | SA_RESTART};
    struct sigevent event = {.sigev_notify = SIGEV_THREAD_ID, .sigev_signo = SIGVTALRM};
    event._sigev_un._tid = gettid();
    if (sigaction(SIGVTALRM, &action, NULL) != 0 ||
        timer_create(CLOCK_THREAD_CPUTIME_ID, &event, &sandbox->watchdog) != 0)
        g_error("cannot create a timer: %s", g_strerror(errno));
}

static void keep_function(lua_State *L, const char *library, const char *name, const char *key)
{
    lua_getglobal(L, library);
    lua_getfield(L, -1, name);
    lua_setfield(L, LUA_REGISTRYINDEX, key);
    lua_pop(L, 1);
}

Sandbox *sandbox_new(const char *script_file)
{
    Sandbox *sandbox = g_new0(Sandbox, 1);
    sandbox->script_file = g_intern_string(script_file);
    sandbox->blocks = (Block){&sandbox->blocks, &sandbox->blocks};
    sandbox->matches = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    sandbox->lua = lua_newstate(allocate, sandbox);
    sandbox_open_library(sandbox->lua);
    keep_function(sandbox->lua, "string", "find", FIND_KEY);
    keep_function(sandbox->lua, "math", "randomseed", SEED_KEY);
    create_watchdog(sandbox);
    return sandbox;
}

void sandbox_free(Sandbox *sandbox)
{
    timer_delete(sandbox->watchdog);
    for (Block *block = sandbox->blocks.next, *next; block != &sandbox->blocks; block = next) {
        next = block->next;
        g_free(block);
    }
    g_hash_table_unref(sandbox->matches);
    g_free(sandbox->grave.message);
    g_free(sandbox);
}

lua_State *sandbox_lua(Sandbox *sandbox)
{
    return sandbox->lua;
}

void sandbox_seed(Sandbox *sandbox, uint64_t seed)
{
    lua_getfield(sandbox->lua, LUA_REGISTRYINDEX, SEED_KEY);
    lua_pushinteger(sandbox->lua, (lua_Integer)seed);
    lua_call(sandbox->lua, 1, 0);
}

void sandbox_protect(lua_State *L, bool protect)
{
    sandbox_of(L)->is_protected = protect;
}

/* The error on top of L, without the "FILE:LINE: " in front, which Lua may have shortened. */
static char *error_text(lua_State *L, int *line)
{
    const char *raw = lua_isstring(L, -1) ? lua_tostring(L, -1) : "the script raised an error";
    g_autofree char *text = g_utf8_make_valid(raw, -1);
    g_auto(GStrv) parts = g_regex_split_simple("^[^\\n]*?\\.lua:(\\d+): ", text, 0, 0);
    if (g_strv_length(parts) != 3)
        return g_steal_pointer(&text);
    *line = (int)g_ascii_strtoll(parts[1], NULL, 10);
    return g_strdup(parts[2]);
}

static bool has_curly_quotes(const char *line)
{
    g_autofree char *text = g_strndup(line, strcspn(line, "\n"));
    return g_regex_match_simple("[“”‘’„]", text, 0, 0);
}

bool sandbox_load(lua_State *L, const char *file, const char *source, Fault *fault)
{
    g_autofree char *name = g_strconcat("@", file, NULL);
    /* Lua skips a first line with # only in a file that it opens itself. */
    const char *code = source + (*source == '#' ? strcspn(source, "\r\n") : 0);
    if (luaL_loadbufferx(L, code, strlen(code), name, "t") == LUA_OK)
        return true;
    int line = 1;
    g_autofree char *text = error_text(L, &line);
    lua_pop(L, 1);
    bool is_script = g_str_equal(file, sandbox_of(L)->script_file);
    bool is_curly = (strstr(text, "<\\226>") || strstr(text, "unfinished string")) &&
                    has_curly_quotes(source_line(source, line));
    fault->location = (Location){g_intern_string(file), line, is_script ? line : 0};
    fault->message = g_strdup(is_curly ? "this line has curly quotes; Lua needs straight ones (\")" : text);
    return false;
}

static int resume_watched(Sandbox *sandbox, lua_State *thread, int arguments)
{
    int results;
    if (sigsetjmp(sandbox->escape, false)) {
        sandbox->is_wrecked = true;
        return LUA_ERRRUN;
    }
    sandbox->running = thread;
    timer_settime(sandbox->watchdog, 0, &patience, NULL);
    return lua_resume(thread, NULL, arguments, &results);
}

static void keep_grave_fault(Sandbox *sandbox, Location location, const char *message)
{
    if (!sandbox->grave.message)
        sandbox->grave = (Fault){location, g_strdup(message)};
}

static void describe_fault(Sandbox *sandbox, lua_State *thread, int status, Fault *fault)
{
    int line;
    fault->location = sandbox->stuck_at.file ? sandbox->stuck_at : sandbox_location(thread);
    if (sandbox->is_overdue)
        fault->message = g_strdup(STUCK);
    else if (status == LUA_ERRMEM)
        fault->message = g_strdup_printf("the script needs more than %d MB of memory", MEMORY_LIMIT_MB);
    else
        fault->message = error_text(thread, &line);
}

static int resume(Sandbox *sandbox, lua_State *thread, int arguments, Fault *fault)
{
    watched = sandbox;
    sandbox->is_overdue = false;
    sandbox->stuck_at = (Location){0};
    int status = resume_watched(sandbox, thread, arguments);
    sandbox->running = NULL;
    watched = NULL;
    timer_settime(sandbox->watchdog, 0, &(struct itimerspec){0}, NULL);
    if (sandbox->is_overdue)
        status = LUA_ERRRUN;
    if (status != LUA_OK && status != LUA_YIELD)
        describe_fault(sandbox, thread, status, fault);
    return status;
}

int sandbox_resume(Sandbox *sandbox, lua_State *thread, int arguments, Fault *fault)
{
    int status = resume(sandbox, thread, arguments, fault);
    if (sandbox->is_overdue)
        keep_grave_fault(sandbox, fault->location, fault->message);
    return status;
}

const Fault *sandbox_grave_fault(const Sandbox *sandbox)
{
    return sandbox->grave.message ? &sandbox->grave : NULL;
}

void sandbox_forgive(Sandbox *sandbox)
{
    g_clear_pointer(&sandbox->grave.message, g_free);
}

bool sandbox_is_wrecked(const Sandbox *sandbox)
{
    return sandbox->is_wrecked;
}

static bool find_pattern(Sandbox *sandbox, const char *pattern, Location location, const char *text)
{
    lua_State *thread = lua_newthread(sandbox->lua);
    lua_getfield(thread, LUA_REGISTRYINDEX, FIND_KEY);
    lua_pushstring(thread, text);
    lua_pushstring(thread, pattern);
    Fault fault = {0};
    bool found = resume(sandbox, thread, 2, &fault) == LUA_OK && lua_toboolean(thread, 1);
    if (fault.message)
        keep_grave_fault(sandbox, location, fault.message);
    g_free(fault.message);
    if (!sandbox->is_wrecked)
        lua_pop(sandbox->lua, 1);
    return found;
}

bool sandbox_matches(Sandbox *sandbox, const char *pattern, Location location, const char *text)
{
    g_autofree char *key = g_strdup_printf("%zu:%s%s", strlen(pattern), pattern, text);
    void *known;
    if (g_hash_table_lookup_extended(sandbox->matches, key, NULL, &known))
        return known;
    bool found = !sandbox->is_wrecked && find_pattern(sandbox, pattern, location, text);
    if (g_hash_table_size(sandbox->matches) >= MAX_REMEMBERED_MATCHES)
        g_hash_table_remove_all(sandbox->matches);
    g_hash_table_insert(sandbox->matches, g_steal_pointer(&key), GINT_TO_POINTER(found));
    return found;
}
