#include "ui/tools/sweep/axis_row.h"

#include "compute/analysis/sweep/varied.h"
#include "compute/base/core/text.h"
#include "compute/base/settings/value_text.h"
#include "compute/input/simulate/description.h"
#include "compute/input/simulate/layer_cells.h"
#include "compute/pipeline/stage.h"
#include "ui/kit/basics/theme.h"
#include "ui/state/setting_words.h"

#include <QCompleter>
#include <QGridLayout>
#include <QToolButton>

namespace seedbed::ui {
namespace {

/// Values around the present one, as a start for editing.
QString usualValues(const SettingInfo& info, const Value& now) {
    const auto span = [&](double from, double to) {
        const auto end = [&](double number) {
            number = std::clamp(number, info.range.low, info.range.high);
            return info.type == ValueType::Integer ? QString::number(std::llround(number))
                                                   : QString::number(number, 'g', 3);
        };
        return end(from) + ":" + end(to) + ":7";
    };
    if (!info.choices.empty())
        return toQt(joined(std::vector<std::string>(info.choices.begin(), info.choices.end()), ","));
    if (info.type == ValueType::Flag)
        return "false,true";
    if (info.type == ValueType::Reals)
        return toQt(toText(now)) + ":" +
               toQt(toText(std::vector(info.parts.size(), info.slider ? info.slider->high : 1))) + ":5";
    if (const std::vector<double> number = numbersIn(now); !number.empty() && std::isnormal(number[0]))
        return span(number[0] / 2, number[0] * 2);
    return info.slider ? span(info.slider->low, info.slider->high) : toQt(toText(now));
}

QStringList keysOfLayerValues(const Study& study) {
    QStringList keys;
    const std::vector<ExampleLayer> layers =
        exampleOf(study) ? descriptionOf(study).layers : std::vector<ExampleLayer>();
    for (std::size_t row = 0; row < layers.size(); ++row)
        for (const LayerCell& cell : layerCells())
            if (cell.read(layers[row]))
                keys << toQt(keyOfLayerValue(row, cell));
    return keys;
}

/// "7 values from 0.25 to 1".
std::string describeValues(const SweepAxis& axis) {
    return (axis.values.empty() ? "Values" : counted(axis.values.size(), "value")) +
           (axis.span ? " from " + toText(axis.span->from) + " to " + toText(axis.span->to) : "");
}

std::string firstOutOfRange(const SweepAxis& axis) {
    if (holderOf(axis.key) != axis.key) // a cell's points say so themselves
        return {};
    for (const Value& value : axis.span ? std::vector{axis.span->from, axis.span->to} : axis.values)
        for (const Problem& problem : findRangeProblems(Study().setValue(axis.key, value), allStages()))
            return problem.message + " The other values still run.";
    return {};
}

} // namespace

AxisRow::AxisRow(const Document& document, std::string_view key) : m_document(document) {
    m_key->setEditable(true);
    m_key->setInsertPolicy(QComboBox::NoInsert);
    m_key->setMaxVisibleItems(24);
    m_key->completer()->setFilterMode(Qt::MatchContains);
    m_key->completer()->setCompletionMode(QCompleter::PopupCompletion);
    m_key->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_key->setToolTip(
        plainTip("Choose a setting, or type a part of its label. A key such as tracks.passes.2.min_pt serves too."));
    for (const SettingInfo* info : allSettings())
        if (canBeSwept(*info) && !info->isFamily())
            addKey(toQt(info->key));
    m_settingCount = m_key->count();
    listLayerValues();
    m_key->setCurrentIndex(m_key->findData(toQt(key)));
    m_values->setPlaceholderText("A,B,C or FROM:TO:COUNT");
    m_values->setToolTip(plainTip("A,B,C, or FROM:TO:COUNT with :log after it for equal ratios. A list stands in "
                                  "brackets, as in [0,0,0]:[1,1,0]:5."));
    QToolButton* remove = named("remove", flatButton("×", "Do not vary this setting."));
    remove->setToolTip(remove->accessibleName());
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setSpacing(2);
    grid->addWidget(m_key, 0, 0);
    grid->addWidget(remove, 0, 1);
    grid->addWidget(m_values, 1, 0);
    grid->addWidget(m_note, 2, 0, 1, 2);
    setFocusProxy(m_key);
    suggestValues();
    connect(m_key, &QComboBox::currentTextChanged, this, &AxisRow::suggestValues);
    connect(m_values, &QLineEdit::textEdited, this, &AxisRow::edited);
    connect(remove, &QToolButton::clicked, this, &AxisRow::removalWanted);
}

void AxisRow::addKey(const QString& key) {
    const std::string name = key.toStdString();
    m_key->addItem(labelOfKey(name), key);
    m_key->setItemData(m_key->count() - 1, plainTip(key + "\n\n" + toQt(findSetting(name).help)), Qt::ToolTipRole);
}

std::string AxisRow::key() const {
    const QString typed = m_key->currentText().trimmed();
    const int listed = m_key->findText(typed, Qt::MatchFixedString);
    return (listed >= 0 ? m_key->itemData(listed).toString() : typed).toStdString();
}

void AxisRow::listLayerValues() {
    QStringList keys = keysOfLayerValues(m_document.study());
    if (keys == m_layerKeys)
        return;
    m_layerKeys = std::move(keys);
    const QSignalBlocker quiet(m_key);
    const QString typed = m_key->currentText();
    m_key->model()->removeRows(m_settingCount, m_key->count() - m_settingCount);
    for (const QString& key : m_layerKeys)
        addKey(key);
    m_key->setCurrentText(typed);
}

void AxisRow::suggestValues() {
    if (m_key->findData(toQt(key())) >= 0)
        m_values->setText(usualValues(settingVariedBy(key()), variedValue(m_document.study(), key())));
    emit edited();
}

std::optional<SweepAxis> AxisRow::read() {
    try {
        SweepAxis axis = parseAxis(key(), m_values->text().toStdString());
        const SettingInfo& info = settingVariedBy(key());
        const std::string unit(isFactorKey(key()) ? "times" : info.unit);
        const std::string now = toText(variedValue(m_document.study(), key())) + " " + unit;
        if (const std::string caution = firstOutOfRange(axis); !caution.empty())
            say(*m_note, toQt(caution), Ink::Caution);
        else
            say(*m_note, toQt(describeValues(axis) + "; now " + now), Ink::Muted);
        return axis;
    } catch (const Error& error) {
        say(*m_note, error.what(), Ink::Bad);
        return std::nullopt;
    }
}

} // namespace seedbed::ui
