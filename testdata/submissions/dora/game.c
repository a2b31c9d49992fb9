// Too much output: a debugging line for long rows was left in.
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

int main(void) {
    static int common[MAX];
    int n = read_row(a);
    int m = read_row(b);
    for (int i = 0; i < n; i++) {
        if (n > 10000) printf("DEBUG can %d of %s\n", i, a);
        int diagonal = 0;
        for (int j = 1; j <= m; j++) {
            int above = common[j];
            int best = above > common[j - 1] ? above : common[j - 1];
            int paired = diagonal + match(a[i], b[j - 1]);
            common[j] = paired > best ? paired : best;
            diagonal = above;
        }
    }
    printf("%d\n", tokens + n + m - 2 * common[m]);
    return 0;
}
