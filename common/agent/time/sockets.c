/* The sockets of a game with peers: a call that would block lets the other processes run instead. */
#include "common/agent/link.h"
#include "common/agent/time/clock.h"
#include "common/agent/time/lag.h"
#include "common/agent/time/outside.h"
#include "common/agent/time/polls.h"
#include "common/agent/time/ports.h"
#include "common/agent/time/timer_files.h"

#include <errno.h>
#include <fcntl.h>
#include <netinet/in.h>
#include <netinet/tcp.h>

typedef enum SocketKind { NOT_A_SOCKET, SOCKET_STREAM, SOCKET_PACKETS } SocketKind;

enum { ROOM_WORTH_A_TURN = 16 << 10 };

/* For a descriptor that is no socket of the run. NOTE is one of outside.h's. */
#define RETURN_NOTED(note, name, fd, ...)              \
    do {                                               \
        ssize_t result;                                \
        AS_GAME(result = REAL(name)(fd, __VA_ARGS__)); \
        return note(fd, result);                       \
    } while (0)

static _Atomic uint8_t kinds[1 << 16];

static SocketKind kind_of(int fd)
{
    return (size_t)fd < COUNT_OF(kinds) ? kinds[fd] : NOT_A_SOCKET;
}

static int adopt(int fd, SocketKind kind)
{
    if ((size_t)fd >= COUNT_OF(kinds))
        return fd;
    kinds[fd] = kind;
    if (kind == SOCKET_STREAM) {
        /* The kernel would hold small writes back, and pace large ones, by the real clock. */
        int saved_errno = errno;
        setsockopt(fd, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
        setsockopt(fd, IPPROTO_TCP, TCP_CONGESTION, "reno", strlen("reno"));
        errno = saved_errno;
    }
    return fd;
}

/* fclose() and dup2() end a socket unseen, and a file may have got its number since. */
static bool is_still_socket(int fd)
{
    if (kind_of(fd) && !isfdtype(fd, S_IFSOCK))
        adopt(fd, NOT_A_SOCKET);
    return kind_of(fd);
}

static bool blocks(int fd, int flags)
{
    return !(flags & MSG_DONTWAIT) && !(fcntl(fd, F_GETFL) & O_NONBLOCK);
}

/* A peer may be waiting for room to write. Waking it after every read would double the turns taken. */
static void note_read(size_t size, bool is_urgent)
{
    static _Atomic size_t unannounced;
    unannounced += size;
    if (unannounced >= (is_urgent ? 1 : ROOM_WORTH_A_TURN)) {
        unannounced = 0;
        link_note_sent();
    }
}

/* A client may talk to its server before it starts SDL, and the server runs only while it is scheduled. */
static void note_calling(int fd, const struct sockaddr *address)
{
    if (kind_of(fd) && address && address->sa_family != AF_UNIX && !agent_settings.is_server)
        agent_claim();
}

/* Returns false, with errno set, if the socket's own timeout ran out first. */
static bool await_socket(int fd, short events)
{
    struct timeval limit = {0};
    getsockopt(fd, SOL_SOCKET, events == POLLIN ? SO_RCVTIMEO : SO_SNDTIMEO, &limit,
               &(socklen_t){sizeof limit});
    int64_t limit_ns = timespec_to_ns(&(struct timespec){limit.tv_sec, limit.tv_usec * NS_PER_US});
    note_read(0, true);
    if (polls_await(fd, events, limit_ns ? clock_after(limit_ns) : NEVER_NS))
        return true;
    errno = EAGAIN;
    return false;
}

/* Returns whether to go on and make the real call, which will not block on one of the game's sockets. */
static bool await_input(int fd, int flags)
{
    if (!kind_of(fd))
        return true;
    if (blocks(fd, flags))
        return await_socket(fd, POLLIN);
    clock_note_spin();
    return true;
}

int hook_socket(int domain, int type, int protocol)
{
    int fd = REAL(socket)(domain, type, protocol);
    if (!agent_settings.has_peers || (domain != AF_INET && domain != AF_INET6 && domain != AF_UNIX))
        return fd;
    return adopt(fd,
                 (type & ~(SOCK_NONBLOCK | SOCK_CLOEXEC)) == SOCK_STREAM ? SOCKET_STREAM : SOCKET_PACKETS);
}

int hook_bind(int fd, const struct sockaddr *address, socklen_t size)
{
    if (agent_settings.is_server && kind_of(fd))
        agent_claim();
    int result = ports_bind(fd, address, size);
    if (result == 0)
        outside_note_bound(fd, address, size);
    return result;
}

int hook_connect(int fd, const struct sockaddr *address, socklen_t size)
{
    note_calling(fd, address);
    if (kind_of(fd))
        link_note_sent();
    struct sockaddr_storage moved;
    int result;
    AS_GAME(result = REAL(connect)(fd, ports_outgoing(address, size, &moved), size));
    if ((result == 0 || errno == EINPROGRESS) && outside_note_calling(fd, address, size))
        adopt(fd, NOT_A_SOCKET);
    return result;
}

int hook_accept4(int fd, struct sockaddr *address, socklen_t *size, int flags)
{
    if (!kind_of(fd))
        RETURN_AS_GAME(accept4, fd, address, size, flags);
    return await_input(fd, 0) ? adopt(REAL(accept4)(fd, address, size, flags), kind_of(fd)) : -1;
}

int hook_accept(int fd, struct sockaddr *address, socklen_t *size)
{
    return hook_accept4(fd, address, size, 0);
}

int hook_shutdown(int fd, int how)
{
    if (kind_of(fd) && how != SHUT_RD && lag_applies(fd)) {
        lag_hold_shutdown(fd, how);
        return 0;
    }
    if (kind_of(fd))
        link_note_sent();
    return REAL(shutdown)(fd, how);
}

int hook_close(int fd)
{
    if (kind_of(fd)) {
        lag_outlive(fd);
        adopt(fd, NOT_A_SOCKET);
        link_note_sent();
    }
    outside_forget(fd);
    timer_files_forget(fd);
    return REAL(close)(fd);
}

/* If the call blocks, goes on with a transfer of which DONE bytes are done, until it is whole or fails. */
static ssize_t finish(int fd, const struct msghdr *message, int flags, size_t done, short direction)
{
    size_t skipped = 0;
    for (size_t i = 0; i < message->msg_iovlen; skipped += message->msg_iov[i++].iov_len) {
        const struct iovec *part = &message->msg_iov[i];
        while (done < skipped + part->iov_len) {
            if (!blocks(fd, flags) || !await_socket(fd, direction))
                return done;
            char *rest = (char *)part->iov_base + (done - skipped);
            size_t size = skipped + part->iov_len - done;
            ssize_t moved = direction == POLLIN ? REAL(recv)(fd, rest, size, flags | MSG_DONTWAIT)
                                                : REAL(send)(fd, rest, size, flags | MSG_DONTWAIT);
            if (moved == 0 || (moved < 0 && errno != EAGAIN))
                return done;
            done += GREATER(moved, 0);
            link_note_sent();
        }
    }
    return done;
}

ssize_t hook_recvmsg(int fd, struct msghdr *message, int flags)
{
    if (!kind_of(fd))
        RETURN_NOTED(outside_note_heard, recvmsg, fd, message, flags);
    ssize_t size = REAL(recvmsg)(fd, message, flags | MSG_DONTWAIT);
    while (size < 0 && errno == EAGAIN) {
        if (!blocks(fd, flags)) {
            clock_note_spin();
            return -1;
        }
        if (!await_socket(fd, POLLIN))
            return -1;
        size = REAL(recvmsg)(fd, message, flags | MSG_DONTWAIT);
    }
    if (size <= 0 || kind_of(fd) != SOCKET_STREAM || (flags & MSG_PEEK))
        return size;
    note_read(size, false);
    return flags & MSG_WAITALL ? finish(fd, message, flags, size, POLLIN) : size;
}

ssize_t hook_recvfrom(int fd, void *bytes, size_t size, int flags, struct sockaddr *from,
                      socklen_t *from_size)
{
    struct msghdr message = {from, from && from_size ? *from_size : 0, &(struct iovec){bytes, size}, 1};
    socklen_t room = message.msg_namelen;
    ssize_t received = hook_recvmsg(fd, &message, flags);
    if (received >= 0 && from && from_size) {
        *from_size = message.msg_namelen;
        ports_incoming(from, LESSER(room, *from_size));
    }
    return received;
}

ssize_t hook___recvfrom_chk(int fd, void *bytes, size_t size, size_t room, int flags, struct sockaddr *from,
                            socklen_t *from_size)
{
    if (size > room)
        return REAL(__recvfrom_chk)(fd, bytes, size, room, flags, from, from_size);
    return hook_recvfrom(fd, bytes, size, flags, from, from_size);
}

ssize_t hook_recv(int fd, void *bytes, size_t size, int flags)
{
    return hook_recvfrom(fd, bytes, size, flags, NULL, NULL);
}

ssize_t hook___recv_chk(int fd, void *bytes, size_t size, size_t room, int flags)
{
    return hook___recvfrom_chk(fd, bytes, size, room, flags, NULL, NULL);
}

ssize_t hook_read(int fd, void *bytes, size_t size)
{
    if (timer_files_hold(fd) && blocks(fd, 0))
        polls_await(fd, POLLIN, NEVER_NS);
    if (size == 0 || !is_still_socket(fd))
        RETURN_NOTED(outside_note_heard, read, fd, bytes, size);
    return hook_recv(fd, bytes, size, 0);
}

ssize_t hook___read_chk(int fd, void *bytes, size_t size, size_t room)
{
    return size > room ? REAL(__read_chk)(fd, bytes, size, room) : hook_read(fd, bytes, size);
}

ssize_t hook_readv(int fd, const struct iovec *parts, int count)
{
    if (!is_still_socket(fd))
        RETURN_NOTED(outside_note_heard, readv, fd, parts, count);
    return hook_recvmsg(fd, &(struct msghdr){.msg_iov = (struct iovec *)parts, .msg_iovlen = count}, 0);
}

int hook_recvmmsg(int fd, struct mmsghdr *messages, unsigned count, int flags, struct timespec *span)
{
    if (!kind_of(fd))
        RETURN_AS_GAME(recvmmsg, fd, messages, count, flags, span);
    return await_input(fd, flags) ? REAL(recvmmsg)(fd, messages, count, flags | MSG_DONTWAIT, NULL) : -1;
}

ssize_t hook_sendmsg(int fd, const struct msghdr *message, int flags)
{
    if (!kind_of(fd)) {
        struct sockaddr_storage moved;
        struct msghdr readdressed = *message;
        readdressed.msg_name = (void *)ports_outgoing(message->msg_name, message->msg_namelen, &moved);
        RETURN_NOTED(outside_note_sent, sendmsg, fd, &readdressed, flags);
    }
    note_calling(fd, message->msg_name);
    if (lag_applies(fd) && message->msg_controllen == 0)
        return lag_hold(fd, message, flags);
    link_note_sent();
    ssize_t size = REAL(sendmsg)(fd, message, flags | MSG_DONTWAIT);
    while (size < 0 && errno == EAGAIN && blocks(fd, flags) && await_socket(fd, POLLOUT))
        size = REAL(sendmsg)(fd, message, flags | MSG_DONTWAIT);
    return size > 0 ? finish(fd, message, flags, size, POLLOUT) : size;
}

ssize_t hook_sendto(int fd, const void *bytes, size_t size, int flags, const struct sockaddr *to,
                    socklen_t to_size)
{
    return hook_sendmsg(fd, &(struct msghdr){(void *)to, to_size, &(struct iovec){(void *)bytes, size}, 1},
                        flags);
}

ssize_t hook_send(int fd, const void *bytes, size_t size, int flags)
{
    return hook_sendto(fd, bytes, size, flags, NULL, 0);
}

ssize_t hook_write(int fd, const void *bytes, size_t size)
{
    if (!is_still_socket(fd))
        RETURN_NOTED(outside_note_sent, write, fd, bytes, size);
    return hook_send(fd, bytes, size, 0);
}

ssize_t hook_writev(int fd, const struct iovec *parts, int count)
{
    if (!is_still_socket(fd))
        RETURN_NOTED(outside_note_sent, writev, fd, parts, count);
    return hook_sendmsg(fd, &(struct msghdr){.msg_iov = (struct iovec *)parts, .msg_iovlen = count}, 0);
}

int hook_sendmmsg(int fd, struct mmsghdr *messages, unsigned count, int flags)
{
    for (unsigned i = 0; i < count; i++) {
        ssize_t size = hook_sendmsg(fd, &messages[i].msg_hdr, flags);
        if (size < 0)
            return i ? (int)i : -1;
        messages[i].msg_len = size;
    }
    return count;
}
