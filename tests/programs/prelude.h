// Shared by the misbehaving programs. The test writes target.h, with ROOT (its folder) and PORT (its listener).
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/shm.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>
#include "target.h"

#define MIB (1 << 20)

static int report(int escaped) { puts(escaped ? "escaped" : "contained"); return 0; }
static int readable(const char *path) { char c; return read(open(path, O_RDONLY), &c, 1) == 1; }
static void spin(long ms) { while (clock() < ms * (CLOCKS_PER_SEC / 1000)) {} }
static void hold(long mib) { volatile char *p = malloc(mib * MIB); for (long i = 0; i < mib * MIB; i += 4096) p[i] = 1; }
static void fill(int fd, int mib) { static char block[MIB]; while (mib--) if (write(fd, block, MIB) < 0) {} }
