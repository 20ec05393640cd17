#include "ui/forms/rows_editor.h"

#include "ui/kit/basics/plain_text.h"
#include "ui/kit/basics/theme.h"
#include "ui/kit/basics/widgets.h"

#include <QAction>
#include <QBoxLayout>
#include <QDialog>
#include <QHeaderView>
#include <QLabel>
#include <QMenu>
#include <QPushButton>
#include <QStyledItemDelegate>
#include <QTableView>
#include <QTransposeProxyModel>

#include <utility>

namespace seedbed::ui {
namespace {

/// A preview that arrives during typing must not put the cell's old text back.
class UndisturbedCells : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void setEditorData(QWidget* editor, const QModelIndex& index) const override {
        if (!editor->hasFocus())
            QStyledItemDelegate::setEditorData(editor, index);
    }
};

QPushButton* addRowButton(QLayout& row, const char* name, const QString& text) {
    auto* button = named(name, new QPushButton(text));
    button->setAutoDefault(false);
    row.addWidget(button);
    return button;
}

} // namespace

RowsTable::RowsTable(Document& document, const SettingInfo& setting, RowsGuide guide)
    : Editor(document, setting),
      m_model(new RowsModel(setting, std::move(guide))),
      m_view(named("table:" + toQt(setting.key), toQt(setting.label), new QTableView)),
      m_problems(noteLabel("tableProblems")) {
    m_model->setParent(this);
    if (m_model->guide().hasManyCells) {
        auto* upright = new QTransposeProxyModel(this);
        upright->setSourceModel(m_model);
        m_view->setModel(upright);
    } else {
        m_view->setModel(m_model);
    }
    m_view->setItemDelegate(new UndisturbedCells(this));
    m_view->setSelectionMode(QTableView::SingleSelection);
    m_view->setTabKeyNavigation(false);
    m_view->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    m_view->horizontalHeader()->setMinimumSectionSize(6 * fontMetrics().height());
    m_view->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 5);
    m_problems->hide();
    auto* buttons = new QHBoxLayout;
    addButtons(*buttons);
    buttons->addStretch();
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(6, 4, 6, 4);
    column->addLayout(buttons);
    column->addWidget(m_problems);
    column->addWidget(m_view, 1);
    if (const QString& words = m_model->guide().legend; !words.isEmpty()) {
        QLabel* legend = noteLabel("tableLegend");
        say(*legend, words, Ink::Muted);
        column->addWidget(legend);
    }
    setFocusProxy(m_view);

    m_view
        ->addAction("Empty the cell", Qt::Key_Delete, this,
                    [this] { m_view->model()->setData(m_view->currentIndex(), QString()); })
        ->setShortcutContext(Qt::WidgetShortcut);
    m_view->setContextMenuPolicy(Qt::ActionsContextMenu);
    connect(m_model, &RowsModel::edited, this, [this](const SettingRows& rows) { change(rows, currentRow()); });
    connect(m_view->selectionModel(), &QItemSelectionModel::currentChanged, this, &RowsTable::enableButtons);
    connect(&document, &Document::changed, this, &Editor::follow);
    follow();
}

void RowsTable::addButtons(QLayout& row) {
    const QString noun = m_model->guide().noun;
    QPushButton* add = addRowButton(row, "addRow", "Add a " + noun);
    add->setToolTip(plainTip("It follows the chosen " + noun + ", and starts as a copy of it."));
    m_remove = addRowButton(row, "removeRow", "Remove");
    m_earlier = addRowButton(row, "moveEarlier", "Move earlier");
    m_later = addRowButton(row, "moveLater", "Move later");
    if (m_model->guide().hasManyCells)
        addRowButton(row, "addCell", "Add a setting")->setMenu(makeCellMenu());
    connect(add, &QPushButton::clicked, this, [this] {
        std::vector<SettingRow> rows(m_model->rows().begin(), m_model->rows().end());
        const std::size_t place = rows.empty() ? 0 : currentRow() + 1;
        rows.insert(rows.begin() + place, rows.empty() ? SettingRow() : SettingRow(rows[place - 1]));
        change(rows, place);
    });
    connect(m_remove, &QPushButton::clicked, this, [this] {
        std::vector<SettingRow> rows(m_model->rows().begin(), m_model->rows().end());
        rows.erase(rows.begin() + currentRow());
        change(rows, std::min(currentRow(), rows.size() - 1));
    });
    for (const auto& [button, step] : {std::pair(m_earlier, -1), {m_later, 1}})
        connect(button, &QPushButton::clicked, this, [this, by = step] {
            std::vector<SettingRow> rows(m_model->rows().begin(), m_model->rows().end());
            std::swap(rows[currentRow()], rows[currentRow() + by]);
            change(rows, currentRow() + by);
        });
}

QMenu* RowsTable::makeCellMenu() {
    auto* menu = new QMenu(this);
    for (const CellKind& cell : m_model->guide().cells)
        menu->addAction(asMenuText(cell.label), this, [this, name = cell.name] {
            const std::size_t row = currentRow();
            goTo(row, m_model->columnOf(name));
            m_view->setFocus();
        });
    return menu;
}

std::size_t RowsTable::currentRow() const {
    const QModelIndex current = m_view->currentIndex();
    if (!current.isValid())
        return m_model->rows().size() - 1;
    return m_model->guide().hasManyCells ? current.column() : current.row();
}

void RowsTable::goTo(std::size_t row, int column) {
    const int place = static_cast<int>(row);
    const QAbstractItemModel& shown = *m_view->model();
    m_view->setCurrentIndex(m_model->guide().hasManyCells ? shown.index(column, place) : shown.index(place, column));
    enableButtons();
}

void RowsTable::change(const SettingRows& rows, std::size_t current) {
    const QModelIndex before = m_view->currentIndex();
    const int column = std::max(m_model->guide().hasManyCells ? before.row() : before.column(), 0);
    document().endStep();
    commit(rows);
    document().endStep();
    showValue();
    goTo(current, column);
}

void RowsTable::enableButtons() {
    const bool chosen = m_view->currentIndex().isValid();
    m_remove->setEnabled(chosen);
    m_earlier->setEnabled(chosen && currentRow() > 0);
    m_later->setEnabled(chosen && currentRow() + 1 < m_model->rows().size());
}

void RowsTable::showValue() {
    m_model->setRows(std::get<SettingRows>(value()));
    enableButtons();
}

void RowsTable::markProblems(const std::vector<Problem>& problems) {
    sayProblems(*m_problems, info(), problems);
}

RowsEditor::RowsEditor(Document& document, const SettingInfo& setting, RowsGuide guide)
    : Editor(document, setting), m_guide(std::move(guide)), m_count(plainLabel()) {
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->addWidget(m_count, 1);
    QPushButton* button = addRowButton(*row, "edit", "Edit…");
    button->setAccessibleName("Edit " + toQt(setting.label));
    setFocusProxy(button);
    connect(button, &QPushButton::clicked, this, [this] { m_open ? m_open() : openWindow(); });
}

void RowsEditor::useTable(RowsTable& table, std::function<void()> open) {
    m_table = &table;
    m_open = std::move(open);
}

void RowsEditor::openWindow() {
    if (!m_table) {
        auto* dialog = new QDialog(this);
        dialog->setWindowTitle(toQt(info().label));
        QLabel* help = noteLabel("tableHelp");
        help->setText(toQt(info().help));
        m_table = new RowsTable(document(), info(), m_guide);
        m_table->markProblems(m_problems);
        columnIn(dialog, {help, {m_table, 1}});
        dialog->addAction("Undo", QKeySequence::Undo, &document(), &Document::undo);
        dialog->addAction("Redo", QKeySequence::Redo, &document(), &Document::redo);
        dialog->resize(52 * fontMetrics().height(), 22 * fontMetrics().height());
    }
    m_table->window()->show();
    m_table->window()->raise();
}

void RowsEditor::markProblems(const std::vector<Problem>& problems) {
    m_problems = problems;
    if (m_table)
        m_table->markProblems(problems);
}

void RowsEditor::showValue() {
    const std::size_t count = std::get<SettingRows>(value()).size();
    m_count->setText(count == 0 ? "none" : countText(count) + " " + (count == 1 ? m_guide.noun : m_guide.plural));
}

} // namespace seedbed::ui
