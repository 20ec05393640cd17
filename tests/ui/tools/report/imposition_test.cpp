#include "tests/support/test.h"
#include "ui/tools/report/imposition.h"

#include <utility>

namespace seedbed::test {

class ImpositionTest : public QObject {
    Q_OBJECT

    using enum ui::SheetLayout;

    /// "8|1 2|7", with _ for a blank.
    static std::string orderOf(const ui::Imposition& imposition, std::size_t pageCount) {
        std::string text;
        for (const ui::SheetSide& side : ui::impose(imposition, ui::listedPages(imposition.pages, pageCount)))
            for (const char* before = text.empty() ? "" : " "; const auto& page : side)
                text += std::exchange(before, "|") + (page ? std::to_string(*page + 1) : "_");
        return text;
    }

    static std::string problemOf(const ui::Imposition& imposition) {
        return errorOf([&] { orderOf(imposition, 12); });
    }

private slots:
    void pagesComeInTheOrderThatReads() {
        QCOMPARE(orderOf({Pages}, 3), "1 2 3");
        QCOMPARE(orderOf({Booklet}, 8), "8|1 2|7 6|3 4|5");
        QCOMPARE(orderOf({Booklet}, 5), "_|1 2|_ _|3 4|5");
        QCOMPARE(orderOf({Booklet}, 1), "_|1 _|_");
        QCOMPARE(orderOf({Grid}, 6), "1|2|3|4 5|6|_|_");
        QCOMPARE(orderOf({.layout = Grid, .twoSided = true}, 10), "1|3|5|7 4|2|8|6 9|_|_|_ _|10|_|_");
        QCOMPARE(orderOf({.layout = Fold, .panels = 2}, 4), "4|1 2|3");
        QCOMPARE(orderOf({Fold}, 8), "5|6|1 2|3|4 _|_|7 8|_|_");
        QCOMPARE(orderOf({.layout = Fold, .panels = 4}, 8), "6|7|8|1 2|3|4|5");
    }

    void aPageListPicksAndOrders() {
        QCOMPARE(orderOf({.pages = "4, 1,9-11"}, 12), "4 1 9 10 11");
        QCOMPARE(orderOf({.layout = Booklet, .pages = "2,10-"}, 12), "12|2 10|11");
        for (const char* list : {"0", "3-2", "1,,2", "-3", "two", "1 2", "99999999999999999999"})
            VERIFY_CONTAINS(problemOf({.pages = list}), "no page or rising range");
        for (const char* list : {"13", "1-13", "13-"})
            VERIFY_CONTAINS(problemOf({.pages = list}), "There is no page 13");
    }

    void aGridHoldsAsManyAsFitEvenlySpaced() {
        const ui::SheetPlan plan =
            ui::planSheets({.layout = Grid, .paper = "250x250", .pageSize = "70x100", .margin = 10});
        QCOMPARE(plan.places.size(), 6U);
        QCOMPARE(plan.places.front(), QRectF(15, 20, 70, 100));
        QCOMPARE(plan.places.back(), QRectF(165, 130, 70, 100));
        // Upright, A3 would take nine.
        QCOMPARE(ui::planSheets({.layout = Grid, .paper = "A3", .pageSize = "A7"}).places.size(), 10U);
        QCOMPARE(ui::planSheets({.layout = Grid, .pageSize = "A6", .margin = 0}).places.size(), 4U);
    }

    void pagesKeepInsideTheMarginsAndOffTheFolds() {
        for (const char* paper : {"A4", "a3", "Letter", "400 x 300 mm"}) {
            for (const ui::SheetLayout layout : {Pages, Grid, Booklet, Fold}) {
                const ui::SheetPlan plan = ui::planSheets({.layout = layout, .paper = paper, .margin = 6});
                const QRectF inside = QRectF({}, plan.sheet).adjusted(5.999, 5.999, -5.999, -5.999);
                for (const QRectF& place : plan.places) {
                    QVERIFY(inside.contains(place));
                    for (const double fold : plan.folds)
                        QVERIFY(fold < place.left() || fold > place.right());
                }
            }
        }
        QCOMPARE(ui::planSheets({Fold}).folds, (std::vector<double>{99, 198}));
    }

    void whatDoesNotFitIsRefused() {
        VERIFY_CONTAINS(problemOf({.pageSize = "A4"}), "do not fit the 182 × 269 mm inside the margins");
        QCOMPARE(problemOf({.pageSize = "A4", .margin = 0}), "");
        VERIFY_CONTAINS(problemOf({.layout = Booklet, .pageSize = "A5"}), "do not fit");
        VERIFY_CONTAINS(problemOf({.layout = Fold, .paper = "A5", .panels = 4}), "too small to read");
        VERIFY_CONTAINS(problemOf({.margin = 200}), "too small to read");
        VERIFY_CONTAINS(problemOf({.margin = -1}), "The margin cannot be");
        VERIFY_CONTAINS(problemOf({.layout = Fold, .panels = 5}), "2, 3 or 4");
        for (const char* paper : {"", "B5", "0x100", "210", "1.2.3x100", "6000x100"})
            VERIFY_CONTAINS(problemOf({.paper = paper}), "size cannot be");
    }
};

SEEDBED_TEST(ImpositionTest)

} // namespace seedbed::test

#include "imposition_test.moc"
