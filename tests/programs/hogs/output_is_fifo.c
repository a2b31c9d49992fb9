#include "prelude.h"
int main(void) { return mkfifo("out.txt", 0600); }
