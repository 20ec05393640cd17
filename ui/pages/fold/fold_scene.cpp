#include "ui/pages/fold/fold_scene.h"

#include "compute/base/core/text.h"
#include "ui/kit/basics/plain_text.h"
#include "ui/kit/views/quantities.h"

#include <cmath>
#include <set>

namespace seedbed::ui {
namespace {

/// Down to the third digit of its error, as that is written, or else those of the type that was folded.
int digitsOfValue(const FoldResult& fold, std::size_t index, std::size_t group) {
    const FoldValue& value = fold.plan.values[index];
    if (const auto bar = fold.errorBar(index, group); bar && bar->high > bar->low)
        return digitsToResolve(fold.table[value.name].number(group), (bar->high - bar->low) / 2 / 10);
    if (value.operandCount() == 0 || value.statistic == Statistic::Std)
        return floatDigits;
    return fold.plan.operands[value.operand].field().type == ColumnType::Real ? floatDigits : doubleDigits;
}

QString roundedText(const FoldResult& fold, std::size_t index, std::size_t group) {
    const Column& values = fold.table[fold.plan.values[index].name];
    if (values.isMissing(group))
        return "–";
    const double value = values.number(group);
    if (!isInteger(values.type()))
        return QString::number(value, 'g', digitsOfValue(fold, index, group));
    return toQt(value < 0 ? "-" + withCommas(0 - values.integer(group)) : withCommas(values.integer(group)));
}

QString errorText(const FoldResult& fold, std::size_t value, std::size_t group) {
    const auto bar = fold.errorBar(value, group);
    if (!bar)
        return {};
    const double middle = fold.table[fold.plan.values[value].name].number(group);
    const QString up = QString::number(bar->high - middle, 'g', 3);
    const QString down = QString::number(middle - bar->low, 'g', 3);
    return up == down ? "± " + up : "+" + up + " −" + down;
}

Headline figureOfValue(const FoldResult& fold, std::size_t value) {
    const std::string& name = fold.plan.values[value].name;
    QString detail = errorText(fold, value, 0);
    if (const std::uint64_t skipped = fold.skipped(value))
        detail += (detail.isEmpty() ? "" : ", ") + toQt(withCommas(skipped)) + " skipped";
    return {toQt(name), roundedText(fold, value, 0), detail, toQt(fold.table[name].toText(0))};
}

/// The rows whose group has no place on the axes.
Headline figureOfUndrawn(const FoldScene& scene) {
    std::uint64_t below = 0;
    std::uint64_t above = 0;
    std::uint64_t keyless = 0;
    const FoldResult& fold = *scene.fold;
    for (std::size_t group = 0; group < fold.groupCount(); ++group) {
        const auto off = std::ranges::find_if(scene.axes, [&](const FoldAxis& axis) { return !axis.placeOf(group); });
        if (off == scene.axes.end())
            continue;
        const double key = fold.table[fold.plan.keys[off - scene.axes.begin()].name].number(group);
        (std::isnan(key) ? keyless : (key < 0 ? below : above)) += fold.aggregates->groups.counts[group];
    }
    const std::string missing = keyless > 0 ? ", " + withCommas(keyless) + " missing" : "";
    return {"Outside the axes", toQt(withCommas(below + above + keyless)),
            toQt(withCommas(below) + " below, " + withCommas(above) + " above" + missing),
            "Rows outside the bins, or without a key. They are not drawn, but the table has their groups."};
}

bool splitsIntoCurves(const FoldScene& scene, std::size_t key) {
    constexpr std::uint32_t mostBinsOfCurve = 500;
    const std::optional<KeyBins>& along = scene.fold->plan.keys[1 - key].binning;
    const std::optional<KeyBins>& own = scene.fold->plan.keys[key].binning;
    if (!along || along->count() > mostBinsOfCurve)
        return false;
    if (own)
        return own->count() <= mostFoldCurves && own->count() < along->count();
    std::set<double> places;
    for (std::size_t group = 0; group < scene.fold->groupCount() && places.size() <= mostFoldCurves; ++group)
        if (const std::optional<Interval> place = scene.axes[key].placeOf(group))
            places.insert(place->low);
    return places.size() <= mostFoldCurves;
}

} // namespace

FoldScene::FoldScene(std::shared_ptr<const FoldResult> result, QString table)
    : fold(std::move(result)), tableName(std::move(table)) {
    for (std::size_t key = 0; key < fold->plan.keys.size(); ++key)
        axes.emplace_back(*fold, key);
    for (std::size_t key = 0; axes.size() == 2 && key < 2; ++key)
        if (splitsIntoCurves(*this, key))
            splitKey = key;
}

std::vector<Headline> FoldScene::headlines(const QString& source) const {
    std::vector<Headline> figures{{capitalised(tableName.toStdString()) + (fold->plan.where ? " that pass" : ""),
                                   toQt(withCommas(fold->rowCount())), "in " + source}};
    if (axes.empty()) {
        for (std::size_t value = 0; value < fold->plan.values.size(); ++value)
            figures.push_back(figureOfValue(*fold, value));
        return figures;
    }
    figures.push_back({"Groups", toQt(withCommas(fold->groupCount())), "that have rows"});
    if (const Headline undrawn = figureOfUndrawn(*this); undrawn.value != "0")
        figures.push_back(undrawn);
    for (std::size_t value = 0; value < fold->plan.values.size(); ++value)
        if (const std::uint64_t skipped = fold->skipped(value))
            figures.push_back({"Skipped", toQt(withCommas(skipped)), "by " + toQt(fold->plan.values[value].name),
                               "Values that are NaN or missing."});
    return figures;
}

QString FoldScene::describeUndrawn() const {
    const QString count = figureOfUndrawn(*this).value;
    return count == "0" ? QString() : ", with " + count + " off the axes";
}

std::vector<Plottable> FoldScene::plottables() const {
    std::vector<Plottable> columns;
    std::vector<Plottable> running;
    for (const FoldValue& value : fold->plan.values) {
        const bool counts = value.statistic == Statistic::Count;
        const QString name = counts ? (value.isWeighted ? "weighted " : "") + tableName : toQt(value.name);
        const bool hasUnit = !counts && value.operandCount() > 0;
        const QString unit = hasUnit ? unitOf(fold->plan.operands[value.operand].field().name) : QString();
        columns.push_back({value.name, name, unit, value.statistic, columns.size()});
        if (fold->plan.running && value.canRun())
            running.push_back({value.runningName(), "running total of " + name, unit, Statistic::Sum});
    }
    columns.insert(columns.end(), running.begin(), running.end());
    return columns;
}

Table FoldScene::listing() const {
    Table listed;
    const auto add = [&](const std::string& column, const std::string& heading) {
        listed.set(listed.find(heading) ? column : heading, fold->table[column]);
    };
    for (const FoldKey& key : fold->plan.keys) {
        if (key.binning) {
            add(key.lowName(), key.expression.field().name + " ≥");
            add(key.highName(), key.expression.field().name + " <");
        } else {
            add(key.name, key.name);
        }
    }
    for (const Plottable& plotted : plottables()) {
        add(plotted.column, plotted.column);
        if (const FoldValue* value = plotted.value ? &fold->plan.values[*plotted.value] : nullptr;
            value && value->hasErrorColumn())
            add(value->errorName(), value->errorName());
    }
    add("start", "start");
    return listed;
}

int FoldScene::digitsOf(const std::string& heading, std::size_t group) const {
    for (std::size_t value = 0; value < fold->plan.values.size(); ++value)
        if (const FoldValue& own = fold->plan.values[value]; heading == own.name || heading == own.runningName())
            return digitsOfValue(*fold, value, group);
    for (const FoldKey& key : fold->plan.keys)
        if (const Field& field = key.expression.field(); heading == key.name || heading.starts_with(field.name + " "))
            return field.type == ColumnType::Real ? floatDigits : doubleDigits;
    return floatDigits;
}

QString FoldScene::describeKeys(std::size_t group) const {
    QStringList parts;
    for (const FoldAxis& axis : axes)
        parts.push_back(axis.describe(group));
    return parts.join(", ");
}

QString FoldScene::describeGroup(std::size_t group) const {
    QStringList lines{describeKeys(group)};
    for (std::size_t value = 0; value < fold->plan.values.size(); ++value) {
        const std::string& name = fold->plan.values[value].name;
        const QString line = toQt(name) + ": " + roundedText(*fold, value, group);
        lines.push_back((line + " " + errorText(*fold, value, group)).trimmed());
    }
    return lines.join('\n');
}

std::optional<std::size_t> FoldScene::groupAt(QPointF point, QPointF reach) const {
    std::optional<std::size_t> nearest;
    double least = 1;
    for (std::size_t group = 0; !axes.empty() && group < fold->groupCount(); ++group) {
        double distance = 0;
        for (std::size_t key = 0; key < axes.size(); ++key) {
            const Interval place = axes[key].placeOf(group).value_or(Interval{HUGE_VAL, HUGE_VAL});
            const double at = key == 0 ? point.x() : point.y();
            distance += std::max({place.low - at, at - place.high, 0.0}) / (key == 0 ? reach.x() : reach.y());
        }
        if (distance < least) {
            least = distance;
            nearest = group;
        }
    }
    return nearest;
}

std::optional<std::size_t> FoldScene::findGroup(std::span<const KeyValue> keys) const {
    for (std::size_t group = 0; group < fold->groupCount(); ++group)
        if (std::ranges::equal(fold->aggregates->groups.keysOf(group), keys))
            return group;
    return std::nullopt;
}

} // namespace seedbed::ui
