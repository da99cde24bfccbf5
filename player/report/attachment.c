#include "player/report/attachment.h"
#include "common/files.h"
#include "player/report/report.h"

enum { LONGEST_STEM = 60 };

/* Any name gives a plain folder of its own, which needs no quoting in an address or a shell. */
char *attachment_path(const TestResult *test, const char *name)
{
    g_autofree char *stem = g_strndup(test->name, LONGEST_STEM);
    g_strcanon(stem, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-", '_');
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, test->name, -1);
    return g_strdup_printf(REPORT_ATTACHMENTS "/%s-%.8s/%s", stem, digest, name);
}

void attachment_save(TestResult *test, char **field, const char *out, const char *name, GBytes *bytes)
{
    g_autofree char *relative = attachment_path(test, name);
    g_autofree char *path = g_build_filename(out, relative, NULL);
    g_autoptr(GError) problem = NULL;
    if (!file_save(path, g_bytes_get_data(bytes, NULL) ?: "", (gssize)g_bytes_get_size(bytes), &problem)) {
        g_ptr_array_add(test->notes, g_strdup_printf("No %s: %s", name, problem->message));
        return;
    }
    g_free(*field);
    *field = g_steal_pointer(&relative);
}

void attachment_save_picture(TestResult *test, char **field, const char *out, const char *name,
                             const Picture *picture)
{
    g_autoptr(GBytes) png = picture ? picture_encode(picture) : NULL;
    if (png)
        attachment_save(test, field, out, name, png);
}
