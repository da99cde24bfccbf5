#include "common/symbols/lookup.h"

#include "common/error.h"
#include "common/suggest.h"

/* How well a symbol answers to a name, worst first. */
typedef enum Fit { FIT_NONE, FIT_LOOSE, FIT_STATIC, FIT_GLOBAL } Fit;

static bool ends_with_part(const char *text, const char *end, const char *separator)
{
    g_autofree char *suffix = g_strconcat(separator, end, NULL);
    return g_str_equal(text, end) || g_str_has_suffix(text, suffix);
}

static const char *last_word(const char *name)
{
    const char *colon = strrchr(name, ':');
    return colon ? colon + 1 : name;
}

/* The source file that defines SYMBOL, or NULL. */
static const char *file_of(Module *module, const Symbol *symbol)
{
    Dwarf_Die variable, unit;
    if (!dwarf_index_variable_at(module_dwarf(module), symbol->address, &variable))
        return symbol->file;
    const char *name = dwarf_diename(dwarf_diecu(&variable, &unit, NULL, NULL));
    /* Link-time optimisation makes units that are no file. */
    return name && *name != '<' ? name : dwarf_decl_file(&variable);
}

static Fit fit_of(Module *module, Symbol *symbol, const char *file, const char *name)
{
    if (!strstr(symbol->raw_name, last_word(name)) || !ends_with_part(symbol_name(symbol), name, "::"))
        return FIT_NONE;
    if (file && g_strcmp0(symbol->file, file) != 0 &&
        !ends_with_part(file_of(module, symbol) ?: "", file, "/"))
        return FIT_NONE;
    if (g_str_equal(symbol_name(symbol), name) && !symbol_is_in_function(symbol))
        return symbol->is_global ? FIT_GLOBAL : FIT_STATIC;
    return module->is_system ? FIT_NONE : FIT_LOOSE;
}

/* Of Symbol: those of MODULE that fit best. */
static GPtrArray *best_fits(Module *module, const char *file, const char *name)
{
    GPtrArray *best = g_ptr_array_new();
    GArray *symbols = module_symbols(module);
    Fit best_fit = FIT_LOOSE;
    for (guint i = 0; i < symbols->len; i++) {
        Symbol *symbol = &g_array_index(symbols, Symbol, i);
        Fit fit = fit_of(module, symbol, file, name);
        if (fit > best_fit)
            g_ptr_array_set_size(best, 0);
        if (fit >= best_fit && (best->len == 0 || ((Symbol *)best->pdata[0])->address != symbol->address))
            g_ptr_array_add(best, symbol);
        best_fit = MAX(fit, best_fit);
    }
    return best;
}

static bool refuse_ambiguous(GPtrArray *fits, const char *name, GError **error)
{
    g_autoptr(GString) choices = g_string_new(NULL);
    for (guint i = 0; i < fits->len; i++) {
        Symbol *symbol = fits->pdata[i];
        g_string_append(choices, i ? ", " : "");
        if (symbol->file)
            g_string_append_printf(choices, "%s:", symbol->file);
        g_string_append(choices, symbol_name(symbol));
    }
    return FAIL(error, ERROR_USAGE, "%u variables are called \"%s\"; name one of %s", fits->len, name,
                choices->str);
}

static bool refuse_unknown(GPtrArray *modules, const char *file, const char *name, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(1, NULL, true);
    for (guint i = 0; i < modules->len; i++) {
        Module *module = modules->pdata[i];
        for (guint j = 0; !module->is_system && j < module_symbols(module)->len; j++) {
            const char *known = symbol_name(&g_array_index(module_symbols(module), Symbol, j));
            g_ptr_array_add(names, (char *)(strchr(name, ':') ? known : last_word(known)));
        }
    }
    Module *program = modules->pdata[0];
    g_autofree char *program_name = g_path_get_basename(program->path);
    g_autofree char *suggestion =
        file ? g_strconcat(" in ", file, NULL) : suggest_phrase(name, (const char *const *)names->pdata);
    const char *advice = module_dwarf(program)
                             ? "; `retake doctor --all` lists those that the compiler kept"
                             : "; it has no debug information, so a build with -g may have more names";
    return FAIL(error, ERROR_USAGE, "%s has no variable \"%s\"%s", program_name, name,
                *suggestion ? suggestion : advice);
}

bool lookup_variable(GPtrArray *modules, const char *file, const char *name, Variable *variable,
                     GError **error)
{
    /* The program comes first, as its copy of a library's variable is the one in use; the system comes last.
     */
    for (guint turn = 0; turn < 2 * modules->len; turn++) {
        Module *module = modules->pdata[turn % modules->len];
        if (module->is_system != (turn >= modules->len))
            continue;
        g_autoptr(GPtrArray) fits = best_fits(module, file, name);
        if (fits->len > 1)
            return refuse_ambiguous(fits, name, error);
        if (fits->len == 1) {
            *variable = (Variable){turn % modules->len, fits->pdata[0]};
            return true;
        }
    }
    return refuse_unknown(modules, file, name, error);
}

static bool type_at(Module *module, const Symbol *symbol, TypeRef *type)
{
    Dwarf_Die die;
    if (!dwarf_index_variable_at(module_dwarf(module), symbol->address, &die))
        return false;
    *type = type_of(module_dwarf(module), &die);
    return true;
}

/* The type of the original that the program has a copy of. */
static bool type_in_library(Module *module, const char *raw_name, TypeRef *type)
{
    GArray *symbols = module_symbols(module);
    for (guint i = 0; i < symbols->len; i++) {
        const Symbol *symbol = &g_array_index(symbols, Symbol, i);
        if (symbol->is_global && g_str_equal(symbol->raw_name, raw_name))
            return type_at(module, symbol, type);
    }
    return false;
}

bool lookup_type(GPtrArray *modules, Variable variable, TypeRef *type)
{
    if (type_at(modules->pdata[variable.module], variable.symbol, type))
        return true;
    if (!variable.symbol->is_global)
        return false;
    g_autofree char *raw_name = g_strndup(variable.symbol->raw_name, strcspn(variable.symbol->raw_name, "@"));
    for (guint i = 1; variable.module == 0 && i < modules->len; i++)
        if (!((Module *)modules->pdata[i])->is_system && type_in_library(modules->pdata[i], raw_name, type))
            return true;
    DwarfIndex *program = module_dwarf(modules->pdata[0]);
    Dwarf_Die declaration;
    if (!dwarf_index_declaration(program, raw_name, &declaration))
        return false;
    *type = type_of(program, &declaration);
    return true;
}
