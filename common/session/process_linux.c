#include "common/session/process.h"

#include "common/error.h"
#include "common/event.h"
#include "common/session/scratch.h"
#include "common/wire_fork.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { RECEIVE_BYTES = 128 << 10, ANSWER_MS = 30000, OURS = 0, THEIRS = 1 };

static const struct timeval sending_limit = {.tv_sec = 10};
/* The first client waits so long for a process that it has let run, then leaves it to the host. */
static const struct timeval lent_turn_limit = {.tv_usec = 50000};

typedef struct Channels {
    int link[2], log[2], control[2];
    int settings;
} Channels;

static bool channels_open(Channels *channels)
{
    *channels = (Channels){{-1, -1}, {-1, -1}, {-1, -1}, -1};
    return socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, channels->link) == 0 &&
           socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, channels->control) == 0 &&
           pipe2(channels->log, O_CLOEXEC) == 0 && fcntl(channels->log[OURS], F_SETFL, O_NONBLOCK) == 0 &&
           setsockopt(channels->link[OURS], SOL_SOCKET, SO_SNDTIMEO, &sending_limit, sizeof sending_limit) ==
               0 &&
           setsockopt(channels->link[OURS], SOL_SOCKET, SO_RCVTIMEO, &lent_turn_limit,
                      sizeof lent_turn_limit) == 0;
}

static bool channels_add_settings(Channels *channels, const WireSettings *settings)
{
    channels->settings = memfd_create("retake-settings", MFD_CLOEXEC);
    return write(channels->settings, settings, sizeof *settings) == sizeof *settings;
}

static void channels_hand_over(const Channels *channels, Process *process)
{
    close(channels->link[THEIRS]);
    close(channels->log[THEIRS]);
    close(channels->control[THEIRS]);
    close(channels->settings);
    process->link_fd = channels->link[OURS];
    process->log_fd = channels->log[OURS];
    process->keeper_fd = channels->control[OURS];
}

/* Returns an errno. Not g_spawn: to place descriptors it forks, which a host with large traces feels. */
static int spawn_keeper(GPid *pid, char *const *argv, char *const *env, const Channels *channels)
{
    const int moves[][2] = {
        {channels->log[THEIRS], STDOUT_FILENO},         {channels->log[THEIRS], STDERR_FILENO},
        {channels->link[THEIRS], KEEPER_LINK_FD},       {channels->settings, KEEPER_SETTINGS_FD},
        {channels->control[THEIRS], KEEPER_CONTROL_FD},
    };
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    /* Copies above every target come first, since a busy host's descriptors may be among the targets. */
    int copies[G_N_ELEMENTS(moves)];
    for (size_t i = 0; i < G_N_ELEMENTS(moves); i++) {
        copies[i] = fcntl(moves[i][0], F_DUPFD_CLOEXEC, KEEPER_CONTROL_FD + 1);
        posix_spawn_file_actions_adddup2(&actions, copies[i], moves[i][1]);
    }
    posix_spawn_file_actions_addclosefrom_np(&actions, KEEPER_CONTROL_FD + 1);

    posix_spawnattr_t attributes;
    sigset_t all, none;
    sigfillset(&all);
    sigemptyset(&none);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigdefault(&attributes, &all);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK);

    int result = posix_spawn(pid, argv[0], &actions, &attributes, argv, env);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    for (size_t i = 0; i < G_N_ELEMENTS(moves); i++)
        close(copies[i]);
    return result;
}

static char **keeper_argv(const Command *command, const char *scratch)
{
    g_autofree char *keeper = private_file("retake-keeper");
    g_autoptr(GStrvBuilder) argv = g_strv_builder_new();
    g_strv_builder_add_many(argv, keeper, scratch, command->cwd, command->program, NULL);
    g_strv_builder_addv(argv, (const char **)command->argv);
    return g_strv_builder_end(argv);
}

Process *process_new(int index, const char *program)
{
    Process *process = g_new(Process, 1);
    *process = (Process){
        .index = index,
        .prefix = process_prefix(index),
        .program = g_path_get_basename(program),
        .link_fd = -1,
        .log_fd = -1,
        .keeper_fd = -1,
        .outgoing = g_byte_array_new(),
        .incoming = g_byte_array_new(),
        .log_line = g_string_new(NULL),
        .paths = g_ptr_array_new_with_free_func(g_free),

        .command_status = -1,
    };
    return process;
}

Process *process_spawn(int index, const Command *command, char *const *env, const WireSettings *settings,
                       const char *scratch, GError **error)
{
    g_auto(GStrv) argv = keeper_argv(command, scratch);
    Channels channels;
    GPid keeper = 0;
    bool is_open = channels_open(&channels) && channels_add_settings(&channels, settings);
    int problem = is_open ? spawn_keeper(&keeper, argv, env, &channels) : errno;
    Process *process = process_new(index, command->program);
    process->keeper = problem ? 0 : keeper;
    channels_hand_over(&channels, process);
    if (!problem)
        return process;
    g_set_error(error, RETAKE_ERROR, ERROR_MACHINE, "cannot start %s: %s", argv[0], g_strerror(problem));
    process_free(process);
    return NULL;
}

/* 0 if there is none. */
static int32_t await_answer(const Process *mould, Descriptors *attached)
{
    int32_t answer;
    bool has_come = poll(&(struct pollfd){mould->link_fd, POLLIN}, 1, ANSWER_MS) == 1 &&
                    descriptors_receive(mould->link_fd, &answer, sizeof answer, attached) == sizeof answer;
    return has_come ? answer : 0;
}

static int32_t await_number(const Process *mould)
{
    Descriptors unwanted = {0};
    int32_t answer = await_answer(mould, &unwanted);
    descriptors_close(&unwanted);
    return answer;
}

bool process_become_mould(Process *process, Descriptors *sockets)
{
    const WireHeader header = {WIRE_FORK};
    /* What is queued stays, for the copies. */
    send(process->link_fd, &header, sizeof header, MSG_NOSIGNAL);
    return await_answer(process, sockets) && sockets->count <= FORK_MAX_SOCKETS && await_number(process);
}

bool process_order_cast(Process *process, const Process *mould, const Descriptors *sockets)
{
    Channels channels;
    bool is_open = channels_open(&channels);
    Descriptors order = {FORK_CHANNELS + sockets->count,
                         {[FORK_LINK] = channels.link[THEIRS],
                          [FORK_LOG] = channels.log[THEIRS],
                          [FORK_CONTROL] = channels.control[THEIRS]}};
    memcpy(order.fds + FORK_CHANNELS, sockets->fds, sockets->count * sizeof *sockets->fds);
    bool is_ordered = is_open && descriptors_send(mould->link_fd, &(int32_t){true}, sizeof(int32_t), &order);
    channels_hand_over(&channels, process);

    g_byte_array_append(g_byte_array_set_size(process->outgoing, 0), mould->outgoing->data,
                        mould->outgoing->len);
    return is_ordered;
}

bool process_await_cast(Process *process, const Process *mould)
{
    int32_t pid = await_number(mould);
    process->pid = pid > 1 ? pid : 0;
    return process->pid;
}

void process_end(Process *process)
{
    shutdown(process->keeper_fd, SHUT_WR);
}

static void await_end(Process *process)
{
    process_end(process);
    /* A mould is no child of ours, but hangs up when its copy is gone. */
    while (!process->keeper && process->pid && recv(process->keeper_fd, &(char){0}, 1, 0) > 0)
        continue;
    while (process->keeper && waitpid(process->keeper, NULL, 0) < 0 && errno == EINTR)
        continue;
    process->keeper = 0;
}

void process_drop(Process *process)
{
    send(process->keeper_fd, "", 1, MSG_NOSIGNAL);
    await_end(process);
    process->is_dropped = true;
    process->input_pending = false;
}

void process_free(Process *process)
{
    await_end(process);
    close(process->keeper_fd);
    close(process->link_fd);
    close(process->log_fd);
    g_byte_array_unref(process->outgoing);
    g_byte_array_unref(process->incoming);
    g_string_free(process->log_line, TRUE);
    g_ptr_array_unref(process->paths);
    g_free(process->program);
    g_free(process);
}

void process_queue(Process *process, WireType type, const void *payload, size_t size)
{
    WireHeader header = {type, (uint32_t)size};
    g_byte_array_append(process->outgoing, (const guint8 *)&header, sizeof header);
    if (size)
        g_byte_array_append(process->outgoing, payload, (guint)size);
}

/* A failure needs no report here: the keeper or the watchdog will say what became of the process. */
void process_flush(Process *process)
{
    GByteArray *outgoing = process->outgoing;
    for (size_t done = 0; done < outgoing->len;) {
        ssize_t sent = send(process->link_fd, outgoing->data + done, outgoing->len - done, MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR)
            break;
        done += (size_t)MAX(sent, 0);
    }
    g_byte_array_set_size(outgoing, 0);
}

void process_take_in(Process *process, const void *bytes, size_t size)
{
    g_byte_array_remove_range(process->incoming, 0, (guint)process->incoming_read);
    process->incoming_read = 0;
    g_byte_array_append(process->incoming, bytes, (guint)size);
}

size_t process_receive(Process *process)
{
    char bytes[RECEIVE_BYTES];
    ssize_t received = recv(process->link_fd, bytes, sizeof bytes, MSG_DONTWAIT);
    if (received > 0)
        process_take_in(process, bytes, (size_t)received);
    if (received == 0 || (received < 0 && errno == ECONNRESET)) {
        close(process->link_fd);
        process->link_fd = -1;
    }
    return (size_t)MAX(received, 0);
}

const char *process_next_message(Process *process, WireHeader *header)
{
    const char *start = (const char *)process->incoming->data + process->incoming_read;
    size_t available = process->incoming->len - process->incoming_read;
    *header = (WireHeader){0};
    if (available < sizeof *header)
        return NULL;
    memcpy(header, start, sizeof *header);
    if (available - sizeof *header < header->size)
        return NULL;
    process->incoming_read += sizeof *header + header->size;
    return start + sizeof *header;
}

int64_t process_starved_us(const Process *process)
{
    g_autofree char *path = g_strdup_printf("/proc/%d/schedstat", process->pid ?: process->command),
                    *figures = NULL;
    const char *waited_ns = g_file_get_contents(path, &figures, NULL, NULL) ? strchr(figures, ' ') : NULL;
    return waited_ns ? g_ascii_strtoll(waited_ns, NULL, 10) / 1000 : -1;
}

static bool has_own_socket(const char *pid)
{
    g_autofree char *folder = g_build_filename("/proc", pid, "fd", NULL);
    g_autoptr(GDir) fds = g_dir_open(folder, 0, NULL);
    for (const char *fd; fds && (fd = g_dir_read_name(fds));) {
        g_autofree char *path = g_build_filename(folder, fd, NULL), *target = g_file_read_link(path, NULL);
        if (target && g_str_has_prefix(target, "socket:") && strtol(fd, NULL, 10) < KEEPER_LINK_FD)
            return true;
    }
    return false;
}

static bool descendant_has_socket(const char *pid)
{
    g_autofree char *path = g_build_filename("/proc", pid, "task", pid, "children", NULL), *list = NULL;
    g_auto(GStrv) children = g_strsplit(g_file_get_contents(path, &list, NULL, NULL) ? list : "", " ", -1);
    for (char **child = children; *child && **child; child++)
        if (has_own_socket(*child) || descendant_has_socket(*child))
            return true;
    return false;
}

bool process_has_socket(const Process *process)
{
    g_autofree char *keeper = g_strdup_printf("%d", process->keeper);
    return descendant_has_socket(keeper);
}

const char *process_title(int index)
{
    static const char *const titles[MAX_PROCESSES] = {
        "the game", "client 2", "client 3", "client 4",   "client 5",
        "client 6", "client 7", "client 8", "the server",
    };
    return titles[index];
}
