#include "player/report/interim.h"
#include "player/report/report.h"

#include <fcntl.h>
#include <unistd.h>

enum { REFRESH_SECONDS = 20, MOST_PERCENT_WRITING = 1 };

/* Room for the report with this many failures, each with its steps. */
enum {
    RESERVE_BYTES = 256 << 10,
    BYTES_PER_TEST = 1 << 10,
    BYTES_PER_FAILURE = 7 << 10,
    MOST_FAILURES = 5000
};

struct Interim {
    Results *results;
    const char *folder;
    int reserve; /* a file without a name, or -1 */
    gint64 begun_us, refresh_us;
};

/* Takes less if the disk is nearly full already. */
static int reserve_space(const char *folder, guint tests)
{
    int reserve = open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, 0600);
    off_t size =
        RESERVE_BYTES + (off_t)tests * BYTES_PER_TEST + (off_t)MIN(tests, MOST_FAILURES) * BYTES_PER_FAILURE;
    while (reserve >= 0 && size >= BYTES_PER_FAILURE && fallocate(reserve, 0, 0, size) != 0)
        size /= 2;
    return reserve;
}

/* No test starts meanwhile, so a large report is written less often. */
static bool write_now(Interim *interim, GError **error)
{
    gint64 start_us = g_get_monotonic_time();
    interim->results->wall_seconds = (double)(start_us - interim->begun_us) / G_USEC_PER_SEC;
    bool written = report_write(interim->results, interim->folder, error);
    gint64 took_us = g_get_monotonic_time() - start_us;
    interim->refresh_us =
        start_us + MAX((gint64)REFRESH_SECONDS * G_USEC_PER_SEC, took_us * 100 / MOST_PERCENT_WRITING);
    return written;
}

Interim *interim_begin(Results *results, const char *folder, GError **error)
{
    Interim interim = {results, folder, .begun_us = g_get_monotonic_time()};
    if (!report_prepare(folder, error) || !write_now(&interim, error))
        return NULL;
    interim.reserve = reserve_space(folder, results->tests->len);
    return g_memdup2(&interim, sizeof interim);
}

void interim_refresh(Interim *interim)
{
    if (g_get_monotonic_time() > interim->refresh_us)
        write_now(interim, NULL);
}

bool interim_finish(Interim *interim, GError **error)
{
    if (interim->reserve >= 0)
        close(interim->reserve);
    bool written = write_now(interim, error);
    g_free(interim);
    return written;
}
