/* Text and pictures drawn with OpenGL. */
#include "scene.h"

#define GL_GLEXT_PROTOTYPES
#include <SDL_opengl.h>

enum { SIDE = 128, MARGIN = 8 };

static SDL_Window *window;

/* The text is copied into the middle of a square, by hand. */
static GLuint make_texture(const char *words)
{
    static Uint32 square[SIDE][SIDE];
    SDL_Surface *text = scene_text(words);
    memset(square, 0, sizeof square);
    for (ptrdiff_t y = 0; y < text->h; y++)
        memcpy(&square[MARGIN + y][MARGIN], (char *)text->pixels + y * text->pitch, 4 * (size_t)text->w);
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, SIDE, SIDE, 0, GL_BGRA, GL_UNSIGNED_BYTE, square);
    SDL_FreeSurface(text);
    return texture;
}

static const GLfloat corners[] = {0, 0, 1, 0, 1, 1, 0, 1};

static void draw_immediate(void)
{
    glBegin(GL_QUADS);
    for (const GLfloat *corner = corners; corner < corners + 8; corner += 2) {
        glTexCoord2fv(corner);
        glVertex2f(corner[0], corner[1]);
    }
    glEnd();
}

static void draw_array(void)
{
    glVertexPointer(2, GL_FLOAT, 0, corners);
    glTexCoordPointer(2, GL_FLOAT, 0, corners);
    glDrawArrays(GL_TRIANGLE_FAN, 0, 4);
}

static void draw_buffer(void)
{
    PFNGLDRAWRANGEELEMENTSPROC draw =
        (PFNGLDRAWRANGEELEMENTSPROC)SDL_GL_GetProcAddress("glDrawRangeElements");
    glBindBuffer(GL_ARRAY_BUFFER, 1);
    glBufferData(GL_ARRAY_BUFFER, sizeof corners, corners, GL_STATIC_DRAW);
    glVertexPointer(2, GL_FLOAT, 0, NULL);
    glTexCoordPointer(2, GL_FLOAT, 0, NULL);
    glBindBuffer(GL_ARRAY_BUFFER, 0);
    draw(GL_TRIANGLES, 0, 3, 6, GL_UNSIGNED_BYTE, (GLubyte[]){0, 1, 2, 0, 2, 3});
}

static void place(int x, int y, int width, int height)
{
    glLoadIdentity();
    glTranslatef((GLfloat)x, (GLfloat)y, 0);
    glScalef((GLfloat)width, (GLfloat)height, 1);
}

static void say(const char *words, int x, int y, void (*draw)(void))
{
    GLuint texture = make_texture(words);
    place(x - MARGIN, y - MARGIN, SIDE, SIDE);
    glEnable(GL_TEXTURE_2D);
    draw();
    glDisable(GL_TEXTURE_2D);
    glDeleteTextures(1, &texture);
}

static void fixed(void)
{
    say("immediate", 10, 10, draw_immediate);
    say("array", 10, 40, draw_array);
    say("buffer", 10, 70, draw_buffer);
    say("outside", 400, 70, draw_array);
    say("covered", 10, 100, draw_array);
    place(0, 100, 100, 20);
    draw_immediate();
    glColor4f(1, 1, 1, 0);
    say("faded", 10, 130, draw_array);
    glColor4f(1, 1, 1, 1);
}

static void shader(void)
{
    if (frame == 0) {
        GLuint program = glCreateProgram(), fragment = glCreateShader(GL_FRAGMENT_SHADER);
        const char *source =
            "uniform sampler2D t; void main() { gl_FragColor = texture2D(t, gl_TexCoord[0].st); }";
        glShaderSource(fragment, 1, &source, NULL);
        glCompileShader(fragment);
        glAttachShader(program, fragment);
        glLinkProgram(program);
        glUseProgram(program);
    }
    say("shaded", 10, 10, draw_array);
}

static void moving(void)
{
    place(frame, 0, 10, 10);
    draw_array();
    static Uint32 pixels[2];
    if (frame >= 40 && frame <= 41)
        glReadPixels(frame, 239, 1, 1, GL_BGRA, GL_UNSIGNED_BYTE, &pixels[frame - 40]);
    if (frame >= 41) {
        retake_int("first_read", pixels[0] & 0xffffff);
        retake_int("second_read", pixels[1] & 0xffffff);
    }
}

/* Filtered and blended, partly under a scissor of the game's own. */
static void turning(void)
{
    GLuint texture = make_texture("WWWWWWWWW");
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glEnable(GL_TEXTURE_2D);
    glScissor(90, 100, 200, 40);
    for (int i = 0; i < 6; i++) {
        (i < 3 ? glEnable : glDisable)(GL_SCISSOR_TEST);
        place(7 * i, 40 + 5 * i, 333, 333);
        glRotatef((GLfloat)(frame * i) / 7, 0, 0, 1);
        glColor4f(1, (GLfloat)i / 6, 0.3F, 0.7F);
        (i % 2 ? draw_immediate : draw_array)();
    }
    glDeleteTextures(1, &texture);
    retake_bool("scissors", glIsEnabled(GL_SCISSOR_TEST));
}

static void present(void)
{
    retake_int("error", glGetError());
    SDL_GL_SwapWindow(window);
    glClear(GL_COLOR_BUFFER_BIT);
}

int main(int argc, char **argv)
{
    SDL_Init(SDL_INIT_VIDEO);
    window = SDL_CreateWindow("test", 0, 0, 320, 240, SDL_WINDOW_OPENGL);
    if (!SDL_GL_CreateContext(window))
        return 1;
    glMatrixMode(GL_PROJECTION);
    glOrtho(0, 320, 240, 0, -1, 1);
    glMatrixMode(GL_MODELVIEW);
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    glEnableClientState(GL_VERTEX_ARRAY);
    glEnableClientState(GL_TEXTURE_COORD_ARRAY);
    const Scene scenes[] = {SCENE(fixed), SCENE(shader), SCENE(moving), SCENE(turning), {0}};
    return scene_run(scenes, argv[argc - 1], present);
}
