// Counts the cans that have to be added or removed, for ever longer starts of the two rows.
#include <ctype.h>
#include <stdio.h>

struct row {
    char cans[11000];
    int length, tokens;
};

static struct row upper, lower;
static int cost[2][11001];

static void load(struct row *row) {
    char item;
    while (scanf("%c", &item) == 1 && item != '\n') {
        if (isalpha(item)) row->cans[row->length++] = item;
        if (isdigit(item)) {
            row->tokens += 1;
            // A free can is a zero byte.
            row->length += item - '0';
        }
    }
}

int main(void) {
    load(&upper);
    load(&lower);
    for (int i = 0; i <= upper.length; i++) {
        int *now = cost[i % 2], *before = cost[1 - i % 2];
        for (int j = 0; j <= lower.length; j++) {
            if (i == 0 || j == 0) {
                now[j] = i + j;
                continue;
            }
            char x = upper.cans[i - 1], y = lower.cans[j - 1];
            now[j] = !x || !y || x == y ? before[j - 1] : 1 + (before[j] < now[j - 1] ? before[j] : now[j - 1]);
        }
    }
    printf("%d\n", upper.tokens + lower.tokens + cost[upper.length % 2][lower.length]);
}
