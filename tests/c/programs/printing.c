#include <stdio.h>
#define WIDTH 6
#define AREA (WIDTH * WIDTH)
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define SWAP(x, y) do { int t = x; \
                        x = y; y = t; } while (0)
#define LARGER MAX
#define GREETING "hello, "
#ifdef MISSING
  this isn't C
#elif 1
#  define CHOSEN 2
#else
#  define CHOSEN 3
#endif
#ifndef WIDTH
#error no width
#endif

int count = 4;
#define count (count + 1)

int main(void) {
  int a = 1, b = 2;
  SWAP(a, b);
  printf(GREETING "world %d %d %d %d %d\n", AREA, LARGER(MAX(a, 7), b), a, CHOSEN, count);
  printf("[%5d] [%-5d] [%05d] [%+d] [% d] [%.3d] [%i]\n", 42, 42, -42, 42, 42, 7, -1);
  printf("[%x] [%X] [%#x] [%o] [%08x] [%lx] [%u]\n", 255, 255, 255, 8, -2, -2L, -1);
  printf("[%f] [%.3f] [%8.2f] [%-8.1lf] [%e] [%.2E] [%#.0f]\n", 1.5, 2.0 / 3, -3.14159, 9.96, 12345.678, 0.00012, 3.0);
  printf("[%g] [%g] [%g] [%.10g] [%G]\n", 100000.0, 1e6, 0.0001234, 1.0 / 3, 1e-10);
  printf("[%s] [%8s] [%-8s] [%.2s] [%c%3c] 100%%\n", "abc", "abc", "abc", "abc", 'x', 'y');
  printf("[%*d] [%-*d] [%.*f] [%*s]\n", WIDTH, 1, 4, 2, 2, 3.14159, -3, "");
  printf("%d %g %d %g %d %g %d %g %d %g %s\n", 1, 2.0, 3, 4.0, 5, 6.0, 7, 8.0, 9, 10.0, "end");
  int written = printf("π ≈ 3; \"#\" \\ \101\x42: // /* \a");
  int put = putchar('\n');
  putchar('0' + written % 10);
  puts("");
  return put;
}
