#include "app/gui/dialogs.h"

#include "app/gui/kit.h"
#include "app/gui/worker.h"
#include "app/workbench/files.h"
#include "resources/embedded.h"
#include "views/widgets/editor.h"

namespace spillway::gui {

void complain(QWidget* parent, const QString& text) {
  QMessageBox box(QMessageBox::Warning, QObject::tr("Spillway"), text, QMessageBox::Ok, parent);
  box.setTextFormat(Qt::PlainText);
  box.exec();
}

std::optional<std::string> askForText(QWidget* parent, const QString& title,
                                      const QString& fileName, const std::string& text,
                                      void (*check)(const std::string&)) {
  QDialog dialog(parent);
  dialog.setWindowTitle(title);
  auto* editor = new widgets::Editor;
  editor->setTheme(themeOf(dialog));
  editor->setPlainText(qt(text));
  auto* message = new QLabel;
  message->setTextFormat(Qt::PlainText);
  message->setWordWrap(true);
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel |
                                       QDialogButtonBox::Open | QDialogButtonBox::Save);
  auto* layout = new QVBoxLayout(&dialog);
  for (QWidget* widget : std::initializer_list<QWidget*>{editor, message, buttons})
    layout->addWidget(widget);

  const QString filter =
      QObject::tr("%1 (*.%2);;All files (*)").arg(title, QFileInfo(fileName).suffix());
  QObject::connect(editor, &widgets::Editor::escaped, &dialog, &QDialog::reject);
  QObject::connect(buttons, &QDialogButtonBox::clicked, &dialog, [&](QAbstractButton* button) {
    try {
      message->clear();
      editor->setError(std::nullopt);
      switch (buttons->standardButton(button)) {
        case QDialogButtonBox::Ok: check(editor->text().toStdString()); return dialog.accept();
        case QDialogButtonBox::Open:
          if (const QString path = QFileDialog::getOpenFileName(&dialog, {}, {}, filter);
              !path.isEmpty())
            editor->setPlainText(qt(workbench::readText(path.toStdString())));
          return;
        case QDialogButtonBox::Save:
          if (const QString path = QFileDialog::getSaveFileName(&dialog, {}, fileName, filter);
              !path.isEmpty())
            workbench::writeFile(path.toStdString(), editor->text().toStdString(),
                                 workbench::noLoss);
          return;
        default: return dialog.reject();
      }
    } catch (...) {
      const Diagnostic failure = diagnosticOf(std::current_exception());
      editor->setError(failure.span);
      message->setText(inWords(failure));
    }
  });
  dialog.resize(680, 520);
  return dialog.exec() == QDialog::Accepted ? std::optional(editor->text().toStdString())
                                            : std::nullopt;
}

void showHelp(QWidget* parent) {
  auto* dialog = new QDialog(parent);
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setWindowTitle(QObject::tr("Spillway Help"));
  struct Manual : QTextBrowser {
    QVariant loadResource(int, const QUrl& name) override {
      for (const auto& [path, text] : embeddedFiles())
        if (qt(path) == name.path().mid(1)) return qt(text);
      return {};
    }
  };
  auto* page = new Manual;
  page->setSource(QUrl("qrc:/docs/student/window.md"));
  (new QVBoxLayout(dialog))->addWidget(page);
  dialog->resize(820, 620);
  dialog->show();
}

QLayout* withBrowser(QLineEdit* path, bool folder) {
  auto* browse = new QToolButton;
  browse->setText("…");
  browse->setAccessibleName(folder ? QObject::tr("Choose the folder")
                                   : QObject::tr("Choose the file"));
  QObject::connect(browse, &QToolButton::clicked, path, [path, folder] {
    const QString chosen = folder ? QFileDialog::getExistingDirectory(path->window())
                                  : QFileDialog::getOpenFileName(path->window());
    if (!chosen.isEmpty()) path->setText(chosen);
  });
  auto* row = new QHBoxLayout;
  row->addWidget(path);
  row->addWidget(browse);
  return row;
}

}  // namespace spillway::gui
