#include "app/gui/conventions_menu.h"

#include "app/gui/dialogs.h"
#include "core/select/read_tiles.h"

namespace spillway::gui {

void listConventions(QMenu& menu, const analysis::Info& info, const analysis::Conventions& present,
                     const std::function<void(analysis::Conventions)>& changed) {
  menu.clear();
  const auto addEditor = [&](const char* name, const QString& title, const char* file,
                             std::string analysis::Conventions::* field, std::string_view usual,
                             void (*check)(const std::string&)) {
    menu.addAction(title + "…", &menu,
                   [=, &menu] {
                     analysis::Conventions next = present;
                     const std::optional<std::string> text = askForText(
                         menu.parentWidget(), QString(title).remove('&'), file,
                         (present.*field).empty() ? std::string(usual) : present.*field, check);
                     next.*field = text.value_or("");
                     if (text) changed(next);
                   })
        ->setObjectName(name);
  };
  if (info.name == "dataflow")
    addEditor("editProblem", QObject::tr("&Edit the Problem"), "my.problem",
              &analysis::Conventions::problem, analysis::kDefiniteAssignment,
              [](const std::string& typed) { analysis::readRules(typed); });
  if (info.name == "select")
    addEditor("editTiles", QObject::tr("&Edit a Table of Tiles"), "my.tiles",
              &analysis::Conventions::tiles, select::usualTiles(),
              [](const std::string& typed) { select::readTiles(typed); });
  if (info.name == "select" && !present.tiles.empty())
    menu.addAction(QObject::tr("Use the &Target's Tiles"), &menu, [=] {
      analysis::Conventions next = present;
      next.tiles.clear();
      changed(next);
    });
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
