// The problem: n, then n numbers from -1000 to 1000; print the largest sum of a non-empty run.
#include <stdio.h>
#include <stdlib.h>
int main(int argc, char **argv) {
    int n = atoi(argv[2]) + 4;
    srand(atoi(argv[1]));
    printf("%d\n", n);
    for (int i = 1; i <= n; i++) printf("%d%c", rand() % 2001 - 1000, i < n ? ' ' : '\n');
}
