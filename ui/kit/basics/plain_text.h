#pragma once

#include <QString>

#include <cstdint>
#include <string_view>

class QLabel;

namespace seedbed::ui {

enum class Ink;

inline QString toQt(std::string_view text) {
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

/// A label that never takes its text for markup.
QLabel* plainLabel(const QString& text = {});
/// The same in bold.
QLabel* headingLabel(const QString& text = {});
/// The same for sentences. It wraps, and never widens its parent.
QLabel* noteLabel(const QString& objectName);
/// Gives a label a message, in the ink of its kind.
void say(QLabel& label, const QString& message, Ink ink);

/// Tooltips always guess at markup, so all their text goes through here. They also wrap then.
QString plainTip(const QString& text);

/// A menu or a tab would take a lone & for the mark of a key.
inline QString asMenuText(QString text) {
    return text.replace('&', "&&");
}

QString capitalised(std::string_view word);

/// "104,451".
QString countText(std::uint64_t count);

/// "0.07 ms", "12 ms", "3.4 s", "5 min".
QString durationText(double ms);

} // namespace seedbed::ui
