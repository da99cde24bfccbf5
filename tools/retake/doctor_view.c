#include "tools/retake/doctor_view.h"

#include "common/error.h"
#include "common/printable.h"

#include <stdio.h>

enum { USUAL_CANDIDATES = 24 };

static void print_finding(const DoctorFinding *finding)
{
    static const char *const marks[] = {[TONE_GOOD] = "ok", [TONE_NOTE] = "note", [TONE_PROBLEM] = "PROBLEM"};
    g_autofree char *text = printable(finding->text);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (int i = 0; lines[i]; i++)
        printf("%-8s%-12s%s\n", i ? "" : marks[finding->tone], i ? "" : finding->topic, lines[i]);
}

static void print_candidates(const char *key, GArray *candidates, bool lists_all)
{
    guint limit = lists_all ? candidates->len : MIN(candidates_plain_count(candidates), USUAL_CANDIDATES);
    if (limit == 0)
        return;
    printf("\nNames for %s, best first (* is advised):\n", key);
    for (guint i = 0; i < limit; i++) {
        const Candidate *candidate = &g_array_index(candidates, Candidate, i);
        g_autofree char *entry = candidate_entry(candidate);
        g_autofree char *line = g_strdup_printf("  %c %-26s %s%s", candidate->is_clear ? '*' : ' ', entry,
                                                candidate->example ?: "",
                                                candidate->follows_input ? "  (changed with input)" : "");
        g_autofree char *safe = printable(g_strchomp(line));
        puts(safe);
    }
    if (candidates->len > limit)
        printf("    and %u more, which `retake doctor --all` lists\n", candidates->len - limit);
}

int diagnosis_print(const Diagnosis *diagnosis, bool lists_all)
{
    for (guint i = 0; i < diagnosis->findings->len; i++)
        print_finding(&g_array_index(diagnosis->findings, DoctorFinding, i));
    print_candidates("state.symbols", diagnosis->symbols, lists_all);
    print_candidates("state.lua", diagnosis->lua_globals, lists_all);
    g_autofree char *next_step = printable(diagnosis->next_step);
    printf("\nNext: %s\n", next_step);
    return diagnosis_has_problem(diagnosis) ? ERROR_FAILED : 0;
}
