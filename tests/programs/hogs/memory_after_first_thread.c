#include "prelude.h"
static void *eat(void *unused) { usleep(20000); hold(200); sleep(30); return unused; }
int main(void) { pthread_t thread; pthread_create(&thread, NULL, eat, NULL); pthread_exit(NULL); }
