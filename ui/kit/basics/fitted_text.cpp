#include "ui/kit/basics/fitted_text.h"

#include <QRegularExpression>

#include <algorithm>

namespace seedbed::ui {
namespace {

constexpr QChar ellipsis = u'…';

/// Puts an ellipsis in the place of the letters from `first` up to `end`, and of each number that they reach into.
QString withGap(const QString& text, qsizetype first, qsizetype end) {
    static const QRegularExpression number(R"([-+−]?\.?\d+([.,]\d+)*([eE][-+]?\d+|·10)?[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]*)");
    for (const QRegularExpressionMatch& match : number.globalMatch(text)) {
        if (match.capturedStart() < end && match.capturedEnd() > first) {
            first = std::min(first, match.capturedStart());
            end = std::max(end, match.capturedEnd());
        }
    }
    return text.left(first) + ellipsis + text.mid(end);
}

/// Empty if it does not fit even so, or is no real number. A whole number may be an id, which rounding would falsify.
QString roundedToFit(const QFontMetricsF& metrics, const QString& text, double width) {
    bool isNumber = false;
    const double value = text.toDouble(&isNumber);
    const QString about = value < 0 ? "≈ " : "≈"; // or the minus sign would run into it
    constexpr int mostDigits = 15, fewestDigits = 2;
    for (int digits = mostDigits; isNumber && text.contains('.') && digits >= fewestDigits; --digits)
        if (QString rounded = about + QString::number(value, 'g', digits); metrics.horizontalAdvance(rounded) <= width)
            return rounded;
    return {};
}

} // namespace

QString abridged(const QString& text, qsizetype most) {
    return text.size() <= most ? text : withGap(text, most, text.size());
}

QString fitted(const QFontMetricsF& metrics, const QString& text, double width, Qt::TextElideMode mode) {
    if (text.size() == 1) // which Qt never elides
        return metrics.horizontalAdvance(text) <= width ? text : QString();
    QString elided = metrics.elidedText(text, mode, width);
    if (elided == text || elided.isEmpty())
        return elided;
    if (QString rounded = roundedToFit(metrics, text, width); !rounded.isEmpty())
        return rounded;
    const qsizetype head = std::ranges::mismatch(elided, text).in1 - elided.begin();
    const qsizetype tail = std::max<qsizetype>(elided.size() - head - 1, 0);
    return withGap(text, head, text.size() - tail);
}

QFont unshaped(QFont font) {
    font.setStyleStrategy(QFont::PreferNoShaping);
    return font;
}

} // namespace seedbed::ui
