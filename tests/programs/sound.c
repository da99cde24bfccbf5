/* Plays one second of sound in the way that its argument names, and publishes how long that took. */
#include "program.h"
#include "wave.h"

#include <SDL_mixer.h>

enum { BUFFER = 512 };

static Sint16 samples[RATE];
static SDL_sem *finished;
static _Atomic int played;

static void on_audio(void *unused, Uint8 *stream, int size)
{
    memset(stream, 0, (size_t)size);
    played += size / 2;
    if (played >= RATE)
        SDL_SemPost(finished);
}

static void on_post_mix(int channel, void *stream, int size, void *unused)
{
    on_audio(NULL, stream, size);
}

static void on_finished(int channel)
{
    SDL_SemPost(finished);
}

static void play_callback(void)
{
    SDL_OpenAudio(&(SDL_AudioSpec){RATE, AUDIO_S16SYS, 1, .samples = BUFFER, .callback = on_audio}, NULL);
    SDL_PauseAudio(0);
    SDL_SemWait(finished);
    SDL_CloseAudio();
}

/* It goes on working for a while after it has woken the game. */
static void on_slow_audio(void *unused, Uint8 *stream, int size)
{
    SDL_SemPost(finished);
    for (volatile int work = 0; work < 100000; work++)
        continue;
    played += size / 2;
}

static void play_by_handshake(void)
{
    SDL_OpenAudio(&(SDL_AudioSpec){RATE, AUDIO_S16SYS, 1, .samples = BUFFER, .callback = on_slow_audio},
                  NULL);
    SDL_PauseAudio(0);
    for (int buffers = 1; played < RATE; buffers++)
        if (SDL_SemWait(finished) != 0 || played != buffers * BUFFER)
            abort();
    SDL_CloseAudio();
}

static void play_queue(void)
{
    SDL_AudioSpec spec = {RATE, AUDIO_S16SYS, 1, .samples = BUFFER};
    SDL_AudioDeviceID device = SDL_OpenAudioDevice(NULL, 0, &spec, NULL, 0);
    SDL_QueueAudio(device, samples, sizeof samples);
    SDL_PauseAudioDevice(device, 0);
    while (SDL_GetQueuedAudioSize(device) > 0)
        SDL_Delay(1);
}

static void play_mixer(const char *how)
{
    Mix_OpenAudio(RATE, AUDIO_S16SYS, 1, BUFFER);
    if (strcmp(how, "chunk") == 0) {
        Mix_ChannelFinished(on_finished);
        Mix_PlayChannel(0, Mix_QuickLoad_RAW((Uint8 *)samples, sizeof samples), 0);
        while (Mix_Playing(0))
            continue;
    } else if (strcmp(how, "effect") == 0) {
        Mix_RegisterEffect(MIX_CHANNEL_POST, on_post_mix, NULL, NULL);
    } else {
        bool fades = strcmp(how, "fade") == 0;
        Mix_PlayMusic(Mix_LoadMUS_RW(wave_open(), true), fades ? -1 : 1);
        SDL_Delay(500);
        if (fades)
            Mix_FadeOutMusic(500);
        while (Mix_PlayingMusic())
            SDL_Delay(1);
        return;
    }
    SDL_SemWait(finished);
}

int main(int argc, char **argv)
{
    SDL_Renderer *renderer = program_open();
    SDL_InitSubSystem(SDL_INIT_AUDIO);
    finished = SDL_CreateSemaphore(0);
    Uint32 start = SDL_GetTicks();
    if (strcmp(argv[1], "callback") == 0)
        play_callback();
    else if (strcmp(argv[1], "handshake") == 0)
        play_by_handshake();
    else if (strcmp(argv[1], "queue") == 0)
        play_queue();
    else
        play_mixer(argv[1]);
    for (Uint32 took = SDL_GetTicks() - start; program_frame(renderer, NULL);)
        retake_int("took", took);
    return 0;
}
