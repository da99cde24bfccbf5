#include "common/agent/draw/text.h"

#include "common/agent/areas.h"
#include "common/agent/draw/registry.h"
#include "common/agent/tree.h"

#include <stdlib.h>
#include <xxhash.h>

enum { MAX_TEXT = WIRE_MAX_PATH - 1 };

/* A legible mark, in logical coordinates. */
typedef struct Piece {
    Phrase *phrase;
    Box box;     /* empty if its place is unknown */
    Box visible; /* the part of it to click on */
    uint32_t run;
    bool is_veiled, is_cut;
    bool is_used;
} Piece;

typedef struct Page {
    Entry entry; /* keyed by the window */
    int window;
    Piece *pieces;
    size_t count, capacity;
    uint64_t digest; /* of the marks that they are made from */
} Page;

/* A whole text, with its path in `paths`. */
typedef struct Line {
    size_t start, length, prefix_length;
    Place place;
} Line;

static Registry pages;
static bool has_changed;
static bool watches_layout;

/* Room for text_publish() to work in. */
static Piece *pieces;
static size_t piece_capacity;
static Line *lines;
static size_t line_count, line_capacity;
static char *paths;
static size_t paths_size, paths_capacity;
static Place *places;
static size_t place_capacity;

static void page_cut(Page *page, size_t count)
{
    has_changed |= count < page->count;
    while (page->count > count)
        phrase_release(page->pieces[--page->count].phrase);
}

static bool make_piece(const Mark *mark, const View *view, Piece *piece)
{
    if (!mark_is_legible(mark))
        return false;
    *piece = (Piece){mark->phrase, .run = mark->run, .is_veiled = mark->is_veiled && watches_layout};
    if (box_has_box(UNKNOWN_PLACE, mark->bounds))
        return true;
    piece->box = affine_bounds(&view->to_logical, mark->bounds);
    piece->visible = box_intersection(affine_bounds(&view->to_logical, mark_visible_bounds(mark)),
                                      box_of_size(view->width, view->height));
    return box_height(piece->visible) >= 2 && box_width(piece->visible) > 0;
}

/* Whether the window's edge takes a letter or half the height of MARK, where no clip has ended it before. */
static bool make_cut_piece(const Mark *mark, const View *view, Piece *piece)
{
    if (!mark->visible || box_has_box(UNKNOWN_PLACE, mark->bounds))
        return false;
    Box box = affine_bounds(&view->to_logical, mark->bounds), window = box_of_size(view->width, view->height);
    Box seen = box_intersection(affine_bounds(&view->to_logical, mark_visible_bounds(mark)), window);
    float margin = box_height(box) * 0.45F;
    Box open = affine_bounds(&view->to_logical, mark->clip);
    *piece = (Piece){mark->phrase, box, seen, .is_cut = true};
    return !box_is_empty(seen) &&
           ((box.left < -margin && open.left < 1) || (box.top < -margin && open.top < 1) ||
            (box.right > window.right + margin && open.right > window.right - 1) ||
            (box.bottom > window.bottom + margin && open.bottom > window.bottom - 1));
}

void text_watch_layout(void)
{
    watches_layout = true;
}

static bool are_alike(const Piece *a, const Piece *b)
{
    return a->phrase->hash == b->phrase->hash && a->is_veiled == b->is_veiled && a->is_cut == b->is_cut &&
           box_has_box(a->visible, b->visible) && box_has_box(b->visible, a->visible);
}

/* Sets piece INDEX, and cuts the page there if that is a change. Runs are numbered anew in each frame. */
static void page_put(Page *page, size_t index, Piece piece)
{
    if (index < page->count && are_alike(&page->pieces[index], &piece) &&
        page->pieces[index].run == piece.run)
        return;
    piece.phrase->references++;
    page_cut(page, index);
    RESERVE(page->pieces, page->capacity, index + 1);
    page->pieces[page->count++] = piece;
    has_changed = true;
}

/* Most frames show the same texts as the last. */
static uint64_t digest_of(const Sheet *screen, const View *view)
{
    uint64_t digest = XXH3_64bits_withSeed(view, sizeof *view, watches_layout);
    if (!screen || !screen->count)
        return digest;
    for (size_t i = 0; i < screen->count; i++)
        digest = digest * 31 + screen->marks[i].phrase->hash;
    return digest ^ XXH3_64bits(screen->marks, screen->count * sizeof *screen->marks);
}

void text_show(SDL_Window *window, const Sheet *screen, View view)
{
    int number = windows_number(window);
    SHEETS_LOCKED;
    Page *page =
        registry_find(&pages, (uintptr_t)window) ?: registry_add(&pages, (uintptr_t)window, sizeof *page);
    has_changed |= page->count && page->window != number;
    page->window = number;
    uint64_t digest = digest_of(screen, &view);
    if (digest == page->digest)
        return;
    page->digest = digest;
    size_t count = 0;
    uint32_t run = 0, last_run = 0;
    for (size_t i = 0; screen && i < screen->count; i++) {
        Piece piece;
        if (watches_layout && make_cut_piece(&screen->marks[i], &view, &piece))
            page_put(page, count++, piece);
        if (!make_piece(&screen->marks[i], &view, &piece))
            continue;
        run += count && piece.run != last_run;
        last_run = piece.run;
        piece.run = run;
        page_put(page, count++, piece);
    }
    page_cut(page, count);
}

void text_forget(SDL_Window *window)
{
    SHEETS_LOCKED;
    Page *page = registry_take(&pages, (uintptr_t)window);
    if (!page)
        return;
    page_cut(page, 0);
    free(page->pieces);
    free(page);
}

/* Whether UNDER is a shadow or an outline of FACE, and not the same letter once more. */
static bool is_shadow(const Piece *under, const Piece *face)
{
    if (under->phrase->hash != face->phrase->hash)
        return false;
    Point a = box_centre(under->box), b = box_centre(face->box);
    float across = magnitude(a.x - b.x), down = magnitude(a.y - b.y);
    float reach = SDL_max(box_height(face->box) / 4, 2);
    return across <= reach && down <= reach && (down >= 0.5F || across <= box_width(face->box) / 2);
}

/* Copies PAGE to `pieces` without shadows, and returns how many are left. The face is drawn last. */
static size_t take_faces(const Page *page)
{
    RESERVE(pieces, piece_capacity, page->count);
    size_t count = 0;
    for (size_t i = page->count; i-- > 0;) {
        if (page->pieces[i].is_cut)
            continue;
        size_t face = count;
        while (face > 0 && !is_shadow(&page->pieces[i], &pieces[face - 1]))
            face--;
        if (face == 0)
            pieces[count++] = page->pieces[i];
    }
    return count;
}

static bool is_one_glyph(const Phrase *phrase)
{
    for (size_t i = 1; i < phrase->length; i++)
        if ((phrase->text[i] & 0xc0) != 0x80)
            return false;
    return true;
}

static float space_width(const Piece *piece)
{
    return piece->phrase->space * box_height(piece->box);
}

static float gap_between(const Piece *left, const Piece *right)
{
    return right->box.left - left->box.right;
}

/* Whether RIGHT goes on where LEFT ends. A button's face drawn in between makes them two labels. */
/* Two captions that have come to touch, as "Weapon" and "Armour" may in a narrow layout. */
static bool are_two_words(const Phrase *left, const Phrase *right)
{
    if (is_one_glyph(left) || is_one_glyph(right))
        return false;
    char last = left->text[left->length - 1];
    return last >= 'a' && last <= 'z' && right->text[0] >= 'A' && right->text[0] <= 'Z';
}

static bool continues(const Piece *left, const Piece *right)
{
    float height = box_height(left->box), space = space_width(left), gap = gap_between(left, right);
    if (space <= 0 || space_width(right) <= 0 || magnitude(box_height(right->box) - height) > height / 4 ||
        magnitude(box_centre(right->box).y - box_centre(left->box).y) > height / 5)
        return false;
    float narrower = SDL_min(box_width(left->box), box_width(right->box));
    if (gap < -SDL_min(narrower * 0.6F, height / 2) || gap > 1.5F * space + 1)
        return false;
    if (gap <= space * 0.6F && are_two_words(left->phrase, right->phrase))
        return false;
    return left->run == right->run ||
           (is_one_glyph(left->phrase) && is_one_glyph(right->phrase) && gap < space / 2);
}

/* PIECES are sorted from left to right. */
static Piece *find_sequel(Piece *piece, const Piece *end)
{
    float reach = 1.5F * space_width(piece) + 1;
    for (Piece *other = piece + 1; other < end && gap_between(piece, other) <= reach; other++)
        if (!other->is_used && continues(piece, other))
            return other;
    return NULL;
}

/* Adds to LINE, which is the last one, leaving single spaces between words and none at its start. */
static void append(Line *line, const char *text, size_t length)
{
    RESERVE(paths, paths_capacity, paths_size + length);
    for (size_t i = 0; i < length; i++) {
        bool starts_character = (text[i] & 0xc0) != 0x80;
        if (starts_character && line->length + 4 > MAX_TEXT)
            return;
        bool is_space = (unsigned char)text[i] <= ' ';
        if (is_space && (line->length == line->prefix_length || paths[paths_size - 1] == ' '))
            continue;
        paths[paths_size++] = (char)(is_space ? ' ' : text[i]);
        line->length++;
    }
}

static Place place_of(Box box, int window)
{
    int x = round_to_int(box.left), y = round_to_int(box.top);
    return (Place){x, y, round_to_int(box.right) - x, round_to_int(box.bottom) - y, (int16_t)window};
}

static void read_line(Piece *first, const Piece *end, int window)
{
    Line line = {.start = paths_size};
    Box box = first->visible;
    const char *prefix = first->is_cut ? PATH_CUT_TEXT : PATH_TEXT;
    append(&line, prefix, strlen(prefix));
    line.prefix_length = line.length;
    for (Piece *piece = first, *next; piece; piece = next) {
        piece->is_used = true;
        box = box_union(box, piece->visible);
        append(&line, piece->phrase->text, piece->phrase->length);
        next = find_sequel(piece, end);
        if (next && gap_between(piece, next) > space_width(piece) * 0.6F)
            append(&line, " ", 1);
    }
    line.length -= paths[paths_size - 1] == ' ';
    line.place = place_of(box, window);
    line.place.depth = first->is_veiled ? DEPTH_VEILED : 0;
    RESERVE(lines, line_capacity, line_count + 1);
    lines[line_count++] = line;
}

static int compare_pieces(const void *a, const void *b)
{
    const Box *first = &((const Piece *)a)->box, *second = &((const Piece *)b)->box;
    return (first->left > second->left) - (first->left < second->left);
}

static void read_page(void *record, void *unused)
{
    const Page *page = record;
    size_t count = take_faces(page);
    if (count)
        qsort(pieces, count, sizeof *pieces, compare_pieces);
    for (size_t i = 0; i < count; i++)
        if (!pieces[i].is_used)
            read_line(&pieces[i], pieces + count, page->window);
    for (Piece *piece = page->pieces; piece < page->pieces + page->count; piece++)
        if (piece->is_cut)
            read_line(piece, piece + 1, page->window);
}

static int compare_texts(const Line *a, const Line *b)
{
    if (a->length != b->length)
        return a->length < b->length ? -1 : 1;
    return memcmp(paths + a->start, paths + b->start, a->length);
}

static int compare_lines(const void *first, const void *second)
{
    const Line *a = first, *b = second;
    return compare_texts(a, b)                ?:
           (a->place.window - b->place.window) ?:
           (a->place.y - b->place.y)           ?:
                                                 a->place.x - b->place.x;
}

static void publish_lines(void)
{
    if (line_count)
        qsort(lines, line_count, sizeof *lines, compare_lines);
    RESERVE(places, place_capacity, line_count);
    for (size_t first = 0, count; first < line_count; first += count) {
        const Line *line = &lines[first];
        for (count = 0; first + count < line_count && compare_texts(line, line + count) == 0; count++)
            places[count] = line[count].place;
        tree_set(SOURCE_TEXT, tree_child(TREE_ROOT, paths + line->start, line->length), VALUE_PLACES, places,
                 count * sizeof *places);
    }
    tree_sweep(SOURCE_TEXT);
}

static bool read_pages(void)
{
    SHEETS_LOCKED;
    if (!has_changed)
        return false;
    has_changed = false;
    line_count = paths_size = 0;
    registry_each(&pages, read_page, NULL);
    return true;
}

void text_publish(void)
{
    if (read_pages())
        publish_lines();
}
