#include "common/printable.h"
#include "player/report/report.h"

#include <libxml/parser.h>
#include <libxml/tree.h>

/* The tree escapes markup, but lets through characters that XML cannot hold. */
static void set_text(xmlNode *node, const char *name, const char *value)
{
    g_autofree char *safe = printable(value);
    xmlNewProp(node, BAD_CAST name, BAD_CAST safe);
}

static void set_number(xmlNode *node, const char *name, const char *format, double value)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    set_text(node, name, g_ascii_formatd(text, sizeof text, format, value));
}

static xmlNode *add_element(xmlNode *parent, const char *name, const char *text)
{
    g_autofree char *safe = text ? printable(text) : NULL;
    return xmlNewTextChild(parent, NULL, BAD_CAST name, BAD_CAST safe);
}

static void add_verdict(xmlNode *testcase, const char *element, const char *type, const char *message,
                        const char *details)
{
    xmlNode *verdict = add_element(testcase, element, details);
    set_text(verdict, "type", type);
    set_text(verdict, "message", message);
}

static void add_trouble(xmlNode *testcase, const TestResult *test)
{
    g_autofree char *details =
        g_strjoin("\n\n", test->reason ?: "", test->reproduce ?: "", test->backtrace, NULL);
    g_autofree char *excuse =
        g_strconcat(test->known_bug ? "known bug " : "in staging", test->known_bug, NULL);
    if (test->status == STATUS_SKIPPED)
        add_verdict(testcase, "skipped", test->kind, test->reason, NULL);
    else if (!test_fails_build(test))
        add_verdict(testcase, "skipped", test->known_bug ? "known_bug" : STAGE_STAGING, excuse, details);
    else
        add_verdict(testcase, test->status == STATUS_ERROR ? "error" : "failure",
                    test->status == STATUS_FLAKY ? "flaky" : test->kind, test->reason, details);
}

static void add_output(xmlNode *testcase, const TestResult *test)
{
    g_autoptr(GString) output = g_string_new(NULL);
    for (guint i = 0; i < test->notes->len; i++)
        g_string_append_printf(output, "%s\n", (const char *)test->notes->pdata[i]);
    const Attachments *files = &test->attachments;
    const char *paths[] = {files->screenshot, files->video, files->log, files->state, files->backtrace};
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++)
        if (paths[i])
            g_string_append_printf(output, "%s\n", paths[i]);
    if (output->len)
        add_element(testcase, "system-out", output->str);
}

static xmlNode *add_testcase(xmlNode *suite, const char *classname, const char *name, double seconds)
{
    xmlNode *testcase = add_element(suite, "testcase", NULL);
    set_text(testcase, "name", name);
    set_text(testcase, "classname", classname);
    set_number(testcase, "time", "%.3f", seconds);
    return testcase;
}

static void add_test(xmlNode *suite, const TestResult *test, bool not_run_is_error)
{
    g_autofree char *folder = g_strdelimit(g_path_get_dirname(test->file ?: "tests/"), "/", '.');
    xmlNode *testcase = add_testcase(suite, folder, test->name, test->wall_seconds);
    if (not_run_is_error)
        add_verdict(testcase, "error", test->kind, test->reason, NULL);
    else if (test->status != STATUS_PASSED)
        add_trouble(testcase, test);
    add_output(testcase, test);
}

/* A run that was cut short must not look green, so one test that did not run then counts as an error. */
static const TestResult *stand_in_for_stop(const Results *results, const Tally *tally)
{
    if (tally->by_status[STATUS_FAILED] + tally->by_status[STATUS_FLAKY] + tally->by_status[STATUS_ERROR])
        return NULL;
    for (guint i = 0; i < results->tests->len; i++)
        if (g_strcmp0(((TestResult *)results->tests->pdata[i])->kind, KIND_NOT_RUN) == 0)
            return results->tests->pdata[i];
    return NULL;
}

static void set_totals(xmlNode *node, const Results *results, const Tally *tally)
{
    set_text(node, "name", results->project ?: "retake");
    set_number(node, "tests", "%.0f", results->tests->len);
    set_number(node, "failures", "%.0f", tally->by_status[STATUS_FAILED] + tally->by_status[STATUS_FLAKY]);
    set_number(node, "errors", "%.0f", tally->by_status[STATUS_ERROR]);
    set_number(node, "time", "%.3f", results->wall_seconds);
}

static void add_suite(xmlNode *root, const Results *results)
{
    Tally tally = results_tally(results);
    const TestResult *stand_in = stand_in_for_stop(results, &tally);
    tally.by_status[STATUS_ERROR] += stand_in != NULL;
    tally.by_status[STATUS_SKIPPED] -= stand_in != NULL;
    xmlNode *suite = add_element(root, "testsuite", NULL);
    set_totals(root, results, &tally);
    set_totals(suite, results, &tally);
    set_number(suite, "skipped", "%.0f", tally.by_status[STATUS_SKIPPED] + tally.known_bugs + tally.staging);
    if (results->started)
        set_text(suite, "timestamp", results->started);
    if (results->build) {
        xmlNode *property = add_element(add_element(suite, "properties", NULL), "property", NULL);
        set_text(property, "name", "build");
        set_text(property, "value", results->build);
    }
    for (guint i = 0; i < results->tests->len; i++)
        add_test(suite, results->tests->pdata[i], results->tests->pdata[i] == stand_in);
}

static void free_xml_text(void *text)
{
    xmlFree(text);
}

GBytes *report_junit(const Results *results)
{
    xmlInitParser(); /* libxml2 sets itself up safely among threads only here */
    xmlDoc *document = xmlNewDoc(BAD_CAST "1.0");
    document->encoding = xmlStrdup(BAD_CAST "UTF-8");
    xmlDocSetRootElement(document, xmlNewNode(NULL, BAD_CAST "testsuites"));
    add_suite(xmlDocGetRootElement(document), results);
    xmlChar *text;
    int size;
    xmlDocDumpFormatMemoryEnc(document, &text, &size, "UTF-8", true);
    xmlFreeDoc(document);
    return g_bytes_new_with_free_func(text, size, free_xml_text, text);
}
