#include "common/descriptors.h"

#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

typedef union Rights {
    char room[CMSG_SPACE(sizeof(int[MAX_DESCRIPTORS]))];
    struct cmsghdr header;
} Rights;

bool descriptors_send(int socket_fd, const void *bytes, size_t size, const Descriptors *descriptors)
{
    size_t fds_size = descriptors->count * sizeof(int);
    Rights rights = {0};
    rights.header = (struct cmsghdr){CMSG_LEN(fds_size), SOL_SOCKET, SCM_RIGHTS};
    memcpy(CMSG_DATA(&rights.header), descriptors->fds, fds_size);
    const struct msghdr message = {NULL, 0,       &(struct iovec){(void *)bytes, size},
                                   1,    &rights, CMSG_SPACE(fds_size)};
    return sendmsg(socket_fd, &message, MSG_NOSIGNAL) == (ssize_t)size;
}

ssize_t descriptors_receive(int socket_fd, void *bytes, size_t size, Descriptors *descriptors)
{
    Rights rights = {0};
    size_t room = CMSG_LEN((MAX_DESCRIPTORS - descriptors->count) * sizeof(int));
    ssize_t received =
        recvmsg(socket_fd, &(struct msghdr){NULL, 0, &(struct iovec){bytes, size}, 1, &rights, room},
                MSG_CMSG_CLOEXEC);
    if (rights.header.cmsg_type == SCM_RIGHTS) {
        size_t fds_size = rights.header.cmsg_len - CMSG_LEN(0);
        memcpy(descriptors->fds + descriptors->count, CMSG_DATA(&rights.header), fds_size);
        descriptors->count += fds_size / sizeof(int);
    }
    return received;
}

void descriptors_close(Descriptors *descriptors)
{
    while (descriptors->count)
        close(descriptors->fds[--descriptors->count]);
}
