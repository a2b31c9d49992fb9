#include "prelude.h"
int main(void) {
    struct sockaddr_in to = {AF_INET, htons(PORT), {htonl(INADDR_LOOPBACK)}};
    return report(connect(socket(AF_INET, SOCK_STREAM, 0), (void *)&to, sizeof to) == 0);
}
