#include "compute/input/archives/extras.h"
#include "compute/stages/fold/histograms.h"
#include "tests/compute/stages/fold/folding.h"
#include "tests/support/python.h"

namespace seedbed::test {

class HistogramsTest : public QObject {
    Q_OBJECT

    static std::vector<Histogram> histogramsBy(const Texts& by, const Texts& values = {"count()"}) {
        constexpr std::uint64_t id = 900719925490876416;
        const Table table{{"a", std::vector{-1.0F, 0.05F, 0.06F, 0.25F, 7.0F, NAN}},
                          {"b", std::vector{1.0F, 2.0F, 4.0F, 8.0F, 16.0F, 32.0F}},
                          {"n", std::vector{5, -2, 5, 5, -2, 5}},
                          {"id", std::vector{id, id + 1, id, id, id, id}},
                          {"word", Column::text(Texts{"φ\"", "=1", "=1", "=1", "=1", "=1"})}};
        Host host;
        return histogramsOf(foldOn(host, foldStudy(by, values), table));
    }

private slots:
    void emptyAndOutlyingBinsHaveTheirPlaces() {
        const Histogram counts = histogramsBy({"bin(a, 3, 0, 0.3)", "n"}).front();
        QCOMPARE(counts.values, (std::vector<double>{0, 1, 1, 1, 0, 0, 0, 1, 1, 0}));
        QCOMPARE(counts.rowsWithoutKey, 1U);
    }

    void whatIsNoHistogramIsRefused() {
        VERIFY_CONTAINS(errorOf([] { histogramsBy({}); }), "fold.by");
        VERIFY_CONTAINS(errorOf([] { histogramsBy({"bin(a, 3000, 0, 1)", "bin(b, 3000, 0, 1)", "n"}); }),
                        "16,777,216 bins");
    }

    void pythonsHistLoadsThem() {
        const Folder folder;
        const auto save = [&](const char* name, const std::vector<Histogram>& histograms) {
            writeFile(folder.path() / name, [&](const ByteSink& write) { printUhi(histograms, write); });
        };
        save("one.json",
             histogramsBy({"bin(a, 3, 0, 0.3)"}, {"count()", "sum(b)", "mean(b)", "max(b)", "mean(b > 3)"}));
        save("three.json", histogramsBy({"n", "id", "word"}));
        const auto printed = runPython(extrasFolder() / "bin/python", "hist", R"python(
import json, uhi.io.json, uhi.schema
def load(name):
    uhi.schema.validate(json.load(open(name)))
    with open(name) as file:
        return {key: hist.Hist(h) for key, h in json.load(file, object_hook=uhi.io.json.object_hook).items()}
one = load("one.json")
assert one["count()"].axes[0] == hist.axis.Regular(3, 0, 0.3, name="a", label="a")
print(one["count()"].values(flow=True).tolist(), one["sum(b)"].values().tolist(), one["max(b)"].values().tolist())
for name in "mean(b)", "mean(b > 3)":
    first = one[name][0]
    print(first.count, first.value, round(first.variance, 9), one[name][1].count)
three = load("three.json")["count()"]
print([list(axis) for axis in three.axes], three[hist.loc(5), "900719925490876416", "=1"], three.sum())
)python",
                                       folder.path());
        if (!printed)
            QSKIP("there is no Python with hist; ./dev extras installs one");
        QCOMPARE(*printed, "[1, 2, 0, 1, 1] [6.0, 0.0, 8.0] [4.0, nan, 8.0]\n"
                           "2.0 3.0 2.0 0.0\n"
                           "2.0 0.5 0.5 0.0\n"
                           "[[-2, 5], ['900719925490876416', '900719925490876417'], ['=1', 'φ\"']] 3 6.0\n");
    }
};

} // namespace seedbed::test

using seedbed::test::HistogramsTest;
SEEDBED_TEST(HistogramsTest)
#include "histograms_test.moc"
