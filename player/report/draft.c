#include "player/report/draft.h"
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

struct Draft {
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
static bool write_now(Draft *draft, GError **error)
{
    gint64 start_us = g_get_monotonic_time();
    draft->results->wall_seconds = (double)(start_us - draft->begun_us) / G_USEC_PER_SEC;
    bool written = report_write(draft->results, draft->folder, error);
    gint64 took_us = g_get_monotonic_time() - start_us;
    draft->refresh_us =
        start_us + MAX((gint64)REFRESH_SECONDS * G_USEC_PER_SEC, took_us * 100 / MOST_PERCENT_WRITING);
    return written;
}

Draft *draft_begin(Results *results, const char *folder, GError **error)
{
    Draft draft = {results, folder, .begun_us = g_get_monotonic_time()};
    if (!report_prepare(folder, error) || !write_now(&draft, error))
        return NULL;
    draft.reserve = reserve_space(folder, results->tests->len);
    return g_memdup2(&draft, sizeof draft);
}

void draft_refresh(Draft *draft)
{
    if (g_get_monotonic_time() > draft->refresh_us)
        write_now(draft, NULL);
}

bool draft_finish(Draft *draft, GError **error)
{
    if (draft->reserve >= 0)
        close(draft->reserve);
    bool written = write_now(draft, error);
    g_free(draft);
    return written;
}
