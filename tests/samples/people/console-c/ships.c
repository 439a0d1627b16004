#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>
#include <netdb.h>
#include <arpa/inet.h>

struct ship { const char *name; int code, len, x, y, down, hit; } yard[6] = {
    {"tug", 16, 2}, {"tug", 16, 2}, {"submarine", 17, 3}, {"cruiser", 18, 4}, {"destroyer", 19, 4}, {"carrier", 20, 5}};
struct ship *sea[10][10];
char shot[10][10], map[10][10];
int fd, left;

void die(const char *s) { perror(s); exit(1); }

int num(void) {
    int n, r;
    while ((r = scanf("%d", &n)) != 1) {
        if (r == EOF) exit(1);
        scanf("%*s");
        printf("numbers only: ");
    }
    return n;
}

void put(int type, int a, int b, struct ship *s) {
    unsigned char m[11] = {5, type == 7 ? 2 : s ? 8 : 3, type, a, b};
    if (s) {
        m[5] = s->code;
        m[6] = s->x; m[7] = s->down ? s->x : s->x + s->len - 1;
        m[8] = s->y; m[9] = s->down ? s->y + s->len - 1 : s->y;
    }
    m[m[1] + 2] = 6;
    if (write(fd, m, m[1] + 3) < 0) die("write");
}

void get(unsigned char *m) {
    unsigned char h[2];
    if (recv(fd, h, 2, MSG_WAITALL) != 2 || recv(fd, m, h[1] + 1, MSG_WAITALL) != h[1] + 1) die("connection lost");
}

void draw(void) {
    puts("  0 1 2 3 4 5 6 7 8 9  |  0 1 2 3 4 5 6 7 8 9");
    for (int y = 0; y < 10; y++) {
        printf("%d", y);
        for (int x = 0; x < 10; x++) printf(" %c", shot[x][y] ? 'x' : sea[x][y] ? sea[x][y]->name[0] : '.');
        printf("  | ");
        for (int x = 0; x < 10; x++) printf(" %c", map[x][y] ? map[x][y] : '.');
        puts("");
    }
}

int place(struct ship *s) {
    printf("%s (%d) direction, 0=across 1=down: ", s->name, s->len);
    int d = s->down = num() != 0;
    printf("position x y: ");
    s->x = num();
    s->y = num();
    for (int i = 0; i < s->len; i++) {
        int x = s->x + i * !d, y = s->y + i * d;
        if (x < 0 || y < 0 || x > 9 || y > 9 || sea[x][y]) return 0;
    }
    for (int i = 0; i < s->len; i++) sea[s->x + i * !d][s->y + i * d] = s;
    left++;
    return 1;
}

int main(int argc, char **argv) {
    struct sockaddr_in a = {.sin_family = AF_INET, .sin_port = htons(3333)};
    unsigned char m[260];
    int server = argc == 2 && !strcmp(argv[1], "-s"), me, one = 1;
    setbuf(stdout, NULL);
    if (!server && !(argc == 3 && !strcmp(argv[1], "-c"))) {
        printf("usage: %s -s | -c <host>\n", argv[0]);
        return 1;
    }
    fd = socket(AF_INET, SOCK_STREAM, 0);
    if (server) {
        int l = fd;
        setsockopt(l, SOL_SOCKET, SO_REUSEADDR, &one, sizeof one);
        if (bind(l, (struct sockaddr *)&a, sizeof a) || listen(l, 1)) die("bind");
        puts("waiting for client");
        fd = accept(l, NULL, NULL);
        close(l);
    } else {
        struct hostent *h = gethostbyname(argv[2]);
        if (!h) die("host");
        memcpy(&a.sin_addr, h->h_addr_list[0], 4);
        if (connect(fd, (struct sockaddr *)&a, sizeof a)) die("connect");
    }
    for (int i = 0; i < 6; i++) {
        if (i > 0) {
            printf("use %s? 1=yes 0=no: ", yard[i].name);
            if (!num()) continue;
        }
        while (!place(&yard[i])) puts("cant go there");
        draw();
    }
    srand(time(NULL));
    if (server) { me = rand() % 2; put(7, me ? 9 : 8, 0, NULL); }
    else { get(m); me = m[1] == 8; }
    for (; left; me = !me) {
        int x, y;
        if (me) {
            draw();
            do {
                printf("target: ");
                x = num();
                y = num();
            } while (x < 0 || x > 9 || y < 0 || y > 9);
            put(10, x, y, NULL);
            get(m);
            if (m[0] != 11) map[x][y] = m[0] == 12 ? 'o' : '#';
            puts(m[0] == 11 ? "repeated" : m[0] == 12 ? "miss" : m[0] == 13 ? "hit" : "sunk");
            if (m[0] == 15) break;
        } else {
            get(m);
            x = m[1]; y = m[2];
            struct ship *s = sea[x][y];
            printf("enemy shot %d %d\n", x, y);
            if (shot[x][y]) put(11, x, y, NULL);
            else if (!s) put(12, x, y, NULL);
            else if (++s->hit < s->len) put(13, x, y, NULL);
            else put(--left ? 14 : 15, x, y, s);
            shot[x][y] = 1;
        }
    }
    puts(left ? "you win" : "you lose");
    close(fd);
    return 0;
}
