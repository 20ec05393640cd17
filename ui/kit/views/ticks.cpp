#include "ui/kit/views/ticks.h"

#include "ui/kit/views/quantities.h"

#include <qcustomplot.h>

namespace seedbed::ui {
namespace {

/// Writes the digits that tell the ticks apart, and a true minus sign before a negative number.
class NumberTicker : public QCPAxisTicker {
protected:
    double getTickStep(const QCPRange& range) override {
        const double step = QCPAxisTicker::getTickStep(range);
        const bool areLong = digitsToResolve(std::max(-range.lower, range.upper), step) > floatDigits;
        return areLong ? cleanMantissa(2 * step) : step; // or they would run into each other
    }
    QVector<QString> createLabelVector(const QVector<double>& ticks, const QLocale& locale, QChar format,
                                       int precision) override {
        if (ticks.size() > 1)
            precision =
                std::max(precision, digitsToResolve(std::max(-ticks.front(), ticks.back()), ticks[1] - ticks[0]));
        return QCPAxisTicker::createLabelVector(ticks, locale, format, precision);
    }
    QString getTickLabel(double tick, const QLocale& locale, QChar format, int precision) override {
        return (tick < 0 ? "−" : "") + QCPAxisTicker::getTickLabel(std::abs(tick), locale, format, precision);
    }
};

/// Over few decades, ticks at powers of ten alone would leave an axis nearly bare.
class LogTicker : public QCPAxisTickerLog {
protected:
    QVector<double> createTickVector(double step, const QCPRange& range) override {
        const double ratio = range.upper / range.lower;
        const bool isCrowded = ratio > 300 && 3 * std::log10(ratio) > 1.6 * tickCount();
        setSubTickCount(isCrowded ? 8 : 0);
        if (isCrowded)
            return QCPAxisTickerLog::createTickVector(step, range);
        for (const QVector<double>& digits : {QVector<double>{1, 2, 5}, {1, 1.5, 2, 3, 4, 6}}) {
            QVector<double> ticks;
            for (int power = qFloor(std::log10(range.lower)); power <= qCeil(std::log10(range.upper)); ++power)
                for (const double digit : digits)
                    ticks.push_back(digit * std::pow(10.0, power));
            if (ratio > 3 && std::ranges::count_if(ticks, [&](double tick) { return range.contains(tick); }) >= 3)
                return ticks;
        }
        setSubTickCount(1);
        return QCPAxisTicker::createTickVector(step, range); // NOLINT(bugprone-parent-virtual-call): even steps
    }
    /// Between those they stand at the other digits, and so not at even steps.
    QVector<double> createSubTickVector(int count, const QVector<double>& ticks) override {
        if (count > 0)
            return QCPAxisTickerLog::createSubTickVector(count, ticks);
        QVector<double> between;
        for (qsizetype i = 1; i < ticks.size(); ++i) {
            const double unit = std::pow(10.0, std::floor(std::log10(1.5 * ticks[i - 1])));
            for (int digit = qRound(ticks[i - 1] / unit) + 1; digit < qRound(ticks[i] / unit); ++digit)
                between.push_back(digit * unit);
        }
        return between;
    }
};

class IntegerTicker : public NumberTicker {
protected:
    double getTickStep(const QCPRange& range) override {
        const double step = std::max(1.0, NumberTicker::getTickStep(range));
        return step == 2.5 ? 2 : step;
    }
    int getSubTickCount(double /*step*/) override { return 0; }
};

/// "−2e+06" as "−2·10⁶".
QString typeset(const QString& number) {
    QString text = number.section('e', 0, 0);
    if (number.contains('e')) {
        text = text == "1" ? "10" : text + "·10";
        for (const QChar digit : QString::number(number.section('e', 1).toInt()))
            text += digit == '-' ? QChar(u'⁻') : QStringView(u"⁰¹²³⁴⁵⁶⁷⁸⁹")[digit.digitValue()];
    }
    return text;
}

} // namespace

QSharedPointer<QCPAxisTicker> tickerFor(const PlotAxis& axis) {
    if (axis.logarithmic)
        return QSharedPointer<LogTicker>::create();
    if (axis.names.isEmpty())
        return axis.whole ? QSharedPointer<IntegerTicker>::create() : QSharedPointer<NumberTicker>::create();
    auto named = QSharedPointer<QCPAxisTickerText>::create();
    for (int i = 0; i < axis.names.size(); ++i)
        named->addTick(i, axis.names[i]);
    return named;
}

Ticks ticksOf(const PlotAxis& axis, Interval range, int count) {
    const QSharedPointer<QCPAxisTicker> ticker = tickerFor(axis);
    ticker->setTickCount(std::max(count, 3));
    Ticks ticks;
    ticker->generate({range.low, range.high}, QLocale::c(), 'g', 6, ticks.major, &ticks.minor, &ticks.labels);
    if (axis.names.isEmpty())
        std::ranges::transform(ticks.labels, ticks.labels.begin(), typeset);
    return ticks;
}

} // namespace seedbed::ui
