#include "tools/studio/signpost.h"
#include "common/error.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>
#include <unistd.h>

#define PAGE_START "<!doctype html><title>Retake</title><meta http-equiv=refresh content=\"0; url="

static bool fail_to_write(const char *path, GError **error)
{
    return FAIL(error, ERROR_MACHINE, "cannot write %s: %s", path, g_strerror(errno));
}

Signpost *signpost_open(const char *root, int port, GError **error)
{
    g_autofree char *folder = g_build_filename(g_get_user_runtime_dir(), "retake", NULL);
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, root, -1);
    g_autofree char *path = g_strdup_printf("%s/studio-%.16s-%d.html", folder, digest, port);
    g_mkdir_with_parents(folder, 0700);
    int file = open(path, O_CREAT | O_WRONLY | O_CLOEXEC | O_NOFOLLOW, 0600);
    if (file < 0) {
        fail_to_write(path, error);
        return NULL;
    }
    Signpost signpost = {g_steal_pointer(&path), file, flock(file, LOCK_EX | LOCK_NB) == 0};
    return g_memdup2(&signpost, sizeof signpost);
}

void signpost_close(Signpost *signpost)
{
    if (signpost->is_ours)
        unlink(signpost->path);
    close(signpost->file);
    g_free(signpost->path);
    g_free(signpost);
}

bool signpost_point(Signpost *signpost, const char *address, GError **error)
{
    return (ftruncate(signpost->file, 0) == 0 &&
            dprintf(signpost->file, PAGE_START "%s\">\n", address) > 0) ||
           fail_to_write(signpost->path, error);
}

char *signpost_address(const Signpost *signpost)
{
    g_autofree char *page = NULL;
    if (!g_file_get_contents(signpost->path, &page, NULL, NULL) || !g_str_has_prefix(page, PAGE_START))
        return NULL;
    const char *address = page + strlen(PAGE_START);
    return g_strndup(address, strcspn(address, "\""));
}
