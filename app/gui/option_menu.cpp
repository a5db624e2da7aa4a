#include "app/gui/option_menu.h"

#include "app/gui/dialogs.h"
#include "app/gui/kit.h"

namespace spillway::gui {

using pipeline::Option;

OptionMenu::OptionMenu(LiveSession& session, Option::Menu which, QWidget* parent)
    : QMenu(which == Option::Menu::Passes ? tr("&Passes") : tr("A&llocator"), parent),
      session_(session) {
  setToolTipsVisible(true);
  for (const Option& option : pipeline::optionTable()) {
    if (option.menu != which) continue;
    QAction* entry = entries_[&option] = addOption(option);
    entry->setObjectName("--" + qt(option.name));
    entry->setToolTip(qt(option.help));
  }
  addSeparator();
  if (which == Option::Menu::Passes) {
    addMachines();
  } else {
    addAction(tr("Use the &Defaults"), this, [this] {
      pipeline::Options options = session_.options();
      options.allocation.clear();
      session_.setOptions(options);
    });
  }
  connect(&session, &LiveSession::runChanged, this, &OptionMenu::showRun);
}

QAction* OptionMenu::addOption(const Option& option) {
  const auto set = [this, &option](std::string_view value) {
    session_.setOption(std::string(option.name), std::string(value));
  };
  const QString title = qt(option.title);
  if (option.isSwitch() || (option.menu == Option::Menu::Passes && option.values.size() == 2)) {
    QAction* tick =
        addAction(title, this, [set, &option](bool on) { set(option.values[on ? 1 : 0]); });
    tick->setCheckable(true);
    return tick;
  }
  QMenu* values = addMenu(title);
  auto* group = new QActionGroup(values);
  for (const std::string_view value : option.values)
    group->addAction(values->addAction(qt(value), this, [=] { set(value); }))->setCheckable(true);
  return values->menuAction();
}

void OptionMenu::addMachines() {
  QMenu* menu = addMenu(tr("&Machine Model"));
  const auto present = [this] {
    const auto& compilation = session_.run().compilation;
    return compilation ? textOf(compilation->passes.machine) : std::string();
  };
  for (const MachinePreset& preset : machinePresets()) {
    QAction* action = menu->addAction(qt(preset.name), this, [this, &preset] {
      session_.setOption("machine", std::string(preset.name));
    });
    action->setCheckable(true);
    connect(&session_, &LiveSession::runChanged, this,
            [=, text = textOf(readMachineModel(preset.text))] {
              action->setChecked(text == present());
            });
  }
  menu->addSeparator();
  menu->addAction(tr("&Edit…"), this,
                  [this, present] {
                    if (const auto text =
                            askForText(parentWidget(), tr("Machine Model"), "my.machine", present(),
                                       [](const std::string& typed) { readMachineModel(typed); }))
                      session_.setOption("machine", *text);
                  })
      ->setObjectName("editMachine");
}

void OptionMenu::showRun() {
  const auto& compilation = session_.run().compilation;
  if (!compilation) return;
  for (const auto& [option, entry] : entries_) {
    const auto value =
        option->used ? option->used(compilation->passes) : option->given(session_.options());
    entry->setEnabled(value &&
                      !(option->menu == Option::Menu::Allocator && compilation->isAssembly()));
    if (entry->menu() == nullptr)
      entry->setChecked(value == option->values[1]);
    else
      for (QAction* choice : entry->menu()->actions())
        choice->setChecked(value == choice->text().toStdString());
  }
}

}  // namespace spillway::gui
