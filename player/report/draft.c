#include "player/report/draft.h"
#include "player/report/report.h"

#include <fcntl.h>
#include <unistd.h>

enum { REFRESH_SECONDS = 20, RESERVE_BYTES = 256 << 10, RESERVE_BYTES_PER_TEST = 8 << 10 };

struct Draft {
    Results *results;
    const char *folder;
    int reserve; /* a file without a name, or -1 */
    gint64 begun_us, written_us;
};

/* Takes less if the disk is nearly full already. */
static int reserve_space(const char *folder, guint tests)
{
    int reserve = open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, 0600);
    off_t size = RESERVE_BYTES + (off_t)tests * RESERVE_BYTES_PER_TEST;
    while (reserve >= 0 && size >= RESERVE_BYTES_PER_TEST && fallocate(reserve, 0, 0, size) != 0)
        size /= 2;
    return reserve;
}

static bool write_now(Draft *draft, GError **error)
{
    draft->results->wall_seconds = (double)(g_get_monotonic_time() - draft->begun_us) / G_USEC_PER_SEC;
    bool written = report_write(draft->results, draft->folder, error);
    draft->written_us = g_get_monotonic_time();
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
    if (g_get_monotonic_time() - draft->written_us > (gint64)REFRESH_SECONDS * G_USEC_PER_SEC)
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
