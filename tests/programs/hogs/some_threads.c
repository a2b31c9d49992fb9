#include "prelude.h"
static void *rest(void *unused) { return unused; }
int main(void) {
    pthread_t threads[16];
    for (int i = 0; i < 16; i++) if (pthread_create(&threads[i], NULL, rest, NULL)) return 1;
    for (int i = 0; i < 16; i++) pthread_join(threads[i], NULL);
    return report(0);
}
