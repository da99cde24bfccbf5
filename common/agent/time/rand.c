#include "common/agent/time/rand.h"
#include "common/agent/time/clock.h"

#include <xxhash.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct random_data generator;

static AGENT_THREAD_LOCAL int64_t pid_asked_at_ns = -1;

static void skip_numbers(void)
{
    int32_t number;
    for (uint32_t i = 0; i < agent_settings.skipped_rands; i++)
        random_r(&generator, &number);
}

void rand_start(void)
{
    static int32_t state[32]; /* the size and the seed that libc starts with */
    initstate_r(1, (char *)state, sizeof state, &generator);
    skip_numbers();
}

long hook_random(void)
{
    int32_t number;
    pthread_mutex_lock(&lock);
    random_r(&generator, &number);
    pthread_mutex_unlock(&lock);
    return number;
}

int hook_rand(void)
{
    return hook_random();
}

/* The real id, since games signal themselves and read /proc with it. */
pid_t hook_getpid(void)
{
    pid_asked_at_ns = clock_now_ns();
    return REAL(getpid)();
}

void rand_forget_pid(void)
{
    pid_asked_at_ns = -1;
}

/* A seed that the game chose stays. One made from the clock or the process id follows the run's seed, and
 * means the same if the game keeps it and uses it again. */
static unsigned seed_for(unsigned given)
{
    static int64_t last_given = -1;
    static unsigned last_used;
    bool is_from_pid = pid_asked_at_ns == clock_now_ns();
    rand_forget_pid();
    if (given == last_given)
        return last_used;
    if (!is_from_pid && !clock_could_give(given))
        return given;
    last_given = given;
    last_used =
        is_from_pid ? hook_arc4random() : XXH3_64bits_withSeed(&given, sizeof given, agent_settings.seed);
    return last_used;
}

void hook_srandom(unsigned seed)
{
    pthread_mutex_lock(&lock);
    srandom_r(seed_for(seed), &generator);
    skip_numbers();
    pthread_mutex_unlock(&lock);
}

void hook_srand(unsigned seed)
{
    hook_srandom(seed);
}

/* A state's first word says what kind it is, and the generator points past that. */
static char *current_state(void)
{
    return (char *)(generator.state - 1);
}

char *hook_initstate(unsigned seed, char *state, size_t size)
{
    pthread_mutex_lock(&lock);
    char *before = current_state();
    int result = initstate_r(seed_for(seed), state, size, &generator);
    pthread_mutex_unlock(&lock);
    return result == 0 ? before : NULL;
}

char *hook_setstate(char *state)
{
    pthread_mutex_lock(&lock);
    char *before = current_state();
    int result = setstate_r(state, &generator);
    pthread_mutex_unlock(&lock);
    return result == 0 ? before : NULL;
}
