// Bit-parallel longest common subsequence.
#include <stdint.h>
#include <stdio.h>

enum { LONGEST = 11000, WORDS = LONGEST / 64 + 1, ANY = 26 };

static int tokens;

static int expand(char *cans) {
    int count = 0;
    for (int c = getchar(); c != '\n' && c != EOF; c = getchar()) {
        if (c >= 'a') cans[count++] = c - 'a';
        if (c < '0' || c > '9') continue;
        tokens++;
        while (c-- > '0') cans[count++] = ANY;
    }
    return count;
}

int main(void) {
    static char a[LONGEST], b[LONGEST];
    static uint64_t masks[ANY + 1][WORDS], row[WORDS];
    int n = expand(a), m = expand(b), common = 0;
    for (int x = 0; x <= ANY; x++)
        for (int j = 0; j < m; j++)
            if (x == b[j] || x == ANY || b[j] == ANY) masks[x][j / 64] |= 1ULL << j % 64;

    // A zero bit marks a column at which the common length grows.
    for (int w = 0; w < WORDS; w++) row[w] = UINT64_MAX;
    for (int i = 0; i < n; i++) {
        unsigned __int128 sum = 0;
        for (int w = 0; w < WORDS; w++) {
            uint64_t mask = masks[(int)a[i]][w];
            sum = (sum >> 64) + row[w] + (row[w] & mask);
            row[w] = (uint64_t)sum | (row[w] & ~mask);
        }
    }
    for (int w = 0; w < WORDS; w++) common += __builtin_popcountll(~row[w]);
    printf("%d\n", tokens + n + m - 2 * common);
}
