// The edit distance of two strings, by dynamic programming.
#include <stdio.h>

#define N 1500
static char s[N], t[N];
static int rows[2][N + 1];

static int least(int x, int y) { return x < y ? x : y; }

static int distance(int m, int n) {
  for (int j = 0; j <= n; j++) rows[0][j] = j;
  for (int i = 1; i <= m; i++) {
    int *now = rows[i % 2], *above = rows[(i - 1) % 2];
    now[0] = i;
    for (int j = 1; j <= n; j++)
      now[j] = least(least(above[j], now[j - 1]) + 1, above[j - 1] + (s[i - 1] != t[j - 1]));
  }
  return rows[m % 2][n];
}

int main(void) {
  unsigned state = 7;
  for (int i = 0; i < N; i++) {
    state = state * 1103515245u + 12345u;
    s[i] = 'a' + (state >> 16) % 4;
    t[i] = 'a' + (state >> 24) % 4;
  }
  long total = 0;
  for (int round = 0; round < 12; round++) total += distance(N - round, N);
  printf("%ld\n", total);
  return 0;
}
