/* Where text enters: each surface that SDL_ttf renders gets its string as a mark. */
#include "common/agent/draw/registry.h"
#include "common/agent/draw/surfaces.h"
#include "common/agent/hooks.h"

#include <pthread.h>
#include <xxhash.h>

enum { BYTE_ORDER_MARK = 0xfeff, SWAPPED_BYTE_ORDER_MARK = 0xfffe, NO_BREAK_SPACE = 0xa0 };

/* Room for COUNT characters. */
static Phrase *phrase_new(size_t count)
{
    Phrase *phrase = NULL;
    size_t capacity = 0;
    agent_reserve(&phrase, &capacity, sizeof *phrase + 4 * count, 1);
    phrase->references = 1;
    return phrase;
}

static void phrase_add(Phrase *phrase, uint32_t character)
{
    static const uint8_t leads[] = {0, 0xc0, 0xe0, 0xf0};
    if (character == BYTE_ORDER_MARK)
        return;
    if (character == NO_BREAK_SPACE)
        character = ' ';
    int rest = (character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
    phrase->text[phrase->length++] = (char)(leads[rest] | character >> 6 * rest);
    while (rest-- > 0)
        phrase->text[phrase->length++] = (char)(0x80 | (character >> 6 * rest & 0x3f));
}

static Phrase *phrase_of_Text(const char *text)
{
    size_t count = strnlen(text, WIRE_MAX_PATH);
    Phrase *phrase = phrase_new(count);
    for (size_t i = 0; i < count; i++)
        phrase_add(phrase, (unsigned char)text[i]);
    return phrase;
}

static Phrase *phrase_of_UTF8(const char *text)
{
    size_t count = strnlen(text, WIRE_MAX_PATH);
    Phrase *phrase = phrase_new(count / 4 + 1);
    for (size_t i = 0; i < count; i++) {
        if (strncmp(text + i, "\xef\xbb\xbf", 3) == 0) {
            i += 2;
        } else if (strncmp(text + i, "\xc2\xa0", 2) == 0) {
            phrase_add(phrase, NO_BREAK_SPACE);
            i++;
        } else {
            phrase->text[phrase->length++] = text[i];
        }
    }
    return phrase;
}

static Phrase *phrase_of_UNICODE(const Uint16 *text)
{
    size_t count = 0;
    while (count < WIRE_MAX_PATH && text[count])
        count++;
    Phrase *phrase = phrase_new(count);
    bool is_swapped = false;
    for (size_t i = 0; i < count; i++) {
        if (text[i] == BYTE_ORDER_MARK || text[i] == SWAPPED_BYTE_ORDER_MARK)
            is_swapped = text[i] == SWAPPED_BYTE_ORDER_MARK;
        phrase_add(phrase, is_swapped ? SDL_Swap16(text[i]) : text[i]);
    }
    return phrase;
}

static Phrase *phrase_of_Glyph(uint32_t character)
{
    Phrase *phrase = phrase_new(1);
    phrase_add(phrase, character);
    return phrase;
}
#define phrase_of_Glyph32 phrase_of_Glyph

static bool is_blank(const Phrase *phrase)
{
    for (size_t i = 0; i < phrase->length; i++)
        if ((unsigned char)phrase->text[i] > ' ')
            return false;
    return true;
}

static float measure_space(struct _TTF_Font *font, const SDL_Surface *surface)
{
    int advance = 0, line_height = REAL(TTF_FontHeight)(font);
    if (surface->h > line_height * 7 / 4)
        return 0;
    REAL(TTF_GlyphMetrics)(font, ' ', NULL, NULL, NULL, NULL, &advance);
    return SDL_max((float)advance / (float)surface->h, 0.15F);
}

/* Takes PHRASE. */
static void note_text(SDL_Surface *surface, struct _TTF_Font *font, Phrase *phrase, SDL_Color colour,
                      bool has_ground)
{
    static atomic_flag has_reported = ATOMIC_FLAG_INIT;
    if (!atomic_flag_test_and_set(&has_reported))
        agent_fact("text", "SDL_ttf");
    phrase->hash = XXH3_64bits(phrase->text, phrase->length);
    phrase->space = measure_space(font, surface);
    SHEETS_LOCKED;
    surface_forget(surface);
    Sheet *sheet = surface_sheet(surface);
    opacity_fill(&sheet->opacity, has_ground);
    if (!is_blank(phrase)) /* SDL_ttf takes an alpha of 0 for opaque */
        sheet_write(sheet, phrase, colour.a ? (float)colour.a / 255 : 1);
    phrase_release(phrase);
}

/* A font is not safe from two threads at once. Games get away with sharing one by their timing, which a
 * replay changes, and measure_space() uses it too. */
static pthread_mutex_t rendering = PTHREAD_MUTEX_INITIALIZER;

#define TTF_RENDER(encoding, name, has_ground, parameters, arguments)                   \
    SDL_Surface *hook_##name parameters                                                 \
    {                                                                                   \
        pthread_mutex_lock(&rendering);                                                 \
        SDL_Surface *surface = REAL(name) arguments;                                    \
        if (surface)                                                                    \
            note_text(surface, font, phrase_of_##encoding(text), colour, (has_ground)); \
        pthread_mutex_unlock(&rendering);                                               \
        return surface;                                                                 \
    }
#include "common/agent/hooks/ttf.def"
