/* What the client knows of the game, and its connection to the server, which decides everything. */
#pragma once
#include <SDL.h>
#include <stdbool.h>

enum {
    NAME_SIZE = 64,
    LINE_SIZE = 512,
    MAX_MAP_SIZE = 64,
    MAX_ITEMS = 32,
    MAX_ACTORS = 64,
    SKILL_COUNT = 3,
    OFFER_SLOTS = 4,
    CHAT_LINES = 5,
};
enum { BAG_SLOTS = 12, WEAPON_SLOT = BAG_SLOTS, ARMOUR_SLOT, SLOT_COUNT };

typedef struct Item {
    char id[NAME_SIZE], name[NAME_SIZE], description[NAME_SIZE];
    int price; /* 0: not for sale */
    bool edible;
} Item;

typedef struct Stack {
    const Item *item; /* NULL: an empty slot */
    int count;
} Stack;

typedef struct Skill {
    char id[NAME_SIZE], name[NAME_SIZE], description[NAME_SIZE];
    int level;
    int cost; /* 0: at its highest level */
} Skill;

typedef struct Actor {
    int id;
    char name[NAME_SIZE];
    bool is_rat, faces_left;
    SDL_Point tile;
    SDL_FPoint drawn_at; /* in tiles; glides after `tile` */
    int hp, max_hp;
    int last_damage;
    bool burnt;
    Uint64 hurt_at_ms;
} Actor;

typedef struct Damage {
    const char *source, *target, *kind;
    int amount, attack, defence;
} Damage;

typedef struct Door {
    SDL_Point tile;
    char state[NAME_SIZE]; /* "closed", "opening" or "open" */
    Uint64 changed_at_ms;
    int opening_ms;
} Door;

typedef struct Offer {
    Stack stacks[OFFER_SLOTS];
    int gold;
    bool accepted;
} Offer;

typedef struct ChatLine {
    char text[LINE_SIZE];
    enum { CHAT_TALK, CHAT_NOTICE, CHAT_REFUSAL } kind;
} ChatLine;

typedef enum Tab { TAB_BAG, TAB_SHOP, TAB_SKILLS, TAB_TRADE, TAB_COUNT } Tab;

typedef struct Game {
    bool playing;
    char problem[LINE_SIZE]; /* why the player is not */

    int id, gold, attack, defence;
    Stack slots[SLOT_COUNT];
    Skill skills[SKILL_COUNT];
    bool spell_ready;
    Uint64 cast_at_ms;
    int cooldown_ms;

    char map[MAX_MAP_SIZE][MAX_MAP_SIZE + 1];
    int map_height;
    Item items[MAX_ITEMS];
    int item_count;
    Actor actors[MAX_ACTORS];
    int actor_count;
    Door door;

    char partner[NAME_SIZE]; /* empty unless trading */
    Offer my_offer, their_offer;

    ChatLine chat[CHAT_LINES]; /* the newest is last */
    char toast[LINE_SIZE];
    Uint64 toast_at_ms;

    Tab tab;
    const Item *chosen_ware;
    const Stack *chosen_slot;
    int chosen_skill;
} Game;

extern Game game;

/* The actor with ID, or NULL. */
Actor *game_actor(int id);

/* Starts afresh on a new connection. A failure shows later, in game.problem. */
void game_connect(int port);
void game_disconnect(void);
bool game_is_connected(void);

/* Queues a request: a name and its fields, separated by tabs. rules/main.lua lists them. */
void game_request(const char *format, ...) SDL_PRINTF_VARARG_FUNC(1);

/* Sends the requests and takes in what has arrived, without waiting. */
void game_exchange(void);

/* Applies one line from the server. */
void game_apply_message(char *line);
