#include "tools/workflows/words.h"

#include "common/script/syntax_steps.h"

/* $N is the Nth argument, #N the same without quotes, and $* all of them. */
static const char *const phrases[CALL_NONE + 1] = {
    [CALL_CLICK] = "Click $1",
    [CALL_DRAG] = "Drag $1 to $2",
    [CALL_HOVER] = "Point at $1",
    [CALL_TAP] = "Tap $1",
    [CALL_SCROLL] = "Scroll $1 by $2",
    [CALL_TYPE_TEXT] = "Type $1",
    [CALL_SECRET] = "Type the secret #1",
    [CALL_PRESS] = "Press #1",
    [CALL_HOLD] = "Hold #1 for $2 s",
    [CALL_PLAY] = "Play in real time (#1)",
    [CALL_RESIZE] = "Resize the window to $1 × $2",
    [CALL_CLOSE_WINDOW] = "Close the window",
    [CALL_GM] = "Send the GM command $1",
    [CALL_GM_FUNCTION] = "Run the GM function #1",
    [CALL_LAG] = "Add $1 s of lag",
    [CALL_DISCONNECT] = "Disconnect",
    [CALL_GUARD] = "No unchecked change from here on: $*",
    [CALL_UNGUARD] = "May change from here on: $*",
    [CALL_PLAYER] = "Player $1",
    [CALL_CHECKPOINT] = "Checkpoint $1",
    [CALL_SHOWS] = "The screen shows $1",
    [CALL_HIDES] = "The screen does not show $1",
    [CALL_LOOKS_LIKE] = "The screen looks like the picture #1",
    [CALL_EXITS] = "The game exits",
    [CALL_HOLDS] = "#1",
    [CALL_NEAR] = "is $1, give or take $2",
    [CALL_BETWEEN] = "is between $1 and $2",
    [CALL_AT_LEAST] = "is at least $1",
    [CALL_AT_MOST] = "is at most $1",
    [CALL_ONE_OF] = "is one of $*",
    [CALL_CHANGED_BY] = "changes by $1",
    [CALL_CHANGED] = "changes",
    [CALL_UNCHANGED] = "stays the same",
    [CALL_INCREASED] = "goes up",
    [CALL_DECREASED] = "goes down",
    [CALL_PRESENT] = "is there",
    [CALL_ABSENT] = "is absent",
    [CALL_CONTAINING] = "a text with $1 in it",
    [CALL_MATCHING] = "a text like $1",
    [CALL_NTH] = "$1 number $2",
    [CALL_NEAREST] = "the nearest $1",
    [CALL_WITHIN] = "a point in $1",
    [CALL_BESIDE] = "beside $1",
    [CALL_TILE] = "tile $1, $2",
    [CALL_PICTURE] = "the picture #1",
    [CALL_AT] = "the point $1, $2",
};

typedef struct Wording {
    const char *source;
    GString *words;
} Wording;

static void say(const Wording *wording, const Node *node, bool quoted);

/* A pattern as the generator writes them reads best with # for each number. */
static void say_string(const Wording *wording, const Node *node, bool quoted)
{
    g_autoptr(GString) text = g_string_new(node_string(node));
    g_string_replace(text, "\n", "⏎", 0);
    g_autoptr(GRegex) marks = NULL;
    if (node_call(node->parent) == CALL_MATCHING) {
        g_string_replace(text, "%d+", "#", 0);
        marks = g_regex_new("^\\^|%(\\W)|\\$$", G_REGEX_RAW, 0, NULL);
    }
    g_autofree char *plain = marks ? g_regex_replace(marks, text->str, -1, 0, "\\1", 0, NULL) : NULL;
    g_string_append_printf(wording->words, quoted ? "“%s”" : "%s", plain ?: text->str);
}

static void say_all(const Wording *wording, const Node *call)
{
    for (guint i = 1; i < call->children->len; i++) {
        g_string_append(wording->words, i > 1 ? ", " : "");
        say(wording, call->children->pdata[i], node_call(call) == CALL_ONE_OF);
    }
}

/* Such as " (button right, clicks 2)". */
static void say_options(const Wording *wording, const Node *call)
{
    const Node *options = node_child(call, -1);
    if (options->kind != NODE_TABLE || call->children->len < 3 || options->children->len == 0 ||
        node_call(call) == CALL_LOOKS_LIKE)
        return;
    for (guint i = 0; i < options->children->len; i++) {
        const Node *field = options->children->pdata[i];
        g_string_append_printf(wording->words, "%s%s: ", i ? ", " : " (", field_key(field) ?: "");
        say(wording, node_child(field, -1), false);
    }
    g_string_append_c(wording->words, ')');
}

static void say(const Wording *wording, const Node *node, bool quoted)
{
    const char *phrase = phrases[node_call(node)];
    if (node_string(node))
        say_string(wording, node, quoted);
    else if (node && !phrase)
        g_string_append_len(wording->words, wording->source + node->span.begin,
                            (gssize)(node->span.end - node->span.begin));
    for (const char *at = phrase; at && *at; at++) {
        if (*at != '$' && *at != '#')
            g_string_append_c(wording->words, *at);
        else if (*++at == '*')
            say_all(wording, node);
        else
            say(wording, node_child(node, *at - '0'), at[-1] == '$');
    }
    if (phrase)
        say_options(wording, node);
}

char *words_for_call(const char *lua)
{
    Span where;
    g_autoptr(Syntax) syntax = syntax_parse(lua, &where, NULL);
    if (!syntax)
        return g_strdup(lua);
    Wording wording = {syntax->source, g_string_new(NULL)};
    say(&wording, node_child(syntax->root, 0), true);
    return g_string_free(wording.words, FALSE);
}

char *words_for_check(const char *lua)
{
    Span where;
    g_autofree char *statement = g_strdup_printf("return {%s\n}", lua);
    g_autoptr(Syntax) syntax = syntax_parse(statement, &where, NULL);
    const Node *field = syntax ? node_child(node_child(node_child(syntax->root, 0), 0), 0) : NULL;
    if (!field || (field->children->len > 1 && !field_key(field)))
        return g_strdup(lua);
    Wording wording = {syntax->source, g_string_new(field_key(field))};
    Call call = node_call(node_child(field, -1));
    bool has_verb = phrases[call] && call != CALL_CONTAINING && call != CALL_MATCHING;
    if (field_key(field))
        g_string_append(wording.words, has_verb ? " " : " is ");
    say(&wording, node_child(field, -1), true);
    return g_string_free(wording.words, FALSE);
}
