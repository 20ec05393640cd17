#include "compute/base/core/error.h"
#include "compute/base/core/text.h"
#include "compute/base/settings/value_text.h"
#include "ui/forms/controls.h"
#include "ui/forms/editor.h"
#include "ui/forms/rows_editor.h"
#include "ui/kit/basics/dialogs.h"
#include "ui/kit/basics/plain_text.h"
#include "ui/state/setting_words.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QToolButton>

namespace seedbed::ui {
namespace {

/// As a user would type it into a box, where nothing stands for "unset".
QString typedText(const Value& value) {
    if (const auto* texts = std::get_if<std::vector<std::string>>(&value))
        return toQt(joined(*texts));
    return std::holds_alternative<Unset>(value) ? QString() : toQt(toText(value));
}

/// An editor that is one control, perhaps with a button after it.
template <class Control>
class SingleEditor : public Editor {
protected:
    SingleEditor(Document& document, const SettingInfo& setting, Control* control = new Control)
        : Editor(document, setting), m_control(control) {
        auto* row = new QHBoxLayout(this);
        row->setContentsMargins({});
        row->setSpacing(3);
        row->addWidget(control);
        control->setAccessibleName(toQt(asShown(setting).label));
        setFocusProxy(control);
    }

    Control* control() const { return m_control; }
    QToolButton* addButton(const QString& text, const QString& name) {
        auto* button = new QToolButton;
        button->setText(text);
        button->setAccessibleName(name);
        layout()->addWidget(button);
        return button;
    }

private:
    Control* m_control;
};

class FlagEditor : public SingleEditor<QCheckBox> {
public:
    FlagEditor(Document& document, const SettingInfo& setting) : SingleEditor(document, setting) {
        connect(control(), &QCheckBox::clicked, this, [this](bool on) { commit(on); });
    }
    void showValue() override { control()->setChecked(value() == Value(true)); }
};

class ChoiceEditor : public SingleEditor<QComboBox> {
public:
    ChoiceEditor(Document& document, const SettingInfo& setting) : SingleEditor(document, setting) {
        if (setting.optional)
            control()->addItem(toQt(setting.whenUnset));
        for (const std::string_view choice : setting.choices)
            control()->addItem(toQt(choice));
        ignoreStrayWheel(*control());
        connect(control(), &QComboBox::textActivated, this, [this](const QString& text) { commitText(text); });
    }
    void showValue() override { control()->setCurrentIndex(std::max(0, control()->findText(typedText(value())))); }
};

class NumberEditor : public SingleEditor<NumberBox> {
public:
    NumberEditor(Document& document, const SettingInfo& setting)
        : SingleEditor(document, setting, new NumberBox(setting)) {
        connect(control(), &NumberBox::edited, this, [this](const QString& text) { commitText(text); });
    }
    void showValue() override { control()->setText(typedText(value())); }
};

/// For a number that its field shows in another unit than the study's.
class ConvertedEditor : public SingleEditor<NumberBox> {
public:
    ConvertedEditor(Document& document, const SettingInfo& setting)
        : SingleEditor(document, setting, new NumberBox(asShown(setting))) {
        connect(control(), &NumberBox::edited, this,
                [this](const QString& text) { commitChange([&](Study& edited) { read(text, edited); }); });
    }
    void showValue() override { control()->setText(shownText(info(), std::get<double>(value()))); }

private:
    void read(const QString& text, Study& edited) const {
        const Range range = asShown(info()).range;
        bool isNumber = false;
        const double typed = text.toDouble(&isNumber);
        if (!isNumber || !(typed >= range.low && typed <= range.high))
            throw InputError("It cannot be '" + text.toStdString() + "'", "Give " + describeAllowed(asShown(info())));
        // Typing what the default is shown as must give the default, to its last digit.
        const double usual = std::get<double>(edited.usualValue(info().key));
        edited.setValue(info().key, typed == shownText(info(), usual).toDouble() ? usual : storedValue(info(), typed));
    }
};

class TextEditor : public SingleEditor<QLineEdit> {
public:
    TextEditor(Document& document, const SettingInfo& setting) : SingleEditor(document, setting) {
        control()->setPlaceholderText(setting.optional ? toQt(setting.whenUnset) : QString());
        connect(control(), &QLineEdit::textEdited, this, [this](const QString& text) { commitText(text); });
        if (setting.role == TextRole::Path)
            connect(addButton("…", "Choose a file"), &QToolButton::clicked, this, &TextEditor::browse);
    }
    void showValue() override { control()->setText(typedText(value())); }

private:
    void browse() {
        askForPaths(*this, toQt(info().label), PathKind::File, {}, [this](const QStringList& chosen) {
            control()->setText(chosen.front());
            const std::string path = chosen.front().toStdString();
            commit(info().type == ValueType::Texts ? Value(std::vector{path}) : Value(path));
        });
    }
};

/// A stored layout comes from a study file, and can only be let go.
class LayoutEditor : public SingleEditor<QLineEdit> {
public:
    LayoutEditor(Document& document, const SettingInfo& setting)
        : SingleEditor(document, setting), m_forget(addButton("Measure", "Take the layers from the hits instead")) {
        control()->setReadOnly(true);
        connect(m_forget, &QToolButton::clicked, this, [this] {
            commit(info().defaultValue);
            showValue();
        });
    }
    void showValue() override {
        const auto* stored = std::get_if<Layout>(&study().value(info().key));
        const bool isStored = stored && !stored->empty();
        control()->setText(isStored ? toQt(counted(stored->size(), "stored layer")) : "from the hits");
        m_forget->setVisible(isStored);
    }

private:
    QToolButton* m_forget;
};

/// The members of a family of numbers are given elsewhere, and can only be let go.
class MembersEditor : public SingleEditor<QLineEdit> {
public:
    MembersEditor(Document& document, const SettingInfo& setting) : SingleEditor(document, setting) {
        control()->setReadOnly(true);
        control()->setPlaceholderText("none");
    }
    void showValue() override {
        QStringList members;
        for (const auto& [name, member] : study().family(info()))
            members << toQt(name + " = " + toText(member));
        control()->setText(members.join(", "));
        control()->home(false);
    }
};

/// A list of numbers with a name for each.
class PartsEditor : public Editor {
public:
    PartsEditor(Document& document, const SettingInfo& setting, Qt::Orientation orientation = Qt::Vertical)
        : Editor(document, setting) {
        auto* columns = new QHBoxLayout(this);
        columns->setContentsMargins({});
        auto* rows = new QFormLayout;
        columns->addLayout(rows, 1);
        rows->setContentsMargins(isWide() ? 12 : 0, 0, 0, 0);
        rows->setVerticalSpacing(2);
        // Widths, unlike coordinates, are often wanted all alike.
        if (setting.slider && setting.range.low == 0) {
            m_all = new NumberBox(setting);
            rows->addRow("all", m_all);
            connect(m_all, &NumberBox::edited, this, [this](const QString& text) {
                for (NumberBox* box : m_boxes)
                    box->setText(text);
                commitParts();
            });
        }
        for (const std::string_view part : setting.parts) {
            if (orientation == Qt::Horizontal && !m_boxes.empty())
                columns->addLayout(rows = new QFormLayout, 1);
            m_boxes.push_back(new NumberBox(setting));
            rows->addRow(toQt(part), m_boxes.back());
            connect(m_boxes.back(), &NumberBox::edited, this, [this] {
                showAll();
                commitParts();
            });
        }
        setFocusProxy(m_all ? m_all : m_boxes.front());
    }
    bool isWide() const final { return info().slider.has_value(); }
    void showValue() override {
        const std::vector<double> numbers = numbersIn(value());
        for (std::size_t i = 0; i < m_boxes.size(); ++i)
            m_boxes[i]->setText(i < numbers.size() ? typedText(numbers[i]) : QString());
        showAll();
    }

private:
    void showAll() {
        const QString first = m_boxes.front()->text();
        if (m_all)
            m_all->setText(std::ranges::count(m_boxes, first, &NumberBox::text) == std::ssize(m_boxes) ? first : "");
    }

    void commitParts() {
        QStringList texts;
        for (const NumberBox* box : m_boxes) {
            bool isNumber = false;
            const double number = box->text().toDouble(&isNumber);
            texts.push_back(isNumber ? typedText(number) : box->text());
        }
        commitText(texts.join("").isEmpty() ? QString() : texts.join(", "));
    }

    NumberBox* m_all = nullptr;
    std::vector<NumberBox*> m_boxes;
};

} // namespace

Editor* makePartsRow(Document& document, const SettingInfo& info) {
    return new PartsEditor(document, info, Qt::Horizontal);
}

Editor* makeEditor(Document& document, const SettingInfo& info) {
    if (info.isFamily())
        return new MembersEditor(document, info);
    if (&asShown(info) != &info)
        return new ConvertedEditor(document, info);
    if (!info.choices.empty())
        return new ChoiceEditor(document, info);
    if (!info.parts.empty())
        return new PartsEditor(document, info);
    switch (info.type) {
    case ValueType::Flag:
        return new FlagEditor(document, info);
    case ValueType::Integer:
    case ValueType::Real:
        return new NumberEditor(document, info);
    case ValueType::Layers:
        return new LayoutEditor(document, info);
    case ValueType::Rows:
        return new RowsEditor(document, info);
    default:
        return new TextEditor(document, info);
    }
}

} // namespace seedbed::ui
