// Too much memory: keeps the whole table, with the way back from every cell.
#include <stdio.h>
#include <stdlib.h>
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

struct cell {
    long long inserted, removed, from_i, from_j;
};

static struct cell *table[MAX];

static long long moves(int i, int j) { return table[i][j].inserted + table[i][j].removed; }

static struct cell after(int i, int j, int inserted, int removed) {
    return (struct cell){table[i][j].inserted + inserted, table[i][j].removed + removed, i, j};
}

int main(void) {
    int n = read_row(a);
    int m = read_row(b);
    for (int i = 0; i <= n; i++) {
        table[i] = malloc((m + 1) * sizeof(struct cell));
        for (int j = 0; j <= m; j++) {
            if (i == 0 || j == 0) {
                table[i][j] = (struct cell){j, i, 0, 0};
            } else if (match(a[i - 1], b[j - 1])) {
                table[i][j] = after(i - 1, j - 1, 0, 0);
            } else if (moves(i - 1, j) < moves(i, j - 1)) {
                table[i][j] = after(i - 1, j, 0, 1);
            } else {
                table[i][j] = after(i, j - 1, 1, 0);
            }
        }
    }
    printf("%lld\n", tokens + moves(n, m));
    return 0;
}
