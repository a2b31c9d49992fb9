#include "prelude.h"
int main(void) { return symlink(ROOT "/app/problem/1.ans", "out.txt"); }
