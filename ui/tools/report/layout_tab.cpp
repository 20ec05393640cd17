#include "ui/tools/report/layout_tab.h"

#include "ui/tools/report/sheets.h"

#include <QFormLayout>

namespace seedbed::ui {
namespace {

/// By SheetLayout.
constexpr std::array layoutHelp{
    "One page on each sheet.",
    "As many pages as fit on a sheet, framed for cutting. With two sides, each page has the "
    "next on its back.",
    "Two pages a side, in the order that reads when the sheets are stacked and folded once.",
    "A leaflet that folds in a zigzag at its marks. Further pages make further leaflets."};

QComboBox* sizeChooser(const QString& name, const QStringList& sizes) {
    QComboBox* chooser = named(name, new QComboBox);
    chooser->setEditable(true);
    chooser->setInsertPolicy(QComboBox::NoInsert);
    chooser->addItems(sizes);
    chooser->setToolTip("Choose a size, or type its width and height in mm, as in 200x280.");
    return chooser;
}

} // namespace

LayoutTab::LayoutTab(SheetLayout layout)
    : m_layout(layout),
      m_paper(sizeChooser("paper", {"A4", "A3", "Letter"})),
      m_pageSize(sizeChooser("pageSize", {"auto", "A4", "A5", "A6", "A7"})) {
    m_margin->setRange(0, 500);
    m_margin->setDecimals(1);
    m_margin->setSuffix(" mm");
    m_margin->setValue(usualMargin(layout));
    m_pages->setPlaceholderText("all, or as in 1,4,9-11");
    m_panels->setRange(2, 4);
    m_panels->setValue(Imposition().panels);

    QLabel* help = plainLabel(layoutHelp.at(static_cast<std::size_t>(m_layout)));
    QBoxLayout* column = columnIn(this, {help});
    auto* form = new QFormLayout;
    column->addLayout(form);
    form->addRow("P&aper", m_paper);
    form->addRow("Page &size", m_pageSize);
    form->addRow("&Margin", m_margin);
    form->addRow("Only &pages", m_pages);
    form->addRow(QString(), m_twoSided);
    form->addRow("Pa&nels a side", m_panels);
    form->setRowVisible(m_twoSided, m_layout == SheetLayout::Grid);
    form->setRowVisible(m_panels, m_layout == SheetLayout::Fold);
    column->addWidget(m_verdict);
    column->addStretch();
    column->addLayout(rowIn(nullptr, {m_preview, m_save}));
    for (QLabel* label : {help, m_verdict})
        label->setWordWrap(true);

    for (const QComboBox* chooser : {m_paper, m_pageSize})
        connect(chooser, &QComboBox::currentTextChanged, this, &LayoutTab::edited);
    connect(m_margin, &QDoubleSpinBox::valueChanged, this, &LayoutTab::edited);
    connect(m_pages, &QLineEdit::textChanged, this, &LayoutTab::edited);
    connect(m_twoSided, &QCheckBox::toggled, this, &LayoutTab::edited);
    connect(m_panels, &QSpinBox::valueChanged, this, &LayoutTab::edited);
    connect(m_preview, &QPushButton::clicked, this, &LayoutTab::previewWanted);
    connect(m_save, &QPushButton::clicked, this, &LayoutTab::saveWanted);
}

Imposition LayoutTab::imposition() const {
    return {m_layout,          m_paper->currentText().toStdString(), m_pageSize->currentText().toStdString(),
            m_margin->value(), m_pages->text().toStdString(),        m_twoSided->isChecked(),
            m_panels->value()};
}

void LayoutTab::validate(const std::shared_ptr<const Report>& report, const QString& reasonToWait) {
    QString problem;
    try {
        planSheets(imposition());
        requirePageList(imposition().pages);
        m_verdict->setText(report ? Sheets(report, imposition()).describe() + "." : QString());
    } catch (const InputError& error) {
        problem = error.what();
        m_verdict->setText(problem);
    }
    setInk(*m_verdict, problem.isEmpty() ? Ink::Text : Ink::Bad);
    const QString reason = problem.isEmpty() ? reasonToWait : problem;
    for (QPushButton* button : {m_preview, m_save}) {
        button->setEnabled(reason.isEmpty());
        button->setToolTip(plainTip(reason));
    }
}

} // namespace seedbed::ui
