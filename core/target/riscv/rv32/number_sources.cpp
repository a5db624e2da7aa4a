// Printing numbers, with integers alone. ILP32 passes a double as it would two integers, the low
// word first, so that is how these functions take one.
#include "core/target/riscv/rv32/sources.h"

namespace spillway::target::riscv::sources {

// A double is m x 2^e. If e is negative that is m x 5^-e with the decimal point moved, so every
// double is a finite decimal, of at most 768 digits. Working them all out makes rounding exact.
const std::string_view kDecimals = R"c(
enum { INFINITE = 0x7ff00000 };  // The high word of infinity.

int limbs[194], limb_count;  // A number in base 10,000, low limbs first.

void multiply_and_add(int factor, int carry) {
  int i = 0;
  for (int count = limb_count; i < count || carry != 0; i++) {
    if (i < count) carry += limbs[i] * factor;
    limbs[i] = carry % 10000;
    carry /= 10000;
  }
  limb_count = i;
}

// The expansion is 0.DIGITS x 10^point. Neither its first digit nor its last is a 0.
char digits[776];
int digit_count, point;

int digit_at(int place) { return place >= 0 && place < digit_count ? digits[place] : 0; }

void trim_zeros(void) {
  while (digit_count > 0 && digits[digit_count - 1] == 0) digit_count--;
}

// Expands a double's magnitude, or what is halfway from that to the next double.
void expand(unsigned low, unsigned high, int halfway) {
  int biased = high >> 20 & 0x7ff;
  int exponent = (biased > 0 ? biased : 1) - 1075 - halfway;
  limb_count = 0;
  multiply_and_add(1, high & 0xfffff | (biased > 0) << 20);
  multiply_and_add(65536, low >> 16);
  multiply_and_add(65536, low & 0xffff);
  if (halfway) multiply_and_add(2, 1);
  int base = exponent < 0 ? 5 : 2;
  for (int left = exponent < 0 ? -exponent : exponent; left > 0;) {
    int factor = 1;
    for (; left > 0 && factor < 40000; left--) factor *= base;
    multiply_and_add(factor, 0);
  }

  int count = 0;
  for (int i = limb_count - 1; i >= 0; i--) {
    for (int rest = limbs[i], place = 0; place < 4; place++, rest = rest % 1000 * 10)
      if (count > 0 || rest >= 1000) digits[count++] = rest / 1000;
  }
  point = count == 0 ? 1 : exponent < 0 ? count + exponent : count;
  digit_count = count;
  trim_zeros();
}

// To the nearest, and from a tie to the even one.
void round_to(int kept) {
  if (kept >= digit_count) return;
  int dropped = digit_at(kept);
  int up = dropped > 5 || dropped == 5 && (digit_count > kept + 1 || digit_at(kept - 1) & 1);
  digit_count = kept > 0 ? kept : 0;
  while (up && digit_count > 0 && digits[digit_count - 1] == 9) digit_count--;
  if (up && digit_count == 0) {
    digits[digit_count++] = 0;
    point++;
  }
  if (up) digits[digit_count - 1]++;
  trim_zeros();
}

void put_fraction(int first, int precision, int always_point) {
  if (precision > 0 || always_point) put('.');
  for (int i = 0; i < precision; i++) put('0' + digit_at(first + i));
}

void put_fixed(int precision, int always_point) {
  round_to(point + precision);
  if (point <= 0) put('0');
  for (int i = 0; i < point; i++) put('0' + digit_at(i));
  put_fraction(point, precision, always_point);
}

void put_scientific(int precision, int always_point, int letter) {
  round_to(precision + 1);
  put('0' + digit_at(0));
  put_fraction(1, precision, always_point);
  int exponent = point > 0 ? point - 1 : 1 - point;
  put(letter);
  put(point > 0 ? '+' : '-');
  if (exponent < 10) put('0');
  put_digits(exponent);
}

int is_finite(unsigned high) { return (high & INFINITE) != INFINITE; }
int is_nan(unsigned low, unsigned high) { return !is_finite(high) && (low | high << 12) != 0; }
)c";

const std::string_view kPrint = R"c(
#if RARS
#else
void print_int(int n) {
  put_int(n);
  end_piece();
}

void print_bool(int truth) {
  put_text(truth ? "true" : "false");
  end_piece();
}

void print_space(void) {
  put(' ');
  end_piece();
}

void print_newline(void) {
  put('\n');
  end_piece();
}
#endif

void print_char(int code) {
  int more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
  put((more > 0 ? 0xff80 >> more : 0) | code >> 6 * more);
  while (more-- > 0) put(0x80 | code >> 6 * more & 0x3f);
  end_piece();
}

#if DOUBLES
// With an exponent from 1e10 upwards, and from 1e-10 down to just above 0.
void print_float(unsigned low, unsigned high) {
  if (is_nan(low, high)) {
    put_text("NaN");
  } else {
    if (high >> 31) put('-');
    high &= INT_MAX;
    int is_huge = high > 0x4202a05f || high == 0x4202a05f && low >= 0x20000000;
    int is_tiny = high < 0x3ddb7cdf || high == 0x3ddb7cdf && low <= 0xd9d7bdbb;
    expand(low, high, 0);
    if (!is_finite(high))
      put_text("Infinity");
    else if (is_huge || is_tiny && digit_count > 0)
      put_scientific(17, 0, 'e');
    else
      put_fixed(17, 0);
  }
  end_piece();
}
#endif
)c";

// The reader has checked the format against the arguments.
const std::string_view kPrintf = R"c(
int letter, sign, alternate, precision;  // Of the conversion at hand. No precision is -1.

void put_many(int byte, int count) {
  for (; count > 0; count--) put(byte);
}

int length;  // In bytes.

// Divides a number of two words, in pieces small enough for one, and gives the remainder.
int take_digit(unsigned *n, int bits) {
  unsigned rest = 0;
  for (unsigned short *piece = (unsigned short *)n + 4; piece-- != (unsigned short *)n;) {
    rest = rest << 16 | *piece;
    *piece = bits ? rest >> bits : rest / 10;
    rest = bits ? rest & (1 << bits) - 1 : rest % 10;
  }
  return rest;
}

void put_integer(const int *argument, int zeros) {
  int is_signed = letter == 'd' || letter == 'i';
  int bits = letter == 'o' ? 3 : (letter | 32) == 'x' ? 4 : 0;
  int spare = length < 4 ? 32 - 8 * length : 0;
  unsigned n[2] = {is_signed ? *argument << spare >> spare : (unsigned)*argument << spare >> spare};
  n[1] = length == 8 ? argument[1] : is_signed ? (int)n[0] >> 31 : 0;
  if (is_signed && (int)n[1] < 0) {
    put('-');
    n[0] = -n[0];
    n[1] = ~n[1] + (n[0] == 0);
  } else if (is_signed && sign) {
    put(sign);
  }
  if (alternate && bits == 4 && n[0] | n[1]) {
    put('0');
    put(letter);
  }
  char reversed[22];
  int count = 0;
  while (n[0] | n[1]) reversed[count++] = take_digit(n, bits);
  int leading = (precision < 0 ? 1 : precision) - count;
  put_many('0', zeros);
  put_many('0', leading < 1 && alternate && bits == 3 ? 1 : leading);
  while (count-- > 0) put(reversed[count] + (reversed[count] < 10 ? '0' : letter - 'x' + 'a' - 10));
}

#if DOUBLES
int takes_double(void) { return (letter | 32) >= 'e' && (letter | 32) <= 'g'; }

void put_double(unsigned low, unsigned high, int zeros) {
  int is_lower = letter & 32, style = letter | 32, places = precision < 0 ? 6 : precision;
  if (high >> 31 && !is_nan(low, high))
    put('-');
  else if (sign)
    put(sign);
  put_many('0', zeros);
  if (!is_finite(high)) {
    put_text(is_nan(low, high) ? is_lower ? "nan" : "NAN" : is_lower ? "inf" : "INF");
    return;
  }
  expand(low, high, 0);
  if (style == 'g') {
    int significant = places > 0 ? places : 1;
    round_to(significant);
    style = point > -4 && point <= significant ? 'f' : 'e';
    places = (alternate ? significant : digit_count) - (style == 'f' ? point : 1);
    if (places < 0) places = 0;
  }
  if (style == 'f')
    put_fixed(places, alternate);
  else
    put_scientific(places, alternate, 'E' | is_lower);
}
#endif

// The zeros that pad a number come after its sign.
void put_value(const int *argument, int zeros) {
  if (letter == 'c') {
    put(*argument);
  } else if (letter == 'p') {
    put_text("(nil)");
  } else if (letter == 's') {
    const char *text = (char *)*argument;
    for (int i = 0; i != precision && text[i]; i++) put(text[i]);
#if DOUBLES
  } else if (takes_double()) {
    put_double(argument[0], argument[1], zeros);
#endif
  } else {
    put_integer(argument, zeros);
  }
}

// A value is measured by putting it with the output muted.
void put_padded(const int *argument, int width, int on_left, int with_zeros) {
  int padding = 0;
  if (width > 0) {
    int before = written;
    muted = 1;
    put_value(argument, 0);
    muted = 0;
    padding = width - (written - before);
    written = before;
  }
  if (!on_left && !with_zeros) put_many(' ', padding);
  put_value(argument, !on_left && with_zeros ? padding : 0);
  if (on_left) put_many(' ', padding);
}

const char *format_at;
const int *argument_at;

int take_amount(void) {
  if (*format_at == '*') {
    format_at++;
    return *argument_at++;
  }
  int amount = 0;
  while (*format_at >= '0' && *format_at <= '9') amount = amount * 10 + (*format_at++ - '0');
  return amount;
}

void convert(void) {
  int on_left = 0, zero_flag = 0;
  for (sign = alternate = 0;; format_at++) {
    int flag = *format_at;
    if (flag == '-') on_left = 1;
    else if (flag == '0') zero_flag = 1;
    else if (flag == '#') alternate = 1;
    else if (flag == '+' || flag == ' ') sign = flag > sign ? flag : sign;
    else break;
  }
  int width = take_amount();
  precision = -1;
  if (*format_at == '.') {
    format_at++;
    precision = take_amount();
    if (precision < 0) precision = -1;
  }
  if (width > WIDEST || width < -WIDEST || precision > WIDEST)
    fault(0, "printf has a conversion that is too wide");
  length = 4;
  for (int longs = 0;; format_at++) {
    if (*format_at == 'h') length >>= 1;
    else if (*format_at == 'j' || *format_at == 'l' && longs++) length = 8;
    else if (*format_at != 'l' && *format_at != 'z' && *format_at != 't') break;
  }
  letter = *format_at++;
  if (letter == 'p' && *argument_at) letter = 'x', alternate = 1;
  if ((letter | 32) >= 'e' && (letter | 32) <= 'g') length = 8;

  // What has 8 bytes starts at an even register, or at a multiple of 8 on the stack.
  int words = length == 8 ? 2 : 1, takes_zeros = precision < 0 && letter != 'c' && letter != 's';
  if (words == 2) argument_at += (int)argument_at >> 2 & 1;
#if DOUBLES
  if (takes_double()) takes_zeros = is_finite(argument_at[1]);
#endif
  put_padded(argument_at, width < 0 ? -width : width, on_left || width < 0, zero_flag && takes_zeros);
  argument_at += words;
}

int vprintf(const char *text, va_list values) {
  format_at = text;
  argument_at = values;
  written = 0;
  while (*format_at) {
    if (*format_at != '%' || *++format_at == '%')
      put(*format_at++);
    else
      convert();
  }
  end_piece();
  return written;
}

int printf(const char *text, ...) {
  va_list values;
  va_start(values, text);
  return vprintf(text, values);
}
)c";

const std::string_view kReadDouble = R"c(
// The sign of the number less the expansion. The number is 0.DIGITS x 10^scale, where its digits
// run from `next`, which is not a 0, up to `end`, perhaps with a point among them.
int compare_decimal(const char *next, const char *end, int scale) {
  if (digit_count == 0) return 1;
  if (scale != point) return scale - point;
  int place = 0;
  for (; next != end; next++) {
    int difference = *next == '.' ? 0 : *next - '0' - digit_at(place++);
    if (difference != 0) return difference;
  }
  return -(place < digit_count);
}

// Doubles are in the same order as their bits. So the bits are found one at a time, from the top,
// for the greatest double that is not above the number. The next one up may be nearer.
void nearest_double(const char *first, const char *end, int scale, unsigned *bits) {
  for (int bit = 62; bit >= 0; bit--) {
    bits[bit >> 5] ^= 1 << bit;
    expand(bits[0], bits[1], 0);
    if (bits[1] >= INFINITE || compare_decimal(first, end, scale) < 0) bits[bit >> 5] ^= 1 << bit;
  }
  expand(bits[0], bits[1], 1);
  int side = compare_decimal(first, end, scale);
  if (side > 0 || side == 0 && bits[0] & 1) bits[1] += ++bits[0] == 0;
}

// How many letters of the word the text begins with, in either case.
int letters_of(const char *word, const char *text) {
  int count = 0;
  while (word[count] && (text[count] | 32) == word[count]) count++;
  return count;
}

double strtod(const char *text, char **end) {
  unsigned bits[2] = {0, 0};
  const char *next = text, *first = 0;
  while (*next == ' ' || *next >= 9 && *next <= 13) next++;
  int negative = *next == '-';
  next += negative || *next == '+';
  if (letters_of("inf", next) == 3 || letters_of("nan", next) == 3) {
    bits[1] = (*next | 32) == 'i' ? INFINITE : INFINITE | 1 << 19;
    next += letters_of("infinity", next) == 8 ? 8 : 3;
  } else {
    int seen = 0, points = 0, scale = 0;
    for (; *next >= '0' && *next <= '9' || *next == '.' && !points; next++) {
      if (*next == '.') points++; else seen++;
      if (!first && *next > '0') first = next;
      if (*next != '.') scale += first ? points == 0 : -points;
    }
    const char *last = next, *digit = next + 1;
    if (seen && (*next | 32) == 'e') {
      int exponent = 0;
      for (digit += *digit == '-' || *digit == '+'; *digit >= '0' && *digit <= '9'; next = ++digit)
        if (exponent < 100000000) exponent = exponent * 10 + (*digit - '0');
      scale += last[1] == '-' ? -exponent : exponent;
    }
    if (!seen) next = text, negative = 0;
    if (first) nearest_double(first, last, scale, bits);
    if (first && (bits[1] == INFINITE || (bits[0] | bits[1]) == 0)) error_number = ERANGE;
  }
  if (end) *end = (char *)next;
  bits[1] |= negative << 31;
  return *(double *)bits;
}

float strtof(const char *text, char **end) { return strtod(text, end); }
double atof(const char *text) { return strtod(text, 0); }
)c";

}  // namespace spillway::target::riscv::sources
