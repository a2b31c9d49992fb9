// Wrong: swaps one can for another in a single move.
#include <stdio.h>
#include <string.h>

#define MAX 11000

static char line[MAX], a[MAX], b[MAX];
static int tokens;

static int read_row(char *row) {
    int length = 0;
    if (scanf("%10999s", line) != 1) return 0;
    for (const char *c = line; *c; c++) {
        if (*c >= 'a') {
            row[length++] = *c;
        } else {
            tokens++;
            memset(row + length, '?', *c - '0');
            length += *c - '0';
        }
    }
    return length;
}

static int match(char x, char y) { return x == y || x == '?' || y == '?'; }

static int min(int x, int y) { return x < y ? x : y; }

int main(void) {
    static int cost[2][MAX];
    int n = read_row(a);
    int m = read_row(b);
    for (int j = 0; j <= m; j++) cost[0][j] = j;
    for (int i = 1; i <= n; i++) {
        int *now = cost[i % 2], *before = cost[1 - i % 2];
        now[0] = i;
        for (int j = 1; j <= m; j++) {
            int paired = before[j - 1] + (match(a[i - 1], b[j - 1]) ? 0 : 1);
            now[j] = min(min(before[j] + 1, paired), now[j - 1] + 1);
        }
    }
    printf("%d\n", tokens + cost[n % 2][m]);
    return 0;
}
