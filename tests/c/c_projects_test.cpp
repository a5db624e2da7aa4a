// C as a student hands it in: several files, headers, arguments and input, from the command line.
#include <QJsonArray>

#include "tests/app/command_driver.h"
#include "tests/rv32/engines.h"

namespace c_projects_test {

using namespace spillway::test;

class CProjectsTest : public CommandDriver {
  Q_OBJECT

  QString firstLineOf(const QString& command) { return spillway(command).err.section('\n', 0, 0); }

 private slots:
  void initTestCase() {
    const std::filesystem::path folder = sourcePath("tests/c/projects");
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder))
      if (entry.is_regular_file())
        write(entry.path().lexically_relative(folder).c_str(), contentsOf(entry).c_str());
  }

  void everyEnginePrintsWhatGccsBuildPrints_data() {
    QTest::addColumn<QString>("program");
    for (const char* program : {"library.c", "variadic.c", "symbols.c",
                                "several/main.c several/stack.c -I several/include -DFACTOR=2"})
      QTest::newRow(program) << program;
  }

  void everyEnginePrintsWhatGccsBuildPrints() {
    QFETCH(QString, program);
    SKIP_WITHOUT_X86_TOOLCHAIN();
    QProcess shell;
    shell.setWorkingDirectory(folder_.path());
    shell.start("sh", {"-c", "gcc -w -fwrapv " + program + " -lm && ./a.out one '2 3' < input"});
    QVERIFY(shell.waitForFinished());
    const QString expected = shell.readAllStandardOutput();
    QVERIFY(!expected.isEmpty());

    QStringList engines = {"--on interpreter",
                           "",
                           "-O0 -k 2",
                           "--ssa frontiers",
                           "--target textbook -k 3",
                           "--target rv32",
                           "--target rv32 --on interpreter",
                           "--target x86-64 -k 3",
                           "--target x86-64 --on interpreter",
                           "--target x86-64 --on machine",
                           "--target x86-64 --on machine --syntax intel -O0"};
    if (hasRv32Toolchain()) engines << "--on machine" << "--target rv32 --on machine -k 4";
    for (const QString& engine : engines) {
      QProcess process;
      process.setWorkingDirectory(folder_.path());
      const QString command = QString("run %1 %2 --check -- one \"2 3\"").arg(program, engine);
      const Result result =
          runSpillway(process, QProcess::splitCommand(command), read("input").toUtf8());
      QCOMPARE(engine + result.err + result.out, engine + expected);
    }
  }

  void aMessageShowsItsLineAndWhatItCameThrough() {
    write("sum.h", "#define HALF(x) ((x) / tow)\nint f(void) {\n\treturn HALF(4);\n}\n");
    write("sum.c", "\n#include \"sum.h\"\n");
    QCOMPARE(spillway("compile sum.c").err,
             "sum.h:3:9: 'tow' is not declared; 'HALF' is a macro, from line 1\n"
             "    3 | \treturn HALF(4);\n"
             "      | \t       ^~~~\n"
             "    1 | #define HALF(x) ((x) / tow)\n"
             "      |         ^~~~\n"
             "      included from sum.c:2\n");
  }

  void filesThatDisagreeAreRefused_data() {
    QTest::addColumn<QByteArray>("other");
    QTest::addColumn<QString>("message");
    QTest::newRow("twice") << QByteArray("int x = 2;")
                           << "two.c:1:5: 'x' is already defined on line 2 of the main file; make "
                              "one of them static, or extern";
    QTest::newRow("types") << QByteArray("double f(double n) { return n; }")
                           << "one.c:3:25: 'f' has other types on line 1 of two.c";
    QTest::newRow("static") << QByteArray("static int f(int n) { return n; }")
                            << "one.c:3:25: the function f is not defined, so this code can be "
                               "allocated but not run";
  }

  void filesThatDisagreeAreRefused() {
    QFETCH(QByteArray, other);
    write("one.c", "int f(int);\nint x = 1;\nint main(void) { return f(2); }\n");
    write("two.c", other);
    QTEST(firstLineOf("run one.c two.c"), "message");
  }

  void phisCanBePlacedByFrontiers() {
    write("loop.c", "int f(int n) { int s = 0; while (n) s += n--; return s; }");
    QCONTAINS(spillway("steps loop.c --stage ssa").out, "JOIN");
    const QString steps = spillway("steps loop.c --stage ssa --ssa frontiers").out;
    QVERIFY2(steps.contains("frontier") && !steps.contains("JOIN"), qPrintable(steps));
  }

  void aFaultNamesItsFile() {
    write("one.c", "int f(int);\nint main(void) { return f(0); }\n");
    write("two.c", "\n\nint f(int n) { return 1 / n; }");
    QCOMPARE(firstLineOf("run one.c two.c"), "two.c:3:1: division by zero");
    QCOMPARE(firstLineOf("run one.c two.c --on interpreter"), "two.c:3:23: division by zero");
  }

  void aHeaderIsReadAsItWasSaved() {
    write("odd.h", "\xEF\xBB\xBF#pragma once\r\n#define N \\\r\n 7\r\nint n = N;");
    write("odd.c", "#include \"odd.h\"\n#include \"./odd.h\"\nint main() { printf(\"%d\", n); }");
    QCOMPARE(spillway("run odd.c").out, "7");
  }

  void includingHasLimits() {
    write("loop.c", "#include \"loop.c\"\n");
    QCONTAINS(firstLineOf("compile loop.c"), "loop.c:1:10: headers include each other more than");
    write("none.c", "#include \"/dev/zero\"\n");
    QCONTAINS(firstLineOf("compile none.c"), "none.c:1:10: there is no file '/dev/zero'");
    for (int i = 0; i < 9; ++i)
      write(QString("%1.c").arg(i),
            QString("#include \"%1.c\"\n").arg(i + 1).repeated(10).toUtf8());
    write("9.c", "");
    QCONTAINS(firstLineOf("compile 0.c"), "there are more than 2000000 tokens");
  }

  void aLessonCarriesItsFiles() {
    write("gone/main.c", "#include <n.h>\nint f(void);\nint main() { printf(\"%d\", f() + N); }");
    write("gone/f.c", "int f(void) { return M; }");
    write("gone/include/n.h", "#define N 40");
    QCOMPARE(spillway("save gone/main.c gone/f.c -I gone/include -D M=2 -o kept.spillway").err, "");
    QVERIFY(QDir(folder_.filePath("gone")).removeRecursively());
    QCOMPARE(spillway("run kept.spillway").out, "42");
    QVERIFY(!read("kept.spillway").contains("gone"));
  }

  void aLessonReadsNothingFromTheDisk() {
    write("secret.h", "#error hunter2\n");
    const auto messageOf = [&](int version, const QJsonArray& lines, const QJsonArray& others) {
      QJsonObject source{{"name", folder_.filePath("a.c")}, {"lines", lines}};
      if (!others.isEmpty()) source["other-files"] = others;
      write("sly.spillway",
            QJsonDocument(QJsonObject{{"spillway-lesson", version}, {"source", source}}).toJson());
      return spillway("compile sly.spillway").err;
    };
    for (const QString& name : {QString("secret.h"), folder_.filePath("secret.h")}) {
      const QJsonArray including = {"#include \"" + name + '"', "int f() { return 1; }"};
      for (const QString& message : {messageOf(2, including, {}), messageOf(2, {"int n;"}, {name})})
        QVERIFY2(message.contains("secret.h") && !message.contains("hunter2"), qPrintable(message));
      // Version 1 passed over every header, so its lessons must do without them.
      QCOMPARE(messageOf(1, including, {}), "");
    }
  }
};

QTEST_GUILESS_MAIN(CProjectsTest)

}  // namespace c_projects_test

#include "c_projects_test.moc"
