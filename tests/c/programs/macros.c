// The preprocessor's operators and conditions.
#include <limits.h>
#include <stdio.h>

#define TEXT(x) #x
#define VALUE(x) TEXT(x)
#define JOIN(a, b) a##b
#define THREE(a, b, c) a##b##c
#define SAY(format, ...) printf(format "\n", ##__VA_ARGS__)
#define ALL(...) #__VA_ARGS__
#define FIRST(first, rest...) first
#define COLOURS(X) X(red) X(green)
#define AS_ENUM(name) colour_##name,
#define AS_TEXT(name) #name,
#define LIMIT 4
#define self (self + 1)
#define CALL(f, x) f(x)

enum { COLOURS(AS_ENUM) colours };
const char *names[] = {COLOURS(AS_TEXT)};

#if INT_MAX > 32767 && defined(LIMIT) && !defined OTHER && (LIMIT * 2 == 8 ? 'a' == 97 : 1 / 0)
#define SIZE 1
#elif 1 / 0
#error never
#endif
#if -1 < 0u || UNKNOWN || 0x7fffffff + 1 < 0 || (1 < 2) << 40 == 0
#error never
#endif

#pragma push_macro("LIMIT")
#undef LIMIT
#define LIMIT 5
int inner = LIMIT;
#pragma pop_macro("LIMIT")

int main(void) {
  SAY("%s|%s|%s|%s", TEXT(LIMIT), VALUE(LIMIT), TEXT( a  +b "q\n" '"' ), ALL(1,2 , 3));
  SAY("nothing more");
  int JOIN(x, 1) = JOIN(1, 2) + JOIN(, 3) + THREE(4, , 5) THREE(, , );
  x1 JOIN(<<, =) FIRST(1, 2, 3);
  SAY("%d %s %d %d %s %s", x1, names[colour_green], colours, inner, VALUE(self), CALL(VALUE, SIZE));
  SAY("%d %d %s", __LINE__, __COUNTER__ + __COUNTER__, __func__);
  SAY("%zu %zu", sizeof __DATE__, sizeof __TIME__);
#line 100 "other.c"
  SAY("%d %s", __LINE__, __FILE__);
  return LIMIT;
}
