/* Has all that a fork must take care of: a sound callback, a timer, a file that it is reading and one that it
 * is writing. Each key reads a letter and writes it down; Q quits and C crashes. It notes each launch in the
 * file $LAUNCHES. With the argument "thread" it has a thread, with "pid" it publishes its process id, with
 * "store" it has a file outside HOME open, and with "map" it publishes the diary's third letter from a
 * mapping. */
#include "program.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum { RATE = 25600, SAMPLES = 512, BUFFER_NS = 20000000, ALARM_NS = 30000000 };

static _Atomic int buffers, alarms;
static int alphabet, diary;
static char letter[2];

static void on_audio(void *unused, Uint8 *stream, int size)
{
    buffers++;
}

static Uint32 on_alarm(Uint32 ms, void *unused)
{
    alarms++;
    return ms;
}

static int idle(void *unused)
{
    return pause();
}

static void on_event(const SDL_Event *event)
{
    SDL_Keycode key = event->type == SDL_KEYDOWN && !event->key.repeat ? event->key.keysym.sym : 0;
    if (key == SDLK_q) {
        SDL_Quit();
        exit(0);
    }
    if (key == SDLK_c || (key && (read(alphabet, letter, 1) != 1 || write(diary, letter, 1) != 1)))
        abort();
}

static bool open_files(void)
{
    program_note_launch();
    if (chdir(getenv("HOME")) != 0)
        return false;
    alphabet = open("alphabet", O_RDWR | O_CREAT, 0600);
    diary = open("diary", O_WRONLY | O_CREAT, 0600);
    return pwrite(alphabet, "abcdefgh", 8, 0) == 8;
}

static const char *map_diary(void)
{
    int file = open("diary", O_RDONLY);
    const char *letters = mmap(NULL, 3, PROT_READ, MAP_SHARED, file, 0);
    close(file);
    return letters;
}

int main(int argc, char **argv)
{
    const char *oddity = argc > 1 ? argv[1] : "";
    if ((strcmp(oddity, "store") == 0 && open("store", O_RDWR | O_CREAT, 0600) < 0) || !open_files())
        return 1;
    SDL_Renderer *renderer = program_open();
    SDL_InitSubSystem(SDL_INIT_AUDIO | SDL_INIT_TIMER);
    SDL_OpenAudio(&(SDL_AudioSpec){RATE, AUDIO_S16SYS, 1, .samples = SAMPLES, .callback = on_audio}, NULL);
    SDL_PauseAudio(0);
    SDL_AddTimer(ALARM_NS / 1000000, on_alarm, NULL);
    const char *mapped = strcmp(oddity, "map") == 0 ? map_diary() : NULL;
    Uint64 start_ns = SDL_GetPerformanceCounter();
    if (strcmp(oddity, "thread") == 0)
        SDL_CreateThread(idle, "idle", NULL);
    for (struct stat written; program_frame(renderer, on_event) && stat("diary", &written) == 0;) {
        int64_t ns = (int64_t)(SDL_GetPerformanceCounter() - start_ns);
        retake_int("missed", llabs(ns / ALARM_NS - alarms) + llabs(ns / BUFFER_NS - buffers));
        retake_string("letter", letter);
        retake_int("written", written.st_size);
        if (mapped && written.st_size > 0)
            retake_int("third", mapped[2]);
        retake_int("pid", strcmp(oddity, "pid") == 0 ? getpid() : 0);
    }
    return 0;
}
