// `long long`, which on rv32 is two words.
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>

long long values[] = {0, 1, -1, 7, -10, 4294967296, -4294967295, 123456789012345, LLONG_MAX, LLONG_MIN + 1};

long long tenth(int a, long long b, int c, long long d, int e, long long f, int g, long long h) {
  return a + b - c + d - e + f - g + h;
}

const char *nameOf(long long n) {
  switch (n) {
    case 1: return "one";
    case 4294967296: return "2^32";
    case -1: return "minus one";
    default: return "other";
  }
}

int main(void) {
  uint64_t hash = 0;
  for (int i = 0; i < 10; i++) {
    long long a = values[i];
    unsigned long long x = a;
    for (int j = 0; j < 10; j++) {
      long long b = values[j];
      unsigned long long y = b;
      long long results[] = {a + b, a - b, a * b, a & b, a | b, a ^ ~b, a < b, a <= b, a == b, x > y,
                             x >= y, b ? a / b : 0, b ? a % b : 0, y ? x / y : 0, y ? x % y : 0,
                             a << j * 7, a >> j * 7, x >> j * 7, a && b};
      for (int k = 0; k < 19; k++) hash = hash * 1000003 ^ results[k];
    }
    printf("%lld %llu %llx %d %.0f %.0f %s\n", -a, x, x, (int)a, (double)a, (double)x, nameOf(a));
  }
  volatile double d = -1e15;
  long long n = d;
  n++;
  n += 'a';
  printf("%" PRIu64 " %lld %llu %lld\n", hash, n, (unsigned long long)-d, values[n & 3]);
  printf("%lld %d\n", tenth(1, n, 3, n, 5, n, 7, n), -1 < 1u + 0LL);
}
