// The window's small dialogs.
#pragma once

#include <QWidget>
#include <optional>
#include <string>

#include "core/base/machine_model.h"

namespace spillway::gui {

void complain(QWidget* parent, const QString& text);

/// Lets the user edit a machine model until it is valid. None if they cancel.
std::optional<MachineModel> askForMachine(QWidget* parent, const std::string& text);

/// Opens the manual's page on the window.
void showHelp(QWidget* parent);

}  // namespace spillway::gui
