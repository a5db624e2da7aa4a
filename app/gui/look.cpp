#include "app/gui/look.h"

#include <QIconEngine>

#include "resources/embedded.h"

namespace spillway::gui {
namespace {

/// The font turns an icon's name into its glyph.
class GlyphEngine : public QIconEngine {
 public:
  explicit GlyphEngine(QString name) : name_(std::move(name)) {}

  QIconEngine* clone() const override { return new GlyphEngine(name_); }

  void paint(QPainter* painter, const QRect& area, QIcon::Mode mode, QIcon::State state) override {
    QFont font("Material Icons");
    font.setPixelSize(area.height());
    painter->setFont(font);
    painter->setPen(QApplication::palette().color(
        mode == QIcon::Disabled ? QPalette::Disabled : QPalette::Active,
        state == QIcon::On ? QPalette::HighlightedText : QPalette::ButtonText));
    painter->drawText(area, Qt::AlignCenter, name_);
  }

  QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
    QPixmap pixmap(size);
    pixmap.fill(Qt::transparent);
    QPainter painter(&pixmap);
    paint(&painter, pixmap.rect(), mode, state);
    return pixmap;
  }

 private:
  QString name_;
};

}  // namespace

void applyTheme(paint::Theme theme) {
  using figure::Ink;
  const bool isDark = theme == paint::Theme::Dark;
  const auto colour = [&](Ink ink) { return paint::colourOf(ink, theme); };
  QPalette palette(isDark ? colour(Ink::Panel).lighter(135) : colour(Ink::Panel),
                   colour(Ink::Panel));
  for (const auto role :
       {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
    palette.setColor(role, colour(Ink::Text));
    palette.setColor(QPalette::Disabled, role,
                     isDark ? colour(Ink::Faint).lighter(130) : colour(Ink::Faint).darker(120));
  }
  palette.setColor(QPalette::PlaceholderText,
                   isDark ? colour(Ink::Muted).darker(130) : colour(Ink::Muted).lighter(150));
  for (const auto& [role, ink] : {std::pair(QPalette::Base, Ink::Paper),
                                  {QPalette::ToolTipBase, Ink::Paper},
                                  {QPalette::AlternateBase, Ink::Panel},
                                  {QPalette::Mid, Ink::Faint},
                                  {QPalette::Midlight, Ink::Highlight},
                                  {QPalette::Highlight, Ink::Accent},
                                  {QPalette::HighlightedText, Ink::Paper},
                                  {QPalette::Link, Ink::Accent}})
    palette.setColor(role, colour(ink));
  if (!qApp->styleSheet().isEmpty() && QApplication::palette().base() == palette.base()) return;
  qApp->setStyleSheet({});  // It holds on to the colours that it was given with.
  QApplication::setAttribute(Qt::AA_UseStyleSheetPropagationInWidgetStyles);
  QApplication::setStyle("Fusion");
  QApplication::setFont(paint::proseFont(13));
  QApplication::setPalette(palette);
  QToolTip::setPalette(palette);
  qApp->setStyleSheet(qt(embedded("resources/theme/window.qss")));
}

QIcon iconNamed(const QString& name) { return QIcon(new GlyphEngine(name)); }

QToolButton* flatButton(QAction* action, Qt::ToolButtonStyle style) {
  auto* button = new QToolButton;
  button->setDefaultAction(action);
  button->setProperty("flat", true);
  button->setToolButtonStyle(style);
  button->setIconSize({18, 18});
  button->setPopupMode(QToolButton::InstantPopup);
  button->setFocusPolicy(Qt::TabFocus);
  button->setAccessibleName(action->text().remove('&'));
  return button;
}

}  // namespace spillway::gui
