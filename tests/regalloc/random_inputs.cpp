#include "tests/regalloc/random_inputs.h"

#include <QRegularExpression>
#include <array>

#include "core/base/diagnostic.h"
#include "tests/support/random_program.h"

namespace spillway::test {

regalloc::SettingValues randomSettings(Random& random) {
  while (true) {
    regalloc::SettingValues values;
    for (const regalloc::Setting& setting : regalloc::settingTable())
      if (setting.name != "allocator" && setting.appliesTo(regalloc::Settings::Allocator::Mlrisc))
        values.emplace(setting.name, random.pick(setting.values));
    try {
      regalloc::resolve(values, true);
      return values;
    } catch (const UsageError&) {
      continue;
    }
  }
}

std::string randomProgramWithPairs(std::uint64_t seed) {
  constexpr std::array kNames = {"even(p)", "m1", "odd(p)",  "q.odd",
                                 "q.even",  "m2", "even(s)", "odd(s)"};
  constexpr std::array kCopies = {
      "q := p",      "p, q := q, p",    "s := q; p := s", "p := odd(p), even(p)",
      "m1, m2 := q", "s := m2, odd(q)", "print p, s",     "w := p; m1 := odd(w)"};
  QString text = QString::fromStdString(randomTextbookProgram(seed));
  for (std::size_t i = 0; i < kNames.size(); ++i)
    text.replace(QRegularExpression(QString("\\bv%1\\b").arg(i)), kNames[i]);

  Random random(seed);
  std::string program = "pairs: p q s w\nmemory-registers: m1 m2\n";
  const QRegularExpression isPlain("^(print|c\\d+ :=|dead\\d+ :=)");
  for (const QString& line : text.split('\n')) {
    if (isPlain.match(line).hasMatch() && random.percent(60))
      program += std::string(random.pick(kCopies)) + '\n';
    program += line.toStdString() + '\n';
  }
  return program;
}

}  // namespace spillway::test
