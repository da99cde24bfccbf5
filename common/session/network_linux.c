#include "common/session/network.h"

#include <errno.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <unistd.h>

/* Less than a fresh socket takes without being read. */
enum { MAX_UNREAD_BYTES = 32 << 10 };

typedef struct Address {
    union {
        struct sockaddr any;
        struct sockaddr_in6 six; /* its port is where that of IPv4 is */
    };
    socklen_t size;
} Address;

typedef struct Packet {
    Address from;
    size_t size;
    char bytes[];
} Packet;

static const int options[][2] = {
    {SOL_SOCKET, SO_REUSEADDR},       {SOL_SOCKET, SO_REUSEPORT}, {SOL_SOCKET, SO_BROADCAST},
    {SOL_SOCKET, SO_KEEPALIVE},       {SOL_SOCKET, SO_LINGER},    {SOL_SOCKET, SO_RCVTIMEO},
    {SOL_SOCKET, SO_SNDTIMEO},        {SOL_SOCKET, SO_RCVLOWAT},  {IPPROTO_TCP, TCP_NODELAY},
    {IPPROTO_TCP, TCP_CONGESTION},    {IPPROTO_IP, IP_PKTINFO},   {IPPROTO_IPV6, IPV6_V6ONLY},
    {IPPROTO_IPV6, IPV6_RECVPKTINFO},
};

typedef enum Role { ROLE_PACKETS, ROLE_LISTENER, ROLE_ACCEPTED, ROLE_CALLER } Role;

typedef struct Socket {
    int process;
    size_t slot; /* among its process's */
    Role role;
    Address own, peer;
    int receive_room;
    struct {
        char bytes[16];
        socklen_t size;
    } settings[G_N_ELEMENTS(options)];
    GPtrArray *unread; /* Packet */
} Socket;

struct Network {
    size_t count;
    Socket sockets[];
};

static in_port_t port_of(const Address *address)
{
    return address->size ? address->six.sin6_port : 0;
}

static int read_option(int fd, int name)
{
    int value = 0;
    getsockopt(fd, SOL_SOCKET, name, &value, &(socklen_t){sizeof value});
    return value;
}

static Address read_address(int fd, bool is_peers)
{
    Address address = {.size = sizeof address.six};
    int result = is_peers ? getpeername(fd, &address.any, &address.size)
                          : getsockname(fd, &address.any, &address.size);
    return result == 0 ? address : (Address){0};
}

static bool take_unread(Socket *socket, int fd)
{
    char bytes[MAX_UNREAD_BYTES];
    for (size_t total = 0; total < sizeof bytes;) {
        Address from = {.size = sizeof from.six};
        ssize_t size = recvfrom(fd, bytes, sizeof bytes, MSG_DONTWAIT, &from.any, &from.size);
        if (size < 0)
            return errno == EAGAIN;
        Packet *packet = g_malloc(sizeof *packet + (size_t)size);
        *packet = (Packet){socket->role == ROLE_PACKETS ? from : socket->peer, (size_t)size};
        memcpy(packet->bytes, bytes, packet->size);
        g_ptr_array_add(socket->unread, packet);
        total += sizeof *packet + packet->size;
    }
    return false;
}

static bool survey_stream(Socket *socket, int fd)
{
    struct tcp_info info = {0};
    getsockopt(fd, IPPROTO_TCP, TCP_INFO, &info, &(socklen_t){sizeof info});
    /* A connection that is reset does not hold its port afterwards. */
    setsockopt(fd, SOL_SOCKET, SO_LINGER, &(struct linger){true, 0}, sizeof(struct linger));
    socket->role = info.tcpi_state == TCP_LISTEN ? ROLE_LISTENER : ROLE_CALLER;
    /* For a listener, this counts the callers that wait. */
    if (socket->role == ROLE_LISTENER)
        return info.tcpi_unacked == 0;
    return info.tcpi_state == TCP_ESTABLISHED && take_unread(socket, fd);
}

static bool survey_socket(Socket *socket, int fd)
{
    int domain = read_option(fd, SO_DOMAIN), protocol = read_option(fd, SO_PROTOCOL);
    if (domain != AF_INET && domain != AF_INET6)
        return false;
    socket->own = read_address(fd, false);
    socket->peer = read_address(fd, true);
    socket->receive_room = read_option(fd, SO_RCVBUF) / 2; /* the kernel doubles what it is given */
    for (size_t i = 0; i < G_N_ELEMENTS(options); i++) {
        socklen_t size = sizeof socket->settings[i].bytes;
        if (getsockopt(fd, options[i][0], options[i][1], socket->settings[i].bytes, &size) == 0)
            socket->settings[i].size = size;
    }
    return protocol == IPPROTO_TCP ? survey_stream(socket, fd)
                                   : protocol == IPPROTO_UDP && take_unread(socket, fd);
}

/* The socket that sends to RECEIVER from the address FROM, or NULL if it is no part of the run. */
static const Socket *sender_to(const Network *network, const Socket *receiver, const Address *from)
{
    for (const Socket *other = network->sockets; other < network->sockets + network->count; other++) {
        bool fits = receiver->role == ROLE_PACKETS
                        ? other->role == ROLE_PACKETS && other->own.any.sa_family == from->any.sa_family
                        : other->role != ROLE_PACKETS && port_of(&other->peer) == port_of(&receiver->own);
        if (fits && port_of(&other->own) == port_of(from))
            return other;
    }
    return NULL;
}

static bool has_listener_on(const Network *network, const Address *address)
{
    for (size_t i = 0; i < network->count; i++)
        if (network->sockets[i].role == ROLE_LISTENER &&
            port_of(&network->sockets[i].own) == port_of(address))
            return true;
    return false;
}

/* Where the listener is gone, the end in the later process, such as the server, counts as accepted. */
static bool find_partners(const Network *network, Socket *socket)
{
    for (guint i = 0; i < socket->unread->len; i++)
        if (!sender_to(network, socket, &((const Packet *)socket->unread->pdata[i])->from))
            return false;
    if (socket->role != ROLE_CALLER)
        return true;
    const Socket *partner = sender_to(network, socket, &socket->peer);
    if (partner && (has_listener_on(network, &socket->own) ||
                    (partner < socket && !has_listener_on(network, &partner->own))))
        socket->role = ROLE_ACCEPTED;
    return partner != NULL;
}

Network *network_survey(const Descriptors sockets[MAX_PROCESSES])
{
    size_t count = 0;
    for (int process = 0; process < MAX_PROCESSES; process++)
        count += sockets[process].count;
    Network *network = g_malloc0(sizeof *network + count * sizeof(Socket));
    bool is_whole = true;
    for (int process = 0; process < MAX_PROCESSES; process++) {
        for (size_t slot = 0; slot < sockets[process].count; slot++) {
            Socket *socket = &network->sockets[network->count++];
            *socket = (Socket){process, slot, .unread = g_ptr_array_new_with_free_func(g_free)};
            is_whole &= survey_socket(socket, sockets[process].fds[slot]);
        }
    }
    for (size_t i = 0; i < count && is_whole; i++)
        is_whole = find_partners(network, &network->sockets[i]);
    if (!is_whole)
        g_clear_pointer(&network, network_free);
    return network;
}

void network_free(Network *network)
{
    for (size_t i = 0; i < network->count; i++)
        g_ptr_array_unref(network->sockets[i].unread);
    g_free(network);
}

static int *fd_of(const Socket *socket, Descriptors *sockets)
{
    return &sockets[socket->process].fds[socket->slot];
}

static int open_like(const Socket *model)
{
    bool is_stream = model->role != ROLE_PACKETS;
    int fd = socket(model->own.any.sa_family, (is_stream ? SOCK_STREAM : SOCK_DGRAM) | SOCK_CLOEXEC, 0);
    for (size_t i = 0; i < G_N_ELEMENTS(options); i++)
        if (model->settings[i].size)
            setsockopt(fd, options[i][0], options[i][1], model->settings[i].bytes, model->settings[i].size);
    /* The last fork's connections linger on the same port. */
    if (is_stream)
        setsockopt(fd, SOL_SOCKET, SO_REUSEADDR, &(int){true}, sizeof(int));
    else
        setsockopt(fd, SOL_SOCKET, SO_RCVBUF, &model->receive_room, sizeof(int));
    return fd;
}

static bool bind_like(int fd, const Socket *model)
{
    return (!port_of(&model->own) || bind(fd, &model->own.any, model->own.size) == 0) &&
           (model->role == ROLE_PACKETS || listen(fd, SOMAXCONN) == 0);
}

static bool connect_like(int fd, const Socket *model)
{
    return !model->peer.size || connect(fd, &model->peer.any, model->peer.size) == 0;
}

/* The accepted end inherits its options from a listener that is made for it alone. */
static bool build_connection(const Network *network, const Socket *accepted, Descriptors *sockets)
{
    const Socket *caller = sender_to(network, accepted, &accepted->peer);
    int listener = open_like(accepted);
    int calling = *fd_of(caller, sockets) = open_like(caller);
    if (bind_like(listener, accepted) && connect_like(calling, caller))
        *fd_of(accepted, sockets) = accept4(listener, NULL, NULL, SOCK_CLOEXEC);
    close(listener);
    return *fd_of(accepted, sockets) >= 0;
}

static bool build_bound(const Socket *socket, Descriptors *sockets)
{
    int fd = *fd_of(socket, sockets) = open_like(socket);
    return bind_like(fd, socket) && connect_like(fd, socket);
}

static bool resend_unread(const Network *network, const Socket *receiver, Descriptors *sockets)
{
    for (guint i = 0; i < receiver->unread->len; i++) {
        const Packet *packet = receiver->unread->pdata[i];
        Address to = receiver->role == ROLE_PACKETS ? packet->from : (Address){0};
        to.six.sin6_port = port_of(&receiver->own);
        if (sendto(*fd_of(sender_to(network, receiver, &packet->from), sockets), packet->bytes, packet->size,
                   MSG_DONTWAIT | MSG_NOSIGNAL, &to.any, to.size) != (ssize_t)packet->size)
            return false;
    }
    return true;
}

bool network_build(const Network *network, Descriptors sockets[MAX_PROCESSES])
{
    const Socket *end = network->sockets + network->count;
    for (const Socket *socket = network->sockets; socket < end; socket++)
        sockets[socket->process].fds[sockets[socket->process].count++] = -1;
    bool is_whole = true;
    for (const Socket *socket = network->sockets; socket < end && is_whole; socket++)
        is_whole = socket->role != ROLE_ACCEPTED || build_connection(network, socket, sockets);
    for (const Socket *socket = network->sockets; socket < end && is_whole; socket++)
        is_whole = socket->role > ROLE_LISTENER || build_bound(socket, sockets);
    for (const Socket *socket = network->sockets; socket < end && is_whole; socket++)
        is_whole = resend_unread(network, socket, sockets);
    return is_whole;
}
