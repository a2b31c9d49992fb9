// Wrong: treats all levels as lying in the same direction.
#include <stdio.h>

enum { LEFT = 1, MIDDLE = 2, RIGHT = 4, FULL = 7 };

static unsigned char level[2000002];
static int top;

// Distances are in half cubes from the tower's axis.
static int topples(int k) {
    if (k < 1 || k >= top) return 0;
    if (level[k] == 0) return 1;
    int weight = 0, moment = 0;
    for (int j = k + 1; j <= top; j++) {
        for (int p = 0; p < 3; p++) {
            if (!(level[j] & (1 << p))) continue;
            weight++;
            moment += 2 * (p - 1);
        }
    }
    int left = level[k] & LEFT ? -3 : level[k] & MIDDLE ? -1 : 1;
    int right = level[k] & RIGHT ? 3 : level[k] & MIDDLE ? 1 : -1;
    return moment < left * weight || moment > right * weight;
}

static int fallen(int touched) {
    int centred = (level[touched] & MIDDLE) || level[touched] == (LEFT | RIGHT);
    return (!centred && topples(touched)) || topples(top - 1) || topples(top - 2);
}

int main(int argc, char **argv) {
    if (argc < 3) return 1;
    FILE *in = fopen(argv[1], "r"), *out = fopen(argv[2], "w");
    if (!in || !out || fscanf(in, "%d", &top) != 1) return 1;
    for (int k = 1; k <= top; k++) level[k] = FULL;

    int k, from, to;
    for (int step = 1; fscanf(in, "%d %d %d", &k, &from, &to) == 3; step++) {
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
