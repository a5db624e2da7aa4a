// Exporting from the window.
#pragma once

#include <QWidget>

#include "app/gui/stepper.h"
#include "views/paint/theme.h"

namespace spillway::gui {

/// Asks for a file, and writes the present step's picture to it.
void exportPicture(QWidget* parent, const Stepper& stepper, const std::string& view,
                   paint::Theme theme, const QString& documentTitle);

}  // namespace spillway::gui
