#include "compute/stages/tracks/following_stage.h"
#include "tests/ui/window_driver.h"
#include "ui/kit/basics/theme.h"
#include "ui/shell/panel.h"
#include "ui/shell/result_tab.h"
#include "ui/tools/sweep/sweep_window.h"

#include <QApplication>
#include <QLabel>
#include <QPaintEngine>
#include <QPainter>
#include <QPushButton>
#include <QScrollArea>
#include <QTabWidget>
#include <QTableView>
#include <QTextEdit>

namespace seedbed::test {
namespace {

struct PaintedText {
    QString text;
    QRect place;
    bool isCut = false; ///< by the painter's clip
};

/// Has one widget paint itself, and notes the text. A plot's ticks and legends come as pixels, and are not seen.
class TextRecorder : public QPaintDevice, QPaintEngine {
public:
    explicit TextRecorder(QWidget& widget) : QPaintEngine(AllFeatures), m_widget(widget) {
        widget.render(this, {}, {}, {});
    }

    const std::vector<PaintedText>& texts() const { return m_texts; }

private:
    QPaintEngine* paintEngine() const override { return const_cast<TextRecorder*>(this); }
    int metric(PaintDeviceMetric which) const override {
        switch (which) {
        case PdmWidth:
            return m_widget.width();
        case PdmHeight:
            return m_widget.height();
        case PdmDevicePixelRatio:
            return 1;
        case PdmDevicePixelRatioScaled:
            return static_cast<int>(devicePixelRatioFScale());
        default:
            return m_widget.logicalDpiY();
        }
    }

    bool begin(QPaintDevice* /*device*/) override { return true; }
    bool end() override { return true; }
    Type type() const override { return User; }
    void updateState(const QPaintEngineState& /*state*/) override {}
    void drawPath(const QPainterPath& /*path*/) override {}
    void drawPolygon(const QPointF* /*points*/, int /*count*/, PolygonDrawMode /*mode*/) override {}
    void drawPixmap(const QRectF& /*to*/, const QPixmap& /*pixmap*/, const QRectF& /*from*/) override {}
    void drawTextItem(const QPointF& origin, const QTextItem& item) override {
        const QString text = item.text().trimmed();
        const QRectF line(0, -item.ascent(), item.width(), item.ascent() + item.descent());
        const QRectF letters = QFontMetricsF(item.font()).tightBoundingRect(item.text()) & line;
        const QRectF ink = letters.translated(origin).adjusted(1, 1, -1, -1);
        if (!text.isEmpty() && !ink.isEmpty())
            m_texts.push_back({text, painter()->deviceTransform().mapRect(ink).toRect(),
                               painter()->hasClipping() && !painter()->clipBoundingRect().contains(ink)});
    }

    const QWidget& m_widget;
    std::vector<PaintedText> m_texts;
};

template <class Ancestor>
const Ancestor* enclosing(const QWidget* widget) {
    while (widget && !qobject_cast<const Ancestor*>(widget))
        widget = widget->parentWidget();
    return static_cast<const Ancestor*>(widget);
}

bool isScrolledAway(const QWidget& widget, const QRect& place) {
    const auto* area = enclosing<QAbstractScrollArea>(&widget);
    if (!area)
        return false;
    const QRect inArea = place.translated(widget.mapTo(area, QPoint()));
    return inArea.top() < area->viewport()->y() || inArea.bottom() > area->viewport()->geometry().bottom();
}

QString faultOf(const QWidget& widget, const PaintedText& painted) {
    const QString own = widget.property("text").toString() + widget.property("placeholderText").toString();
    if (painted.text.contains(u'…') && !own.contains(u'…'))
        return "is shortened";
    const bool isAway = isScrolledAway(widget, painted.place);
    const bool isViewport = qobject_cast<QAbstractScrollArea*>(widget.parent()) != nullptr;
    if ((painted.isCut || !widget.rect().contains(painted.place)) && !(isAway && isViewport))
        return "is cut";
    for (const QPoint corner : {painted.place.topLeft(), painted.place.bottomRight()}) {
        const QWidget* onTop = widget.window()->childAt(widget.mapTo(widget.window(), corner));
        if (!isAway && onTop != &widget && !widget.testAttribute(Qt::WA_TransparentForMouseEvents))
            return "is covered";
    }
    return {};
}

/// Tables and documents scroll both ways, and a progress bar paints its text in two halves, so they are left out.
QStringList findClippedText(const QWidget& window) {
    QStringList faults;
    for (QWidget* widget : window.findChildren<QWidget*>()) {
        if (!widget->isVisible() || widget->window() != &window || enclosing<QTableView>(widget) ||
            enclosing<QTextEdit>(widget) || widget->inherits("QCustomPlot") || widget->inherits("QProgressBar"))
            continue;
        const TextRecorder recorder(*widget);
        for (const PaintedText& painted : recorder.texts())
            if (const QString fault = faultOf(*widget, painted); !fault.isEmpty())
                faults << "“" + painted.text + "” " + fault;
        // The lines that have no room are not even painted.
        if (const auto* label = qobject_cast<QLabel*>(widget);
            label && label->wordWrap() && label->heightForWidth(label->width()) > label->height())
            faults << "“" + label->text() + "” has lost a line";
        if (widget->objectName() == "qt_toolbar_ext_button")
            faults << "the toolbar hides controls";
    }
    return faults;
}

} // namespace

class ClippedTextTest : public QObject {
    Q_OBJECT

    QStringList m_faults;

    void look(Driver& window, const QString& where) {
        window.settle();
        for (const QString& fault : findClippedText(window))
            m_faults << QString("%1, %2 wide: %3").arg(where).arg(window.width()).arg(fault);
    }

    void lookAtEveryTab(Driver& window) {
        for (int page = 0; page < window.tabs().count(); ++page) {
            window.tabs().setCurrentIndex(page);
            const QString name = window.tabs().tabText(page);
            look(window, name);
            for (QTabWidget* tabs : window.tabs().currentWidget()->findChildren<QTabWidget*>()) {
                for (int tab = 1; tabs->isVisible() && tab < tabs->count(); ++tab) {
                    tabs->setCurrentIndex(tab);
                    look(window, name + ", " + tabs->tabText(tab));
                }
                tabs->setCurrentIndex(0);
            }
        }
    }

private slots:
    void initTestCase() { ui::adoptStyle(); }

    void eachKindOfFaultIsFound() {
        QWidget window;
        auto* label = new QLabel("Least momentum", &window);
        auto* button = new QPushButton("Preview", &window);
        const auto faultsWith = [&](const QRect& labelPlace, const QRect& buttonPlace = {0, 100, 120, 30}) {
            label->setGeometry(labelPlace);
            button->setGeometry(buttonPlace);
            return findClippedText(window).join("; ");
        };
        window.resize(300, 200);
        window.show();
        QCOMPARE(faultsWith({0, 0, 200, 30}), "");
        QCOMPARE(faultsWith({0, 0, 50, 30}), "“Least momentum” is cut");
        QCOMPARE(faultsWith({0, 0, 200, 5}), "“Least momentum” is cut");
        QCOMPARE(faultsWith({0, 0, 200, 30}, {0, 100, 25, 30}), "“Preview” is cut");
        QCOMPARE(faultsWith({0, 0, 200, 30}, {50, 0, 120, 30}), "“Least momentum” is covered");
        QCOMPARE(faultsWith({250, 0, 200, 30}), "“Least momentum” is covered");
        label->setText("Of 123456 hits");
        QCOMPARE(faultsWith({0, 0, 50, 30}), "“Of …” is shortened");
        label->setWordWrap(true);
        VERIFY_CONTAINS(faultsWith({0, 0, 60, 16}).toStdString(), "has lost a line");
    }

    /// The palette changes no size, so one serves.
    void noPageTabOrPanelHasAny() {
        const Folder profile;
        Driver window({.study = smallExample().setText("example.events", "2").setText("example.particles", "40"),
                       .device = "reference"},
                      profile.path().c_str());
        window.showPage(jobs::tracks);
        window.settle();
        window.click("pin");
        window.bench().document().setText("booklet.min_pt", "2");
        window.settle();
        window.goAndWait();
        waitUntil([&] { return !window.resultTab().isBusy(); });
        for (QAbstractButton* more : window.findChildren<QAbstractButton*>("more"))
            more->setChecked(true);
        // The panels are equally wide, so the last one stands for all beside the pages.
        for (ui::Panel* panel : window.panels()) {
            panel->show();
            look(window, panel->windowTitle());
        }
        lookAtEveryTab(window);
        QCOMPARE(window.size(), QSize(1366, 768));
        window.resize(1920, 1080);
        lookAtEveryTab(window);

        ui::SweepWindow& sweeps = ui::SweepWindow::open(window.bench(), window);
        sweeps.resize(1366, 738);
        window.settle();
        m_faults << findClippedText(sweeps);
        window.trigger("Report…");
        window.settle();
        m_faults << findClippedText(window.find<QWidget>("reportDialog"));
        for (const QString& fault : std::as_const(m_faults))
            qWarning().noquote() << fault;
        QVERIFY(m_faults.isEmpty());
    }
};

SEEDBED_TEST_IN(ClippedTextTest, QApplication)

} // namespace seedbed::test

#include "clipped_text_test.moc"
