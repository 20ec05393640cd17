#include "ui/kit/views/figure_form.h"

#include "compute/base/core/error.h"
#include "ui/kit/basics/plain_text.h"
#include "ui/kit/basics/widgets.h"
#include "ui/kit/views/binning.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QListWidget>

#include <algorithm>

namespace seedbed::ui {
namespace {

QDoubleSpinBox* sizeBox(const char* name, const QString& label, Interval range, const QString& unit) {
    QDoubleSpinBox* box = named(name, label, new QDoubleSpinBox);
    box->setToolTip(label);
    box->setRange(range.low, range.high);
    box->setDecimals(0);
    box->setSuffix(" " + unit);
    return box;
}

/// A list of edges becomes those that are drawn. A count stays, and so does a mistake, which the dialog explains.
QString binsInEffect(const TitledPlot& plot, const FigureStyle& style) try {
    bool isCount = false;
    if (style.bins.toDouble(&isCount); isCount || style.bins.trimmed().isEmpty())
        return style.bins;
    FigureStyle binsAlone;
    binsAlone.bins = style.bins;
    binsAlone.looks = style.looks;
    QStringList edges;
    for (const double edge : binEdges(figureOf(plot, binsAlone).plot.content))
        edges << QString::number(edge, 'g', 4);
    return edges.size() < 2 ? style.bins : edges.join(", ");
} catch (const Error&) {
    return style.bins;
}

} // namespace

FigureForm::FigureForm(const TitledPlot& plot, FigureStyle& style, std::function<void()> edited)
    : m_style(style), m_edited(std::move(edited)), m_rows(new QFormLayout(this)) {
    const PlotContent& content = plot.content;
    m_rows->setContentsMargins({});
    addSize();
    addText("figureTitle", "Title", plot.title, style.title);
    addText("figureNote", "Subtitle", plot.note, style.note);
    addText("figureSample", "Sample", plot.footer, style.footer);
    const auto addAxis = [&](const QString& name, const PlotAxis& own, AxisStyle& axis) {
        addText(name + "Label", name + " label", own.title, axis.title);
        QCheckBox* log = makeBox(name + "Log", "Log", own.logarithmic, axis.logarithmic);
        log->setEnabled(content.images.empty() && content.lines.empty() && own.names.isEmpty());
        addRange(name, name + " range", axis.range, log);
    };
    addAxis("x", content.x, style.x);
    addAxis("y", content.y, style.y);
    if (content.series.size() > 1) {
        QCheckBox* shown = makeBox("withRatios", "Show", content.withRatios, style.withRatios);
        shown->setToolTip("A panel of each later curve over the first.");
        addRange("ratio", "Ratios", style.ratioRange, shown);
    }
    addBins(plot);
    addSeries(content);
}

void FigureForm::addSize() {
    QComboBox* choices = named("figureSize", "Size", new QComboBox);
    for (const NamedFigureSize& choice : figureSizes)
        choices->addItem(choice.name);
    choices->setPlaceholderText("Your own");
    QDoubleSpinBox* width = sizeBox("figureWidth", "Width", {30, 600}, "mm");
    QDoubleSpinBox* height = sizeBox("figureHeight", "Height", {30, 600}, "mm");
    QDoubleSpinBox* type = sizeBox("figureType", "Size of the type", {5, 48}, "pt");
    const auto fill = [=](FigureSize size) {
        width->setValue(size.widthMm);
        height->setValue(size.heightMm);
        type->setValue(size.typePoints);
    };
    const auto follow = [=, this] {
        m_style.size = {width->value(), height->value(), type->value()};
        const auto* same = std::ranges::find(figureSizes, m_style.size, &NamedFigureSize::size);
        const QSignalBlocker quiet(choices);
        choices->setCurrentIndex(same == figureSizes.end() ? -1 : static_cast<int>(same - figureSizes.begin()));
        m_edited();
    };
    fill(m_style.size);
    follow();
    for (const QDoubleSpinBox* box : {width, height, type})
        connect(box, &QDoubleSpinBox::valueChanged, this, follow);
    connect(choices, &QComboBox::currentIndexChanged, this, [fill](int index) { fill(figureSizes.at(index).size); });
    m_rows->addRow("Size", choices);
    m_rows->addRow(QString(), rowIn(nullptr, {width, height, type}));
}

void FigureForm::addText(const QString& name, const QString& label, const QString& own, std::optional<QString>& text) {
    m_rows->addRow(label, makeLine(name, label, text.value_or(own), [&text](const QString& typed) { text = typed; }));
}

void FigureForm::addRange(const QString& name, const QString& label, TypedRange& range, QCheckBox* box) {
    const auto makeEnd = [&](const char* end, const char* word, QString& text) {
        QLineEdit* line =
            makeLine(name + end, label + " " + word, text, [&text](const QString& typed) { text = typed; });
        line->setPlaceholderText(word);
        return line;
    };
    m_rows->addRow(label, rowIn(nullptr, {makeEnd("Low", "from", range.low), makeEnd("High", "to", range.high), box}));
}

void FigureForm::addBins(const TitledPlot& plot) {
    QLineEdit* bins =
        makeLine("figureBins", "Bins", m_style.bins, [this](const QString& typed) { m_style.bins = typed; });
    bins->setEnabled(canRebin(plot.content));
    bins->setPlaceholderText(bins->isEnabled() ? "merge 2, 3… or up to given edges" : "as its page sets them");
    bins->setToolTip(plainTip("2 merges the bins in pairs. A list such as 0.5, 1, 3, 10 gives edges, each of which "
                              "moves to the nearest that the plot has."));
    connect(bins, &QLineEdit::editingFinished, this,
            [this, bins, plot] { bins->setText(binsInEffect(plot, m_style)); });
    m_rows->addRow("Bins", bins);
}

void FigureForm::addSeries(const PlotContent& content) {
    QListWidget* list = named("figureSeries", "Curves", new QListWidget);
    list->setToolTip("Untick a curve to leave it out. Double-click its name to change it.");
    m_rows->addRow("Curves", list);
    for (const Series& series : content.series) {
        if (series.name.isEmpty())
            continue;
        const SeriesLook look =
            m_style.looks.contains(series.name) ? m_style.looks[series.name] : SeriesLook{series.name};
        auto* item = new QListWidgetItem(look.name, list);
        item->setData(Qt::UserRole, series.name);
        item->setData(Qt::DecorationRole, lightColourOf(series.ink));
        item->setFlags(item->flags() | Qt::ItemIsEditable);
        item->setCheckState(look.isShown ? Qt::Checked : Qt::Unchecked);
    }
    m_rows->setRowVisible(list, list->count() > 0);
    connect(list, &QListWidget::itemChanged, this, [this](const QListWidgetItem* item) {
        m_style.looks[item->data(Qt::UserRole).toString()] = {item->text(), item->checkState() == Qt::Checked};
        m_edited();
    });
}

QLineEdit* FigureForm::makeLine(const QString& name, const QString& label, const QString& text,
                                const std::function<void(const QString&)>& write) {
    QLineEdit* line = named(name, label, new QLineEdit(text));
    line->setCursorPosition(0);
    connect(line, &QLineEdit::textChanged, this, [this, write](const QString& typed) {
        write(typed);
        m_edited();
    });
    return line;
}

QCheckBox* FigureForm::makeBox(const QString& name, const QString& label, bool own, std::optional<bool>& choice) {
    QCheckBox* box = named(name, new QCheckBox(label));
    box->setChecked(choice.value_or(own));
    connect(box, &QCheckBox::toggled, this, [this, &choice](bool on) {
        choice = on;
        m_edited();
    });
    return box;
}

} // namespace seedbed::ui
