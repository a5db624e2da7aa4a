// Tables, searches, and small structs that live in variables.
#include <stdio.h>

struct point { int x, y; };
struct box { struct point low, high; };

int dense(int op, int a) {
  int b = 1;
  switch (op) {
    case -2: a++;
    case -1: b = a; break;
    case 0:
    case 1: a *= 3; break;
    case 3: return -a;
    case 4:
      if (a > 2) break;
      b = 9;
    default: a = 100;
  }
  return a + b;
}

int islands(unsigned n) {
  switch (n) {
    case 1: case 2: case 3: n += 10; break;
    case 4: case 5: case 6: n += 20; break;
    case 1000: case 1001: case 1002: case 1004: n /= 2;
    case 1005: case 1006: n /= 3; break;
    case 4000000000u: n = 1;
  }
  return n;
}

int nested(int a, int b) {
  int s = 0;
  for (int i = 0; i < 4; i++) {
    switch (a + i) {
      case 0: continue;
      case 1:
        switch (b) { case 0: s += 1; break; case 1: s += 2; }
        s *= 2;
        break;
      case 2: while (s < 5) { if (++s == 3) break; }
      case 3: s += 7; break;
      case 4: int t = s; s += t; break;
      case 5: t = 3; s -= t;
    }
    s++;
  }
  switch (a) {}
  switch (b) { default: s += 100; }
  return s;
}

int area(struct box b) { return (b.high.x - b.low.x) * (b.high.y - b.low.y); }

int main(void) {
  for (int op = -4; op < 7; op++) printf("%d %d,", dense(op, 2), dense(op, 5));
  for (unsigned n = 0; n < 9; n++) printf(" %d %d", islands(n), islands(n + 999));
  for (int a = -1; a < 6; a++) printf(" %d", nested(a, a & 1));
  struct box b = {{1}, .high.y = 4}, c;
  struct point p = b.high, q;
  for (int i = 0; i < 3; i++) p.x += i + p.y;
  b.high = q = p;
  c = b;
  struct point seen = c.low;
  int *y = &seen.y;
  *y = 8;
  printf("\n%d %d %d %d\n", area(c), q.x, seen.x + seen.y, islands(4000000000u));
}
