/* Choosing a picture check from the hashes of the frame's cells. */
#include "codegen/stages.h"

/* Enough to tell screens apart, and small enough to keep beside a test. */
enum { MAX_COLUMNS = 6, MAX_ROWS = 4 };

typedef struct Cells {
    DraftCheck *checks[CELL_ROWS][CELL_COLUMNS]; /* NULL where the cell does not hold still */
    int worth[CELL_ROWS][CELL_COLUMNS];
} Cells;

static WireRect pixels_of(const Picture *frame, WireRect cells)
{
    int left = cells.x * frame->width / CELL_COLUMNS, top = cells.y * frame->height / CELL_ROWS;
    return (WireRect){left, top, (cells.x + cells.w) * frame->width / CELL_COLUMNS - left,
                      (cells.y + cells.h) * frame->height / CELL_ROWS - top};
}

static bool is_blank(const Picture *frame, WireRect cell)
{
    g_autoptr(Picture) part = picture_crop(frame, pixels_of(frame, cell));
    for (int i = 1; i < part->width * part->height; i++)
        if (part->pixels[i] != part->pixels[0])
            return false;
    return true;
}

static void add_cell(DraftCheck *picture, const char *path, const Value *hash)
{
    picture->cells = picture->cells ?: g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(picture->cells, g_strdup(path));
    check_add_choice(picture, hash);
}

char *cell_path(const DraftStep *step, int column, int row)
{
    return g_strdup_printf("%s" PATH_CELL "%d,%d", draft_step_prefix(step), column, row);
}

static void survey(Cells *cells, const Evidence *evidence, int column, int row)
{
    const Window *window = &evidence->reference->windows[evidence->step];
    g_autofree char *path = cell_path(&evidence->draft->steps[evidence->step], column, row);
    /* What a slow replay has not seen at rest holds only for as long as the game repeats frame for frame. */
    if (!evidence->sees_rest && repeats_denied(evidence->draft, evidence->step, path))
        return;
    const Value *hash = history_value(take_history(evidence->reference, path), window->end);
    g_autoptr(DraftCheck) cell = check_new(RULE_LOOKS_LIKE, path, NULL);
    add_cell(cell, path, hash);
    /* A demo that starts by itself some seconds later takes nothing from what the step showed. */
    cell->fleeting = true;
    if (hash->kind == VALUE_ABSENT || !evidence_allows(evidence, cell))
        return;
    if (evidence_is_proof(evidence, cell))
        cells->worth[row][column] = is_blank(window->frame, (WireRect){column, row, 1, 1}) ? 2 : 10;
    else
        cells->worth[row][column] = -1;
    cells->checks[row][column] = g_steal_pointer(&cell);
}

static int worth_of(const Cells *cells, WireRect area)
{
    int worth = 0;
    for (int row = area.y; row < area.y + area.h; row++) {
        for (int column = area.x; column < area.x + area.w; column++) {
            if (!cells->checks[row][column])
                return 0;
            worth += cells->worth[row][column];
        }
    }
    return worth;
}

/* Among equals the one nearest the middle, where the action is. */
static WireRect best_area(const Cells *cells)
{
    WireRect best = {0};
    int best_score = 0;
    for (WireRect area = {0}; area.y < CELL_ROWS; area.y++) {
        for (area.x = 0; area.x < CELL_COLUMNS; area.x++) {
            for (area.h = 1; area.h <= MIN(MAX_ROWS, CELL_ROWS - area.y); area.h++) {
                for (area.w = 1; area.w <= MIN(MAX_COLUMNS, CELL_COLUMNS - area.x); area.w++) {
                    int off_centre =
                        abs(2 * area.x + area.w - CELL_COLUMNS) + abs(2 * area.y + area.h - CELL_ROWS);
                    int score = worth_of(cells, area) * (CELL_COLUMNS + CELL_ROWS) - off_centre;
                    best = score > best_score ? area : best;
                    best_score = MAX(score, best_score);
                }
            }
        }
    }
    return best;
}

static DraftCheck *check_of(const Cells *cells, WireRect area, const Evidence *evidence)
{
    const Picture *frame = evidence->reference->windows[evidence->step].frame;
    const char *tag = evidence->draft->opening ? evidence->draft->opening->tag : "";
    g_autofree char *name =
        evidence->step ? g_strdup_printf("%sstep_%d", tag, evidence->step) : g_strdup("start");
    DraftCheck *check = check_new(RULE_LOOKS_LIKE, name, NULL);
    for (int row = area.y; row < area.y + area.h; row++) {
        for (int column = area.x; column < area.x + area.w; column++) {
            const DraftCheck *cell = cells->checks[row][column];
            add_cell(check, cell->path, &g_array_index(cell->choices, Value, 0));
        }
    }
    check->fleeting = true;
    check->region = pixels_of(frame, area);
    check->picture = picture_crop(frame, check->region);
    return check;
}

typedef struct Clocks {
    const Draft *draft;
    const Picture *frame;
    Cells *cells;
} Clocks;

/* A clock stands still for a second, and at the tester's pace shows the same second in every run. */
static void drop_under_clock(const char *path, const Value *value, void *user)
{
    const Clocks *clocks = user;
    if (!path_after(path, PATH_TEXT) || !restless_kind(clocks->draft, path))
        return;
    for (int i = 0; i < CELL_ROWS * CELL_COLUMNS; i++) {
        WireRect cell = pixels_of(clocks->frame, (WireRect){i % CELL_COLUMNS, i / CELL_COLUMNS, 1, 1});
        for (const Place *text = value->places; text < value->places + value->count; text++)
            if (cell.x < text->x + text->w + text->h && text->x - text->h < cell.x + cell.w &&
                cell.y < text->y + text->h && text->y < cell.y + cell.h)
                g_clear_pointer(&clocks->cells->checks[i / CELL_COLUMNS][i % CELL_COLUMNS], check_free);
    }
}

static void drop_clocks(Cells *cells, const Evidence *evidence)
{
    const Take *recording = evidence->draft->takes->pdata[0];
    g_autoptr(State) state =
        timeline_state(evidence->draft->timeline, recording->windows[evidence->step].end);
    state_foreach_place(
        state, drop_under_clock,
        &(Clocks){evidence->draft, evidence->reference->windows[evidence->step].frame, cells});
}

DraftCheck *choose_picture(const Evidence *evidence)
{
    if (!evidence->reference->windows[evidence->step].frame)
        return NULL;
    Cells cells = {0};
    for (int i = 0; i < CELL_ROWS * CELL_COLUMNS; i++)
        survey(&cells, evidence, i % CELL_COLUMNS, i / CELL_COLUMNS);
    drop_clocks(&cells, evidence);
    WireRect area = best_area(&cells);
    g_autoptr(DraftCheck) check = area.w ? check_of(&cells, area, evidence) : NULL;
    for (int i = 0; i < CELL_ROWS * CELL_COLUMNS; i++)
        g_clear_pointer(&cells.checks[i / CELL_COLUMNS][i % CELL_COLUMNS], check_free);
    return check && evidence_allows(evidence, check) ? g_steal_pointer(&check) : NULL;
}
