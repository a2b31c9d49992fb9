// Too slow: weighs the whole tower twice in every move.
#include <stdio.h>

enum { FULL = 7 };

static unsigned char level[2000002];
static int top;

// Distances are in half cubes from the tower's axis; odd and even levels have a moment each.
static int fallen(void) {
    int weight = 0, moment[2] = {0, 0};
    for (int k = top; k >= 1; k--) {
        if (level[k] == 0) return 1;
        int l = level[k] & 1, m = level[k] >> 1 & 1, r = level[k] >> 2;
        int left = l ? -3 : m ? -1 : 1, right = r ? 3 : m ? 1 : -1;
        if (moment[k % 2] < left * weight || moment[k % 2] > right * weight) return 1;
        weight += l + m + r;
        moment[k % 2] += 2 * (r - l);
    }
    return 0;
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
        if (fallen()) {
            fprintf(out, "%d az eltávolítás miatt\n", step);
            return 0;
        }
        if (top == 0 || (level[top] & (1 << (to - 1)))) top++;
        level[top] |= 1 << (to - 1);
        if (fallen()) {
            fprintf(out, "%d az elhelyezés miatt\n", step);
            return 0;
        }
    }
    fprintf(out, "0\n");
    return 0;
}
