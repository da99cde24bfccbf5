#include "samples/rpg/client/world.h"

#include <string.h>

#include "samples/rpg/client/draw.h"

enum { HURT_MS = 600, NAME_HEIGHT = 16, FARTHEST_GLIDE = 3 };

static const float PLAYER_TILES_PER_SECOND = 5, RAT_TILES_PER_SECOND = 2.5F;

static const struct {
    SDL_Scancode arrow, letter;
    int dx, dy;
} directions[] = {
    {SDL_SCANCODE_LEFT, SDL_SCANCODE_A, -1, 0},
    {SDL_SCANCODE_RIGHT, SDL_SCANCODE_D, 1, 0},
    {SDL_SCANCODE_UP, SDL_SCANCODE_W, 0, -1},
    {SDL_SCANCODE_DOWN, SDL_SCANCODE_S, 0, 1},
};

static SDL_Rect view;
static SDL_Point origin; /* where the map's top left corner is in the window */
static SDL_Scancode steering_key;

SDL_Rect world_view(void)
{
    return view;
}

SDL_Rect world_tile_rect(SDL_Point tile)
{
    return (SDL_Rect){origin.x + tile.x * TILE_SIZE, origin.y + tile.y * TILE_SIZE, TILE_SIZE, TILE_SIZE};
}

static SDL_Point tile_at(int x, int y)
{
    return (SDL_Point){(x - origin.x) / TILE_SIZE, (y - origin.y) / TILE_SIZE};
}

static SDL_Rect body_rect(const Actor *actor)
{
    return (SDL_Rect){origin.x + (int)(actor->drawn_at.x * TILE_SIZE),
                      origin.y + (int)(actor->drawn_at.y * TILE_SIZE), TILE_SIZE, TILE_SIZE};
}

static bool wears_name(const Actor *actor)
{
    return !actor->is_rat && actor->id != game.id;
}

SDL_Rect world_actor_rect(const Actor *actor)
{
    SDL_Rect rect = body_rect(actor);
    if (wears_name(actor)) {
        rect.y -= NAME_HEIGHT;
        rect.h += NAME_HEIGHT;
    }
    return rect;
}

bool world_door_is_shut(void)
{
    return strcmp(game.door.state, "open") != 0;
}

static float approach(float from, int to, float step)
{
    return SDL_clamp((float)to, from - step, from + step);
}

void world_advance(float seconds)
{
    for (Actor *actor = game.actors; actor < game.actors + game.actor_count; actor++) {
        SDL_FPoint *at = &actor->drawn_at;
        float dx = (float)actor->tile.x - at->x, dy = (float)actor->tile.y - at->y;
        float step = seconds * (actor->is_rat ? RAT_TILES_PER_SECOND : PLAYER_TILES_PER_SECOND);
        if (SDL_fabsf(dx) + SDL_fabsf(dy) > FARTHEST_GLIDE)
            step = 3 * MAX_MAP_SIZE;
        else if (dx != 0)
            actor->faces_left = dx < 0;
        *at = (SDL_FPoint){approach(at->x, actor->tile.x, step), approach(at->y, actor->tile.y, step)};
    }
}

/* How far the camera is along one axis: on the player, but never past the map's edge. */
static int camera_offset(float player_at, int map_tiles, int view_size)
{
    int offset = (int)(player_at * TILE_SIZE) + (TILE_SIZE - view_size) / 2;
    return SDL_max(0, SDL_min(offset, map_tiles * TILE_SIZE - view_size));
}

static void draw_tile(SDL_Point tile)
{
    char symbol = game.map[tile.y][tile.x];
    SDL_Rect rect = world_tile_rect(tile);
    if (symbol == 'T' || symbol == 'o' || symbol == '+')
        draw_sprite(symbol == 'T' ? "." : "_", rect, false);
    if (symbol != '+' || world_door_is_shut())
        draw_sprite((char[]){symbol, '\0'}, rect, false);
    if (symbol == '+' && strcmp(game.door.state, "opening") == 0) {
        float opened = (float)(SDL_GetTicks64() - game.door.changed_at_ms) / (float)game.door.opening_ms;
        draw_bar(rect_centred(rect, TILE_SIZE - 4, 8), opened, COLOUR_GOLD);
    }
}

static void draw_name(SDL_Rect area, const char *name)
{
    draw_box(rect_centred(area, text_width(FONT_SMALL, name) + 8, area.h), COLOUR_SHADE);
    draw_text(area, ALIGN_CENTRE, FONT_SMALL, COLOUR_TEXT, "%s", name);
}

static void draw_actor(const Actor *actor)
{
    SDL_Rect body = body_rect(actor), whole = world_actor_rect(actor);
    if (!SDL_HasIntersection(&whole, &view))
        return;
    const char *sprite = actor->is_rat ? "rat" : actor->id == game.id ? "me" : "other";
    draw_sprite(actor->hp > 0 ? sprite : "grave", body, actor->faces_left);
    if (wears_name(actor))
        draw_name(cut_top(&whole, NAME_HEIGHT), actor->name);
    if (actor->is_rat && actor->hp < actor->max_hp)
        draw_bar((SDL_Rect){body.x + 4, body.y + 2, body.w - 8, 6}, (float)actor->hp / (float)actor->max_hp,
                 COLOUR_HEALTH);

    Uint64 hurt_for_ms = SDL_GetTicks64() - actor->hurt_at_ms;
    if (!actor->last_damage || hurt_for_ms > HURT_MS)
        return;
    if (actor->burnt)
        draw_sprite("fireball", body, hurt_for_ms / 100 % 2);
    body.y -= 26 + (int)hurt_for_ms / 30;
    draw_text(body, ALIGN_CENTRE, FONT_BOLD, COLOUR_TEXT, "-%d", actor->last_damage);
}

void world_draw(SDL_Rect area)
{
    const Actor *me = game_actor(game.id);
    int map_width = (int)strlen(game.map[0]);
    view = area;
    origin.x = view.x - camera_offset(me->drawn_at.x, map_width, view.w);
    origin.y = view.y - camera_offset(me->drawn_at.y, game.map_height, view.h);

    SDL_RenderSetClipRect(renderer, &view);
    SDL_Point first = tile_at(view.x, view.y), last = tile_at(view.x + view.w - 1, view.y + view.h - 1);
    for (int y = first.y; y <= last.y && y < game.map_height; y++)
        for (int x = first.x; x <= last.x && x < map_width; x++)
            draw_tile((SDL_Point){x, y});
    for (int i = 0; i < game.actor_count; i++)
        if (&game.actors[i] != me)
            draw_actor(&game.actors[i]);
    draw_actor(me);
    SDL_RenderSetClipRect(renderer, NULL);
}

static void click(SDL_Point point)
{
    if (!SDL_PointInRect(&point, &view))
        return;
    for (const Actor *actor = game.actors + game.actor_count; actor-- > game.actors;) {
        SDL_Rect rect = world_actor_rect(actor);
        if (actor->id != game.id && SDL_PointInRect(&point, &rect)) {
            game_request("%s\t%d", actor->is_rat ? "attack" : "trade", actor->id);
            return;
        }
    }
    SDL_Point tile = tile_at(point.x, point.y);
    if (tile.x == game.door.tile.x && tile.y == game.door.tile.y && world_door_is_shut())
        game_request("open");
    else
        game_request("walk\t%d\t%d", tile.x, tile.y);
}

/* Returns false if KEY is not for walking. */
static bool steer(SDL_Scancode key)
{
    for (size_t i = 0; i < SDL_arraysize(directions); i++) {
        if (key == directions[i].arrow || key == directions[i].letter) {
            game_request("steer\t%d\t%d", directions[i].dx, directions[i].dy);
            steering_key = key;
            return true;
        }
    }
    return false;
}

/* Goes on in the direction of another key that is still held, or stops. */
static void release_steering_key(void)
{
    const Uint8 *held = SDL_GetKeyboardState(NULL);
    for (SDL_Scancode key = 0; key < SDL_NUM_SCANCODES; key++)
        if (held[key] && key != steering_key && steer(key))
            return;
    steering_key = SDL_SCANCODE_UNKNOWN;
    game_request("steer\t0\t0");
}

void world_handle(const SDL_Event *event)
{
    if (event->type == SDL_MOUSEBUTTONDOWN && event->button.button == SDL_BUTTON_LEFT)
        click((SDL_Point){event->button.x, event->button.y});
    else if (event->type == SDL_KEYDOWN && !event->key.repeat)
        steer(event->key.keysym.scancode);
    else if (event->type == SDL_KEYUP && steering_key && event->key.keysym.scancode == steering_key)
        release_steering_key();
}
