/* One second of a sawtooth, as a WAV file. */
#pragma once
#include <SDL.h>

enum { RATE = 22050 };

static inline SDL_RWops *wave_open(void)
{
    static struct {
        char riff[4];
        Uint32 size;
        char wave_fmt[8];
        Uint32 format_size;
        Uint16 encoding, channels;
        Uint32 rate, byte_rate;
        Uint16 frame_size, bits;
        char data[4];
        Uint32 data_size;
        Sint16 samples[RATE];
    } wav = {"RIFF", sizeof wav - 8, "WAVEfmt ", 16, 1, 1, RATE, RATE * 2, 2, 16, "data", RATE * 2};
    for (int i = 0; i < RATE; i++)
        wav.samples[i] = (Sint16)(i % 100 * 100);
    return SDL_RWFromMem(&wav, sizeof wav);
}
