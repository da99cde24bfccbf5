#include "common/symbols/elf_file.h"

#include <elfutils/libdwelf.h>
#include <fcntl.h>
#include <stdbool.h>
#include <unistd.h>
#include <zlib.h>

#define DEBUG_ROOT "/usr/lib/debug"

Elf *elf_file_open(const char *path)
{
    int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (fd < 0)
        return NULL;
    elf_version(EV_CURRENT);
    Elf *elf = elf_begin(fd, ELF_C_READ_MMAP, NULL);
    if (elf && (elf_kind(elf) != ELF_K_ELF || elf_cntl(elf, ELF_C_FDREAD) != 0))
        g_clear_pointer(&elf, elf_end);
    close(fd);
    return elf;
}

Elf_Scn *elf_file_section(Elf *elf, GElf_Word type)
{
    GElf_Shdr header;
    for (Elf_Scn *section = NULL; elf && (section = elf_nextscn(elf, section));)
        if (gelf_getshdr(section, &header) && header.sh_type == type)
            return section;
    return NULL;
}

guint64 elf_file_first_address(Elf *elf)
{
    GElf_Phdr segment;
    for (int i = 0; gelf_getphdr(elf, i, &segment); i++)
        if (segment.p_type == PT_LOAD)
            return segment.p_vaddr - segment.p_offset;
    return 0;
}

/* In hexadecimal, or NULL. */
static char *build_id_of(Elf *elf)
{
    const void *bytes;
    ssize_t size = dwelf_elf_gnu_build_id(elf, &bytes);
    if (size <= 1)
        return NULL;
    GString *text = g_string_new(NULL);
    for (ssize_t i = 0; i < size; i++)
        g_string_append_printf(text, "%02x", ((const guint8 *)bytes)[i]);
    return g_string_free(text, false);
}

/* A debug file left over from another build would give wrong values. */
static bool is_same_build(Elf *debug, const char *build_id, GElf_Word checksum)
{
    g_autofree char *its_id = build_id_of(debug);
    if (build_id && its_id)
        return g_str_equal(build_id, its_id);
    size_t size = 0;
    const char *bytes = elf_rawfile(debug, &size);
    return bytes && crc32_z(0, (const Bytef *)bytes, size) == checksum;
}

Elf *elf_file_open_debug(Elf *elf, const char *path)
{
    g_autoptr(GPtrArray) places = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *build_id = build_id_of(elf);
    g_autofree char *folder = g_path_get_dirname(path);
    GElf_Word checksum = 0;
    const char *link = dwelf_elf_gnu_debuglink(elf, &checksum);
    if (build_id) {
        g_ptr_array_add(places,
                        g_strdup_printf(DEBUG_ROOT "/.build-id/%.2s/%s.debug", build_id, build_id + 2));
        g_ptr_array_add(places,
                        g_strdup_printf("%s/.build-id/%.2s/%s.debug", folder, build_id, build_id + 2));
        g_ptr_array_add(places, g_strconcat(path, ".debug", NULL));
    }
    if (link) {
        g_ptr_array_add(places, g_build_filename(folder, link, NULL));
        g_ptr_array_add(places, g_build_filename(folder, ".debug", link, NULL));
        g_ptr_array_add(places, g_build_filename(DEBUG_ROOT, folder, link, NULL));
    }
    for (guint i = 0; i < places->len; i++) {
        Elf *debug = g_str_equal(places->pdata[i], path) ? NULL : elf_file_open(places->pdata[i]);
        if (debug && is_same_build(debug, build_id, checksum))
            return debug;
        elf_end(debug);
    }
    return NULL;
}
