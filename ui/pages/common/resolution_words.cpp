#include "ui/pages/common/resolution_words.h"

#include "ui/kit/basics/plain_text.h"

#include <algorithm>

namespace seedbed::ui {
namespace {

QString fineUnitOf(const ComparedParameter& parameter) {
    return parameter.isRelative ? "%" : parameter.unit == "mm" ? "µm" : parameter.unit == "rad" ? "mrad" : "TeV⁻¹";
}

} // namespace

double scaleOf(const ComparedParameter& parameter) {
    return parameter.isRelative ? 100 : 1000;
}

int decimalsOfWidth(double width) {
    return (width < 0.9995) + (width < 9.995) + (width < 99.95);
}

QString resolutionLabel(const ComparedParameter& parameter) {
    return toQt(parameter.label) + " resolution";
}

QString resolutionAxisTitle(const ComparedParameter& parameter) {
    const QString label = toQt(parameter.label);
    return "σ(" + label + (parameter.isRelative ? ") / " + label : ")") + " [" + fineUnitOf(parameter) + "]";
}

QString resolutionText(double sigma, const ComparedParameter& parameter) {
    const double width = scaleOf(parameter) * sigma;
    return QString::number(width, 'f', decimalsOfWidth(width)) + (parameter.isRelative ? "" : " ") +
           fineUnitOf(parameter);
}

const ComparedParameter* parameterResolvedBy(const Metric& metric) {
    const auto* found = std::ranges::find(comparedParameters, metric.key, &ComparedParameter::resolutionKey);
    return found == comparedParameters.end() ? nullptr : found;
}

} // namespace seedbed::ui
