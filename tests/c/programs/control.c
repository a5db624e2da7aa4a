#include <stdio.h>
#include <stdlib.h>
#include <assert.h>

int isOdd(int);
int isEven(int n) { return n == 0 ? 1 : isOdd(n - 1); }
int isOdd(int n) { return n != 0 && isEven(n - 1); }

long fib(int n) { if (n < 2) return n; else return fib(n - 1) + fib(n - 2); }

void hanoi(int n, char from, char to, char via) {
  if (!n) return;
  hanoi(n - 1, from, via, to);
  printf("%c%c ", from, to);
  hanoi(n - 1, via, to, from);
}

int ticket(void) {
  static int last = 100;
  static int history[3];
  history[last % 3]++;
  return last++ + history[0];
}

const char *grade(int score) {
  if (score >= 90) return "A";
  else if (score >= 80) return "B";
  else if (score >= 70) { return "C"; }
  return "F";
}

double many(int a, double b, int c, double d, int e, int f, int g, int h, int i, int j, char k, long l) {
  return a + b * c - d + e * f - g + h * i - j + k + l;
}

int gcd(int a, int b) {
  while (1) {
    if (b == 0) break;
    int t = b;
    b = a % b;
    a = t;
  }
  return a;
}

int main(void) {
  printf("%d %ld %d\n", isEven(10), fib(15), gcd(1071, 462));
  hanoi(3, 'a', 'c', 'b');
  for (int i = 0; i < 4; i++) printf("%d ", ticket());
  printf("%s%s%s%s\n", grade(95), grade(85), grade(75), grade(5));
  printf("%g\n", many(1, 2.5, 3, 4.5, 5, 6, 7, 8, 9, 10, 11, 12));

  int i, j, found = 0;
  for (i = 0, j = 10; i < j; i++, j--) {
    if (i == 1) continue;
    for (;;) {
      if (++found % 3 == 0) break;
      if (found % 2) continue;
      j--;
    }
    if (found > 8) break;
  }
  printf("%d %d %d\n", i, j, found);

  do {
    i--;
    if (i % 2) continue;
    j += i;
  } while (i > -3);
  do { j++; if (j) break; j = 50; } while (0);
  do { j++; break; } while (1);
  while (i++ < 0);
  printf("%d %d\n", i, j);

  int x = 1, y = 2, z = 3;
  for (int n = 0; n < 4; n++) { int t = x; x = y; y = z; z = t; }
  { int x = 7; { int x = 8; y += x; } z += x; }
  if (x) if (y < 0) x = 5; else x = 6;
  assert(x == 6);
  printf("%d %d %d\n", x, y, z);
  exit(x + 1);
}
