#include "common/agent/time/audio.h"
#include "common/agent/time/callers.h"
#include "common/agent/time/clock.h"
#include "common/agent/time/mixer.h"
#include "common/agent/time/threads.h"

enum { LEGACY_DEVICE = 1, MAX_DEVICES = 16 };

/* Real sound lags by this much, so that an uneven frame leaves no gap; and never by more than the most. */
#define CUSHION_NS (60 * NS_PER_MS)
#define MOST_DELAY_NS (400 * NS_PER_MS)

typedef struct Device {
    SDL_AudioDeviceID id;
    SDL_AudioSpec spec;     /* with the game's callback, if it has one */
    Uint8 *buffer;          /* of spec.size */
    _Atomic int64_t queued; /* bytes that the game has queued, and game time has yet to play */
    bool is_mixers;
    bool is_mixed;  /* the buffer that is due */
    int64_t due_ns; /* of the next buffer */
    _Atomic bool is_closing, is_closed;
} Device;

static Device *_Atomic devices[MAX_DEVICES];

static Device *find(SDL_AudioDeviceID id)
{
    for (size_t i = 0; i < MAX_DEVICES; i++)
        if (devices[i] && devices[i]->id == id)
            return devices[i];
    return NULL;
}

static int64_t duration_ns(const Device *device, int64_t size)
{
    int frame_size = SDL_AUDIO_BITSIZE(device->spec.format) / 8 * device->spec.channels;
    return size / frame_size * NS_PER_SECOND / device->spec.freq;
}

static void queue_cushion(Device *device)
{
    Uint8 silence[3 * 5 * 7 * 32]; /* whole frames for any format and number of channels */
    memset(silence, device->spec.silence, sizeof silence);
    for (size_t size = 0; duration_ns(device, size) < CUSHION_NS; size += sizeof silence)
        REAL(SDL_QueueAudio)(device->id, silence, sizeof silence);
}

static void sound(Device *device, const void *samples, Uint32 size)
{
    if (!agent_settings.visible)
        return;
    Uint32 waiting = REAL(SDL_GetQueuedAudioSize)(device->id);
    if (duration_ns(device, waiting - device->queued) > MOST_DELAY_NS)
        return;
    if (waiting == 0)
        queue_cushion(device);
    REAL(SDL_QueueAudio)(device->id, samples, size);
}

static void mix_buffer(Device *device)
{
    AS_GAME(REAL(SDL_LockAudioDevice)(device->id));
    bool is_playing = !device->is_closing && REAL(SDL_GetAudioDeviceStatus)(device->id) != SDL_AUDIO_PAUSED;
    if (is_playing && device->spec.callback) {
        mixer_run(&device->spec, device->is_mixers, device->buffer);
        sound(device, device->buffer, device->spec.size);
    } else if (is_playing) {
        device->queued -= LESSER(device->queued, (int64_t)device->spec.size);
    }
    REAL(SDL_UnlockAudioDevice)(device->id);
    device->is_mixed = true;
}

static void finish_buffer(Device *device)
{
    if (device->is_mixers && mixer_has_news()) {
        AS_GAME(REAL(SDL_LockAudioDevice)(device->id));
        mixer_tell_news();
        REAL(SDL_UnlockAudioDevice)(device->id);
    }
    device->is_mixed = false;
    device->due_ns += duration_ns(device, device->spec.size);
}

/* SDL_mixer keeps its device's lock to itself and never sleeps with it, so the leader can take it. */
static int64_t play_in_passing(void *subject)
{
    Device *device = subject;
    if (device->is_mixers && !mixer_may_call_game())
        mix_buffer(device);
    if (device->is_mixed && !mixer_has_news())
        finish_buffer(device);
    return device->due_ns;
}

static bool is_closing(void *device)
{
    return ((Device *)device)->is_closing;
}

static bool is_closed(void *device)
{
    return ((Device *)device)->is_closed;
}

static int run_device(void *data)
{
    Device *device = data;
    Wait wait = {.channel = device, .is_over = is_closing, .subject = device, .stand_in = play_in_passing};
    while (agent_active) {
        wait.deadline_ns = device->due_ns;
        if (scheduler_wait(&wait) == WAIT_WOKEN)
            break;
        if (!device->is_mixed)
            mix_buffer(device);
        finish_buffer(device);
    }
    device->is_closed = true;
    return 0;
}

static void adopt(SDL_AudioDeviceID id, const SDL_AudioSpec *spec)
{
    Device *device = calloc(1, sizeof *device + spec->size) ?: (abort(), NULL);
    *device = (Device){id, *spec, (Uint8 *)(device + 1)};
    device->is_mixers = caller_is_in(spec->callback, "libSDL2_mixer*");
    device->due_ns = clock_after(duration_ns(device, spec->size));
    for (size_t i = 0; i < MAX_DEVICES; i++) {
        if (!devices[i]) {
            devices[i] = device;
            agent_fact("audio", "%s", spec->callback ? "callback" : "queue");
            threads_start_agents("sound", run_device, device);
            return;
        }
    }
    free(device);
}

static void forget(size_t slot)
{
    Device *device = devices[slot];
    devices[slot] = NULL;
    device->is_closing = true;
    scheduler_notify(device, 1);
    scheduler_wait(&(Wait){clock_after(NS_PER_SECOND), .is_over = is_closed, .subject = device});
    if (device->is_closed) /* else its callback is stuck, or is the caller */
        free(device);
}

void audio_forget_devices(void)
{
    for (size_t i = 0; i < MAX_DEVICES; i++)
        if (devices[i])
            forget(i);
}

/* The game gets the format that it asks for, so that it runs the same with any sound card or none. */
SDL_AudioDeviceID hook_SDL_OpenAudioDevice(const char *name, int captures, const SDL_AudioSpec *desired,
                                           SDL_AudioSpec *obtained, int changes)
{
    if (captures || !desired)
        return REAL(SDL_OpenAudioDevice)(name, captures, desired, obtained, changes);
    SDL_AudioSpec queueing = *desired, spec;
    queueing.callback = NULL;
    SDL_AudioDeviceID id =
        REAL(SDL_OpenAudioDevice)(agent_settings.visible ? name : NULL, 0, &queueing, &spec, 0);
    if (!id)
        return 0;
    spec.callback = desired->callback;
    spec.userdata = desired->userdata;
    adopt(id, &spec);
    if (obtained)
        *obtained = spec;
    return id;
}

/* As SDL has it: the power of two that lasts at least 46 ms. */
static Uint16 default_samples(int frequency)
{
    Uint16 samples = 1;
    while (samples < frequency / 1000 * 46 && samples <= UINT16_MAX / 2)
        samples *= 2;
    return samples;
}

int hook_SDL_OpenAudio(SDL_AudioSpec *desired, SDL_AudioSpec *obtained)
{
    SDL_AudioSpec spec = *desired;
    spec.callback = NULL;
    /* Without OBTAINED, SDL converts but keeps quiet about the defaults that it chose. */
    spec.freq = spec.freq ?: 22050;
    spec.format = spec.format ?: AUDIO_S16SYS;
    spec.channels = spec.channels ?: 2;
    spec.samples = spec.samples ?: default_samples(spec.freq);
    if (REAL(SDL_OpenAudio)(&spec, NULL) < 0)
        return -1;
    spec.callback = desired->callback;
    adopt(LEGACY_DEVICE, &spec);
    *(obtained ?: desired) = spec;
    return 0;
}

void hook_SDL_CloseAudioDevice(SDL_AudioDeviceID id)
{
    for (size_t i = 0; i < MAX_DEVICES; i++)
        if (devices[i] && devices[i]->id == id)
            forget(i);
    REAL(SDL_CloseAudioDevice)(id);
}

void hook_SDL_CloseAudio(void)
{
    hook_SDL_CloseAudioDevice(LEGACY_DEVICE);
}

int hook_SDL_QueueAudio(SDL_AudioDeviceID id, const void *samples, Uint32 size)
{
    Device *device = find(id);
    if (!device)
        return REAL(SDL_QueueAudio)(id, samples, size);
    if (device->spec.callback)
        return REAL(SDL_SetError)("Audio device has a callback, queueing not allowed");
    sound(device, samples, size);
    device->queued += size;
    return 0;
}

Uint32 hook_SDL_GetQueuedAudioSize(SDL_AudioDeviceID id)
{
    Device *device = find(id);
    if (!device)
        return REAL(SDL_GetQueuedAudioSize)(id);
    clock_note_spin();
    return device->queued;
}

void hook_SDL_ClearQueuedAudio(SDL_AudioDeviceID id)
{
    Device *device = find(id);
    if (device)
        device->queued = 0;
    REAL(SDL_ClearQueuedAudio)(id);
}
