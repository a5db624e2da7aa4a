#include "app/gui/allocator_menu.h"

#include <QActionGroup>

namespace spillway::gui {

AllocatorMenu::AllocatorMenu(pipeline::Options& options, QWidget* parent)
    : QMenu(tr("A&llocator"), parent), options_(options) {
  setToolTipsVisible(true);
  for (const regalloc::Setting& setting : regalloc::settingTable()) {
    const std::string name(setting.name);
    const QString title = QString::fromUtf8(setting.title);
    QAction* entry = nullptr;
    if (setting.isSwitch()) {
      entry = addAction(title, this, [this, name](bool on) { set(name, on ? "on" : "off"); });
      entry->setCheckable(true);
    } else {
      QMenu* values = addMenu(title);
      auto* group = new QActionGroup(values);
      for (const std::string_view value : setting.values)
        group
            ->addAction(values->addAction(QString::fromUtf8(value), this,
                                          [this, name, value] { set(name, std::string(value)); }))
            ->setCheckable(true);
      entry = values->menuAction();
    }
    entry->setObjectName(QString::fromStdString(name));
    entry->setToolTip(QString::fromUtf8(setting.help));
    entries_[name] = entry;
  }
  addSeparator();
  addAction(tr("Use the &Defaults"), this, [this] {
    options_.allocation.clear();
    emit changed();
  });
}

void AllocatorMenu::set(const std::string& name, const std::string& value) {
  regalloc::SettingValues kept = {{name, value}};
  // The allocator comes first in the table, and its switches make sense only once it is known.
  for (const regalloc::Setting& setting : regalloc::settingTable()) {
    const auto before = options_.allocation.find(std::string(setting.name));
    if (before == options_.allocation.end() || !kept.insert(*before).second) continue;
    try {
      regalloc::resolve(kept, onTextbook_);
    } catch (const UsageError&) {
      kept.erase(before->first);
    }
  }
  options_.allocation = std::move(kept);
  emit changed();
}

void AllocatorMenu::showRun(const pipeline::Compilation& compilation) {
  onTextbook_ = compilation.target == pipeline::TargetName::Textbook;
  const regalloc::SettingValues values = regalloc::spell(compilation.passes.allocation);
  for (const auto& [name, entry] : entries_) {
    const auto value = values.find(name);
    const bool applies = value != values.end();
    entry->setEnabled(applies && !compilation.isAssembly());
    if (entry->menu() == nullptr) {
      entry->setChecked(applies && value->second == "on");
      continue;
    }
    for (QAction* choice : entry->menu()->actions())
      choice->setChecked(applies && choice->text().toStdString() == value->second);
  }
}

}  // namespace spillway::gui
