#include "common/session/command.h"

#include "common/error.h"
#include "common/session/port.h"

#include <elf.h>
#include <stdio.h>
#include <unistd.h>

static char *existing(const char *folder, const char *path)
{
    g_autofree char *joined = g_canonicalize_filename(path, folder);
    return g_file_test(joined, G_FILE_TEST_EXISTS) ? g_steal_pointer(&joined) : NULL;
}

/* The file in BUILD that stands for PATH: at the same relative place, else with the same name. */
static char *counterpart(const char *build, const char *path)
{
    g_autofree char *name = g_path_get_basename(path);
    bool stays_inside = !g_path_is_absolute(path) && !g_str_has_prefix(path, "..");
    return (stays_inside ? existing(build, path) : NULL) ?: existing(build, name);
}

static char *find_program(const Config *config, const char *cwd, const char *name)
{
    if (strchr(name, '/'))
        return existing(config->root, name) ?: existing(cwd, name);
    /* Debian keeps games off root's PATH, and so off most build machines'. */
    return g_find_program_in_path(name) ?: existing("/usr/games", name) ?: existing(config->root, name);
}

static bool is_32_bit(const char *path)
{
    unsigned char identity[EI_NIDENT] = {0};
    FILE *file = fopen(path, "re");
    bool whole = file && fread(identity, sizeof identity, 1, file) == 1;
    if (file)
        fclose(file);
    return whole && memcmp(identity, ELFMAG, SELFMAG) == 0 && identity[EI_CLASS] == ELFCLASS32;
}

static const char *why_not_runnable(const Command *command)
{
    if (!command->program)
        return "there is no such program";
    if (g_file_test(command->program, G_FILE_TEST_IS_DIR))
        return "it is a folder";
    if (access(command->program, X_OK) != 0)
        return "it is not executable (chmod +x makes it so)";
    if (is_32_bit(command->program))
        return "it is a 32-bit program, and Retake drives only 64-bit ones";
    return g_file_test(command->cwd, G_FILE_TEST_IS_DIR) ? NULL : "its cwd is not a folder";
}

static void use_build(Command *command, const char *root, const char *relative_build)
{
    g_autofree char *build = g_canonicalize_filename(relative_build, NULL);
    for (char **argument = command->argv + 1; *argument; argument++) {
        g_autofree char *own = **argument ? existing(command->cwd, *argument) : NULL;
        char *other = own ? counterpart(build, *argument) : NULL;
        if (other || own) {
            g_free(*argument);
            *argument = other ?: g_steal_pointer(&own);
            command->from_build |= other != NULL;
        }
    }
    char *program = counterpart(build, command->argv[0]);
    if (!program)
        return;
    /* A game that runs in its own folder finds its data there, so the other build must too. */
    g_autofree char *own_folder = g_path_get_dirname(command->program ?: root);
    if (!command->program || g_str_equal(own_folder, command->cwd)) {
        g_free(command->cwd);
        command->cwd = g_path_get_dirname(program);
    }
    g_free(command->program);
    command->program = program;
    command->from_build = true;
}

bool command_resolve(Command *command, const Config *config, const ProgramConfig *program,
                     char *const *extra_args, const char *build, int port, GError **error)
{
    GPtrArray *argv = g_ptr_array_new();
    for (char *const *argument = program->command; *argument; argument++)
        g_ptr_array_add(argv, port_substitute(*argument, port));
    for (char *const *argument = extra_args; argument && *argument; argument++)
        g_ptr_array_add(argv, port_substitute(*argument, port));
    g_ptr_array_add(argv, NULL);
    *command = (Command){
        .program = find_program(config, program->cwd, program->command[0]),
        .argv = (char **)g_ptr_array_free(argv, FALSE),
        .cwd = g_strdup(program->cwd),
    };
    if (build)
        use_build(command, config->root, build);
    const char *problem = why_not_runnable(command);
    if (problem)
        return FAIL(error, ERROR_USAGE, "%s:%d: cannot start %s: %s", config->file, program->command_line,
                    command->from_build ? command->program : program->command[0], problem);
    /* Games find their data from argv[0], whatever the working folder. */
    g_free(command->argv[0]);
    command->argv[0] = g_strdup(command->program);
    return true;
}

void command_clear(Command *command)
{
    g_free(command->program);
    g_strfreev(command->argv);
    g_free(command->cwd);
}
