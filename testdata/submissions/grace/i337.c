// Wrong: the second message was copied from the first, so the removal is always blamed.
#include <assert.h>
#include <stdio.h>

static char blocks[2000002][3];
static int height;

static int count(int level) { return blocks[level][0] + blocks[level][1] + blocks[level][2]; }

// Whether the level drops its load. Distances are in half cubes from the tower's axis.
static int topples(int level) {
    if (level < 0 || level + 1 >= height) return 0;
    if (count(level) == 0) return 1;
    if (count(level) > 1 || blocks[level][1]) return 0;
    long left = blocks[level][0] ? -3 : 1, weight = 0, moment = 0;
    for (int above = level + 1; above < height; above++) {
        weight += count(above);
        if ((above - level) % 2 == 0) moment += 2 * (blocks[above][2] - blocks[above][0]);
    }
    return moment < left * weight || moment > (left + 2) * weight;
}

int main(int argc, char **argv) {
    assert(argc == 3);
    FILE *in = fopen(argv[1], "r"), *out = fopen(argv[2], "w");
    if (fscanf(in, "%d", &height) != 1) return 1;
    for (int level = 0; level < height; level++) blocks[level][0] = blocks[level][1] = blocks[level][2] = 1;

    int level, from, to;
    for (int step = 1; fscanf(in, "%d %d %d", &level, &from, &to) == 3; step++) {
        blocks[level - 1][from - 1] = 0;
        if (count(height - 1) == 0) height--;
        if (topples(level - 1)) return fprintf(out, "%d az eltávolítás miatt\n", step) < 0;
        if (height == 0 || blocks[height - 1][to - 1]) height++;
        blocks[height - 1][to - 1] = 1;
        if (topples(level - 1) || topples(height - 2)) return fprintf(out, "%d az eltávolítás miatt\n", step) < 0;
    }
    fprintf(out, "0\n");
}
