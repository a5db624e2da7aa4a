// At -O2 the call that f makes
// of itself becomes a jump. Then
// f is small enough to inline.
#include <stdio.h>

int f(int a, int b, int n) {
  if (n == 0) return a;
  return f(a + b, a, n - 1);
}

int main(void) {
  int a = 1;
  printf("%d\n", f(a, 2, 4) + a);
  return 0;
}
