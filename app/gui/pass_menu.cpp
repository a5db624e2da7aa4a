#include "app/gui/pass_menu.h"

#include "app/gui/dialogs.h"

namespace spillway::gui {

template <class Set>
QAction* PassMenu::addOption(QMenu& menu, const QString& text, Set set) {
  QAction* action = menu.addAction(text, this, [this, set](bool on) {
    set(on);
    emit changed();
  });
  action->setCheckable(true);
  return action;
}

PassMenu::PassMenu(pipeline::Options& options, QWidget* parent)
    : QMenu(tr("&Passes"), parent),
      options_(options),
      optimise_(addOption(*this, tr("&Optimise in SSA Form (-O1)"),
                          [this](bool on) { options_.level = on ? 1 : 0; })),
      reduce_(addOption(*this, tr("&Reduce the Strength of Operators"),
                        [this](bool on) { options_.reduce = on; })),
      scheduling_(new QActionGroup(this)),
      machines_(new QActionGroup(this)) {
  addSeparator();
  for (const QString& text : {tr("Do &Not Schedule"), tr("Schedule &Before Allocation"),
                              tr("Schedule &After Allocation"), tr("Schedule Before and A&fter")}) {
    const auto when = static_cast<pipeline::Scheduling>(scheduling_->actions().size());
    scheduling_->addAction(
        addOption(*this, text, [this, when](bool) { options_.scheduling = when; }));
  }
  pressure_ = addOption(*this, tr("&Heed Register Pressure"),
                        [this](bool on) { options_.heedPressure = on; });

  addSeparator();
  QMenu* machine = addMenu(tr("&Machine Model"));
  for (const MachinePreset& preset : machinePresets())
    machines_->addAction(addOption(*machine, QString::fromUtf8(preset.name), [this, &preset](bool) {
      options_.machine = readMachineModel(preset.text);
    }));
  machine->addSeparator();
  machine->addAction(tr("&Edit…"), this, &PassMenu::editMachine)->setObjectName("editMachine");

  using pipeline::Dialect;
  intel_ = addOption(*this, tr("x86-64 in &Intel Syntax"), [this](bool on) {
    options_.dialect.syntax = on ? Dialect::Syntax::Intel : Dialect::Syntax::Att;
  });
  rars_ = addOption(*this, tr("rv32 for RARS and Ri&pes"), [this](bool on) {
    options_.dialect.environment = on ? Dialect::Environment::Rars : Dialect::Environment::Linux;
  });
}

void PassMenu::showRun(const pipeline::Compilation& compilation) {
  const pipeline::Passes& passes = compilation.passes;
  optimise_->setChecked(passes.optimise);
  reduce_->setChecked(options_.reduce);
  reduce_->setEnabled(passes.optimise);
  scheduling_->actions().at(static_cast<int>(passes.scheduling))->setChecked(true);
  pressure_->setChecked(passes.heedPressure);
  intel_->setChecked(passes.dialect.syntax == pipeline::Dialect::Syntax::Intel);
  rars_->setChecked(passes.dialect.environment == pipeline::Dialect::Environment::Rars);
  machineText_ = textOf(passes.machine);
  machines_->setExclusionPolicy(QActionGroup::ExclusionPolicy::ExclusiveOptional);
  for (int i = 0; i < std::ssize(machinePresets()); ++i)
    machines_->actions().at(i)->setChecked(textOf(readMachineModel(machinePresets()[i].text)) ==
                                           machineText_);
}

void PassMenu::editMachine() {
  const std::optional<MachineModel> model = askForMachine(parentWidget(), machineText_);
  if (!model) return;
  options_.machine = model;
  emit changed();
}

}  // namespace spillway::gui
