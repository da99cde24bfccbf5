#include "common/agent/time/lag.h"
#include "common/agent/link.h"
#include "common/agent/time/clock.h"

#include <errno.h>
#include <fcntl.h>

typedef enum ParcelKind { PARCEL_BYTES, PARCEL_SHUTDOWN, PARCEL_CLOSE } ParcelKind;

typedef struct Parcel {
    struct Parcel *next;
    ParcelKind kind;
    int fd;
    int flags; /* of send(), or shutdown()'s "how" */
    int64_t due_ns;
    struct sockaddr_storage to;
    socklen_t to_size;
    size_t size, sent;
    char bytes[];
} Parcel;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Parcel *_Atomic parcels;

void net_set_lag(int64_t lag_ns)
{
    agent_settings.lag_ns = lag_ns;
}

static bool holds_before(const Parcel *end, int fd)
{
    for (const Parcel *parcel = parcels; parcel != end; parcel = parcel->next)
        if (parcel->fd == fd)
            return true;
    return false;
}

bool lag_applies(int fd)
{
    if (agent_settings.lag_ns > 0 || !parcels)
        return agent_settings.lag_ns > 0;
    pthread_mutex_lock(&lock);
    bool holds = holds_before(NULL, fd);
    pthread_mutex_unlock(&lock);
    return holds;
}

static Parcel *parcel_new(ParcelKind kind, int fd, int flags, size_t size)
{
    Parcel *parcel = malloc(sizeof *parcel + size) ?: (abort(), NULL);
    *parcel = (Parcel){NULL, kind, fd, flags, clock_after(agent_settings.lag_ns)};
    return parcel;
}

static void post(Parcel *parcel)
{
    pthread_mutex_lock(&lock);
    Parcel *last = parcels;
    while (last && last->next)
        last = last->next;
    if (last)
        last->next = parcel;
    else
        parcels = parcel;
    pthread_mutex_unlock(&lock);
}

size_t lag_hold(int fd, const struct msghdr *message, int flags)
{
    size_t size = 0;
    for (size_t i = 0; i < message->msg_iovlen; i++)
        size += message->msg_iov[i].iov_len;
    Parcel *parcel = parcel_new(PARCEL_BYTES, fd, flags, size);
    for (size_t i = 0; i < message->msg_iovlen; i++) {
        memcpy(parcel->bytes + parcel->size, message->msg_iov[i].iov_base, message->msg_iov[i].iov_len);
        parcel->size += message->msg_iov[i].iov_len;
    }
    if (message->msg_name) {
        parcel->to_size = LESSER(message->msg_namelen, sizeof parcel->to);
        memcpy(&parcel->to, message->msg_name, parcel->to_size);
    }
    post(parcel);
    return size;
}

void lag_hold_shutdown(int fd, int how)
{
    post(parcel_new(PARCEL_SHUTDOWN, fd, how, 0));
}

void lag_outlive(int fd)
{
    int copy = -1;
    pthread_mutex_lock(&lock);
    if (holds_before(NULL, fd))
        copy = fcntl(fd, F_DUPFD_CLOEXEC, 0);
    for (Parcel *parcel = parcels; parcel; parcel = parcel->next)
        if (parcel->fd == fd)
            parcel->fd = copy;
    pthread_mutex_unlock(&lock);
    if (copy >= 0)
        post(parcel_new(PARCEL_CLOSE, copy, 0, 0));
}

/* Returns false if some of it has to wait for the peer to read. */
static bool hand_over(Parcel *parcel)
{
    link_note_sent();
    if (parcel->kind != PARCEL_BYTES) {
        parcel->kind == PARCEL_CLOSE ? REAL(close)(parcel->fd) : REAL(shutdown)(parcel->fd, parcel->flags);
        return true;
    }
    const struct sockaddr *to = parcel->to_size ? (struct sockaddr *)&parcel->to : NULL;
    ssize_t sent = REAL(sendto)(parcel->fd, parcel->bytes + parcel->sent, parcel->size - parcel->sent,
                                parcel->flags | MSG_DONTWAIT | MSG_NOSIGNAL, to, parcel->to_size);
    if (sent < 0)
        return errno != EAGAIN;
    parcel->sent += sent;
    return parcel->sent == parcel->size;
}

static void deliver_due_by(int64_t now_ns)
{
    if (!parcels)
        return;
    pthread_mutex_lock(&lock);
    for (Parcel *parcel = parcels, *kept = NULL, *next; parcel; parcel = next) {
        next = parcel->next;
        if (parcel->due_ns > now_ns || holds_before(parcel, parcel->fd) || !hand_over(parcel)) {
            parcel->due_ns = GREATER(parcel->due_ns, clock_after(parcel->due_ns > now_ns ? 0 : NS_PER_MS));
            kept = parcel;
            continue;
        }
        if (kept)
            kept->next = next;
        else
            parcels = next;
        free(parcel);
    }
    pthread_mutex_unlock(&lock);
}

void lag_deliver(void)
{
    deliver_due_by(clock_now_ns());
}

/* What a process sent before it quit still arrives. */
__attribute__((destructor)) static void deliver_at_exit(void)
{
    if (agent_active)
        deliver_due_by(NEVER_NS);
}

int64_t lag_next_due_ns(void)
{
    int64_t due_ns = NEVER_NS;
    if (!parcels)
        return due_ns;
    pthread_mutex_lock(&lock);
    for (const Parcel *parcel = parcels; parcel; parcel = parcel->next)
        due_ns = LESSER(due_ns, parcel->due_ns);
    pthread_mutex_unlock(&lock);
    return due_ns;
}
