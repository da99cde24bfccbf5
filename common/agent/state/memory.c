#include "common/agent/state/memory.h"

#include <inttypes.h>
#include <link.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <unistd.h>

enum { PAGE = 4096, STRING_CHUNK = 64, MAX_SEGMENTS = 8, PAGES_AT_ONCE = 4096 };

typedef struct Range {
    uint64_t start, end;
} Range;

static Range segments[MAX_SEGMENTS];
static size_t segment_count;
static uint64_t heap_start;

static bool catching;
static struct sigaction games_segv, games_bus;
static sigset_t games_mask;
static AGENT_THREAD_LOCAL sigjmp_buf *volatile recovery;

/* The program comes first. Libraries do not count, since the game may unload them. */
static int note_program(struct dl_phdr_info *module, size_t size, void *user)
{
    for (int i = 0; i < module->dlpi_phnum && segment_count < MAX_SEGMENTS; i++) {
        const ElfW(Phdr) *segment = &module->dlpi_phdr[i];
        uint64_t start = module->dlpi_addr + segment->p_vaddr;
        if (segment->p_type == PT_LOAD && (segment->p_flags & PF_R))
            segments[segment_count++] = (Range){start, start + segment->p_memsz};
    }
    return 1;
}

__attribute__((constructor)) static void note_safe_ranges(void)
{
    heap_start = (uint64_t)sbrk(0);
    dl_iterate_phdr(note_program, NULL);
}

static bool is_within(Range range, uint64_t address, size_t size)
{
    return address >= range.start && address <= range.end && size <= range.end - address;
}

static bool is_surely_mapped(uint64_t address, size_t size)
{
    for (size_t i = 0; i < segment_count; i++)
        if (is_within(segments[i], address, size))
            return true;
    /* libc remembers the break, so this is no system call. */
    return is_within((Range){heap_start, (uint64_t)sbrk(0)}, address, size);
}

static void on_fault(int number, siginfo_t *info, void *context)
{
    if (recovery)
        siglongjmp(*recovery, 1);
    /* Another thread's fault: it happens again on return, and reaches the handler that it was meant for. */
    sigaction(number, number == SIGSEGV ? &games_segv : &games_bus, NULL);
    if (info->si_code <= 0)
        raise(number);
}

static void catch_faults(void)
{
    struct sigaction action = {.sa_sigaction = on_fault, .sa_flags = SA_SIGINFO | SA_NODEFER | SA_ONSTACK};
    sigaction(SIGSEGV, &action, &games_segv);
    sigaction(SIGBUS, &action, &games_bus);
    sigset_t faults;
    sigemptyset(&faults);
    sigaddset(&faults, SIGSEGV);
    sigaddset(&faults, SIGBUS);
    pthread_sigmask(SIG_UNBLOCK, &faults, &games_mask);
    catching = true;
}

void memory_release(void)
{
    if (!catching)
        return;
    sigaction(SIGSEGV, &games_segv, NULL);
    sigaction(SIGBUS, &games_bus, NULL);
    if (sigismember(&games_mask, SIGSEGV) || sigismember(&games_mask, SIGBUS))
        pthread_sigmask(SIG_SETMASK, &games_mask, NULL);
    catching = false;
}

static bool read_catching(void *into, uint64_t address, size_t size)
{
    sigjmp_buf here;
    if (sigsetjmp(here, 0)) {
        recovery = NULL;
        return false;
    }
    recovery = &here;
    __atomic_signal_fence(__ATOMIC_SEQ_CST);
    memcpy(into, (const void *)address, size);
    __atomic_signal_fence(__ATOMIC_SEQ_CST);
    recovery = NULL;
    return true;
}

bool memory_read(void *into, uint64_t address, size_t size)
{
    if (address < PAGE)
        return false;
    if (!catching && is_surely_mapped(address, size)) {
        memcpy(into, (const void *)address, size);
        return true;
    }
    if (!catching)
        catch_faults();
    return read_catching(into, address, size);
}

uint64_t memory_word(uint64_t address, size_t size)
{
    uint64_t word = 0;
    return memory_read(&word, address, size) ? word : 0;
}

long memory_read_string(char *into, uint64_t address, size_t limit)
{
    size_t length = 0;
    while (length < limit) {
        /* An aligned chunk never crosses into a page that the string does not reach. */
        size_t size = MIN(STRING_CHUNK - (address + length) % STRING_CHUNK, limit - length);
        if (!memory_read(into + length, address + length, size))
            return -1;
        size_t found = strnlen(into + length, size);
        length += found;
        if (found < size)
            break;
    }
    return (long)length;
}

static void visit_resident(Range range, MemoryVisitor *visit)
{
    static unsigned char resident[PAGES_AT_ONCE];
    for (uint64_t start = range.start; start < range.end; start += sizeof resident * PAGE) {
        size_t pages = MIN((range.end - start) / PAGE, sizeof resident);
        if (mincore((void *)start, pages * PAGE, resident) != 0)
            return;
        for (size_t page = 0; page < pages; page++)
            if (resident[page] & 1)
                visit(start + page * PAGE, start + (page + 1) * PAGE);
    }
}

void memory_foreach_allocated(MemoryVisitor *visit)
{
    FILE *maps = fopen("/proc/self/maps", "re");
    if (!maps)
        return;
    char line[PATH_MAX + 128];
    while (fgets(line, sizeof line, maps)) {
        Range range;
        char name[8] = "";
        int fields =
            sscanf(line, "%" SCNx64 "-%" SCNx64 " rw-p %*s %*s %*s %7s", &range.start, &range.end, name);
        if (fields >= 2 && strstr(line, " rw-p ") && (!name[0] || !strcmp(name, "[heap]")))
            visit_resident(range, visit);
    }
    fclose(maps);
}
