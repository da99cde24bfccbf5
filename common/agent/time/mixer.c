#include "common/agent/time/mixer.h"
#include "common/agent/time/clock.h"
#include "common/agent/time/threads.h"

/* From SDL_mixer.h. */
enum { MIX_CHANNEL_POST = -2, MIX_NO_FADING = 0 };

static AGENT_THREAD_LOCAL bool is_mixing, mixes_nothing;

/* Channels that have ended in the last buffer, under the device's lock. */
static struct {
    int *channels;
    size_t capacity;
    _Atomic size_t count;
} ended;
static void (*_Atomic tell_channel_end)(int channel);

static _Atomic bool has_played_music, music_is_endless, game_plays_own_music;
static _Atomic bool tells_music_end, has_effects;
static SDL_AudioCallback post_mix;
static struct {
    MixEffect *run;
    MixEffectDone *done;
} post_effect;

static bool skips(void)
{
    return agent_settings.shortcuts & SHORTCUT_SKIP_AUDIO;
}

static void play_nothing(void *data, Uint8 *samples, int size)
{
}

static bool music_can_end(void)
{
    return has_played_music && (!music_is_endless || REAL(Mix_FadingMusic)() != MIX_NO_FADING);
}

void mixer_run(const SDL_AudioSpec *spec, bool is_mixers, Uint8 *buffer)
{
    is_mixing = is_mixers;
    mixes_nothing = skips();
    if (skips() && has_played_music && !game_plays_own_music)
        REAL(Mix_HookMusic)(music_can_end() ? NULL : play_nothing, NULL);
    AS_GAME(spec->callback(spec->userdata, buffer, spec->size));
    is_mixing = mixes_nothing = false;
}

static void note_channel_end(int channel)
{
    if (is_mixing) {
        RESERVE(ended.channels, ended.capacity, ended.count + 1);
        ended.channels[ended.count++] = channel;
    } else if (tell_channel_end) {
        tell_channel_end(channel);
    }
}

bool mixer_has_news(void)
{
    return ended.count > 0;
}

void mixer_tell_news(void)
{
    for (size_t i = 0; i < ended.count; i++)
        AS_GAME(note_channel_end(ended.channels[i]));
    ended.count = 0;
}

bool mixer_may_call_game(void)
{
    return game_plays_own_music || has_effects || (post_mix && !skips()) ||

           (tells_music_end && music_can_end() && REAL(Mix_PlayingMusic)());
}

void hook_SDL_MixAudio(Uint8 *mixed, const Uint8 *added, Uint32 size, int volume)
{
    if (!mixes_nothing)
        REAL(SDL_MixAudio)(mixed, added, size, volume);
}

void hook_SDL_MixAudioFormat(Uint8 *mixed, const Uint8 *added, SDL_AudioFormat format, Uint32 size,
                             int volume)
{
    if (!mixes_nothing)
        REAL(SDL_MixAudioFormat)(mixed, added, format, size, volume);
}

int hook_Mix_Playing(int channel)
{
    clock_note_spin();
    return REAL(Mix_Playing)(channel);
}

int hook_Mix_PlayingMusic(void)
{
    clock_note_spin();
    return REAL(Mix_PlayingMusic)();
}

int hook_Mix_FadeInMusicPos(void *music, int loops, int ms, double position)
{
    int result;
    AS_GAME(result = REAL(Mix_FadeInMusicPos)(music, loops, ms, position)); /* it sleeps out a fade */
    if (result == 0) {
        music_is_endless = loops < 0;
        has_played_music = true;
    }
    return result;
}

int hook_Mix_FadeInMusic(void *music, int loops, int ms)
{
    return hook_Mix_FadeInMusicPos(music, loops, ms, 0);
}

int hook_Mix_PlayMusic(void *music, int loops)
{
    return hook_Mix_FadeInMusicPos(music, loops, 0, 0);
}

void hook_Mix_ChannelFinished(void (*tell)(int channel))
{
    tell_channel_end = tell;
    REAL(Mix_ChannelFinished)(tell ? note_channel_end : NULL);
}

void hook_Mix_HookMusicFinished(void (*tell)(void))
{
    tells_music_end = tell != NULL;
    REAL(Mix_HookMusicFinished)(tell);
}

void hook_Mix_HookMusic(SDL_AudioCallback play, void *data)
{
    game_plays_own_music = play != NULL;
    REAL(Mix_HookMusic)(play, data);
}

/* Games put synthesisers after the mix, and some block until theirs has run. */
static bool post_processing_is_awaited(void)
{
    threads_lock();
    Thread *leader = threads_leader;
    bool is_awaited = !leader || !leader->is_parked;
    threads_unlock();
    return is_awaited;
}

static void run_post_mix(void *data, Uint8 *samples, int size)
{
    if (post_processing_is_awaited())
        post_mix(data, samples, size);
}

void hook_Mix_SetPostMix(SDL_AudioCallback process, void *data)
{
    REAL(Mix_SetPostMix)(NULL, NULL);
    post_mix = process;
    REAL(Mix_SetPostMix)(process && skips() ? run_post_mix : process, data);
}

static void run_post_effect(int channel, void *samples, int size, void *data)
{
    if (post_processing_is_awaited())
        post_effect.run(channel, samples, size, data);
}

static void end_post_effect(int channel, void *data)
{
    post_effect.run = NULL;
    if (post_effect.done)
        post_effect.done(channel, data);
}

int hook_Mix_RegisterEffect(int channel, MixEffect *effect, MixEffectDone *done, void *data)
{
    if (!skips() || channel != MIX_CHANNEL_POST || !effect || post_effect.run) {
        has_effects = true;
        return REAL(Mix_RegisterEffect)(channel, effect, done, data);
    }
    post_effect.run = effect;
    post_effect.done = done;
    return REAL(Mix_RegisterEffect)(channel, run_post_effect, end_post_effect, data);
}

int hook_Mix_UnregisterEffect(int channel, MixEffect *effect)
{
    bool is_wrapped = channel == MIX_CHANNEL_POST && effect && effect == post_effect.run;
    return REAL(Mix_UnregisterEffect)(channel, is_wrapped ? run_post_effect : effect);
}

int hook_Mix_SetPanning(int channel, Uint8 left, Uint8 right)
{
    return skips() || REAL(Mix_SetPanning)(channel, left, right);
}

int hook_Mix_SetPosition(int channel, Sint16 angle, Uint8 distance)
{
    return skips() || REAL(Mix_SetPosition)(channel, angle, distance);
}
