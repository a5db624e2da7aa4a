// Singles: their rounding, conversions, comparisons and calls.
#include <float.h>
#include <math.h>
#include <stdio.h>

float third = 1.0f / 3, table[] = {0.1f, 1e-45f, 16777217, -0.0f};
struct point { float x, y; };

float many(float a, float b, double c, float d, float e, float f, float g, float h, float i, int n,
           float j, float k) {
  return a + b * 2 + c * 3 + d * 4 + e * 5 + f * 6 + g * 7 + h * 8 + i * 9 + n + j * 10 + k * 11;
}

float norm(struct point p) { return sqrtf(p.x * p.x + p.y * p.y); }

int main(void) {
  float sum = 0;
  for (int i = 0; i < 1000; i++) sum += 0.1f;
  printf("%.9g %.9g %d\n", sum, third, third == 1.0 / 3);
  for (int i = 0; i < 4; i++) printf("%.9g ", table[i]);

  volatile long long big = (1LL << 60) + (1LL << 36) + 1;
  volatile unsigned long long huge = 0x8000008000000001;
  volatile unsigned most = 4294967295u;
  volatile float f = 3e9f, small = -2.75f;
  printf("\n%.0f %.0f %.0f\n", (float)big, (float)huge, (float)most);
  printf("%u %lld %d %d\n", (unsigned)f, (long long)-f, (int)small, (char)small);
  printf("%d %d %d %d\n", small < f, small >= f, !small, small != small);
  small++;
  small *= 1.5;
  printf("%g %g %g %g\n", -small, fabsf(small), floorf(small), FLT_MAX);

  float nothing = sum - sum, nan = nothing / nothing;
  printf("%d %d %d %d\n", nan == nan, nan < 1, isnan(nan) != 0, isinf(1 / nothing) != 0);
  printf("%g %g\n", many(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11.5f, 12.25f), norm((struct point){3, 4}));
  union { float f; unsigned bits; } pun = {1.5f};
  printf("%x %d\n", pun.bits, (int)sizeof(1.0f + 1));
}
