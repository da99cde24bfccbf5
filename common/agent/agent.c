#include "common/agent/areas.h"
#include "common/agent/link.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
#include <xxhash.h>

WireSettings agent_settings;
bool agent_started;
bool agent_active;
/* Lowered for the thread that loads the agent, and for those that the game is seen to start. */
AGENT_THREAD_LOCAL int agent_depth = 1;

static int link_fd = -1;
static int settings_fd = -1;
static bool faulted;

/* The claim is a record lock, which exec keeps, fork does not inherit, and exit drops. */
static const struct flock whole_file = {.l_type = F_WRLCK};

static bool read_settings(void)
{
    const char *variable = getenv(WIRE_LINK_VARIABLE);
    if (!variable)
        return false;
    char *comma;
    int socket_fd = (int)strtol(variable, &comma, 10);
    int file_fd = *comma ? (int)strtol(comma + 1, NULL, 10) : -1;
    if (pread(file_fd, &agent_settings, sizeof agent_settings, 0) != sizeof agent_settings ||
        agent_settings.version != WIRE_VERSION)
        return false;
    link_fd = socket_fd;
    settings_fd = file_fd;
    return true;
}

static bool claimed_by_another(void)
{
    struct flock holder = whole_file;
    return fcntl(settings_fd, F_GETLK, &holder) != 0 || holder.l_type != F_UNLCK;
}

static void leave_child_alone(void)
{
    agent_active = false;
    link_forget();
}

static void activate(void)
{
    static bool ever_active;
    agent_active = true;
    if (ever_active)
        return;
    ever_active = true;
    /* The log is a pipe, and a server's ready line must not wait in a buffer. */
    setvbuf(stdout, NULL, _IOLBF, 0);
    pthread_atfork(NULL, NULL, leave_child_alone);
    time_start();
}

__attribute__((constructor)) void agent_start(void)
{
    if (agent_started || !environ)
        return;
    agent_started = true;
    int saved_errno = errno;
    if (read_settings() && !claimed_by_another()) {
        /* Games read the clock before they start SDL, so likely ones are hooked ahead of their claim. */
        if (getpid() == agent_settings.launched_pid || agent_settings.is_server ||
            dlsym(RTLD_NEXT, "SDL_Init"))
            activate();
    }
    agent_depth--;
    errno = saved_errno;
}

bool agent_claim(void)
{
    agent_start();
    if (link_is_open() || faulted || settings_fd < 0)
        return link_is_open() && !faulted;
    int saved_errno = errno;
    agent_depth++;
    agent_active = fcntl(settings_fd, F_SETLK, &whole_file) == 0;
    if (agent_active) {
        activate();
        crash_watch();
        link_open(link_fd);
    }
    agent_depth--;
    errno = saved_errno;
    return agent_active;
}

void agent_release_claim(void)
{
    fcntl(settings_fd, F_SETLK, &(struct flock){.l_type = F_UNLCK});
}

void agent_inherit_claim(void)
{
    agent_settings.launched_pid = getpid();
    agent_active = fcntl(settings_fd, F_SETLK, &whole_file) == 0 &&
                   pwrite(settings_fd, &agent_settings.launched_pid, sizeof agent_settings.launched_pid,
                          offsetof(WireSettings, launched_pid)) > 0;
}

/* Whether KEY last had another value. Forgetting one only costs a repeated message. */
static bool fact_is_new(const char *key, const char *value)
{
    static uint64_t last_values[256];
    uint64_t key_hash = XXH3_64bits(key, strlen(key));
    uint64_t hash = XXH3_64bits_withSeed(value, strlen(value), key_hash);
    return __atomic_exchange_n(&last_values[key_hash % COUNT_OF(last_values)], hash, __ATOMIC_RELAXED) !=
           hash;
}

void agent_fact(const char *key, const char *format, ...)
{
    char value[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(value, sizeof value, format, arguments);
    va_end(arguments);
    if (link_is_open() && fact_is_new(key, value))
        link_send(WIRE_FACT, key, strlen(key) + 1, value, strlen(value) + 1);
}

void agent_fault(const char *format, ...)
{
    char reason[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
    if (!faulted) {
        faulted = true;
        link_send(WIRE_FAULT, reason, strlen(reason) + 1, NULL, 0);
        link_flush();
    }
    agent_active = false;
}

void agent_reserve(void *items, size_t *capacity, size_t count, size_t item_size)
{
    if (count <= *capacity)
        return;
    size_t grown = count > *capacity * 2 ? count : *capacity * 2;
    char *block = reallocarray(*(void **)items, grown, item_size);
    if (!block)
        abort();
    memset(block + *capacity * item_size, 0, (grown - *capacity) * item_size);
    *(void **)items = block;
    *capacity = grown;
}
