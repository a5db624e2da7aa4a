// The one look of every window: colours, fonts, icons and buttons.
#pragma once

#include "app/gui/kit.h"
#include "views/paint/theme.h"

namespace spillway::gui {

/// Gives all the widgets the theme's colours, and the shapes of resources/theme/window.qss.
void applyTheme(paint::Theme theme);

/// One of Material Icons, such as "play_arrow". It has the colour of the text around it.
QIcon iconNamed(const QString& name);

/// A button with no frame, which shows the action's icon beside its icon text.
QToolButton* flatButton(QAction* action, Qt::ToolButtonStyle style = Qt::ToolButtonTextBesideIcon);

}  // namespace spillway::gui
