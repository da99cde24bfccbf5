#include "samples/rpg/client/testing.h"

#include "retake.h"
#include "samples/rpg/client/screens.h"
#include "samples/rpg/client/world.h"

static retake_rect to_retake(SDL_Rect rect)
{
    return (retake_rect){rect.x, rect.y, rect.w, rect.h};
}

/* The toolkit lists its widgets anyway, so this covers every screen, present and future. */
static void publish_widget(const Widget *widget)
{
    retake_widget_info info = {widget->id, *widget->label ? widget->label : NULL, to_retake(widget->rect)};
    info.flags =
        (SDL_RectEmpty(&widget->rect) ? RETAKE_HIDDEN : 0) | (widget->disabled ? RETAKE_DISABLED : 0);
    if (widget->field) {
        info.text = widget->field->text;
        info.flags |=
            (widget->field == ui.focus ? RETAKE_FOCUSED : 0) | (widget->field->secret ? RETAKE_SECRET : 0);
    }
    if (widget->scroll) {
        info.scroll = widget->scroll->range > 0 ? widget->scroll->offset / widget->scroll->range : 0;
        info.flags |= RETAKE_SCROLLS;
    }
    retake_widget(&info);
}

static void publish_entity(const char *id, const char *label, SDL_Rect rect)
{
    SDL_Rect view = world_view(), visible;
    if (SDL_IntersectRect(&rect, &view, &visible))
        retake_entity(id, label, to_retake(visible));
}

static void publish_world(void)
{
    SDL_Rect corner = world_tile_rect((SDL_Point){0, 0});
    retake_tiles(&(retake_tile_grid){to_retake(world_view()), corner.x + TILE_SIZE / 2.0,
                                     corner.y + TILE_SIZE / 2.0, .column_dx = TILE_SIZE,
                                     .row_dy = TILE_SIZE});
    retake_string("door", game.door.state);
    if (world_door_is_shut())
        publish_entity("door", "Door", world_tile_rect(game.door.tile));
    for (const Actor *actor = game.actors; actor < game.actors + game.actor_count; actor++) {
        char id[NAME_SIZE];
        SDL_snprintf(id, sizeof id, "%s%d", actor->is_rat ? "rat" : "player", actor->id);
        if (actor->id != game.id)
            publish_entity(id, actor->name, world_actor_rect(actor));
    }
}

static const char *id_of(const Item *item)
{
    return item ? item->id : NULL;
}

static void publish_player(const Actor *me)
{
    retake_player(game.id);
    retake_enter("player");
    retake_string("name", me->name);
    retake_int("gold", game.gold);
    retake_int("hp", me->hp);
    retake_int("max_hp", me->max_hp);
    retake_int("attack", game.attack);
    retake_int("defence", game.defence);
    retake_int("x", me->tile.x);
    retake_int("y", me->tile.y);
    retake_string("weapon", id_of(game.slots[WEAPON_SLOT].item));
    retake_string("armour", id_of(game.slots[ARMOUR_SLOT].item));
    retake_enter("skills");
    for (int i = 0; i < SKILL_COUNT; i++)
        retake_int(game.skills[i].id, game.skills[i].level);
    retake_leave();
    retake_leave();
}

static void publish_bag(void)
{
    int total = 0;
    retake_enter("bag");
    for (int i = 0; i < BAG_SLOTS; i++) {
        if (!game.slots[i].item)
            continue;
        retake_enter_index(i + 1);
        retake_string("item", game.slots[i].item->id);
        retake_int("count", game.slots[i].count);
        retake_leave();
        total += game.slots[i].count;
    }
    retake_int("total", total);
    retake_leave();
}

static void publish(void *user)
{
    if (game.playing) {
        publish_player(game_actor(game.id));
        publish_bag();
        publish_world();
        retake_string("panel", hud_tab_name());
        retake_string("chosen.ware", id_of(game.chosen_ware));
        retake_string("chosen.skill", game.skills[game.chosen_skill].id);
    }
    for (int i = 0; i < ui.count; i++)
        publish_widget(&ui.widgets[i]);
}

static void send_gm_command(const char *command, void *user)
{
    game_request("say\t/%s", command);
}

void testing_init(void)
{
    retake_on_state(publish, NULL);
    retake_on_gm(send_gm_command, NULL);
}

void testing_report_damage(const Damage *damage)
{
    retake_event_begin("damage");
    retake_string("source", damage->source);
    retake_string("target", damage->target);
    retake_string("kind", damage->kind);
    retake_int("amount", damage->amount);
    retake_int("attack", damage->attack);
    retake_int("defence", damage->defence);
    retake_event_end();
}
