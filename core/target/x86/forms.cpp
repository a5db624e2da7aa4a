#include "core/target/x86/forms.h"

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <mutex>
#include <tuple>

#include "core/target/x86/opcodes.h"

namespace spillway::target::x86 {
namespace {

struct Entry {
  Form form;
  std::string pattern;
};

void complete(Entry& entry, const Opcode& row, Syntax syntax, const Filling& filling) {
  Form& form = entry.form;
  const auto filled = [&](std::string_view text) {
    return boost::replace_all_copy(std::string(text), "{}", filling.text);
  };
  form.printed = filled(row.pattern);
  entry.pattern = render(form.printed, syntax);
  form.pattern = entry.pattern;
  if (const auto guard = std::ranges::find(kGuards, &row, &Guard::row); guard != kGuards.end())
    form.printed = filled(guard->text);

  form.storage = filling.storage;
  if (filling.base < 0) return;
  form.effects.base = filling.base;
  form.effects.offset = filling.offset;
  form.effects.subtracts = filling.subtracts;
}

}  // namespace

const Form& formOf(const Opcode& row, Syntax syntax, const Filling& filling) {
  static std::mutex mutex;
  static std::map<std::tuple<const Opcode*, Syntax, std::string>, Entry> forms;
  const std::lock_guard lock(mutex);
  const auto [entry, isNew] = forms.try_emplace({&row, syntax, filling.text}, Entry{{row}});
  if (isNew) complete(entry->second, row, syntax, filling);
  return entry->second.form;
}

}  // namespace spillway::target::x86
