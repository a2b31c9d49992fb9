#include <stdio.h>
int main(void) {
    int n, x;
    if (scanf("%d", &n) != 1 || n < 1 || getchar() != '\n') return 3;
    for (int i = 1; i <= n; i++)
        if (scanf("%d", &x) != 1 || x < -1000 || x > 1000 || getchar() != (i < n ? ' ' : '\n')) return 3;
    return getchar() == EOF ? 0 : 3;
}
