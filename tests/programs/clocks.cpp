// Sleeps for 250 ms in each of twelve ways, and publishes how far every clock has moved, in ms.
#include "program.h"

#include <chrono>
#include <condition_variable>
#include <future>
#include <map>
#include <poll.h>
#include <semaphore.h>
#include <string>
#include <sys/select.h>
#include <sys/time.h>
#include <thread>
#include <unistd.h>

using namespace std::chrono;

template <typename Clock> static long long read_ms()
{
    return duration_cast<milliseconds>(Clock::now().time_since_epoch()).count();
}

static long long to_ms(const timespec &reading)
{
    return reading.tv_sec * 1000LL + reading.tv_nsec / 1000000;
}

static std::map<std::string, long long> read_clocks()
{
    timespec monotonic, raw, utc;
    timeval date;
    clock_gettime(CLOCK_MONOTONIC, &monotonic);
    clock_gettime(CLOCK_MONOTONIC_RAW, &raw);
    timespec_get(&utc, TIME_UTC);
    gettimeofday(&date, nullptr);
    return {{"ticks", SDL_GetTicks()},
            {"counter", SDL_GetPerformanceCounter() * 1000 / SDL_GetPerformanceFrequency()},
            {"monotonic", to_ms(monotonic)},
            {"raw", to_ms(raw)},
            {"utc", to_ms(utc)},
            {"timeofday", date.tv_sec * 1000LL + date.tv_usec / 1000},
            {"time", time(nullptr) * 1000LL},
            {"clock", clock() * 1000LL / CLOCKS_PER_SEC},
            {"steady", read_ms<steady_clock>()},
            {"system", read_ms<system_clock>()}};
}

static timespec from_now(clockid_t id)
{
    timespec until;
    clock_gettime(id, &until);
    until.tv_nsec += 250000000;
    return {until.tv_sec + until.tv_nsec / 1000000000, until.tv_nsec % 1000000000};
}

static void sleep_every_way()
{
    SDL_Delay(250);
    usleep(250000);
    std::this_thread::sleep_for(250ms);
    timespec until = from_now(CLOCK_MONOTONIC);
    clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &until, nullptr);
    poll(nullptr, 0, 250);
    timeval span = {0, 250000};
    select(0, nullptr, nullptr, nullptr, &span);

    std::mutex mutex;
    std::unique_lock<std::mutex> lock(mutex);
    std::condition_variable().wait_for(lock, 250ms);
    std::condition_variable().wait_until(lock, system_clock::now() + 250ms);
    std::promise<int> promise;
    promise.get_future().wait_for(250ms);
    sem_t semaphore;
    sem_init(&semaphore, 0, 0);
    until = from_now(CLOCK_REALTIME);
    sem_timedwait(&semaphore, &until);
    SDL_SemWaitTimeout(SDL_CreateSemaphore(0), 250);
    std::thread([] { std::this_thread::sleep_for(250ms); }).join();
}

int main()
{
    SDL_Renderer *renderer = program_open();
    time_t date = time(nullptr);
    auto before = read_clocks();
    sleep_every_way();
    auto after = read_clocks();
    do {
        retake_int("date", date);
        for (const auto &[name, ms] : after)
            retake_int(name.c_str(), ms - before[name]);
    } while (program_frame(renderer, nullptr));
}
