// The C library for rv32, where Debian has none to link with.
#include "core/target/riscv/rv32/sources.h"

namespace spillway::target::riscv::sources {

const std::string_view kStrings = R"c(
int abs(int n) { return n < 0 ? -n : n; }
long labs(long n) { return n < 0 ? -n : n; }
int isdigit(int c) { return c >= '0' && c <= '9'; }
int islower(int c) { return c >= 'a' && c <= 'z'; }
int isupper(int c) { return c >= 'A' && c <= 'Z'; }
int isalpha(int c) { return (c | 32) >= 'a' && (c | 32) <= 'z'; }
int isalnum(int c) { return c >= '0' && c <= '9' || (c | 32) >= 'a' && (c | 32) <= 'z'; }
int isspace(int c) { return c == ' ' || c >= 9 && c <= 13; }
int isblank(int c) { return c == ' ' || c == 9; }
int isprint(int c) { return c >= ' ' && c <= '~'; }

int ispunct(int c) {
  return c > ' ' && c <= '~' && (c < '0' || c > '9') && ((c | 32) < 'a' || (c | 32) > 'z');
}

int isxdigit(int c) { return c >= '0' && c <= '9' || (c | 32) >= 'a' && (c | 32) <= 'f'; }
int tolower(int c) { return c >= 'A' && c <= 'Z' ? c + 32 : c; }
int toupper(int c) { return c >= 'a' && c <= 'z' ? c - 32 : c; }

size_t strlen(const char *s) {
  const char *end = s;
  while (*end) end++;
  return end - s;
}

int strcmp(const char *a, const char *b) {
  while (*a && *a == *b) a++, b++;
  return (unsigned char)*a - (unsigned char)*b;
}

int strncmp(const char *a, const char *b, size_t most) {
  while (most && *a && *a == *b) a++, b++, most--;
  return most ? (unsigned char)*a - (unsigned char)*b : 0;
}

char *strchr(const char *s, int c) {
  for (; *s != (char)c; s++)
    if (!*s) return 0;
  return (char *)s;
}

char *strrchr(const char *s, int c) {
  const char *last = 0;
  do if (*s == (char)c) last = s; while (*s++);
  return (char *)last;
}

char *strncpy(char *to, const char *from, size_t size) {
  for (long i = 0; i != size; i++) to[i] = *from ? *from++ : 0;
  return to;
}

char *strcpy(char *to, const char *from) {
  for (char *next = to; *next++ = *from++;) {}
  return to;
}

char *strcat(char *to, const char *from) {
  char *next = to;
  while (*next) next++;
  while (*next++ = *from++) {}
  return to;
}

int memcmp(const void *first, const void *second, size_t size) {
  for (const unsigned char *a = first, *b = second; size--; a++, b++)
    if (*a != *b) return *a - *b;
  return 0;
}

void *memset(void *to, int byte, size_t size) {
  char filler = byte;
  for (char *next = to, *end = next + size; next != end; next++) *next = filler;
  return to;
}

void *memcpy(void *to, const void *from, size_t size) {
  for (long i = 0; i != size; i++) ((char *)to)[i] = ((char *)from)[i];
  return to;
}

void *memmove(void *to, const void *from, size_t size) {
  if (to < from)
    for (long i = 0; i != size; i++) ((char *)to)[i] = ((char *)from)[i];
  else
    while (size--) ((char *)to)[size] = ((char *)from)[size];
  return to;
}

int iscntrl(int c) { return c >= 0 && c < ' ' || c == 127; }
int isgraph(int c) { return c > ' ' && c <= '~'; }
long long llabs(long long n) { return n < 0 ? -n : n; }

void *memchr(const void *bytes, int c, size_t size) {
  for (const char *next = bytes; size--; next++)
    if (*next == (char)c) return (void *)next;
  return 0;
}

char *strncat(char *to, const char *from, size_t most) {
  char *next = to + strlen(to);
  while (most-- && *from) *next++ = *from++;
  *next = 0;
  return to;
}

char *strdup(const char *s) {
  char *copy = malloc(strlen(s) + 1);
  return copy ? strcpy(copy, s) : 0;
}

char *strstr(const char *s, const char *part) {
  for (size_t size = strlen(part); strncmp(s, part, size); s++)
    if (!*s) return 0;
  return (char *)s;
}

size_t strspn(const char *s, const char *set) {
  size_t count = 0;
  while (s[count] && strchr(set, s[count])) count++;
  return count;
}

size_t strcspn(const char *s, const char *set) {
  size_t count = 0;
  while (!strchr(set, s[count])) count++;
  return count;
}

char *strpbrk(const char *s, const char *set) {
  s += strcspn(s, set);
  return *s ? (char *)s : 0;
}

char *strtok(char *s, const char *set) {
  static char *rest;
  if (!s) s = rest;
  s += strspn(s, set);
  rest = s + strcspn(s, set);
  if (*rest) *rest++ = 0;
  return *s ? s : 0;
}

// glibc's sequence: r[i] = r[i - 3] + r[i - 31], started by a multiplicative generator.
unsigned randoms[31];
int random_at = -1;

int next_random(void) {
  random_at = (random_at + 1) % 31;
  return (randoms[(random_at + 3) % 31] += randoms[random_at]) >> 1;
}

void srand(unsigned seed) {
  int last = randoms[0] = seed ? seed : 1;
  for (int i = 1; i < 31; i++) {
    last = 16807 * (last % 127773) - 2836 * (last / 127773);
    randoms[i] = last += last < 0 ? INT_MAX : 0;
  }
  random_at = -1;
  for (int i = 0; i < 310; i++) next_random();
}

int rand(void) {
  if (random_at < 0) srand(1);
  return next_random();
}

// As in the simulator, time stands still.
long clock(void) { return 0; }
long time(long *now) { return now ? *now = 0 : 0; }
)c";

const std::string_view kStreams = R"c(
FILE *stdin = 0;
FILE *stdout = (FILE *)1;
FILE *stderr = (FILE *)2;

int fflush(FILE *to) {
  flush();
  return 0;
}

int vfprintf(FILE *to, const char *text, va_list values) {
  if (to == stderr) switch_to(2);
  int count = vprintf(text, values);
  if (to == stderr) switch_to(1);
  return count;
}

int vsnprintf(char *to, size_t room, const char *text, va_list values) {
  char nowhere;
  sink = room ? to : &nowhere;
  sink_room = room;
  int count = vprintf(text, values);
  *sink = 0;
  sink = 0;
  return count;
}

int vsprintf(char *to, const char *text, va_list values) { return vsnprintf(to, -1, text, values); }

#define WITH_VALUES(call) { va_list values; va_start(values, text); return call; }
int fprintf(FILE *to, const char *text, ...) WITH_VALUES(vfprintf(to, text, values))
int sprintf(char *to, const char *text, ...) WITH_VALUES(vsprintf(to, text, values))
int snprintf(char *to, size_t room, const char *text, ...) WITH_VALUES(vsnprintf(to, room, text, values))

int fputc(int c, FILE *to) { return fprintf(to, "%c", c), c & 255; }
int putc(int c, FILE *to) { return fputc(c, to); }
int putchar(int c) { return fputc(c, stdout); }
int fputs(const char *text, FILE *to) { return fprintf(to, "%s", text); }
int puts(const char *text) { return printf("%s\n", text); }

size_t fwrite(const void *items, size_t size, size_t count, FILE *to) {
  for (size_t i = 0; i != size * count; i++) fputc(((char *)items)[i], to);
  return size ? count : 0;
}

void perror(const char *subject) {
  if (subject && *subject) fprintf(stderr, "%s: ", subject);
  fputs(error_number == ERANGE ? "Numerical result out of range\n" : "Success\n", stderr);
}
)c";

const std::string_view kInput = R"c(
// The input has room before it for a byte that is put back, and a 0 after it.
char input[514], *input_at, *input_end;
int input_ended;

// Reads on until a whole line is in hand, if there is room for it.
void fill(void) {
  if (!input_at) input_at = input_end = input + 1;
  for (char *next = input_at;; next++) {
    if (next == input_end) {
      int kept = input_end - input_at;
      if (input_ended || kept > sizeof input / 2) return;
      for (int i = 0; i < kept; i++) input[1 + i] = input_at[i];
      input_at = input + 1;
      next = input_at + kept;
      flush();
      int count = sys_read(0, next, sizeof input - 2 - kept);
      input_end = next + (count > 0 ? count : 0);
      *input_end = 0;
      if (count <= 0) {
        input_ended = 1;
        return;
      }
    }
    if (*next == '\n') return;
  }
}

int met_end;

int getchar(void) {
  if (input_at == input_end) fill();
  met_end = input_at == input_end;
  return met_end ? EOF : *input_at++ & 255;
}

int getc(FILE *from) { return getchar(); }
int fgetc(FILE *from) { return getchar(); }
int ungetc(int c, FILE *to) { return c < 0 ? EOF : (met_end = 0, *--input_at = c) & 255; }
int feof(FILE *from) { return met_end; }
int ferror(FILE *from) { return 0; }

char *fgets(char *line, int room, FILE *from) {
  int count = 0;
  for (int c = 0; count < room - 1 && c != '\n' && (c = getchar()) != EOF;) line[count++] = c;
  if (count == 0 && room != 1) return 0;
  line[count] = 0;
  return line;
}

int is_space(int c) { return c == ' ' || c >= 9 && c <= 13; }

int digit_of(int c) {
  return c >= '0' && c <= '9' ? c - '0' : (c | 32) >= 'a' && (c | 32) <= 'z' ? (c | 32) - 87 : 99;
}

// The number is made in pieces of 16 bits. `most` is the largest that is not out of range.
long long to_integer(const char *text, char **end, int base, unsigned long long most, int has_sign) {
  const char *next = text;
  while (is_space(*next)) next++;
  int negative = *next == '-', lost = 0;
  next += negative || *next == '+';
  int has_prefix = *next == '0' && (next[1] | 32) == 'x' && digit_of(next[2]) < 16;
  if (base == 0) base = has_prefix ? 16 : *next == '0' ? 8 : 10;
  if (base == 16 && has_prefix) next += 2;
  if (end) *end = (char *)text;
  union { unsigned long long whole; unsigned short pieces[4]; } n = {0};
  for (unsigned carry; (carry = digit_of(*next)) < base; lost |= carry) {
    for (int i = 0; i < 4; i++) carry = (n.pieces[i] = carry += n.pieces[i] * base, carry >> 16);
    next++;
    if (end) *end = (char *)next;
  }
  most += has_sign && negative;
  if (!lost && n.whole <= most) return negative ? -n.whole : n.whole;
  error_number = ERANGE;
  return has_sign && negative ? -most : most;
}

long strtol(const char *text, char **end, int base) { return to_integer(text, end, base, LONG_MAX, 1); }
unsigned long strtoul(const char *text, char **end, int base) { return to_integer(text, end, base, ULONG_MAX, 0); }
long long strtoll(const char *text, char **end, int base) { return to_integer(text, end, base, LLONG_MAX, 1); }
unsigned long long strtoull(const char *text, char **end, int base) { return to_integer(text, end, base, ULLONG_MAX, 0); }
int atoi(const char *text) { return strtol(text, 0, 10); }
long atol(const char *text) { return strtol(text, 0, 10); }
long long atoll(const char *text) { return strtoll(text, 0, 10); }

const char **scanned;  // The place in a string, or in the input.

int peek(void) {
  if (scanned != (const char **)&input_at) return **scanned ? **scanned & 255 : EOF;
  if (input_at == input_end) fill();
  met_end = input_at == input_end;
  return met_end ? EOF : *input_at & 255;
}

// Whether the byte is in the set that follows the [ of a conversion.
int is_in(int c, const char *set) {
  int negated = *set == '^', found = 0;
  for (const char *first = set += negated; *set && (*set != ']' || set == first); set++) {
    int least = *set & 255;
    if (set[1] == '-' && set[2] && set[2] != ']') set += 2;
    found |= c >= least && c <= (*set & 255);
  }
  return found != negated;
}

int scan_text(char *to, int letter, const char *set, unsigned width) {
  int count = 0;
  for (int c; count < width && (c = peek()) != EOF; count++, ++*scanned) {
    if (letter == 's' ? is_space(c) : letter == '[' && !is_in(c, set)) break;
    if (to) to[count] = c;
  }
  if (to && count && letter != 'c') to[count] = 0;
  return count;
}

int scan_number(char *to, int letter, int bytes, unsigned width) {
  char text[128], *end = text;
  int count = 0;
  if (scanned == (const char **)&input_at) fill();
  for (; count < width && count < sizeof text - 1 && (*scanned)[count] > ' '; count++) text[count] = (*scanned)[count];
  text[count] = 0;
  if ((letter | 32) < 'e' || (letter | 32) > 'g') {
    int base = (letter | 32) == 'x' ? 16 : letter == 'o' ? 8 : letter == 'i' ? 0 : 10;
    long long value = to_integer(text, &end, base, ULLONG_MAX, 0);
    for (int i = 0; to && end != text && i < (bytes == 5 ? 4 : bytes); i++) to[i] = ((char *)&value)[i];
#if DOUBLES
  } else {
    double value = strtod(text, &end);
    if (to && end != text) bytes == 5 ? *(double *)to = value : (*(float *)to = value);
#endif
  }
  *scanned += end - text;
  return end != text;
}

int scan(const char **place, const char *format, va_list values) {
  int count = 0;
  scanned = place;
  for (int letter; letter = *format++;) {
    int converts = letter == '%', stores = 1, bytes = 4;  // 5 stands for one l.
    unsigned width = 0;
    if (converts) {
      if (*format == '*') stores = 0, format++;
      while (*format >= '0' && *format <= '9') width = width * 10 + *format++ - '0';
      for (; *format == 'h' || *format == 'l' || *format == 'z' || *format == 'j'; format++)
        bytes = *format == 'h' ? bytes >> 1 : *format == 'j' || bytes == 5 ? 8 : 5;
      letter = *format++;
    }
    if (is_space(letter) || converts && letter != 'c' && letter != '[')
      while (is_space(peek())) ++*scanned;
    if (is_space(letter)) continue;
    if (peek() == EOF) return count ? count : EOF;
    if (!converts || letter == '%') {
      if (peek() != letter) break;
      ++*scanned;
      continue;
    }
    char *to = stores ? va_arg(values, char *) : 0;
    if (!width) width = letter == 'c' ? 1 : -1;
    int is_text = letter == 'c' || letter == 's' || letter == '[';
    if (is_text ? !scan_text(to, letter, format, width) : !scan_number(to, letter, bytes, width)) break;
    if (letter == '[')
      for (format += 1 + (*format == '^'); *format && *format++ != ']';) {}
    count += stores;
  }
  return count;
}

int scanf(const char *text, ...) WITH_VALUES(scan((const char **)&input_at, text, values))
int fscanf(FILE *from, const char *text, ...) WITH_VALUES(scan((const char **)&input_at, text, values))
int sscanf(const char *from, const char *text, ...) WITH_VALUES(scan(&from, text, values))
)c";

const std::string_view kMath = R"c(
double trunc(double x) { return x < 0 ? ceil(x) : floor(x); }

double round(double x) {
  double whole = trunc(x);
  return fabs(x - whole) >= 0.5 ? whole + (x < 0 ? -1 : 1) : whole;
}

float fabsf(float x) { return fabs(x); }
float fminf(float x, float y) { return fmin(x, y); }
float fmaxf(float x, float y) { return fmax(x, y); }
float floorf(float x) { return floor(x); }
float ceilf(float x) { return ceil(x); }
float truncf(float x) { return trunc(x); }
float roundf(float x) { return round(x); }
)c";

}  // namespace spillway::target::riscv::sources
