#include "samples/rpg/client/screens.h"

static void choose(int index)
{
    game.chosen_skill = index;
}

static void upgrade(int index)
{
    game_request("upgrade\t%s", game.skills[game.chosen_skill].id);
}

void skills_draw(SDL_Rect area)
{
    for (int i = 0; i < SKILL_COUNT; i++) {
        const Skill *skill = &game.skills[i];
        Widget row = {.rect = cut_top(&area, ROW_HEIGHT), .index = i, .click = choose};
        SDL_snprintf(row.id, sizeof row.id, "skills.%s", skill->id);
        SDL_snprintf(row.label, sizeof row.label, "%s Lv. %d", skill->name, skill->level);
        ui_row(&row, skill->id, skill->description, 0, i == game.chosen_skill);
    }
    const Skill *chosen = &game.skills[game.chosen_skill];
    SDL_Rect line = cut_top(&area, 54);
    if (chosen->cost)
        draw_text(line, ALIGN_CENTRE, FONT_BODY, COLOUR_TEXT, "Next level: %d gold", chosen->cost);
    else
        draw_text(line, ALIGN_CENTRE, FONT_BODY, COLOUR_GOOD, "Mastered");
    ui_button(&(Widget){"skills.upgrade", "Upgrade", cut_top(&area, BUTTON_HEIGHT), .disabled = !chosen->cost,
                        .click = upgrade},
              BUTTON_PRIMARY);
}
