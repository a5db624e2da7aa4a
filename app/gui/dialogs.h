// The window's small dialogs.
#pragma once

#include <QWidget>

#include "app/gui/stepper.h"
#include "views/paint/theme.h"

namespace spillway::gui {

void complain(QWidget* parent, const QString& text);

/// Asks for a file, and writes the present step's picture to it.
void exportPicture(QWidget* parent, const Stepper& stepper, const std::string& view,
                   paint::Theme theme, const QString& documentTitle);

/// Opens the manual's page on the window.
/// Lets the user edit a machine model until it is valid. None if they cancel.
std::optional<MachineModel> askForMachine(QWidget* parent, const std::string& text);

void showHelp(QWidget* parent);

}  // namespace spillway::gui
