/* A game in C++ with no SDK calls, whose state is in globals. A key changes it. */
#include "tests/programs/program.h"

#include <array>
#include <atomic>
#include <map>
#include <memory>
#include <string>
#include <vector>

namespace game
{
enum class Phase : unsigned char { Menu, Playing = 250 };

struct Item {
    std::string name;
    int price;
};

struct Named {
    virtual ~Named() = default;
    std::string name = "Ann";
    int id = 1;
};

struct Placed {
    float x = 2.5F;
};

class Player : public Named, public Placed
{
  public:
    static int instances;
    int id = 2;
    std::vector<Item> bag = {{"sword", 30}, {"a shield with a rather long name", 20}};
    std::array<int, 2> slots = {4, 5};
    std::unique_ptr<Item> held{new Item{"torch", 1}};
    std::unique_ptr<Item, void (*)(Item *)> worn{new Item{"hat", 3}, [](Item *item) { delete item; }};
    std::shared_ptr<Item> shared = std::make_shared<Item>(Item{"map", 2});
    std::map<int, int> quests = {{1, 1}, {2, 2}};
    std::atomic<int> ticket{6};
};

int Player::instances = 1;
Phase phase = Phase::Menu;
Player *player;
std::string banner = "welcome";

Item &prize()
{
    static Item item{"cup", 99};
    return item;
}
} // namespace game

namespace
{
std::vector<std::vector<int>> board = {{1}, {2, 3}};
}

static void on_key(const SDL_Event *event)
{
    if (event->type != SDL_KEYDOWN)
        return;
    game::phase = game::Phase::Playing;
    game::player->name += " of the Northern Marches";
    game::player->held.reset();
    if (event->key.keysym.sym == 'g')
        game::player->bag.resize(40, game::prize());
    else
        game::player->bag.resize(1);
}

int main()
{
    game::player = new game::Player;
    SDL_Renderer *renderer = program_open();
    while (program_frame(renderer, on_key))
        continue;
    return 0;
}
