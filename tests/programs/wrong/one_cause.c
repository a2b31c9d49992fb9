// Jenga, wrong: blames every fall on the taking.
#include <stdio.h>
static char levels[2000002];
static int weak(int blocks) { return blocks == 0 || blocks == 1 || blocks == 4; }
int main(int argc, char **argv) {
    FILE *in = fopen(argv[1], "r"), *out = fopen(argv[2], "w");
    int top, level, from, to;
    if (fscanf(in, "%d", &top) != 1) return 1;
    for (int i = 1; i <= top; i++) levels[i] = 7;
    for (int step = 1; fscanf(in, "%d %d %d", &level, &from, &to) == 3; step++) {
        levels[level] &= ~(1 << (from - 1));
        int falls = level < top && weak(levels[level]);
        if (!levels[top]) top--;
        if (levels[top] & 1 << (to - 1)) falls |= weak(levels[top++]);
        levels[top] |= 1 << (to - 1);
        if (falls) return fprintf(out, "%d az eltavolitas miatt\n", step) < 0;
    }
    fputs("0\n", out);
}
