/* Binds a port that is taken, as by another run of itself, and sends a packet to itself there. */
#include "program.h"

#include <netinet/in.h>

int main(void)
{
    SDL_Renderer *renderer = program_open();
    struct sockaddr_in address = {AF_INET, 0, {htonl(INADDR_LOOPBACK)}}, sender = {0};
    socklen_t size = sizeof address;
    int twin = socket(AF_INET, SOCK_DGRAM, 0), own = socket(AF_INET, SOCK_DGRAM, 0);
    bool is_taken =
        bind(twin, (void *)&address, size) == 0 && getsockname(twin, (void *)&address, &size) == 0;
    char byte;
    bool heard = bind(own, (void *)&address, size) == 0 &&
                 sendto(own, "x", 1, 0, (void *)&address, size) == 1 &&
                 recvfrom(own, &byte, 1, MSG_DONTWAIT, (void *)&sender, &size) == 1;
    while (program_frame(renderer, NULL)) {
        retake_bool("port_was_taken", is_taken);
        retake_bool("heard_itself", heard && sender.sin_port == address.sin_port);
    }
    return 0;
}
