/* The server's messages, most of which rules/view.lua sends. Those that make no sense are ignored. */
#include <string.h>

#include "samples/rpg/client/game.h"
#include "samples/rpg/client/testing.h"

#define TAKE_TEXT(array, fields) SDL_utf8strlcpy(array, take(fields), sizeof(array))

static const char *take(char **fields)
{
    return *fields ? strsep(fields, "\t") : "";
}

static int take_number(char **fields)
{
    return SDL_atoi(take(fields));
}

static SDL_Point take_tile(char **fields)
{
    int x = take_number(fields);
    return (SDL_Point){x, take_number(fields)};
}

static void take_stack(char **fields, Stack *stacks, int count)
{
    int index = take_number(fields) - 1;
    const char *item_id = take(fields);
    if (index < 0 || index >= count)
        return;
    stacks[index] = (Stack){NULL, take_number(fields)};
    for (int i = 0; i < game.item_count; i++)
        if (strcmp(game.items[i].id, item_id) == 0)
            stacks[index].item = &game.items[i];
}

static void on_refused(char **fields)
{
    TAKE_TEXT(game.problem, fields);
}

static void on_welcome(char **fields)
{
    game.cooldown_ms = take_number(fields);
    game.playing = game_actor(game.id) != NULL;
}

static void on_row(char **fields)
{
    if (game.map_height == MAX_MAP_SIZE)
        return;
    TAKE_TEXT(game.map[game.map_height], fields);
    game.map_height++;
}

static void on_item(char **fields)
{
    if (game.item_count == MAX_ITEMS)
        return;
    Item *item = &game.items[game.item_count++];
    TAKE_TEXT(item->id, fields);
    TAKE_TEXT(item->name, fields);
    TAKE_TEXT(item->description, fields);
    item->price = take_number(fields);
    item->edible = take_number(fields) > 0;
}

static void on_me(char **fields)
{
    game.id = take_number(fields);
    game.gold = take_number(fields);
    game.attack = take_number(fields);
    game.defence = take_number(fields);
    if (game.spell_ready)
        game.cast_at_ms = SDL_GetTicks64();
    game.spell_ready = take_number(fields);
}

static void on_slot(char **fields)
{
    take_stack(fields, game.slots, SLOT_COUNT);
}

static void on_skill(char **fields)
{
    int index = take_number(fields) - 1;
    if (index < 0 || index >= SKILL_COUNT)
        return;
    Skill *skill = &game.skills[index];
    TAKE_TEXT(skill->id, fields);
    TAKE_TEXT(skill->name, fields);
    TAKE_TEXT(skill->description, fields);
    skill->level = take_number(fields);
    skill->cost = take_number(fields);
}

static void on_actor(char **fields)
{
    int id = take_number(fields);
    Actor *actor = game_actor(id);
    if (!actor && game.actor_count < MAX_ACTORS) {
        actor = &game.actors[game.actor_count++];
        *actor = (Actor){.id = id, .drawn_at = {-MAX_MAP_SIZE, 0}}; /* too far away to glide from */
    }
    if (!actor)
        return;
    actor->is_rat = strcmp(take(fields), "rat") == 0;
    TAKE_TEXT(actor->name, fields);
    actor->tile = take_tile(fields);
    actor->hp = take_number(fields);
    actor->max_hp = take_number(fields);
}

static void on_gone(char **fields)
{
    Actor *actor = game_actor(take_number(fields));
    if (actor && actor->id != game.id)
        *actor = game.actors[--game.actor_count];
}

static void on_door(char **fields)
{
    game.door.tile = take_tile(fields);
    TAKE_TEXT(game.door.state, fields);
    game.door.opening_ms = take_number(fields);
    game.door.changed_at_ms = SDL_GetTicks64();
}

static void on_damage(char **fields)
{
    Damage damage;
    int source_id = take_number(fields);
    damage.source = take(fields);
    Actor *target = game_actor(take_number(fields));
    damage.target = take(fields);
    damage.kind = take(fields);
    damage.amount = take_number(fields);
    damage.attack = take_number(fields);
    damage.defence = take_number(fields);
    if (!target)
        return;
    target->last_damage = damage.amount;
    target->burnt = strcmp(damage.kind, "fire") == 0;
    target->hurt_at_ms = SDL_GetTicks64();
    if (source_id == game.id || target->id == game.id)
        testing_report_damage(&damage);
}

static void on_trade(char **fields)
{
    take(fields); /* our own id */
    bool was_trading = *game.partner;
    TAKE_TEXT(game.partner, fields);
    if (*game.partner && !was_trading)
        game.tab = TAB_TRADE;
    game.my_offer.gold = take_number(fields);
    game.my_offer.accepted = take_number(fields);
    game.their_offer.gold = take_number(fields);
    game.their_offer.accepted = take_number(fields);
}

static void on_my_offer(char **fields)
{
    take_stack(fields, game.my_offer.stacks, OFFER_SLOTS);
}

static void on_their_offer(char **fields)
{
    take_stack(fields, game.their_offer.stacks, OFFER_SLOTS);
}

static void on_chat(char **fields)
{
    memmove(game.chat, game.chat + 1, sizeof game.chat - sizeof *game.chat);
    ChatLine *line = &game.chat[CHAT_LINES - 1];
    const char *kind = take(fields);
    line->kind = strcmp(kind, "talk") == 0     ? CHAT_TALK
                 : strcmp(kind, "notice") == 0 ? CHAT_NOTICE
                                               : CHAT_REFUSAL;
    TAKE_TEXT(line->text, fields);
}

static void on_toast(char **fields)
{
    TAKE_TEXT(game.toast, fields);
    game.toast_at_ms = SDL_GetTicks64();
}

static const struct {
    const char *name;
    void (*apply)(char **fields);
} messages[] = {
    {"refused", on_refused},
    {"welcome", on_welcome},
    {"row", on_row},
    {"item", on_item},
    {"me", on_me},
    {"slot", on_slot},
    {"skill", on_skill},
    {"actor", on_actor},
    {"gone", on_gone},
    {"door", on_door},
    {"damage", on_damage},
    {"trade", on_trade},
    {"my_offer", on_my_offer},
    {"their_offer", on_their_offer},
    {"chat", on_chat},
    {"toast", on_toast},
};

void game_apply_message(char *line)
{
    const char *name = take(&line);
    for (size_t i = 0; i < SDL_arraysize(messages); i++)
        if (strcmp(messages[i].name, name) == 0)
            messages[i].apply(&line);
}
