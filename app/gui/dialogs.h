// The window's small dialogs.
#pragma once

#include <QWidget>
#include <optional>
#include <string>
#include <vector>

#include "core/base/machine_model.h"
#include "views/widgets/sentence.h"

namespace spillway::gui {

void complain(QWidget* parent, const QString& text);

/// Lets the user edit a text until `check` throws nothing. None if they cancel.
std::optional<std::string> askForText(QWidget* parent, const QString& title,
                                      const QString& fileName, const std::string& text,
                                      void (*check)(const std::string&));

/// Opens the manual's page on the window.
void showHelp(QWidget* parent);

/// The glossary in the window.
std::vector<widgets::Sentence::Term> termsIn(const QString& text);

/// Opens the glossary, with the terms that `about` mentions first.
void showGlossary(QWidget* window, const QString& about);

/// The field, and a button that fills it in from a dialog.
QLayout* withBrowser(QLineEdit* path, bool folder);

}  // namespace spillway::gui
