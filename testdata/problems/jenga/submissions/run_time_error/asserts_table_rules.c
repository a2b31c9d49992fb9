// Crashes: asserts that no block is ever taken from the top level.
#include <assert.h>
#include <stdio.h>

enum { LEFT = 1, MIDDLE = 2, RIGHT = 4, FULL = 7 };

static unsigned char level[2000002];
static int top;

// A load's centre is never more than half a cube off the axis, so a middle block or two side
// blocks always hold. A lone side block would need a tie that the placing rule cannot build.
static int topples(int k) {
    if (k < 1 || k >= top) return 0;
    return level[k] == 0 || level[k] == LEFT || level[k] == RIGHT;
}

static int fallen(int touched) { return topples(touched) || topples(top - 1); }

int main(int argc, char **argv) {
    if (argc < 3) return 1;
    FILE *in = fopen(argv[1], "r"), *out = fopen(argv[2], "w");
    if (!in || !out || fscanf(in, "%d", &top) != 1) return 1;
    for (int k = 1; k <= top; k++) level[k] = FULL;

    int k, from, to;
    for (int step = 1; fscanf(in, "%d %d %d", &k, &from, &to) == 3; step++) {
        assert(k < top);
        level[k] &= ~(1 << (from - 1));
        if (level[top] == 0) top--;
        if (fallen(k)) {
            fprintf(out, "%d az eltávolítás miatt\n", step);
            return 0;
        }
        if (top == 0 || (level[top] & (1 << (to - 1)))) top++;
        level[top] |= 1 << (to - 1);
        if (fallen(k)) {
            fprintf(out, "%d az elhelyezés miatt\n", step);
            return 0;
        }
    }
    fprintf(out, "0\n");
    return 0;
}
