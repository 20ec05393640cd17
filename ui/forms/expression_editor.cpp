#include "ui/forms/expression_editor.h"

#include "compute/base/core/text.h"
#include "compute/base/settings/value_text.h"
#include "ui/forms/family_lines.h"
#include "ui/kit/basics/plain_text.h"

#include <QBoxLayout>

namespace seedbed::ui {
namespace {

/// `--set` takes a list with commas, so people type one into a box too.
std::vector<std::string> requireOneEach(std::vector<std::string> entries) {
    for (const std::string& entry : entries)
        if (splitOutsideBrackets(entry, ',').size() > 1)
            throw InputError("'" + entry + "' is a list", "Put each entry in a box of its own, without the comma");
    return entries;
}

} // namespace

ExpressionEditor::ExpressionEditor(Document& document, const SettingInfo& setting, Vocabulary vocabulary,
                                   QStringList hints, std::size_t mostEntries)
    : Editor(document, setting),
      m_vocabulary(std::move(vocabulary)),
      m_hints(std::move(hints)),
      m_mostEntries(mostEntries) {
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(2);
    showBoxes(1);
    setFocusProxy(m_boxes.front());
}

std::vector<ExpressionBox*> ExpressionEditor::filledBoxes() const {
    std::vector<ExpressionBox*> filled = m_boxes;
    std::erase_if(filled, [](const ExpressionBox* box) { return box->text().trimmed().isEmpty(); });
    return filled;
}

void ExpressionEditor::showBoxes(std::size_t count) {
    while (m_boxes.size() < count) {
        auto* box = new ExpressionBox(m_vocabulary);
        box->setPlaceholderText(m_hints.value(std::ssize(m_boxes), m_hints.back()));
        box->setAccessibleName(toQt(info().label) + (m_boxes.empty() ? "" : QString(" %1").arg(m_boxes.size() + 1)));
        layout()->addWidget(box);
        if (!m_boxes.empty())
            setTabOrder(m_boxes.back(), box);
        connect(box, &QLineEdit::textEdited, this, &ExpressionEditor::commitBoxes);
        m_boxes.push_back(box);
    }
    for (std::size_t i = 0; i < m_boxes.size(); ++i)
        m_boxes[i]->setVisible(i < count || m_boxes[i]->hasFocus());
}

void ExpressionEditor::fitBoxes() {
    const std::vector<ExpressionBox*> filled = filledBoxes();
    const std::size_t used = filled.empty() ? 0 : std::ranges::find(m_boxes, filled.back()) - m_boxes.begin() + 1;
    showBoxes(used < m_mostEntries ? used + 1 : used);
}

void ExpressionEditor::showValue() {
    QStringList entries;
    if (info().isFamily()) {
        entries = linesOfFamily(study(), info());
    } else if (const Value& value = study().value(info().key); info().type == ValueType::Texts) {
        for (const std::string& entry : std::get<std::vector<std::string>>(value))
            entries.push_back(toQt(entry));
    } else {
        entries.push_back(toQt(std::get<std::string>(value)));
    }
    showBoxes(std::max<std::size_t>(entries.size(), 1));
    for (qsizetype i = 0; ExpressionBox * box : m_boxes) {
        box->setText(entries.value(i++));
        box->home(false);
    }
    fitBoxes();
}

void ExpressionEditor::commitBoxes() {
    fitBoxes();
    QStringList lines;
    std::vector<std::string> entries;
    for (const ExpressionBox* box : filledBoxes()) {
        lines.push_back(box->text());
        entries.emplace_back(trimmed(box->text().toStdString()));
    }
    if (info().isFamily())
        commitChange([&](Study& edited) { readFamily(edited, info(), lines); });
    else if (info().type == ValueType::Texts)
        commitChange([&](Study& edited) { edited.setValue(info().key, requireOneEach(entries)); });
    else
        commit(joined(entries));
}

void ExpressionEditor::markProblems(const std::vector<Problem>& problems) {
    for (ExpressionBox* box : m_boxes)
        box->markFault(std::nullopt);
    for (std::size_t item = 0; ExpressionBox * box : filledBoxes()) {
        const std::string text = box->text().toStdString();
        const std::size_t equals = info().isFamily() ? text.find('=') + 1 : 0;
        const std::string name = box->text().section('=', 0, 0).trimmed().toStdString();
        const auto problem = std::ranges::find_if(problems, [&](const Problem& one) {
            return one.span &&
                   (info().isFamily() ? one.key.substr(info().key.size() - 1) == name : one.span->item == item);
        });
        // The study holds the expression without the name and the blanks before it.
        const std::size_t start = std::min(text.find_first_not_of(" \t", equals), text.size());
        if (problem != problems.end())
            box->markFault(TextSpan{item, start + problem->span->first, problem->span->length});
        ++item;
    }
}

} // namespace seedbed::ui
