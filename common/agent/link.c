#include "common/agent/link.h"

#include "common/agent/areas.h"
#include "common/agent/fork/mould.h"
#include "common/agent/handover.h"
#include "common/agent/tick.h"
#include "common/agent/tree.h"

#include <errno.h>
#include <pthread.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { FLUSH_BYTES = 128 << 10, READ_BYTES = 64 << 10 };

typedef struct Buffer {
    char *bytes;
    size_t capacity, size;
} Buffer;

static int link_fd = -1;
static pid_t owner;
static pthread_mutex_t sending = PTHREAD_MUTEX_INITIALIZER;
static Buffer outgoing, incoming, message;
static size_t incoming_read;
static Descriptors attached;
static int64_t horizon_ns = NEVER_NS;
static bool sent_to_peer;

bool link_is_open(void)
{
    return link_fd >= 0;
}

void link_forget(void)
{
    link_fd = -1;
    outgoing.size = incoming.size = incoming_read = 0;
    sending = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
}

/* With the host gone there is nobody to report to, and no process may outlive a run. */
static void check_transfer(ssize_t result)
{
    if (result == 0 || (result < 0 && errno != EINTR))
        _exit(1);
}

static void write_all(const void *bytes, size_t size)
{
    int saved_errno = errno;
    agent_depth++;
    for (size_t done = 0; done < size;) {
        ssize_t written = send(link_fd, (const char *)bytes + done, size - done, MSG_NOSIGNAL);
        check_transfer(written);
        done += written > 0 ? (size_t)written : 0;
    }
    agent_depth--;
    errno = saved_errno;
}

static void flush_locked(void)
{
    size_t size = outgoing.size;
    outgoing.size = 0;
    write_all(outgoing.bytes, size);
}

void link_send(WireType type, const void *head, size_t head_size, const void *tail, size_t tail_size)
{
    if (!link_is_open())
        return;
    WireHeader header = {type, (uint32_t)(head_size + tail_size)};
    pthread_mutex_lock(&sending);
    size_t end = outgoing.size + sizeof header + header.size;
    RESERVE(outgoing.bytes, outgoing.capacity, end);
    char *next = mempcpy(outgoing.bytes + outgoing.size, &header, sizeof header);
    if (head_size)
        next = mempcpy(next, head, head_size);
    if (tail_size)
        memcpy(next, tail, tail_size);
    outgoing.size = end;
    if (end > FLUSH_BYTES)
        flush_locked();
    pthread_mutex_unlock(&sending);
}

__attribute__((destructor)) void link_flush(void)
{
    pthread_mutex_lock(&sending);
    flush_locked();
    pthread_mutex_unlock(&sending);
}

void link_settle(void)
{
    if (syscall(SYS_getpid) != owner)
        return;
    handover_return();
    link_flush();
}

void link_send_dying(WireType type, const void *payload, size_t size)
{
    if (!link_is_open())
        return;
    WireHeader header = {type, (uint32_t)size};
    flush_locked();
    write_all(&header, sizeof header);
    write_all(payload, size);
    agent_depth++;
    for (char byte;;)
        check_transfer(recv(link_fd, &byte, 1, 0));
}

static void receive(void *bytes, size_t size)
{
    RESERVE(incoming.bytes, incoming.capacity, READ_BYTES);
    while (size > 0) {
        if (incoming_read == incoming.size) {
            ssize_t received = descriptors_receive(link_fd, incoming.bytes, incoming.capacity, &attached);
            check_transfer(received);
            incoming.size = received > 0 ? (size_t)received : 0;
            incoming_read = 0;
        }
        size_t part = size < incoming.size - incoming_read ? size : incoming.size - incoming_read;
        bytes = mempcpy(bytes, incoming.bytes + incoming_read, part);
        incoming_read += part;
        size -= part;
    }
}

static void be_copied(void)
{
    int fd = link_fd; /* a fork forgets it */
    handover_give_up();
    mould_serve(fd);
    link_fd = fd;
    owner = (pid_t)syscall(SYS_getpid);
}

static void obey(uint32_t type, const void *payload, size_t size)
{
    switch (type) {
    case WIRE_FORK:
        be_copied();
        break;
    case WIRE_LEND:
        handover_borrow(*(const uint32_t *)payload, &attached);
        break;
    case WIRE_TURNS:
        handover_begin(payload);
        break;
    case WIRE_STOP_AFTER:
        tick_stop_after(*(const uint32_t *)payload);
        break;
    case WIRE_INJECT:
        input_inject(payload);
        break;
    case WIRE_GM:
        sdk_queue_gm(payload);
        break;
    case WIRE_GM_FUNCTION:
        sdk_store_gm_function(payload, (const char *)payload + strlen(payload) + 1);
        break;
    case WIRE_WATCH_SYMBOLS:
        symbols_watch(payload, size);
        break;
    case WIRE_WATCH_LUA:
        lua_globals_watch(payload, size);
        break;
    case WIRE_IGNORE:
        tree_ignore(payload, size);
        break;
    case WIRE_HOLD_CAPTURE:
        input_hold_capture(*(const uint32_t *)payload);
        break;
    case WIRE_LAG:
        net_set_lag(*(const int64_t *)payload);
        break;
    default:
        draw_obey(type, payload);
        link_flush();
    }
}

static WireRun await_run(void)
{
    link_flush();
    for (WireHeader header;;) {
        receive(&header, sizeof header);
        RESERVE(message.bytes, message.capacity, (size_t)header.size + sizeof(WireRun));
        receive(message.bytes, header.size);
        if (header.type == WIRE_RUN)
            return *(const WireRun *)message.bytes;
        obey(header.type, message.bytes, header.size);
    }
}

void link_open(int fd)
{
    link_fd = fd;
    owner = (pid_t)syscall(SYS_getpid);
    WireHello hello = {WIRE_VERSION, owner};
    link_send(WIRE_HELLO, &hello, sizeof hello, NULL, 0);
    WireRun run = await_run();
    horizon_ns = run.horizon_ns;
    clock_advance_to(run.now_ns);
}

int64_t link_horizon_ns(void)
{
    return horizon_ns;
}

void link_note_sent(void)
{
    __atomic_store_n(&sent_to_peer, true, __ATOMIC_RELAXED);
}

bool link_has_sent(void)
{
    return __atomic_load_n(&sent_to_peer, __ATOMIC_RELAXED);
}

int64_t link_yield(WireYield yield)
{
    yield.now_ns = clock_now_ns();
    yield.sent = __atomic_exchange_n(&sent_to_peer, false, __ATOMIC_RELAXED);
    int saved_errno = errno;
    agent_depth++;
    WireRun run;
    if (!handover_yield(&yield, &run)) {
        link_send(WIRE_YIELD, &yield, sizeof yield, NULL, 0);
        run = await_run();
    }
    agent_depth--;
    errno = saved_errno;
    horizon_ns = run.horizon_ns;
    return run.now_ns;
}
