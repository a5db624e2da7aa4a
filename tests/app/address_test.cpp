// An address holds a whole example at a step.
#include "app/workbench/session/address.h"

#include <QTest>

#include "app/workbench/samples.h"

namespace address_test {

using namespace spillway;
using namespace spillway::workbench;

class AddressTest : public QObject {
  Q_OBJECT

 private slots:
  void everySampleComesBackAtItsStep() {
    for (const Sample& sample : samples()) {
      if (sample.file.ends_with(".sw")) continue;
      Session given({.pictures = false});
      given.open(Opening::of(sample));
      given.goTo(given.stepCount() / 2);
      Session opened({.pictures = false});
      opened.open(openingAt(addressOf(given)));
      QCOMPARE(opened.document().source().text, sample.text());
      QCOMPARE(opened.sentence(), given.sentence());
      QCOMPARE(opened.run().compilation->assembly, given.run().compilation->assembly);
      QCOMPARE(addressOf(opened), addressOf(given));
    }
  }

  void choicesAndOtherFilesTravelToo() {
    Session session({.pictures = false});
    session.open(openingAt("source=a:=1;b:=a+1;print%20a,b&k=2&choose=select%20a%20r2&step=last"));
    QCOMPARE(session.step() + 1, session.stepCount());
    QCOMPARE(openingAt(addressOf(session)).options.choices,
             std::vector<std::string>{"select a r2"});

    Source source{"m.c", "#include \"n.h\"\nint main() { return N; }"};
    source.carried = {{"n.h", "#define N 4\n"}};
    session.open(Opening::of(source));
    QCOMPARE(openingAt(addressOf(session)).lesson.source.carried, source.carried);
  }

  void aDamagedAddressIsRefused() {
    for (const char* address :
         {"k=3", "source=%", "source=%zz", "source=a&source=b", "source=a&stage=link",
          "source=a&step=0", "source=a&colour=red", "source=a&format=cobol"})
      QVERIFY_THROWS_EXCEPTION(UsageError, openingAt(address));
  }
};

QTEST_GUILESS_MAIN(AddressTest)

}  // namespace address_test

#include "address_test.moc"
