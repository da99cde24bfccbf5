/* Lists the game's own variables, so that nobody has to guess their names. */
#include "common/symbols/compile.h"
#include "common/symbols/lookup.h"
#include "common/symbols/stated_type.h"
#include "common/symbols/symbols.h"

enum { MAX_CANDIDATES = 20000 };

static const Limits shallow = {.pointers = 1, .vectors = 1, .array_values = 128, .struct_values = 1024};

/* Leaves out constants, what belongs to the compiler, Python or a system library, and functions' own statics.
 */
static bool is_games_own(Symbol *symbol)
{
    if (!symbol->is_writable || symbol_is_in_function(symbol) || strchr(symbol->raw_name, '@'))
        return false;
    const char *name = symbol_name(symbol);
    return name[0] != '_' && !g_str_has_prefix(name, "std::") && !g_str_has_prefix(name, "SDL_") &&
           !g_regex_match_simple("^Py[A-Z_]", name, G_REGEX_RAW, 0) && !strpbrk(name, "<[ ");
}

/* Of Variable. Counts each name's uses in USES. */
static GArray *own_variables(GPtrArray *modules, GHashTable *uses)
{
    GArray *variables = g_array_new(false, false, sizeof(Variable));
    for (guint i = 0; i < modules->len; i++) {
        Module *module = modules->pdata[i];
        for (guint j = 0; !module->is_system && j < module_symbols(module)->len; j++) {
            Variable variable = {i, &g_array_index(module_symbols(module), Symbol, j)};
            if (!is_games_own(variable.symbol))
                continue;
            char *name = (char *)symbol_name(variable.symbol);
            guint count = GPOINTER_TO_UINT(g_hash_table_lookup(uses, name));
            g_hash_table_insert(uses, name, GUINT_TO_POINTER(count + 1));
            g_array_append_val(variables, variable);
        }
    }
    return variables;
}

/* The shortest name that leads to VARIABLE, though others share its own; NULL if none does. */
static char *distinct_name(GPtrArray *modules, Variable variable)
{
    const char *name = symbol_name(variable.symbol), *file = variable.symbol->file;
    Variable found;
    if (lookup_variable(modules, NULL, name, &found, NULL) && found.symbol == variable.symbol)
        return g_strdup(name);
    if (file && lookup_variable(modules, file, name, &found, NULL) && found.symbol == variable.symbol)
        return g_strconcat(file, ":", name, NULL);
    return NULL;
}

static void add_candidate(SymbolSurvey *survey, Builder *builder, GPtrArray *modules, Variable variable,
                          bool shares_name)
{
    SymbolCandidate candidate = {.size = variable.symbol->size};
    TypeRef described;
    TypeId type = NO_TYPE;
    if (lookup_type(modules, variable, &described))
        type = compile_whole(builder, described);
    else if ((candidate.guessed_type = stated_type_guess(variable.symbol)))
        type = stated_type(builder, candidate.guessed_type, variable.symbol, NULL);
    if (type == NO_TYPE)
        return;
    candidate.name = shares_name ? distinct_name(modules, variable) : g_strdup(symbol_name(variable.symbol));
    if (!candidate.name)
        return;
    Module *module = modules->pdata[variable.module];
    builder_root(builder, candidate.name, module->base + module_offset_of(module, variable.symbol), type);
    g_array_append_val(survey->candidates, candidate);
    survey->has_debug_information |= !candidate.guessed_type;
}

static void candidate_clear(void *candidate)
{
    g_free(((SymbolCandidate *)candidate)->name);
}

SymbolSurvey *symbols_survey(GPid pid, GError **error)
{
    g_autoptr(GPtrArray) modules = modules_of_process(pid, error);
    if (!modules)
        return NULL;
    g_autoptr(GHashTable) uses = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GArray) variables = own_variables(modules, uses);
    g_autoptr(Builder) builder = builder_new(shallow);
    SymbolSurvey *survey = g_new0(SymbolSurvey, 1);
    survey->candidates = g_array_new(false, false, sizeof(SymbolCandidate));
    g_array_set_clear_func(survey->candidates, candidate_clear);
    for (guint i = 0; i < variables->len && survey->candidates->len < MAX_CANDIDATES; i++) {
        Variable variable = g_array_index(variables, Variable, i);
        bool shares_name = GPOINTER_TO_UINT(g_hash_table_lookup(uses, symbol_name(variable.symbol))) > 1;
        add_candidate(survey, builder, modules, variable, shares_name);
    }
    survey->plan = builder_finish(builder);
    return survey;
}

void symbol_survey_free(SymbolSurvey *survey)
{
    if (!survey)
        return;
    g_array_unref(survey->candidates);
    g_bytes_unref(survey->plan);
    g_free(survey);
}
