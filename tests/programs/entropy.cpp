// Publishes a number from every source of randomness, and who is playing.
#include "program.h"

#include <fstream>
#include <map>
#include <pwd.h>
#include <random>
#include <string>
#include <sys/random.h>
#include <sys/syscall.h>
#include <unistd.h>

template <typename Fill> static int filled_by(Fill fill)
{
    int value = 0;
    return fill(&value) >= 0 ? value : 0;
}

static int rand_after(unsigned seed)
{
    srand(seed);
    return rand();
}

static std::map<std::string, int> draw()
{
    unsigned ticks = SDL_GetTicks();
    return {
        {"getrandom", filled_by([](int *to) { return getrandom(to, sizeof *to, 0); })},
        {"getentropy", filled_by([](int *to) { return getentropy(to, sizeof *to); })},
        {"syscall", filled_by([](int *to) { return syscall(SYS_getrandom, to, sizeof *to, 0); })},
        {"urandom",
         filled_by([](int *to) { return (int)fread(to, sizeof *to, 1, fopen("/dev/urandom", "r")); })},
        {"random",
         filled_by([](int *to) { return std::ifstream("/dev/random").read((char *)to, 4).gcount(); })},
        {"arc4random", arc4random()},
        {"device", std::random_device()()},
        {"ticks_seeded", rand_after(ticks)},
        {"ticks_seeded_again", rand_after(ticks)},
        {"date_seeded", rand_after(time(nullptr))},
        {"pid_seeded", rand_after(time(nullptr) ^ getpid())},
        {"chosen_seed", rand_after(42)},
        {"chosen_seed_next", rand()},
    };
}

int main()
{
    auto numbers = draw();
    SDL_Renderer *renderer = program_open();
    do {
        for (const auto &[name, number] : numbers)
            retake_int(name.c_str(), number);
        retake_string("user", getpwuid(getuid())->pw_name);
        retake_string("home", getpwnam(getlogin())->pw_dir);
    } while (program_frame(renderer, nullptr));
}
