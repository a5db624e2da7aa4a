// The library's C for output, the heap, the command line and the results of textbook code.
#include "core/target/riscv/rv32/sources.h"

#include "core/base/limits.h"

namespace spillway::target::riscv::sources {

static_assert(limits::kRunMemoryBytes == 1 << 30, "calloc spells out this limit");

const std::string_view kOutput = R"c(
int sys_read(int stream, char *bytes, int count);
int sys_write(int stream, char *bytes, int count);
int sys_ioctl(int stream, int request, void *answer);
void sys_exit(int status);

#if RARS
char buffer[64];
#else
char buffer[4096];
#endif
int buffered;
int stream = 1;
int holding;  // Output waits until the buffer is full.
int written;  // Counts every byte that is put,
int muted;    // even while they are thrown away,
char *sink;   // or go to a string,
unsigned sink_room;
int error_number = 0;
int *__errno_location(void) { return &error_number; }

void flush(void) {
#if RARS
  if (buffered > 0) sys_write(stream, buffer, buffered);
#else
  for (int sent = 0, step = 1; sent < buffered && step > 0; sent += step)
    step = sys_write(stream, buffer + sent, buffered - sent);
#endif
  buffered = 0;
}

// Someone at a terminal wants to see each piece as it is printed.
void choose_buffering(void) {
  enum { TCGETS = 0x5401 };
  int settings[16];
  holding = sys_ioctl(1, TCGETS, settings) != 0;
}

void end_piece(void) {
  if (!holding) flush();
}

void switch_to(int other) {
  flush();
  stream = other;
}

void put(int byte) {
  written++;
  if (muted) return;
  if (sink) {
    if (sink_room > 1) sink_room--, *sink++ = byte;
    return;
  }
  if (buffered == sizeof buffer) flush();
  buffer[buffered++] = byte;
}

void put_text(const char *text) {
  while (*text) put(*text++);
}

void put_digits(unsigned n) {
  if (n >= 10) put_digits(n / 10);
  put('0' + n % 10);
}

void put_int(int n) {
  if (n < 0) put('-');
  put_digits(n < 0 ? -n : n);
}

void exit(int status) {
  flush();
  sys_exit(status & 255);
}

#if RARS
char **no_arguments(void) {
  static char *argv[2];
  argv[0] = "program";
  return argv;
}
#endif

void fault(int line, const char *cause) {
  sink = 0;
  switch_to(2);
  put_text("line ");
  put_int(line);
  put(':');
  put(' ');
  put_text(cause);
  put('\n');
  exit(3);
}
)c";

const std::string_view kHeap = R"c(
// Memory that has never been used, and so is all 0.
#if RARS
char memory[1];
unsigned taken;

char *fresh(unsigned size) {
  if (size > SPARE_BYTES - taken) return 0;
  taken += size;
  return memory + (taken - size);
}
#else
int sys_brk(int end);
int unused, heap_end;

char *fresh(int size) {
  if (unused == 0) heap_end = unused = (sys_brk(0) + 7) & -8;
  if (size > heap_end - unused) {
    int end = unused + size + 65536;
    if (end < 0 || sys_brk(end) != end) return 0;
    heap_end = end;
  }
  unused += size;
  return (char *)(unused - size);
}
#endif

// Blocks come in four sizes for each power of two. The two words before a block say which size it
// has, and link it into that size's list while it is free.
int *lists[112];

void *calloc(unsigned count, unsigned size) {
  unsigned most = 1 << 30;
  for (unsigned rest = size; rest > 1; rest >>= 1) most >>= 1;
  if (count > most || count * size > 1 << 30) return 0;
  int bytes = count * size, room = 8, step = 8, list = 0;
  for (; room < bytes; list++) {
    if (room == 8 * step) step *= 2;
    room += step;
  }
  int *block = lists[list];
  if (block) {
    lists[list] = (int *)block[1];
    for (int i = 0; i < bytes; i += 4) *(int *)((char *)block + 8 + i) = 0;
  } else {
    block = (int *)fresh(room + 8);
    if (!block) return 0;
    block[0] = list;
  }
  return block + 2;
}

void free(void *address) {
  if (!address) return;
  int *block = (int *)address - 2;
  block[1] = (int)lists[block[0]];
  lists[block[0]] = block;
}

void *malloc(unsigned size) { return calloc(size, 1); }

void *realloc(void *address, unsigned size) {
  char *larger = malloc(size);
  if (!address || !larger) return larger;
  int room = 8, step = 8;
  for (int list = ((int *)address)[-2]; list > 0; list--) {
    if (room == 8 * step) step *= 2;
    room += step;
  }
  for (int i = 0; i < room && i < size; i++) larger[i] = ((char *)address)[i];
  free(address);
  return larger;
}

// One of Bril's cells must be able to hold a double.
void *alloc(unsigned cells) { return calloc(cells, 8); }
)c";

const std::string_view kArguments = R"c(
void bad_argument(const char *text) {
  switch_to(2);
  put_text("bad argument '");
  put_text(text);
  put_text("'\n");
  exit(2);
}

void require_zdinx(int is_absent) {
  if (!is_absent) return;
  switch_to(2);
  put_text("this program needs Zdinx: give qemu -cpu rv32,f=false,d=false,zfinx=true,zdinx=true\n");
  exit(2);
}

void check_count(int argc, int wanted) {
  if (argc - 1 == wanted) return;
  switch_to(2);
  put_text("the number of arguments must be ");
  put_int(wanted);
  put_text(", not ");
  put_int(argc - 1);
  put('\n');
  exit(2);
}

// What follows in the text, if it begins with the word.
const char *after(const char *text, const char *word) {
  while (*word && *word == *text) word++, text++;
  return *word ? 0 : text;
}

int parse_int(const char *text) {
  int negative = *text == '-';
  const char *next = text + (negative || *text == '+');
  unsigned n = 0;
  do {
    unsigned digit = *next++ - '0';
    if (digit > 9 || n > INT_MAX / 10) bad_argument(text);
    n = n * 10 + digit;
  } while (*next);
  if (n > INT_MAX + (unsigned)negative) bad_argument(text);
  return negative ? -n : n;
}
)c";

const std::string_view kBrilArguments = R"c(
int parse_bool(const char *text) {
  const char *rest = after(text, *text == 't' ? "true" : "false");
  if (!rest || *rest) bad_argument(text);
  return *text == 't';
}

// The first byte of a character in UTF-8 has a 1 bit for each of its bytes, and then a 0.
int parse_char(const char *text) {
  const unsigned char *next = text;
  int code = *next++, more = 0x40;
  if (code == 0 || code >= 0xf8 || (code & 0xc0) == 0x80) bad_argument(text);
  if (code >= 0x80) {
    for (code -= 0x80; code >= more; more <<= 5) {
      if ((*next & 0xc0) != 0x80) bad_argument(text);
      code = (code - more) << 6 | *next++ & 0x3f;
    }
  }
  // It must be no surrogate, and have needed all its bytes.
  if (*next || code > 0x10ffff || code >> 11 == 27) bad_argument(text);
  if (more > 0x40 && (code < 0x80 || code < more >> 5)) bad_argument(text);
  return code;
}

#if DOUBLES
double parse_float(const char *text) {
  char *end;
  double value = strtod(text, &end);
  if (*text <= ' ' || end == text || *end || value != value || error_number) bad_argument(text);
  return value;
}
#endif
)c";

const std::string_view kTextbook = R"c(
// Each list of names is strings one after another, with an empty one at the end.
int arguments[1], given[1], results[1];
char input_names[1], output_names[1];

const char *next_name(const char *name) {
  while (*name) name++;
  return name + 1;
}

#if RARS
#else
void parse_input(const char *text) {
  int *input = arguments;
  for (const char *name = input_names; *name; name = next_name(name), input++) {
    const char *rest = after(text, name);
    if (!rest || *rest != '=') continue;
    if (given[input - arguments]++) break;
    *input = parse_int(rest + 1);
    return;
  }
  bad_argument(text);
}

void parse_inputs(char **argv) {
  while (*++argv) parse_input(*argv);
}
#endif

void put_result(const char *name, int value) {
  put_text(name);
  put_text(" = ");
  put_int(value);
  put('\n');
}

// Among the results, the values that are live out come before those that are returned.
void report(int returned, int live_out) {
  switch_to(2);
  for (int i = 0; i < returned; i++) put_result("returned", results[live_out + i]);
  int *value = results;
  for (const char *name = output_names; *name; name = next_name(name)) put_result(name, *value++);
  flush();
}
)c";

}  // namespace spillway::target::riscv::sources
