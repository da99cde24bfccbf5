#include "common/symbols/module.h"

#include "common/error.h"
#include "common/symbols/elf_file.h"
#include "common/symbols/names.h"

#include <inttypes.h>
#include <stdio.h>

typedef struct ModuleFiles {
    Elf *elf;
    Elf *debug;
    bool sought_debug, sought_dwarf;
    GArray *symbols;
    DwarfIndex *dwarf;
} ModuleFiles;

static void module_free(void *data)
{
    Module *module = data;
    if (module->files) {
        g_clear_pointer(&module->files->symbols, g_array_unref);
        dwarf_index_free(module->files->dwarf);
        elf_end(module->files->debug);
        elf_end(module->files->elf);
    }
    g_free(module->files);
    g_free(module->path);
    g_free(module);
}

static bool is_system_library(const char *path)
{
    static const char *const anywhere[] = {"*/libSDL*", "*/libstdc++*", "*/retake-agent.so"};
    for (size_t i = 0; i < G_N_ELEMENTS(anywhere); i++)
        if (g_pattern_match_simple(anywhere[i], path))
            return true;
    return g_regex_match_simple("^(/usr)?/lib(64)?/", path, G_REGEX_RAW, 0) && !strstr(path, "/games/");
}

static void add_module(GPtrArray *modules, const char *path, guint64 base, bool is_program)
{
    Module module = {g_strdup(path), base, !is_program && is_system_library(path)};
    g_ptr_array_insert(modules, is_program ? 0 : -1, g_memdup2(&module, sizeof module));
}

/* A module is a run of mappings of one file, from its start, of which one is code. */
static void read_maps(GPtrArray *modules, char **lines, const char *program)
{
    const char *path = "";
    guint64 base = 0;
    for (char **line = lines; *line; line++) {
        guint64 start, offset;
        char rights[5];
        const char *file = strchr(*line, '/');
        if (!file || sscanf(*line, "%" SCNx64 "-%*x %4s %" SCNx64, &start, rights, &offset) != 3)
            continue;
        if (!g_str_equal(file, path))
            base = offset == 0 ? start : 0;
        path = file;
        if (base && rights[2] == 'x') {
            add_module(modules, path, base, g_strcmp0(path, program) == 0);
            base = 0;
        }
    }
}

GPtrArray *modules_of_process(GPid pid, GError **error)
{
    g_autofree char *maps_path = g_strdup_printf("/proc/%d/maps", pid);
    g_autofree char *program_link = g_strdup_printf("/proc/%d/exe", pid);
    g_autofree char *program = g_file_read_link(program_link, NULL);
    g_autofree char *maps = NULL;
    if (!g_file_get_contents(maps_path, &maps, NULL, error))
        return NULL;
    g_auto(GStrv) lines = g_strsplit(maps, "\n", -1);
    g_autoptr(GPtrArray) modules = g_ptr_array_new_with_free_func(module_free);
    read_maps(modules, lines, program);
    if (modules->len == 0) {
        g_set_error(error, RETAKE_ERROR, ERROR_MACHINE, "the game ended before its symbols could be read");
        return NULL;
    }
    return g_steal_pointer(&modules);
}

static ModuleFiles *files_of(Module *module)
{
    if (!module->files) {
        module->files = g_new0(ModuleFiles, 1);
        module->files->elf = elf_file_open(module->path);
    }
    return module->files;
}

static Elf *debug_file_of(Module *module)
{
    ModuleFiles *files = files_of(module);
    if (!files->sought_debug && files->elf)
        files->debug = elf_file_open_debug(files->elf, module->path);
    files->sought_debug = true;
    return files->debug;
}

static bool is_writable_section(Elf *elf, size_t index)
{
    GElf_Shdr header;
    size_t names;
    if (!gelf_getshdr(elf_getscn(elf, index), &header) || elf_getshdrstrndx(elf, &names) != 0)
        return false;
    return (header.sh_flags & SHF_WRITE) && !strstr(elf_strptr(elf, names, header.sh_name) ?: "", ".rel.ro");
}

static bool is_variable(const GElf_Sym *entry, const char *name)
{
    bool is_compilers = g_str_has_prefix(name, "_ZT") || g_str_has_prefix(name, "_ZG");
    return GELF_ST_TYPE(entry->st_info) == STT_OBJECT && entry->st_shndx != SHN_UNDEF &&
           entry->st_shndx != SHN_ABS && entry->st_size > 0 && !is_compilers;
}

/* Returns false if ELF has no table of TYPE. */
static bool read_symbols(GArray *symbols, Elf *elf, GElf_Word type)
{
    Elf_Scn *table = elf_file_section(elf, type);
    GElf_Shdr header;
    if (!table || !gelf_getshdr(table, &header))
        return false;
    Elf_Data *data = elf_getdata(table, NULL);
    const char *file = NULL;
    GElf_Sym entry;
    for (int i = 0; gelf_getsym(data, i, &entry); i++) {
        const char *name = elf_strptr(elf, header.sh_link, entry.st_name) ?: "";
        bool is_global = GELF_ST_BIND(entry.st_info) != STB_LOCAL;
        if (GELF_ST_TYPE(entry.st_info) == STT_FILE)
            file = *name ? name : NULL;
        if (!is_variable(&entry, name))
            continue;
        Symbol symbol = {name,           is_global ? NULL : file,
                         entry.st_value, entry.st_size,
                         is_global,      is_writable_section(elf, entry.st_shndx)};
        g_array_append_val(symbols, symbol);
    }
    return true;
}

static void symbol_clear(void *symbol)
{
    g_free(((Symbol *)symbol)->name);
}

GArray *module_symbols(Module *module)
{
    ModuleFiles *files = files_of(module);
    if (files->symbols)
        return files->symbols;
    files->symbols = g_array_new(false, false, sizeof(Symbol));
    g_array_set_clear_func(files->symbols, symbol_clear);
    if (module->is_system || (!read_symbols(files->symbols, files->elf, SHT_SYMTAB) &&
                              !read_symbols(files->symbols, debug_file_of(module), SHT_SYMTAB)))
        read_symbols(files->symbols, files->elf, SHT_DYNSYM);
    return files->symbols;
}

guint64 module_offset_of(Module *module, const Symbol *symbol)
{
    return symbol->address - elf_file_first_address(files_of(module)->elf);
}

DwarfIndex *module_dwarf(Module *module)
{
    ModuleFiles *files = files_of(module);
    if (!files->sought_dwarf)
        files->dwarf = dwarf_index_new(files->elf) ?: dwarf_index_new(debug_file_of(module));
    files->sought_dwarf = true;
    return files->dwarf;
}

const char *symbol_name(Symbol *symbol)
{
    if (!symbol->name)
        symbol->name = name_as_written(symbol->raw_name);
    return symbol->name;
}

bool symbol_is_in_function(const Symbol *symbol)
{
    const char *dot = strchr(symbol->raw_name, '.');
    return g_str_has_prefix(symbol->raw_name, "_ZZ") ||
           (dot && !g_str_has_prefix(dot, ".lto_priv") && !g_str_has_prefix(dot, ".llvm") &&
            !symbol->is_global);
}
