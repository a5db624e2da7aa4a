// The zip for Gradescope, unpacked and run as that site does it.
#include <QJsonArray>

#include "app/workbench/teach/download.h"
#include "tests/app/command_driver.h"

namespace autograder_test {

using namespace spillway;
using namespace spillway::test;

class AutograderTest : public CommandDriver {
  Q_OBJECT

  QStringList packed_;

  QJsonObject upload(const QByteArray& users, const std::map<QString, QString>& files) {
    QDir(folder_.filePath("site/submission")).removeRecursively();
    QFile::remove(folder_.filePath("site/results/results.json"));
    for (const auto& [name, text] : files) write("site/submission/" + name, text.toUtf8());
    write("site/submission_metadata.json",
          R"({"id": 7, "assignment": {"total_points": "20.0"}, "users": [)" + users + "]}");
    QProcess site;
    site.setProcessEnvironment({});
    site.start("/bin/sh", {folder_.filePath("site/run_autograder")});
    site.waitForFinished(-1);
    return QJsonDocument::fromJson(read("site/results/results.json").toUtf8()).object();
  }

  static constexpr const char* kAda =
      R"({"name": "Ada King", "email": "ada@example.edu", "sid": "20231234", "id": 1})";

 private slots:
  void initTestCase() {
    write("class.csv",
          "First Name,Last Name,SID,Email,Role\nAda,King,20231234,ada@example.edu,Student\nAlan,"
          "Turing,20235678,alan@example.edu,Student\n");
    const Result set = spillway(
        "exercise liveness --roster class.csv --seed 3 --as svg -o week --autograder gradescope");
    QVERIFY2(set.status == 0, qPrintable(set.err));
    workbench::Download zip(folder_.filePath("week/autograder.zip").toStdString(), {});
    for (const workbench::Download::File& file : zip.files()) {
      packed_ << file.path.c_str();
      write("site/source/" + packed_.back(), QByteArray::fromStdString(zip.read(file, 500)));
    }
    write("site/run_autograder", read("site/source/run_autograder").toUtf8());
  }

  void itHasItsOwnCLibraryAndNoKey() {
    QVERIFY(packed_.contains("setup.sh") && packed_.contains("lib/libc.so.6"));
    QCOMPARE(packed_.filter("key") + packed_.filter("seed"), QStringList());
  }

  void eachStudentIsMarkedOnTheirOwnProblem() {
    const QString key = read("week/keys/ada-king-20231234.txt");
    QCOMPARE(
        upload(kAda, {{"a folder/my answer.txt", key}, {"note.txt", "Sorry it is late."}})["score"],
        20);
    const QJsonObject copied =
        upload(R"({"name": "Alan Turing", "email": "alan@example.edu"})", {{"ada-king.txt", key}});
    QVERIFY(copied["score"].toDouble(99) < 20);
  }

  void whatIsRightIsNotShownUntilTheGradesArePublished() {
    const QJsonObject results = upload(kAda, {{"answer.txt", "in 1: nobody\nout 1: nobody\n"}});
    QCOMPARE(results["score"], 0);
    QCOMPARE(results["output"].toString().count('\n'), 0);
    QVERIFY(!results["output"].toString().contains("live"));
    QCOMPARE(results["tests"].toArray().size(), 1);
    QCOMPARE(results["tests"][0]["visibility"], "after_published");
  }

  void strangersAndGroupsAreToldWhyTheyAreNotMarked() {
    const std::map<QString, QString> files = {
        {"answer.txt", read("week/keys/ada-king-20231234.txt")}};
    for (const QByteArray& users :
         {QByteArray(R"({"name": "Eve Other", "email": "eve@example.edu", "sid": "20231234"})"),
          kAda + QByteArray(",") + kAda}) {
      const QJsonObject results = upload(users, files);
      QCOMPARE(results["score"], 0);
      QVERIFY(results["output"].toString().startsWith("Not marked"));
      QVERIFY(!results["output"].toString().contains("Ada"));
    }
  }

  void anotherFileOfThatNameIsKept() {
    write("other/autograder.zip", "mine");
    QCOMPARE(spillway("exercise liveness --as svg -o other --autograder gradescope").status, 2);
    QCOMPARE(read("other/autograder.zip"), "mine");
  }
};

QTEST_GUILESS_MAIN(AutograderTest)

}  // namespace autograder_test

#include "autograder_test.moc"
