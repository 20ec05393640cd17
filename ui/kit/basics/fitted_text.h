// Shortening text without making another number of a number in it, as "24" or "24…" would of 248.
#pragma once

#include <QFontMetricsF>
#include <QString>

namespace seedbed::ui {

/// The first `most` letters and an ellipsis, or fewer where that would divide a number.
QString abridged(const QString& text, qsizetype most);

/// Like elidedText, but a number is left whole or left out. A text that is one real number is rounded, as "≈0.124".
QString fitted(const QFontMetricsF& metrics, const QString& text, double width,
               Qt::TextElideMode mode = Qt::ElideRight);

/// For text that is mostly digits, which needs no kerning or ligatures. Shaping is half the cost of painting it.
QFont unshaped(QFont font);

} // namespace seedbed::ui
