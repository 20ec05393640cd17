#include "ui/forms/form.h"

#include "compute/base/core/text.h"
#include "compute/base/settings/input_settings.h"
#include "compute/base/settings/value_text.h"
#include "compute/stages/misalign/settings.h"
#include "compute/stages/truth/settings.h"
#include "ui/kit/basics/plain_text.h"
#include "ui/kit/basics/theme.h"
#include "ui/kit/basics/widgets.h"
#include "ui/state/setting_words.h"

#include <QGridLayout>
#include <QLabel>
#include <QScrollBar>
#include <QToolButton>

#include <map>

namespace seedbed::ui {
namespace {

QSize resetButtonSize(const QWidget& form) {
    return {form.fontMetrics().height() + 1, form.fontMetrics().height()};
}

/// With its right edge under that of the fields.
QLayout* besideResetButtons(QWidget* widget) {
    auto* row = new QHBoxLayout;
    row->setContentsMargins(0, 0, resetButtonSize(*widget).width() + 3, 0);
    row->addWidget(widget);
    return row;
}

QToolButton* makeMoreButton() {
    QToolButton* button = named("more", flatButton("More settings", "More settings"));
    button->setCheckable(true);
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    button->setIconSize({10, 10});
    return button;
}

QString describeDefault(const SettingInfo& info, const Study& study) {
    const Value& usual = info.isFamily() ? info.defaultValue : study.usualValue(info.key);
    const QString inField =
        &asShown(info) == &info ? "" : ", which is " + shownText(info, std::get<double>(usual)) + " here";
    return (usual == info.defaultValue ? " The default is " : " The default for this data is ") +
           toQt(describeValue(info, usual)) + inField + ".";
}

QString helpFor(const SettingInfo& info, const Study& study) {
    return plainTip(toQt(asShown(info).help) + "\n\n" + toQt(info.key) + " takes " + toQt(describeAllowed(info)) + "." +
                    describeDefault(info, study));
}

std::vector<const SettingInfo*> fieldsOf(const Stages& stages) {
    std::vector<const SettingInfo*> fields = allSettings();
    std::erase_if(fields, [&](const SettingInfo* info) {
        return !stages.contains(info->stage) || info == &settings::inputPaths;
    });
    return fields;
}

} // namespace

Form::Form(Document& document, const Stages& stages, const EditorFactory& factory, std::vector<LeadingGroup> leading)
    : Form(document, fieldsOf(stages), factory, std::move(leading)) {}

Form::Form(Document& document, const std::vector<const SettingInfo*>& fields, const EditorFactory& factory,
           std::vector<LeadingGroup> leading)
    : m_document(document), m_leading(std::move(leading)), m_column(new QVBoxLayout), m_grid(new QGridLayout) {
    setWidget(new QWidget);
    setWidgetResizable(true);
    setFrameShape(NoFrame);
    setFocusPolicy(Qt::NoFocus);
    setMinimumWidth(19 * fontMetrics().height());
    widget()->setLayout(m_column);
    m_column->setContentsMargins(10, 8, 2, 8);
    m_column->addLayout(m_grid);
    m_column->addStretch();
    m_grid->setVerticalSpacing(4);
    m_grid->setHorizontalSpacing(3);
    m_grid->setColumnStretch(1, 1);
    // It holds the reset buttons' column open, so that a slider keeps its length when one appears during a drag.
    auto* strut = new QWidget;
    strut->setFixedSize(resetButtonSize(*this).width(), 0);
    m_grid->addWidget(strut, 0, 2);

    std::vector<const SettingInfo*> common;
    std::vector<const SettingInfo*> rare;
    for (const LeadingGroup& group : m_leading)
        std::ranges::copy(group.borrowed, std::back_inserter(common));
    for (const SettingInfo* info : fields)
        if (std::ranges::count(common, info) == 0)
            (info->rare ? rare : common).push_back(info);
    // The catalogue is in the order of keys, but hits are smeared after their modules have moved.
    std::ranges::stable_partition(common, [](const SettingInfo* info) { return info != &settings::inputSmear; });
    addGroups(common, factory);
    if (!common.empty() && !rare.empty()) {
        m_more = makeMoreButton();
        m_grid->setRowMinimumHeight(m_grid->rowCount(), 4);
        m_grid->addWidget(m_more, m_grid->rowCount(), 0, 1, 2, Qt::AlignLeft);
        connect(m_more, &QToolButton::toggled, this, &Form::updateVisibility);
    }
    addGroups(rare, factory);
    connect(&document, &Document::changed, this, &Form::follow);
    connect(verticalScrollBar(), &QScrollBar::actionTriggered, this, [this] { m_keptInView = nullptr; });
    const auto keepInView = [this] {
        if (m_keptInView && m_keptInView->isAncestorOf(focusWidget()))
            ensureWidgetVisible(m_keptInView);
    };
    connect(verticalScrollBar(), &QScrollBar::rangeChanged, this, keepInView, Qt::QueuedConnection);
    follow();
    updateVisibility();
}

std::string_view Form::groupOf(const SettingInfo* info) const {
    for (const auto& [heading, borrowed] : m_leading)
        if (std::ranges::count(borrowed, info) > 0)
            return heading;
    // A heading would only repeat the label of its only field.
    const bool repeats =
        info->group == info->label && std::ranges::count(allSettings(), info->group, &SettingInfo::group) == 1;
    return repeats ? "" : info->group;
}

std::vector<std::string_view> Form::groupsInOrder(const std::vector<const SettingInfo*>& settings) const {
    std::vector<std::string_view> groups{"", settings::truthMinPt.group};
    for (const LeadingGroup& group : m_leading)
        addIfNew(groups, group.heading);
    for (const SettingInfo* info : settings)
        addIfNew(groups, groupOf(info));
    return groups;
}

void Form::addGroups(const std::vector<const SettingInfo*>& settings, const EditorFactory& factory) {
    for (const std::string_view group : groupsInOrder(settings)) {
        std::vector<const SettingInfo*> members = settings;
        std::erase_if(members, [&](const SettingInfo* info) { return groupOf(info) != group; });
        const bool headed = !group.empty() && !members.empty();
        QLabel* heading = headed ? headingLabel(toQt(group)) : nullptr;
        if (heading) {
            heading->setContentsMargins(0, 8, 0, 2);
            m_grid->addWidget(heading, m_grid->rowCount(), 0, 1, 2);
        }
        for (const SettingInfo* info : members)
            addField(*info, heading, factory);
    }
}

void Form::addField(const SettingInfo& info, QLabel* heading, const EditorFactory& factory) {
    Editor* own = factory ? factory(m_document, info) : nullptr;
    const Field field{&info,
                      heading,
                      plainLabel(toQt(asShown(info).label)),
                      own ? own : makeEditor(m_document, info),
                      makeResetButton(info),
                      noteLabel("remark:" + toQt(info.key)),
                      noteLabel("problem:" + toQt(info.key))};
    field.editor->setObjectName(toQt(info.key));
    const int row = m_grid->rowCount();
    if (field.editor->isWide()) {
        m_grid->addWidget(field.label, row, 0, 1, 2);
        m_grid->addWidget(field.editor, row + 1, 0, 1, 2);
        if (field.editor->isTall()) {
            m_grid->setRowStretch(row + 1, 1);
            m_column->setStretchFactor(m_grid, 1);
        }
    } else {
        // Long labels wrap, so that they leave room for the sliders.
        const int widest = 13 * fontMetrics().height() / 2;
        field.label->setWordWrap(field.label->sizeHint().width() > widest);
        if (field.label->wordWrap()) {
            field.label->setFixedWidth(widest);
            field.label->setContentsMargins(0, 2, 0, 2); // or its lines would run into the next label's
        }
        m_grid->addWidget(field.label, row, 0);
        m_grid->addWidget(field.editor, row, 1);
    }
    m_grid->addWidget(field.reset, row, 2);
    setInk(*field.remark, Ink::Muted);
    field.remark->setAlignment(Qt::AlignRight);
    field.remark->setIndent(2);
    m_grid->addWidget(field.remark, m_grid->rowCount(), 0, 1, 2);
    m_grid->addWidget(field.problem, m_grid->rowCount(), 0, 1, 2);
    m_fields.push_back(field);
}

QToolButton* Form::makeResetButton(const SettingInfo& info) {
    QToolButton* button = named("reset:" + toQt(info.key), flatButton("↺", "Reset " + toQt(asShown(info).label)));
    // The shortcut serves the keyboard, and spares it a stop at every field.
    button->setFocusPolicy(Qt::NoFocus);
    button->setFixedSize(resetButtonSize(*this));
    setInk(*button, Ink::Primary);
    connect(button, &QToolButton::clicked, this, [this, &info] { m_document.reset(info); });
    return button;
}

void Form::addHeader(QWidget* widget) {
    m_column->insertLayout(m_column->indexOf(m_grid), besideResetButtons(widget));
}

void Form::addFooter(QWidget* widget) {
    m_column->insertLayout(m_column->count() - 1, besideResetButtons(widget));
}

void Form::setRelevance(std::function<bool(const SettingInfo&, const Study&)> isRelevant) {
    m_isRelevant = std::move(isRelevant);
    updateVisibility();
}

void Form::follow() {
    for (const Field& field : m_fields)
        field.editor->follow();
    if (m_describedDefaults != m_document.study().suggested())
        describeFields();
    if (isVisible())
        updateVisibility();
}

void Form::showEvent(QShowEvent* event) {
    updateVisibility();
    QScrollArea::showEvent(event);
}

void Form::describeFields() {
    const Study& study = m_document.study();
    m_describedDefaults = study.suggested();
    for (const Field& field : m_fields) {
        field.label->setToolTip(helpFor(*field.info, study));
        field.editor->setToolTip(field.label->toolTip());
        field.reset->setToolTip(plainTip("Reset this setting (Ctrl+R)." + describeDefault(*field.info, study)));
    }
}

void Form::updateVisibility() {
    const bool unfolded = !m_more || m_more->isChecked();
    if (m_more)
        m_more->setArrowType(unfolded ? Qt::DownArrow : Qt::RightArrow);
    m_column->setEnabled(false); // or each widget that appears would have the whole form laid out
    std::map<QLabel*, bool> headings;
    for (const Field& field : m_fields) {
        const bool troubled = !field.problem->text().isEmpty();
        // A rare setting that is in use, or was just mended, must not vanish.
        const bool differs = !m_document.isDefault(*field.info);
        const bool inUse = differs || field.editor->hasFocus();
        const bool isSought = field.info == m_revealed;
        const bool shown = troubled || isSought || (applies(*field.info) && (!field.info->rare || unfolded || inUse));
        field.label->setVisible(shown);
        field.editor->setVisible(shown);
        field.reset->setVisible(shown && differs);
        field.remark->setVisible(shown && !field.remark->text().isEmpty());
        field.problem->setVisible(troubled);
        headings[field.heading] |= shown;
    }
    for (const auto& [heading, shown] : headings)
        if (heading)
            heading->setVisible(shown);
    m_column->setEnabled(true);
    if (isVisible())
        m_column->activate();
}

void Form::showProblems(std::span<const Problem> problems) {
    for (const Field& field : m_fields) {
        std::vector<Problem> own;
        std::ranges::copy_if(problems, std::back_inserter(own),
                             [&](const Problem& problem) { return &findSetting(problem.key) == field.info; });
        field.editor->markProblems(own);
        sayProblems(*field.problem, *field.info, own);
    }
    updateVisibility();
}

void Form::setRemarks(const std::function<QString(const SettingInfo&)>& remarkOn) {
    for (const Field& field : m_fields) {
        field.remark->setText(remarkOn(*field.info));
        field.remark->setVisible(!field.editor->isHidden() && !field.remark->text().isEmpty());
    }
}

bool Form::hasField(std::string_view key) const {
    return std::ranges::count(m_fields, &findSetting(key), &Field::info) > 0;
}

bool Form::applies(const SettingInfo& field) const {
    return !m_isRelevant || m_isRelevant(field, m_document.study());
}

void Form::reveal(std::string_view key) {
    const auto field = std::ranges::find(m_fields, &findSetting(key), &Field::info);
    if (field == m_fields.end())
        return;
    m_revealed = applies(*field->info) ? nullptr : field->info;
    if (m_more && field->info->rare && field->editor->isHidden())
        m_more->setChecked(true);
    updateVisibility();
    field->editor->setFocus(Qt::ShortcutFocusReason);
    m_keptInView = field->editor;
    ensureWidgetVisible(field->editor);
}

} // namespace seedbed::ui
