#include "tests/support/test.h"
#include "ui/kit/basics/fitted_text.h"
#include "ui/kit/basics/theme.h"
#include "ui/kit/views/table_view.h"

#include <QApplication>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QScrollBar>
#include <QTableView>

namespace seedbed::test {

class UnclippedNumbersTest : public QObject {
    Q_OBJECT

    /// A cut number would look the same if its last digit were another, and yet not like a wholly different one.
    static void verifyNeverCut(const std::function<QImage(const QString& number, int width)>& picture) {
        int whole = 0, hidden = 0;
        for (int width = 12; width < 130; width += 3) {
            const QImage shown = picture("248888", width);
            const bool showsFirst = shown != picture("748888", width), showsLast = shown != picture("248881", width);
            QVERIFY2(showsFirst == showsLast, qPrintable(QString("cut at %1 pixels").arg(width)));
            ++(showsLast ? whole : hidden);
        }
        QVERIFY(whole > 0 && hidden > 0);
    }

    template <class Widget>
    static QImage pictureOfText(const QString& number, int width) {
        Widget widget(number);
        widget.setFixedSize(width, 24);
        return widget.grab().toImage();
    }

private slots:
    void initTestCase() { ui::adoptStyle(); }

    void aFittedTextHasOnlyWholeNumbers() {
        const QFontMetricsF metrics(QApplication::font());
        const QString text = "1,248 lost of -3.5e-07 in 96.6%";
        const QStringList numbers{"1,248", "-3.5e-07", "96.6"};
        for (const Qt::TextElideMode mode : {Qt::ElideLeft, Qt::ElideMiddle, Qt::ElideRight}) {
            for (int width = 0; width < metrics.horizontalAdvance(text); ++width) {
                const QString shown = ui::fitted(metrics, text, width, mode);
                QVERIFY(metrics.horizontalAdvance(shown) <= width + 1);
                for (const QString& part : shown.split(QRegularExpression("[ …%]")))
                    QVERIFY2(!part.contains(QRegularExpression("\\d")) || numbers.contains(part), qPrintable(shown));
            }
        }
        QCOMPARE(ui::fitted(metrics, text, 1000), text);
        QCOMPARE(ui::fitted(metrics, "3", 1), "");
        QCOMPARE(ui::fitted(metrics, "0.12389999", metrics.horizontalAdvance("≈0.124") + 1), "≈0.124");
        QCOMPARE(ui::abridged("at line 248 of", 10), "at line …");
    }

    void aLabelAndABoxShowAllOfANumberOrNone() {
        verifyNeverCut(pictureOfText<QLabel>);
        verifyNeverCut(pictureOfText<QLineEdit>);
    }

    void aTablesEdgeCutsNoNumber() {
        for (const bool scrolled : {false, true}) {
            verifyNeverCut([scrolled](const QString& number, int width) {
                ui::TableView table("");
                const std::vector<std::uint32_t> cut{number.toUInt()}, other{5};
                Table columns;
                columns.set("a", scrolled ? cut : other);
                columns.set("b", scrolled ? other : cut);
                table.setTable(columns);
                QTableView& view = *table.view();
                view.horizontalHeader()->resizeSection(scrolled ? 0 : 1, 120);
                view.horizontalHeader()->resizeSection(scrolled ? 1 : 0, 100);
                table.setFixedSize(100 + width, 150);
                table.show();
                QApplication::processEvents();
                view.horizontalScrollBar()->setValue(scrolled ? view.horizontalScrollBar()->maximum() : 0);
                return view.viewport()->grab().toImage();
            });
        }
    }
};

SEEDBED_TEST_IN(UnclippedNumbersTest, QApplication)

} // namespace seedbed::test

#include "unclipped_numbers_test.moc"
