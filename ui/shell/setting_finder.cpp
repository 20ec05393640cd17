#include "ui/shell/setting_finder.h"

#include "ui/kit/basics/plain_text.h"
#include "ui/state/setting_words.h"

#include <QAbstractItemView>
#include <QCompleter>
#include <QRegularExpression>

#include <algorithm>

namespace seedbed::ui {
namespace {

constexpr int settingKeyRole = Qt::UserRole;

/// With Greek letters by their names, so that any keyboard finds them.
QString searchable(QString text) {
    for (const auto& [letter, name] : {std::pair{"η", "eta"},
                                       {"φ", "phi"},
                                       {"θ", "theta"},
                                       {"χ", "chi"},
                                       {"σ", "sigma"},
                                       {"Δ", "delta "},
                                       {"²", "2"}})
        text.replace(letter, name);
    return text.toLower().replace(QRegularExpression("[^\\p{L}\\d]"), " ").prepend(' ');
}

/// Each word of the query must begin one of the text.
bool hasAllWords(const QString& text, const QStringList& words) {
    return std::ranges::all_of(words,
                               [known = searchable(text)](const QString& word) { return known.contains(" " + word); });
}

} // namespace

SettingFinder::SettingFinder(std::vector<Entry> entries)
    : m_entries(std::move(entries)), m_list(new QCompleter(&m_matches, this)) {
    setObjectName("finder");
    setAccessibleName("Find a setting");
    setPlaceholderText("Find a setting (Ctrl+L)");
    setFocusPolicy(Qt::ClickFocus); // Tab leads from the tabs straight into the form
    setFixedWidth(12 * fontMetrics().height());
    m_list->setWidget(this);
    m_list->setCompletionMode(QCompleter::UnfilteredPopupCompletion);
    m_list->setMaxVisibleItems(16);
    connect(this, &QLineEdit::textEdited, this, &SettingFinder::listMatches);
    connect(m_list, qOverload<const QModelIndex&>(&QCompleter::activated), this, [this](const QModelIndex& match) {
        clear();
        emit chosen(match.data(settingKeyRole).toString());
    });
}

/// Those that are named so come before those whose help says so.
void SettingFinder::listMatches() {
    const QStringList words = searchable(text()).split(' ', Qt::SkipEmptyParts);
    if (words.isEmpty())
        return m_list->popup()->hide();
    m_matches.clear();
    int namedSo = 0;
    for (const auto& [setting, place] : m_entries) {
        const SettingInfo& shown = asShown(*setting);
        const QString line =
            toQt(shown.label) + "  –  " + place + (shown.group.empty() ? "" : " › " + toQt(shown.group));
        const QString names = line + " " + toQt(shown.key);
        if (!hasAllWords(names + " " + toQt(shown.help), words))
            continue;
        auto* match = new QStandardItem(line);
        match->setData(toQt(shown.key), settingKeyRole);
        match->setToolTip(plainTip(toQt(shown.key) + "\n\n" + toQt(shown.help)));
        m_matches.insertRow(hasAllWords(names, words) ? namedSo++ : m_matches.rowCount(), match);
    }
    if (m_matches.rowCount() == 0) {
        m_matches.appendRow(new QStandardItem("No setting has these words"));
        m_matches.item(0)->setEnabled(false);
    }
    const int wide = 30 * fontMetrics().height();
    m_list->complete({width() - wide, 0, wide, height()});
    m_list->popup()->setCurrentIndex(m_list->completionModel()->index(0, 0));
}

} // namespace seedbed::ui
