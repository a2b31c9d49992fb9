// Beer Can Game, wrong: a 0 token yields one can.
#include <stdio.h>
static char text[10001], rows[2][11000];
static int best[2][11001];
int main(void) {
    int length[2] = {0}, tokens = 0;
    for (int r = 0; r < 2 && scanf("%s", text) == 1; r++)
        for (char *c = text; *c; c++) {
            if (*c > '9') { rows[r][length[r]++] = *c; continue; }
            tokens++;
            for (int k = *c == '0' ? 1 : *c - '0'; k; k--) rows[r][length[r]++] = '?';
        }
    for (int i = 1; i <= length[0]; i++)
        for (int j = 1; j <= length[1]; j++) {
            int *now = best[i & 1], *before = best[~i & 1];
            char a = rows[0][i - 1], b = rows[1][j - 1];
            now[j] = a == b || a == '?' || b == '?' ? before[j - 1] + 1 : before[j] > now[j - 1] ? before[j] : now[j - 1];
        }
    printf("%d\n", tokens + length[0] + length[1] - 2 * best[length[0] & 1][length[1]]);
}
