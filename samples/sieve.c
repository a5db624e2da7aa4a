// The sieve of Eratosthenes. `continue` makes a second way to the end of the loop's body, so
// `count` needs a phi there as well as at the top.
#include <stdbool.h>
#include <stdio.h>

#define LIMIT 100

bool crossed[LIMIT];

int main(void) {
  int count = 0;
  for (int n = 2; n < LIMIT; n++) {
    if (crossed[n]) continue;
    printf("%d ", n);
    count++;
    for (int m = n * n; m < LIMIT; m += n)
      crossed[m] = true;
  }
  printf("\n%d primes\n", count);
  return 0;
}
