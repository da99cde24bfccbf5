#include "samples/rpg/client/game.h"

#include <errno.h>
#include <sys/socket.h>

#include "samples/rpg/shared/link.h"

Game game;

static Link server;

Actor *game_actor(int id)
{
    for (int i = 0; i < game.actor_count; i++)
        if (game.actors[i].id == id)
            return &game.actors[i];
    return NULL;
}

void game_connect(int port)
{
    game_disconnect();
    struct sockaddr_in address = loopback_address(port);
    link_open(&server, socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK, 0));
    if (connect(server.socket, (struct sockaddr *)&address, sizeof address) < 0 && errno != EINPROGRESS)
        server.broken = true;
}

void game_disconnect(void)
{
    link_flush(&server);
    link_close(&server);
    game = (Game){0};
}

bool game_is_connected(void)
{
    return server.open;
}

void game_request(const char *format, ...)
{
    char *line;
    va_list arguments;
    va_start(arguments, format);
    if (server.open && SDL_vasprintf(&line, format, arguments) >= 0) {
        link_send(&server, line);
        SDL_free(line);
    }
    va_end(arguments);
}

static void apply_line(Link *link, char *line)
{
    game_apply_message(line);
}

void game_exchange(void)
{
    if (!server.open)
        return;
    link_flush(&server);
    link_receive(&server, apply_line);
    if (*game.problem) {
        link_close(&server);
    } else if (server.broken) {
        const char *problem = game.playing ? "The server has gone" : "The server cannot be reached";
        game_disconnect();
        SDL_strlcpy(game.problem, problem, sizeof game.problem);
    }
}
