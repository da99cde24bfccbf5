#include "common/agent/time/ports.h"

#include "common/agent/hooks.h"
#include "common/agent/link.h"
#include "common/agent/time/clock.h"

#include <errno.h>
#include <netinet/in.h>
#include <string.h>

typedef struct Move {
    _Atomic in_port_t wanted, given;
} Move;

static Move moves[16];
static _Atomic size_t move_count;

/* NULL unless ADDRESS is a whole internet address of this machine. */
static in_port_t *local_port(const struct sockaddr *address, socklen_t size)
{
    struct sockaddr_in *four = (struct sockaddr_in *)address;
    struct sockaddr_in6 *six = (struct sockaddr_in6 *)address;
    if (address && size >= sizeof *four && address->sa_family == AF_INET) {
        in_addr_t host = ntohl(four->sin_addr.s_addr);
        return host == INADDR_ANY || host >> IN_CLASSA_NSHIFT == IN_LOOPBACKNET ? &four->sin_port : NULL;
    }
    if (address && size >= sizeof *six && address->sa_family == AF_INET6 &&
        (IN6_IS_ADDR_UNSPECIFIED(&six->sin6_addr) || IN6_IS_ADDR_LOOPBACK(&six->sin6_addr)))
        return &six->sin6_port;
    return NULL;
}

static in_port_t *copy_address(struct sockaddr_storage *copy, const struct sockaddr *address, socklen_t size)
{
    return local_port(memcpy(copy, address, LESSER(size, sizeof *copy)), size);
}

/* A game that meets its own socket is looking for a free port, or asking whether it is bound. */
static bool is_games_own(in_port_t port)
{
    for (size_t i = 0; i < LESSER(move_count, COUNT_OF(moves)); i++)
        if (moves[i].wanted == port && moves[i].given == port)
            return true;
    return false;
}

static void note_move(in_port_t wanted, in_port_t given)
{
    Move *move = &moves[move_count++ % COUNT_OF(moves)];
    move->wanted = wanted;
    move->given = given;
}

int ports_bind(int fd, const struct sockaddr *address, socklen_t size)
{
    int result = REAL(bind)(fd, address, size);
    const in_port_t *wanted = agent_settings.has_peers ? NULL : local_port(address, size);
    if (wanted && *wanted && result == 0)
        note_move(*wanted, *wanted);
    if (!wanted || result == 0 || errno != EADDRINUSE || is_games_own(*wanted))
        return result;
    struct sockaddr_storage copy;
    in_port_t *given = copy_address(&copy, address, size);
    *given = 0;
    if (REAL(bind)(fd, (struct sockaddr *)&copy, size) != 0 ||
        getsockname(fd, (struct sockaddr *)&copy, &size) != 0)
        return -1;
    note_move(*wanted, *given);
    return 0;
}

/* The latest move counts. */
static in_port_t translate(in_port_t port, bool is_outgoing)
{
    for (size_t count = move_count, i = 1; i <= LESSER(count, COUNT_OF(moves)); i++) {
        const Move *move = &moves[(count - i) % COUNT_OF(moves)];
        if (port == (is_outgoing ? move->wanted : move->given))
            return is_outgoing ? move->given : move->wanted;
    }
    return port;
}

const struct sockaddr *ports_outgoing(const struct sockaddr *address, socklen_t size,
                                      struct sockaddr_storage *copy)
{
    if (move_count == 0 || !local_port(address, size))
        return address;
    in_port_t *port = copy_address(copy, address, size);
    *port = translate(*port, true);
    return (struct sockaddr *)copy;
}

void ports_incoming(struct sockaddr *address, socklen_t size)
{
    in_port_t *port = move_count ? local_port(address, size) : NULL;
    if (port)
        *port = translate(*port, false);
}
