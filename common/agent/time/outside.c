#include "common/agent/time/outside.h"
#include "common/agent/time/clock.h"

#include <errno.h>
#include <netinet/in.h>
#include <stdatomic.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <xxhash.h>

/* Real time for an answer to begin, for more of it to follow, and for a child process to end. */
#define ANSWER_NS (5 * NS_PER_SECOND)
#define SEQUEL_NS (20 * NS_PER_MS)
#define CHILD_NS (2 * NS_PER_SECOND)
#define CHILD_LOOK_NS (100 * NS_PER_MS)

typedef struct Stream {
    _Atomic int fd_plus_one;
    _Atomic bool is_unanswered; /* more sends earn no more time, or a log would hold the game back for ever */
    _Atomic int64_t awaited_until_ns;
} Stream;

static Stream streams[32];
static _Atomic bool has_streams;

static struct {
    bool is_alive;
    int64_t next_look_ns; /* in game time */
    int64_t awaited_until_ns;
} child;

typedef char Marker[sizeof agent_settings.home + 32];

/* A file beside HOME, since the run's processes share nothing else. */
static const char *marker_for(const struct sockaddr *address, socklen_t size, Marker marker)
{
    const char *path = ((const struct sockaddr_un *)address)->sun_path;
    size_t room = size - LESSER(size, offsetof(struct sockaddr_un, sun_path));
    uint64_t key = address->sa_family == AF_UNIX
                       ? XXH3_64bits(path, room && *path ? strnlen(path, room) : room)
                       : ((const struct sockaddr_in *)address)->sin_port;
    snprintf(marker, sizeof(Marker), "%s/../bound-%lx", agent_settings.home, (unsigned long)key);
    return marker;
}

static bool is_stream_address(int fd, const struct sockaddr *address)
{
    int type = 0;
    getsockopt(fd, SOL_SOCKET, SO_TYPE, &type, &(socklen_t){sizeof type});
    return type == SOCK_STREAM && address &&
           (address->sa_family == AF_INET || address->sa_family == AF_INET6 || address->sa_family == AF_UNIX);
}

void outside_note_bound(int fd, const struct sockaddr *wanted, socklen_t size)
{
    int saved_errno = errno;
    struct sockaddr_storage given;
    socklen_t given_size = sizeof given;
    if (is_stream_address(fd, wanted) && getsockname(fd, (struct sockaddr *)&given, &given_size) == 0) {
        mknod(marker_for(wanted, size, (Marker){0}), S_IFREG, 0);
        mknod(marker_for((struct sockaddr *)&given, given_size, (Marker){0}), S_IFREG, 0);
    }
    errno = saved_errno;
}

static Stream *find(int fd)
{
    for (size_t i = 0; has_streams && fd >= 0 && i < COUNT_OF(streams); i++)
        if (streams[i].fd_plus_one == fd + 1)
            return &streams[i];
    return NULL;
}

static void await(Stream *stream, int64_t span_ns, bool is_unanswered)
{
    stream->awaited_until_ns = clock_wall_ns() + span_ns;
    stream->is_unanswered = is_unanswered;
}

bool outside_note_calling(int fd, const struct sockaddr *address, socklen_t size)
{
    int saved_errno = errno;
    bool is_outside =
        is_stream_address(fd, address) && access(marker_for(address, size, (Marker){0}), F_OK) != 0;
    for (size_t i = 0; is_outside && !find(fd) && i < COUNT_OF(streams); i++) {
        if (atomic_compare_exchange_strong(&streams[i].fd_plus_one, &(int){0}, fd + 1)) {
            has_streams = true;
            await(&streams[i], ANSWER_NS, true);
        }
    }
    errno = saved_errno;
    return is_outside;
}

ssize_t outside_note_sent(int fd, ssize_t size)
{
    Stream *stream = size > 0 ? find(fd) : NULL;
    if (stream && !stream->is_unanswered)
        await(stream, ANSWER_NS, true);
    return size;
}

ssize_t outside_note_heard(int fd, ssize_t size)
{
    Stream *stream = size >= 0 ? find(fd) : NULL;
    if (stream)
        await(stream, size ? SEQUEL_NS : 0, false);
    if (stream && size)
        agent_fact(FACT_OUTSIDE, "yes");
    return size;
}

void outside_forget(int fd)
{
    Stream *stream = find(fd);
    if (stream) {
        stream->awaited_until_ns = 0;
        stream->fd_plus_one = 0;
    }
}

static bool has_living_child(void)
{
    siginfo_t ended = {0};
    return waitid(P_ALL, 0, &ended, WEXITED | WNOHANG | WNOWAIT) == 0 && ended.si_pid == 0;
}

/* What a wrapper started before it became the game is not the game's to wait for. */
void outside_start(void)
{
    child.is_alive = has_living_child();
}

static bool child_is_awaited(int64_t target_ns)
{
    if (child.awaited_until_ns || target_ns >= child.next_look_ns) {
        bool was_alive = child.is_alive;
        child.is_alive = has_living_child();
        child.next_look_ns = clock_after(CHILD_LOOK_NS);
        if (child.is_alive && !was_alive)
            child.awaited_until_ns = clock_wall_ns() + CHILD_NS;
        else if (!child.is_alive || clock_wall_ns() >= child.awaited_until_ns)
            child.awaited_until_ns = 0;
    }
    return child.awaited_until_ns;
}

bool outside_is_awaited(int64_t target_ns)
{
    int64_t wall_ns = has_streams ? clock_wall_ns() : NEVER_NS;
    for (size_t i = 0; has_streams && i < COUNT_OF(streams); i++)
        if (wall_ns < streams[i].awaited_until_ns)
            return true;
    return child_is_awaited(target_ns);
}
