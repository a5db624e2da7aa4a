// The sieve of Eratosthenes.
#include <stdio.h>

#define N 200000
static char composite[N];

int main(void) {
  long total = 0;
  for (int round = 0; round < 100; round++) {
    for (int i = 0; i < N; i++) composite[i] = i % 2 == 0;
    for (int i = 3; i < N - round; i++) {
      if (composite[i]) continue;
      total++;
      for (int j = 2 * i; j < N; j += i) composite[j] = 1;
    }
  }
  printf("%ld\n", total);
  return 0;
}
