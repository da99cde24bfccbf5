#include "common/session/process.h"

#include <elfutils/libdwfl.h>

static void describe(GString *text, Dwfl *process, Dwarf_Addr address)
{
    Dwfl_Module *module = dwfl_addrmodule(process, address);
    if (!module) {
        g_string_append_printf(text, "0x%" G_GINT64_MODIFIER "x", address);
        return;
    }
    Dwarf_Addr start;
    g_autofree char *library =
        g_path_get_basename(dwfl_module_info(module, NULL, &start, NULL, NULL, NULL, NULL, NULL));
    g_string_append_printf(text, "%s in %s+0x%" G_GINT64_MODIFIER "x",
                           dwfl_module_addrname(module, address) ?: "?", library, address - start);
    Dwfl_Line *source = dwfl_module_getsrc(module, address);
    int line;
    const char *file = source ? dwfl_lineinfo(source, NULL, &line, NULL, NULL, NULL) : NULL;
    if (file)
        g_string_append_printf(text, " at %s:%d", file, line);
}

static int no_separate_debug_file(Dwfl_Module *module, void **user, const char *name, Dwarf_Addr base,
                                  const char *file, const char *link, GElf_Word checksum, char **found)
{
    return -1;
}

char *backtrace_describe(GPid pid, const uint64_t *addresses, size_t count)
{
    /* libdw's own search for debug files may ask a server, and libc's take longer to unpack than a test. */
    static const Dwfl_Callbacks callbacks = {dwfl_linux_proc_find_elf, no_separate_debug_file};
    Dwfl *process = dwfl_begin(&callbacks);
    dwfl_linux_proc_report(process, pid);
    dwfl_report_end(process, NULL, NULL);
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < count; i++) {
        g_string_append_printf(text, "#%zu ", i);
        /* A return address is just past its call. */
        describe(text, process, addresses[i] - (i > 0));
        g_string_append_c(text, '\n');
    }
    dwfl_end(process);
    return g_string_free(text, FALSE);
}
