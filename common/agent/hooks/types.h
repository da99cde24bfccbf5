/* The types that the table's rows mention. Headers only: the agent links none of these libraries. */
#pragma once
#include <SDL.h>
#include <SDL_vulkan.h>
struct _TTF_Font;
#include <SDL_opengl.h>
#include <poll.h>
#include <pthread.h>
#include <pwd.h>
#include <semaphore.h>
#include <sys/epoll.h>
#include <sys/select.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <sys/timeb.h>
#include <sys/timerfd.h>
#include <sys/times.h>
#include <sys/uio.h>
#include <time.h>
#include <unistd.h>
typedef void MixEffect(int channel, void *samples, int size, void *data);
typedef void MixEffectDone(int channel, void *data);
typedef struct MixChunk MixChunk;
