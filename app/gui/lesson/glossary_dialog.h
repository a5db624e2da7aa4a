// The glossary in the window.
#pragma once

#include <QWidget>
#include <vector>

#include "views/widgets/sentence.h"

namespace spillway::gui {

std::vector<widgets::Sentence::Term> termsIn(const QString& text);

/// Opens the glossary, with the terms that `about` mentions first.
void showGlossary(QWidget* window, const QString& about);

}  // namespace spillway::gui
