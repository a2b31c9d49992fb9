#include "prelude.h"
int main(void) { int pid = vfork(); if (!pid) _exit(0); return report(pid > 0); }
