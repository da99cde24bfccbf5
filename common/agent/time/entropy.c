/* Randomness that follows the run's seed. Each thread draws from a stream of its own. */
#include "common/agent/time/clock.h"
#include "common/agent/time/rand.h"
#include "common/agent/time/threads.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>

/* How much can be read from one opening of /dev/urandom. */
enum { DEVICE_SIZE = 512 << 10, GETENTROPY_MOST = 256 };

static AGENT_THREAD_LOCAL uint64_t drawn;

/* SplitMix64's finaliser. */
static uint64_t scramble(uint64_t x)
{
    x += UINT64_C(0x9e3779b97f4a7c15);
    x = (x ^ x >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    x = (x ^ x >> 27) * UINT64_C(0x94d049bb133111eb);
    return x ^ x >> 31;
}

void hook_arc4random_buf(void *bytes, size_t size)
{
    uint64_t stream =
        scramble(scramble(agent_settings.seed) + threads_self()->number * 2 + agent_settings.is_server);
    for (size_t done = 0; done < size; done += sizeof(uint64_t)) {
        uint64_t word = scramble(stream + drawn++);
        memcpy((char *)bytes + done, &word, LESSER(size - done, sizeof word));
    }
}

uint32_t hook_arc4random(void)
{
    uint32_t value;
    hook_arc4random_buf(&value, sizeof value);
    return value;
}

uint32_t hook_arc4random_uniform(uint32_t bound)
{
    return (uint64_t)hook_arc4random() * bound >> 32;
}

unsigned hook__ZNSt13random_device9_M_getvalEv(void *device)
{
    return hook_arc4random();
}

ssize_t hook_getrandom(void *bytes, size_t size, unsigned flags)
{
    if (!bytes)
        return REAL(getrandom)(bytes, size, flags);
    hook_arc4random_buf(bytes, size);
    return size;
}

int hook_getentropy(void *bytes, size_t size)
{
    if (!bytes || size > GETENTROPY_MOST)
        return REAL(getentropy)(bytes, size);
    hook_arc4random_buf(bytes, size);
    return 0;
}

/* A file, rather than a hook on reading, so that it also works through stdio and after dup(). */
static int open_seeded_device(void)
{
    int fd = memfd_create("urandom", MFD_CLOEXEC);
    uint64_t block[2048];
    for (off_t at = 0; fd >= 0 && at < DEVICE_SIZE; at += sizeof block) {
        hook_arc4random_buf(block, sizeof block);
        if (pwrite(fd, block, sizeof block, at) < 0)
            break;
    }
    return fd;
}

static bool opens_device(const char *path)
{
    rand_forget_pid();
    return path && (strcmp(path, "/dev/urandom") == 0 || strcmp(path, "/dev/random") == 0);
}

int hook_open(const char *path, int flags, mode_t mode)
{
    if (opens_device(path))
        return open_seeded_device();
    int fd;
    AS_GAME(fd = REAL(open)(path, flags, mode)); /* it blocks on a FIFO */
    return fd;
}

int hook_open64(const char *path, int flags, mode_t mode)
{
    return hook_open(path, flags | O_LARGEFILE, mode);
}

int hook___open_2(const char *path, int flags)
{
    return hook_open(path, flags, 0);
}

int hook___open64_2(const char *path, int flags)
{
    return hook_open64(path, flags, 0);
}

FILE *hook_fopen(const char *path, const char *mode)
{
    return opens_device(path) ? fdopen(open_seeded_device(), mode) : REAL(fopen)(path, mode);
}

FILE *hook_fopen64(const char *path, const char *mode)
{
    return opens_device(path) ? hook_fopen(path, mode) : REAL(fopen64)(path, mode);
}
