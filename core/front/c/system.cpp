// The part of the library that is the system's own. The simulators and the interpreter have the
// same functions.
#include <fmt/format.h>

#include "core/front/c/library.h"

namespace spillway::front::c {
namespace {

struct Prototypes {
  std::string_view result;
  std::string_view names;
  std::string_view parameters;
};

// Each of these has a version for floats, whose name ends in f.
constexpr std::string_view kOfOneNumber =
    "sqrt cbrt fabs floor ceil round trunc rint exp exp2 expm1 log log2 log10 log1p sin cos tan "
    "asin acos atan sinh cosh tanh";
constexpr std::string_view kOfTwoNumbers = "pow fmod atan2 hypot fmin fmax copysign";

constexpr auto kPrototypes = std::to_array<Prototypes>({
    {"int", "printf scanf", "const char *, ..."},
    {"int", "fprintf fscanf", "FILE *, const char *, ..."},
    {"int", "sprintf sscanf", "char *, const char *, ..."},
    {"int", "snprintf", "char *, size_t, const char *, ..."},
    {"int", "vprintf", "const char *, void *"},
    {"int", "vfprintf", "FILE *, const char *, void *"},
    {"int", "vsprintf", "char *, const char *, void *"},
    {"int", "vsnprintf", "char *, size_t, const char *, void *"},
    {"int", "puts atoi", "const char *"},
    {"void", "perror", "const char *"},
    {"int",
     "putchar abs isalnum isalpha isblank iscntrl isdigit isgraph islower isprint ispunct isspace "
     "isupper isxdigit tolower toupper",
     "int"},
    {"int", "getchar rand", "void"},
    {"int", "getc fgetc fflush feof ferror", "FILE *"},
    {"int", "putc fputc ungetc", "int, FILE *"},
    {"int", "fputs", "const char *, FILE *"},
    {"char *", "fgets", "char *, int, FILE *"},
    {"size_t", "fwrite", "const void *, size_t, size_t, FILE *"},

    {"long", "strtol", "const char *, char **, int"},
    {"long long", "strtoll", "const char *, char **, int"},
    {"unsigned long long", "strtoull", "const char *, char **, int"},
    {"float", "strtof", "const char *, char **"},
    {"unsigned long", "strtoul", "const char *, char **, int"},
    {"double", "strtod", "const char *, char **"},
    {"long", "atol", "const char *"},
    {"long long", "atoll", "const char *"},
    {"long", "labs", "long"},
    {"long long", "llabs", "long long"},
    {"double", "atof", "const char *"},
    {"void *", "malloc", "size_t"},
    {"void *", "calloc", "size_t, size_t"},
    {"void", "free", "void *"},
    {"void", "exit", "int"},
    {"void *", "realloc", "void *, size_t"},
    {"void", "srand", "unsigned"},
    {"time_t", "time", "time_t *"},
    {"clock_t", "clock", "void"},
    {"int *", "__errno_location", "void"},

    {"void *", "memchr", "const void *, int, size_t"},
    {"void *", "memset", "void *, int, size_t"},
    {"void *", "memcpy memmove", "void *, const void *, size_t"},
    {"int", "memcmp", "const void *, const void *, size_t"},
    {"size_t", "strlen", "const char *"},
    {"int", "strcmp", "const char *, const char *"},
    {"int", "strncmp", "const char *, const char *, size_t"},
    {"char *", "strcpy strcat strtok", "char *, const char *"},
    {"char *", "strchr strrchr", "const char *, int"},
    {"char *", "strncat strncpy", "char *, const char *, size_t"},
    {"char *", "strdup", "const char *"},
    {"char *", "strstr strpbrk", "const char *, const char *"},
    {"size_t", "strspn strcspn", "const char *, const char *"},

    {"double", kOfOneNumber, "double"},
    {"double", kOfTwoNumbers, "double, double"},
    {"double", "fma", "double, double, double"},
    {"double", "ldexp", "double, int"},
    {"double", "frexp", "double, int *"},
    {"double", "modf", "double, double *"},
    {"long", "lround", "double"},
});

}  // namespace

std::string_view systemPrototype(std::string_view name) {
  static const std::map<std::string, std::string, std::less<>> all = [] {
    std::map<std::string, std::string, std::less<>> texts;
    for (const auto& [result, names, parameters] : kPrototypes)
      for (const std::string_view each : splitWords(names))
        texts[std::string(each)] = fmt::format("{} {}({});", result, each, parameters);
    for (const std::string_view each : splitWords(kOfOneNumber))
      texts[fmt::format("{}f", each)] = fmt::format("float {}f(float);", each);
    for (const std::string_view each : splitWords(kOfTwoNumbers))
      texts[fmt::format("{}f", each)] = fmt::format("float {}f(float, float);", each);
    return texts;
  }();
  const auto found = all.find(name);
  return found == all.end() ? std::string_view() : found->second;
}

}  // namespace spillway::front::c
