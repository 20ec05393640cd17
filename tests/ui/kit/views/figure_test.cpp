#include "compute/base/core/files.h"
#include "compute/stages/seeding/seeding_stage.h"
#include "tests/support/pdf_text.h"
#include "tests/ui/window_driver.h"
#include "ui/kit/views/binning.h"
#include "ui/kit/views/figure_dialog.h"
#include "ui/kit/views/figure_form.h"
#include "ui/kit/views/plot.h"
#include "ui/kit/views/ratios.h"
#include "ui/kit/views/ticks.h"

#include <QApplication>
#include <QLineEdit>
#include <QSvgRenderer>
#include <QtTest/qtestkeyboard.h>

#include <cmath>

namespace seedbed::test {

class FigureTest : public QObject {
    Q_OBJECT

    /// In four bins from 0 to 4, of 10, 30, 20 and 20 particles.
    static ui::TitledPlot threeEfficiencies() {
        const auto curve = [](const char* name, std::array<std::uint64_t, 4> found) {
            ui::Series series{name, ui::SeriesStyle::Points};
            for (double low = 0; const std::uint64_t whole : {10, 30, 20, 20}) {
                series.data.push_back(ui::datumOf({low, low + 1}, Rate{found.at(series.data.size()), whole}));
                ++low;
            }
            return series;
        };
        return {"Efficiency",
                {},
                {.series = {curve("a", {10, 10, 0, 20}), curve("b", {5, 5, 5, 5}), curve("c", {1, 1, 1, 1})},
                 .withRatios = true}};
    }

    static ui::PlotContent styled(const ui::FigureStyle& style) {
        return figureOf(threeEfficiencies(), style).plot.content;
    }

private slots:
    void mergedRatesAddTheirCounts() {
        const ui::PlotContent pairs = styled({.bins = "2"});
        QCOMPARE(binEdges(pairs), (std::vector<double>{0, 2, 4}));
        QCOMPARE(pairs.series[0].data[0].y, 50.0); // and not the mean of 100% and 33%
        QCOMPARE(pairs.series[0].data[0].error->low, 100 * clopperPearson(20, 40).low);
        QCOMPARE(ratioPanel(pairs)->series[0].data[0].y, 0.5);
        QCOMPARE(binEdges(styled({.bins = "3.9, 0.8 2.2"})), (std::vector<double>{1, 2, 4}));
    }

    void noMergedBinLiesAcrossACut() {
        ui::PlotContent content = threeEfficiencies().content;
        content.bands = {{"not targets", {-HUGE_VAL, 1}}};
        QCOMPARE(mergedEdges(content, 2), (std::vector<double>{0, 1, 3, 4}));
    }

    void mergedMeansAreThoseOfAllTheValues() {
        // Of 1, 3 and of 5, 7, 9.
        const double error = 2 / std::sqrt(3.0);
        const ui::Series means{.data = {{{0, 1}, 2, Interval{1, 3}, {}, ui::BinMean{2}},
                                        {{1, 2}, 7, Interval{7 - error, 7 + error}, {}, ui::BinMean{3}}}};
        const ui::Datum all = ui::rebinned({.series = {means}}, std::array{0.0, 2.0}).series[0].data.at(0);
        QCOMPARE(all.y, 5.0);
        QCOMPARE(all.error->high, 5 + std::sqrt(2.0));
    }

    void ratiosAreToTheFirstCurveOnShow() {
        QCOMPARE(ratioPanel(styled({}))->series.at(1).data.size(), 3U); // a bin of 0 has none
        QCOMPARE(ratioPanel(styled({.looks = {{"a", {"a", false}}}}))->series.at(0).data.at(2).y, 0.2);
        QVERIFY(!ratioPanel(styled({.withRatios = false})));
        QCOMPARE(ratioPanel(styled({}))->y.title, "ratio to a");
        QCOMPARE(ratioPanel(styled({.looks = {{"a", {"a name too long to fit"}}}}))->y.title, "ratio to reference");
        QCOMPARE(ratioPanel(styled({}))->bands.at(0).name, "error of the reference, a");
    }

    void aShortLogAxisHasATickAtEveryDigit() {
        const ui::Ticks ticks = ui::ticksOf({.logarithmic = true}, {2.5, 45}, 5);
        QCOMPARE(ticks.major, (QList<double>{5, 10, 20}));
        QCOMPARE(ticks.minor, (QList<double>{3, 4, 6, 7, 8, 9, 30, 40}));
    }

    void aNarrowLogAxisHasEvenTicks() {
        QCOMPARE(ui::ticksOf({.logarithmic = true}, {0.14, 0.31}, 4).labels,
                 (QList<QString>{"0.15", "0.2", "0.25", "0.3"}));
        QCOMPARE(ui::ticksOf({.logarithmic = true}, {0.11, 0.55}, 8).labels,
                 (QList<QString>{"0.15", "0.2", "0.3", "0.4"}));
    }

    void typedEdgesBecomeThoseThatAreDrawn() {
        ui::FigureStyle style;
        const ui::FigureForm form(threeEfficiencies(), style, [] {});
        QLineEdit& bins = *form.findChild<QLineEdit*>("figureBins");
        for (const auto& [typed, left] : {std::pair("0.2 1.4 3.7", "0, 1, 4"), {"2", "2"}, {"1, x", "1, x"}}) {
            bins.setText(typed);
            QTest::keyClick(&bins, Qt::Key_Return);
            QCOMPARE(bins.text(), left);
            QCOMPARE(style.bins, left);
        }
    }

    void yFollowsWhatTheRangeOfXLeaves() {
        ui::TitledPlot plot = threeEfficiencies();
        plot.content.y.range = Interval{0, 105};
        const Interval y = *figureOf(plot, {.x = {.range = {"1", "3"}}}).plot.content.y.range;
        QVERIFY(y.low == 0 && y.high > 100 * clopperPearson(10, 30).high && y.high < 55);
    }

    void senselessFieldsAreRefused() {
        const auto refusal = [](const ui::FigureStyle& style) { return errorOf([&] { styled(style); }); };
        VERIFY_CONTAINS(refusal({.x = {.range = {"3", "1"}}}), "The range of x must rise");
        VERIFY_CONTAINS(refusal({.y = {.range = {"0,5"}}}), "'0,5' is no number");
        VERIFY_CONTAINS(refusal({.y = {.range = {"0"}, .logarithmic = true}}), "must start above 0");
        VERIFY_CONTAINS(refusal({.ratioRange = {"nan"}}), "is no number");
        VERIFY_CONTAINS(refusal({.bins = "0"}), "how many to merge");
        VERIFY_CONTAINS(refusal({.bins = "9, 10"}), "fall on one");
        VERIFY_CONTAINS(refusal({.size = {40, 40, 30}}), "no room");
    }

    void aSlideHasItsLegendRatiosAndSampleAsText() {
        Driver window({.study = smallExample(), .device = "reference"});
        window.showPage(jobs::booklet);
        window.settle();
        window.click("pin");
        window.bench().scenarios().rename(0, "<i>nominal");
        window.bench().document().setText("booklet.min_pt", "1.5");
        window.settle();
        const auto open = [&] {
            window.find<ui::Plot>("efficiencyEtaRatio").findChild<ui::PlotExport*>()->makeFigure();
        };
        open();
        window.find<QLineEdit>("figureTitle").setText("<b>%1 & co");
        window.find<QLineEdit>("xLow").setText("99");
        QVERIFY(!window.find<QWidget>("saveFigure").isEnabled());
        window.find<QLineEdit>("xLow").setText("-2");
        delete &window.find<QDialog>("figureDialog");
        open(); // with the same style
        window.choose("figureSize", "Paper, one column");

        const Folder folder;
        for (const char* name : {"figure.svg", "figure.pdf"}) {
            QTimer::singleShot(0, [&] { window.choosePath(folder.path() / name); });
            window.find<QPushButton>("saveFigure").click();
        }
        QVERIFY(QSvgRenderer(QString((folder.path() / "figure.svg").c_str())).isValid());
        const std::string svg = readFile(folder.path() / "figure.svg");
        for (const char* part : {"width=\"85.9", ">&lt;b&gt;%1 &amp; co<", ">&lt;i&gt;nominal<", ">current<",
                                 ">ratio to<", ">example:silicon, event 0 · targets: charged"})
            VERIFY_CONTAINS(svg, part);
        QVERIFY(svg.find("<image") == std::string::npos);
        SKIP_WITHOUT_PDFTOTEXT();
        VERIFY_CONTAINS(pdfText(folder.path() / "figure.pdf").toStdString(), "<b>%1 & co");
    }
};

SEEDBED_TEST_IN(FigureTest, QApplication)

} // namespace seedbed::test

#include "figure_test.moc"
