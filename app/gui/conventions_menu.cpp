#include "app/gui/conventions_menu.h"

#include "app/gui/dialogs.h"

namespace spillway::gui {

void listConventions(QMenu& menu, const analysis::Info& info, const analysis::Conventions& present,
                     const std::function<void(analysis::Conventions)>& changed) {
  menu.clear();
  if (info.name == "dataflow")
    menu.addAction(QObject::tr("&Edit the Problem…"), &menu,
                   [=, &menu] {
                     analysis::Conventions next = present;
                     const std::optional<std::string> text = askForText(
                         menu.parentWidget(), QObject::tr("Gen/Kill Problem"), "my.problem",
                         present.problem.empty() ? std::string(analysis::kDefiniteAssignment)
                                                 : present.problem,
                         [](const std::string& typed) { analysis::readRules(typed); });
                     next.problem = text.value_or("");
                     if (text) changed(next);
                   })
        ->setObjectName("editProblem");
  for (const analysis::Convention& each : analysis::conventionTable()) {
    if (!each.concerns(info.family)) continue;
    menu.addSeparator();
    auto* group = new QActionGroup(menu.actions().back());
    for (int choice = 0; choice < std::ssize(each.choices); ++choice) {
      QAction* action =
          group->addAction(menu.addAction(qt(each.choices[choice].meaning), &menu, [=, &each] {
            analysis::Conventions next = present;
            each.set(next, choice);
            changed(next);
          }));
      action->setObjectName(qt(each.name) + "=" + qt(each.choices[choice].name));
      action->setCheckable(true);
      action->setChecked(each.get(present) == choice);
    }
  }
}

}  // namespace spillway::gui
