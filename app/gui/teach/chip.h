// A button that never takes the keys, and that shows in either theme when it is down.
#pragma once

#include <QToolButton>

namespace spillway::gui {

inline QToolButton* newChip(QAction* action = nullptr) {
  auto* chip = new QToolButton;
  chip->setFocusPolicy(Qt::NoFocus);
  QObject::connect(chip, &QToolButton::toggled, chip, [chip](bool isDown) {
    QPalette colours;
    if (isDown) {
      colours.setColor(QPalette::Button, colours.color(QPalette::Highlight));
      colours.setColor(QPalette::ButtonText, colours.color(QPalette::HighlightedText));
    }
    chip->setPalette(colours);
  });
  if (action != nullptr) chip->setDefaultAction(action);
  return chip;
}

}  // namespace spillway::gui
