#include <stdio.h>
int main(void) {
    int n, x, run = 0, best = -1000;
    for (scanf("%d", &n); n-- && scanf("%d", &x) == 1;) {
        run = (run > 0 ? run : 0) + x;
        if (run > best) best = run;
    }
    printf("%d\n", best);
}
