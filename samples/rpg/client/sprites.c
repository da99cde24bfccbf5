/* The game's pictures: one sheet of 10 by 10 sprites, a letter for each pixel. */
#include <string.h>

#include "samples/rpg/client/draw.h"

enum { SIZE = 10, PITCH = SIZE + 1, COLUMNS = 7, BANDS = 5 };

/* clang-format off */
static const char *const names[BANDS * COLUMNS] = {
    ".",      ",",      ":",        "_",        "=",        "~",         "#",
    "T",      "o",      "+",        "me",       "other",    "rat",       "grave",
    "apple",  "bread",  "cheese",   "fish",     "ham",      "potion",    "elixir",
    "dagger", "staff",  "sword",    "axe",      "hammer",   "helmet",    "shield",
    "mail",   "ring",   "rat_tail", "coin",     "fireball", "swordplay", "vitality",
};

static const char sheet[BANDS * SIZE][COLUMNS * PITCH] = {
    "gggggggggg gggggggggg pppppppppp nnnnNnnnnn bnnbnnbnnb aaaaaaaaaa sssSssssSs",
    "gggggggggg ggwggggggg ppppppPppp nnnnNnnnnn NnnNnnNnnN aaaaaaaaaa sssSssssSs",
    "ggGggggggg gwywgggggg pPpppppppp NNNNNNNNNN NnnNnnNnnN aAAaaaaaaa SSSSSSSSSS",
    "gggggggggg ggwggggggg pppppppppp nnnnnnnnNn NnnNnnNnnN aaaAaaaaaa sSssssSsss",
    "gggggggggg ggGggggggg pppppppppp nnnnnnnnNn NnnNnnNnnN aaaaaaaaaa sSssssSsss",
    "ggggggglgg gggggggigg ppppPppppp nnnnnnnnNn NnnNnnNnnN aaaaaaaaaa SSSSSSSSSS",
    "gggggggggg ggggggiyig pppppppppp NNNNNNNNNN NnnNnnNnnN aaaaaaAAaa sssSssssSs",
    "gggggggggg gggggggigg ppppppppPp nNnnnnnnnn NnnNnnNnnN aaaaaaaaAa sssSssssSs",
    "ggggGggggg gggggggGgg ppPppppppp nNnnnnnnnn NnnNnnNnnN aaaaaaaaaa SSSSSSSSSS",
    "gggggggggg gggggggggg pppppppppp nNnnnnnnnn bnnbnnbnnb aaaaaaaaaa kkkkkkkkkk",

    "...tttt... .......... bbbbbbbbbb ...bbbb... ...yyyy... .......... ..........",
    "..tllttT.. ..bbbbbb.. bnnNnnNnnb ..bbbbbb.. ..yyyyyy.. .......... ...ssss...",
    ".tlltttTT. .bNnnnnNb. bnnNnnNnnb ..bfkfkf.. ..yfkfkf.. .......... ..ssSSss..",
    ".tltttttT. .bSSSSSSb. bSSSSSSSSb ...fffff.. ..yfffff.. ......ii.. ..sSSSSs..",
    "ttttttlttT .bnnNnnNb. bnnNnnNnnb ..uuuuuu.. ..vvvvvv.. ...qqqqq.. ..ssSSss..",
    "TttttttTTT .bnnNnnNb. bnnNnnNyyb .fuuuuuuf. .fvvvvvvf. ..qqqqqrq. ..ssSSss..",
    ".TTtttTTT. .bSSSSSSb. bnnNnnNnnb .fbbyybbf. .fbbyybbf. i.qqqqqqqi ..ssssss..",
    "..TTTTTT.. .bnnNnnNb. bSSSSSSSSb ..uuuuuu.. ..vvvvvv.. i.qqqqqq.. ..ssssss..",
    "....bb.... ..bbbbbb.. bnnNnnNnnb ...k..k... ...k..k... .iik..k... .SSSSSSSS.",
    "..xxbbxx.. ..xxxxxx.. bnnNnnNnnb ..xbbxbbx. ..xbbxbbx. ..xxxxxx.. .xxxxxxxx.",

    ".....b.... .......... .......... .......... .......... ....nn.... ....nn....",
    "....bll... .......... ......yy.. .......... ....RRRR.. ....ee.... ....ee....",
    "..rrbrrr.. ...oooo... ....yyyyy. ....sss... ...RiiirR. ....ee.... ...e..e...",
    ".rwrrrrrR. .oopoopoo. ..yyyyyyyy s..seeees. ...RiwirR. ...e..e... ...eAAe...",
    ".rwrrrrrR. oopoopoooo yyyyyyyyyy sssseeekes ...RiiirR. ..errrre.. ...ewAe...",
    ".rrrrrrrR. oooooooooo YYoYYYYoYY ssssssssss ...RrrrrR. .erwrrrre. ...ewAe...",
    ".rrrrrrRR. oooooooooN YYYYYoYYYY s..SSSSSS. ...wRRRR.. .errrrrRe. ...eAae...",
    "..rrrrRR.. .NNNNNNNN. YoYYYYYYoY ....SSS... .www...... .errrrRRe. ...eAae...",
    "...RRRR... .......... YYYYYYYYYY .......... .ww....... ..eRRRRe.. ...eaae...",
    ".......... .......... .......... .......... .......... ...eeee... ....ee....",

    ".......... .......ll. ........ee ....n.ee.. ..ssssss.. ....rr.... .ssssssss.",
    ".......... ......lwll .......ees ...snseee. .seeeeeeS. ....rr.... .suuyyuus.",
    "......ee.. ......nll. ......ees. ...snssee. .sssssssS. ...eeee... .suuyyuus.",
    ".....ees.. .....nN... .....ees.. ...snssee. ..SSSSSS.. ..eeeess.. .syyyyyys.",
    "....ees... ....nN.... .y..ees... ....nseee. ....nN.... .eeeeesss. .syyyyyys.",
    "..yees.... ...nN..... .yyees.... ....n.ee.. ....nN.... .SSSSSSSS. .suuyyuus.",
    "...ys..... ..nN...... ..yys..... ....n..... ....nN.... .es.ss.ss. .suuyyuus.",
    "..n.y..... .nN....... .nnyy..... ....n..... ....nN.... .es.ss.ss. ..suyyus..",
    ".n........ nN........ nnn.yy.... ....n..... ....nN.... .es....ss. ...syys...",
    ".......... N......... yn........ ....N..... ....bb.... .......... ....ss....",

    ".......... ....AA.... .......... .......... .....r.... e........e ..........",
    ".ees..see. ...AwAa... ......ii.. ...yyyy... ....rr..r. .e......e. .rrr..rrr.",
    "eesessesee ....aa.... .....i..i. ..ywyyyY.. ..r.rrr... ..e....e.. rrwrrrrrrR",
    "esesesesSs ...yyyy... .....i.... .ywyYYyyY. ..rrrorr.. ...e..e... rwrrrrrrrR",
    "..sesesS.. ..y....Y.. .....ii... .yyyYyyyY. .rrroyorr. ....es.... rrrrrrrrrR",
    "..esesSs.. .y......Y. ......ii.. .yyyYyyyY. .rroyyorr. ....se.... .rrrrrrrR.",
    "..sesesS.. .y......Y. ......ii.. .yyyYYyyY. .royywyor. .y.s..s.y. ..rrrrrR..",
    "..bbyybb.. .y......Y. .Riiiii... ..yyyyyY.. .roywwyor. ..y....y.. ...rrrR...",
    "..sesesS.. ..Y....Y.. .Riiii.... ...YYYY... ..royyor.. .n.y..y.n. ....rR....",
    ".......... ...YYYY... .......... .......... ...rrrr... n........n ..........",
};

static const Colour palette[128] = {
    ['g'] = 0x5d9b4cff, ['G'] = 0x528c44ff, ['l'] = 0x72b35aff, ['t'] = 0x35783fff, ['T'] = 0x255c36ff,
    ['p'] = 0xcdb07cff, ['P'] = 0xb89a68ff, ['n'] = 0xa5733fff, ['N'] = 0x85592fff, ['b'] = 0x553620ff,
    ['a'] = 0x3f7fc4ff, ['A'] = 0x7db8eaff, ['e'] = 0xd5dce6ff, ['s'] = 0x8f99a8ff, ['S'] = 0x626b7cff,
    ['r'] = 0xdb4740ff, ['R'] = 0x9c2f34ff, ['y'] = 0xf7d154ff, ['Y'] = 0xd9a232ff, ['o'] = 0xe08f3cff,
    ['w'] = 0xfafaf2ff, ['k'] = 0x23222eff, ['i'] = 0xf0a0b0ff, ['f'] = 0xf2c6a0ff, ['u'] = 0x3558b8ff,
    ['v'] = 0x8a45b0ff, ['q'] = 0x5c5058ff, ['x'] = 0x00000038,
};
/* clang-format on */

static SDL_Texture *texture;

bool sprites_init(void)
{
    static Colour pixels[BANDS * SIZE][COLUMNS * PITCH];
    for (int y = 0; y < BANDS * SIZE; y++)
        for (int x = 0; x < COLUMNS * PITCH; x++)
            pixels[y][x] = palette[(Uint8)sheet[y][x]];
    texture = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA8888, SDL_TEXTUREACCESS_STATIC, COLUMNS * PITCH,
                                BANDS * SIZE);
    return texture && SDL_UpdateTexture(texture, NULL, pixels, sizeof *pixels) == 0 &&
           SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_BLEND) == 0;
}

void draw_sprite(const char *name, SDL_Rect rect, bool mirrored)
{
    for (int i = 0; i < BANDS * COLUMNS; i++) {
        if (*names[i] == *name && strcmp(names[i], name) == 0) {
            SDL_Rect source = {i % COLUMNS * PITCH, i / COLUMNS * SIZE, SIZE, SIZE};
            SDL_RenderCopyEx(renderer, texture, &source, &rect, 0, NULL,
                             mirrored ? SDL_FLIP_HORIZONTAL : SDL_FLIP_NONE);
            return;
        }
    }
}
