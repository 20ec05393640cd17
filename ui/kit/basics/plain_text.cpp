#include "ui/kit/basics/plain_text.h"

#include "compute/base/core/text.h"
#include "ui/kit/basics/theme.h"

#include <QLabel>
#include <QTextDocument>

namespace seedbed::ui {

QLabel* plainLabel(const QString& text) {
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    return label;
}

QLabel* headingLabel(const QString& text) {
    QLabel* label = plainLabel(text);
    QFont font;
    font.setBold(true);
    label->setFont(font);
    return label;
}

QLabel* noteLabel(const QString& objectName) {
    QLabel* label = plainLabel();
    label->setObjectName(objectName);
    label->setWordWrap(true);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    return label;
}

void say(QLabel& label, const QString& message, Ink ink) {
    label.setText(message);
    setInk(label, ink);
}

QString plainTip(const QString& text) {
    return text.isEmpty() ? text : Qt::convertFromPlainText(text, Qt::WhiteSpaceNormal);
}

QString capitalised(std::string_view word) {
    const QString text = toQt(word);
    return text.left(1).toUpper() + text.mid(1);
}

QString countText(std::uint64_t count) {
    return toQt(withCommas(count));
}

QString durationText(double ms) {
    const auto rounded = [](double number) { return QString::number(number, 'f', number < 1 ? 2 : number < 10); };
    if (ms < 1000)
        return rounded(ms) + " ms";
    return ms < 120'000 ? rounded(ms / 1000) + " s" : rounded(ms / 60'000) + " min";
}

} // namespace seedbed::ui
