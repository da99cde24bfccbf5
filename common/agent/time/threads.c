#include "common/agent/time/threads.h"
#include "common/agent/time/callers.h"

#include <errno.h>
#include <signal.h>
#include <threads.h>

/* What a new thread is to run: one of the two functions. */
typedef struct Start {
    Thread *thread;
    void *(*run_pointer)(void *);
    int (*run_int)(void *);
    void *data;
} Start;

Thread *threads;
Thread *_Atomic threads_leader;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static _Atomic unsigned game_threads;
static pthread_key_t exit_key;
static AGENT_THREAD_LOCAL Thread *self;

void threads_lock(void)
{
    pthread_mutex_lock(&lock);
}

void threads_unlock(void)
{
    pthread_mutex_unlock(&lock);
}

static void *allocate(size_t size)
{
    return calloc(1, size) ?: (abort(), NULL);
}

static Thread *enlist(bool is_agents)
{
    static unsigned count;
    Thread *thread = allocate(sizeof *thread), **end = &threads;
    threads_lock();
    *thread = (Thread){.number = count++, .is_agents = is_agents, .stat_fd = -1};
    while (*end)
        end = &(*end)->next;
    *end = thread;
    threads_unlock();
    return thread;
}

static void delist(Thread *thread)
{
    threads_lock();
    Thread **link = &threads;
    while (*link != thread)
        link = &(*link)->next;
    *link = thread->next;
    if (threads_leader == thread)
        threads_leader = NULL;
    threads_unlock();
    if (thread->stat_fd >= 0)
        REAL(close)(thread->stat_fd);
    free(thread);
}

static void on_exit_thread(void *thread)
{
    agent_depth = 1;
    self = NULL;
    if (agent_active)
        delist(thread);
}

static void create_exit_key(void)
{
    pthread_key_create(&exit_key, on_exit_thread);
}

static void become(Thread *thread)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, create_exit_key);
    pthread_setspecific(exit_key, thread);
    threads_lock();
    thread->id = gettid();
    thread->handle = pthread_self();
    thread->depth = &agent_depth;
    threads_unlock();
    self = thread;
}

Thread *threads_self(void)
{
    if (!self)
        become(enlist(false));
    return self;
}

bool threads_callback_is_running(void)
{
    bool is_running = false;
    if (threads_self()->is_agents)
        return false;
    threads_lock();
    for (const Thread *thread = threads; thread; thread = thread->next)
        is_running |= thread->is_agents && !thread->is_parked;
    threads_unlock();
    return is_running;
}

void threads_report(void)
{
    if (game_threads)
        agent_fact("threads", "%u", game_threads);
}

/* The creator enlists the thread, so that time cannot move before it has run. */
static Start *start_new(Start start, bool is_agents)
{
    game_threads += !is_agents;
    threads_report();
    start.thread = enlist(is_agents);
    return memcpy(allocate(sizeof start), &start, sizeof start);
}

static void start_abandon(Start *start)
{
    delist(start->thread);
    free(start);
}

static Start start_take(Start *given)
{
    agent_depth = 1;
    Start start = *given;
    free(given);
    become(start.thread);
    agent_depth = start.thread->is_agents;
    return start;
}

static int run_int(void *given)
{
    Start start = start_take(given);
    return start.run_int(start.data);
}

static void *run_pointer(void *given)
{
    Start start = start_take(given);
    return start.run_pointer ? start.run_pointer(start.data) : (void *)(intptr_t)start.run_int(start.data);
}

static int create(pthread_t *handle, const pthread_attr_t *attributes, Start *start)
{
    int error = REAL(pthread_create)(handle, attributes, run_pointer, start);
    if (error)
        start_abandon(start);
    return error;
}

static void launch_agents(const char *name, Start *start)
{
    sigset_t outside, before;
    sigemptyset(&outside);
    for (int number = SIGHUP; number <= SIGQUIT; number++)
        sigaddset(&outside, number);
    sigaddset(&outside, SIGTERM);
    sigaddset(&outside, SIGALRM);
    pthread_sigmask(SIG_BLOCK, &outside, &before);
    pthread_t handle;
    int error = create(&handle, NULL, start);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    if (error)
        agent_fault("cannot start a thread for the game's %s: %s", name, strerror(error));
    else
        pthread_detach(handle);
}

void threads_start_agents(const char *name, int (*run)(void *), void *data)
{
    Start *start = start_new((Start){.run_int = run, .data = data}, true);
    start->thread->run = run;
    start->thread->data = data;
    launch_agents(name, start);
}

bool threads_suspend(void)
{
    bool are_idle = true;
    threads_lock();
    for (Thread *thread = threads; thread; thread = thread->next) {
        are_idle &= thread == self ||
                    (thread->is_agents && thread->is_parked && thread->wait->channel == thread->data);
        if (thread->stat_fd >= 0)
            REAL(close)(thread->stat_fd);
        thread->stat_fd = -1;
    }
    return are_idle;
}

void threads_revive(void)
{
    self->id = gettid();
    for (Thread *thread = threads; thread; thread = thread->next) {
        if (thread == self)
            continue;
        *thread = (Thread){thread->next, thread->number, true, thread->run, thread->data, .stat_fd = -1};
        Start start = {thread, .run_int = thread->run, .data = thread->data};
        launch_agents("callbacks", memcpy(allocate(sizeof start), &start, sizeof start));
    }
    threads_unlock();
}

int hook_pthread_create(pthread_t *handle, const pthread_attr_t *attributes, void *(*run)(void *), void *data)
{
    if (caller_starts_system_thread(run, data))
        return REAL(pthread_create)(handle, attributes, run, data);
    return create(handle, attributes, start_new((Start){.run_pointer = run, .data = data}, false));
}

int hook_thrd_create(pthread_t *handle, int (*run)(void *), void *data)
{
    int error = create(handle, NULL, start_new((Start){.run_int = run, .data = data}, false));
    return error ? thrd_error : thrd_success;
}

static SDL_Thread *abandon_unless(SDL_Thread *created, Start *start)
{
    if (!created)
        start_abandon(start);
    return created;
}

SDL_Thread *hook_SDL_CreateThread(SDL_ThreadFunction run, const char *name, void *data)
{
    Start *start = start_new((Start){.run_int = run, .data = data}, false);
    return abandon_unless(REAL(SDL_CreateThread)(run_int, name, start), start);
}

SDL_Thread *hook_SDL_CreateThreadWithStackSize(SDL_ThreadFunction run, const char *name, const size_t stack,
                                               void *data)
{
    Start *start = start_new((Start){.run_int = run, .data = data}, false);
    return abandon_unless(REAL(SDL_CreateThreadWithStackSize)(run_int, name, stack, start), start);
}

int hook_pthread_cancel(pthread_t handle)
{
    int error = REAL(pthread_cancel)(handle);
    scheduler_interrupt(handle);
    return error;
}
