#include "prelude.h"
int main(void) { for (int i = 0; i < 4; i++) if (!fork()) { hold(40); break; } sleep(30); }
