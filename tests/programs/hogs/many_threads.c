#include "prelude.h"
static void *rest(void *unused) { sleep(30); return unused; }
int main(void) { pthread_t thread; for (int i = 0; i < 300; i++) pthread_create(&thread, NULL, rest, NULL); sleep(30); }
