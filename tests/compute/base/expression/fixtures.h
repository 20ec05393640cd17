#pragma once

#include "compute/base/expression/evaluate.h"
#include "tests/support/test.h"

#include <limits>

namespace seedbed::test {

constexpr float notANumber = std::numeric_limits<float>::quiet_NaN();

/// Four rows of every type, with the values at which arithmetic tends to go wrong.
inline Table awkwardRows() {
    using Texts = std::vector<std::string>;
    constexpr std::uint64_t id = 900719925490876416;
    return {
        {"x", std::vector<float>{3, -3, 0.1F, notANumber}},
        {"y", std::vector<float>{4, 0, 0, 1}},
        {"z", std::vector<float>{0, 4, -2.5F, 1.5F}},
        {"n", std::vector<std::int32_t>{-7, 7, 0, -1}},
        {"u", std::vector<std::uint32_t>{0, 3, 16777217, 4294967295}},
        {"id", std::vector<std::uint64_t>{id, id + 1, 0, UINT64_MAX}},
        {"big", std::vector<std::int64_t>{INT64_MIN, INT64_MAX, 0, -1}},
        {"exact", std::vector<double>{0.1, 1e300, -1e-45, 16777219}},
        {"gap", Column(std::vector<std::uint32_t>{5, 0, 0, 2}).withMissing({0, 1, 0, 0})},
        {"good", Column::flags({1, 0, 0, 0}).withMissing({0, 0, 1, 1})},
        {"kind", Column::text(Texts{"pion", "muon", "it's", "pion"})},
        {"guess", Column::text(Texts{"pion", "kaon", "e", "kaon"})},
        {"odd `name`", std::vector<std::uint32_t>{1, 2, 3, 4}},
    };
}

/// The table's columns, and the filter's flags as one more.
inline Table withKept(Table columns, std::vector<std::uint32_t> kept) {
    if (!kept.empty())
        columns.set("kept", Column::flags(std::move(kept)));
    return columns;
}

/// Evaluates on a device, or on the reference without one. Each column is named by its text.
inline Table evaluateOn(const Device* device, const Table& table, const std::vector<std::string>& texts,
                        const std::string& where = "") {
    const Scope scope{table.schema()};
    std::vector<NamedExpression> columns;
    columns.reserve(texts.size());
    for (const std::string& text : texts)
        columns.push_back({text, Expression(scope, {"test", text})});
    const std::optional<Expression> filter = checkFilter(scope, {"where", where});
    if (!device) {
        Host host;
        const Evaluated<Host> result = evaluate(host, table, columns, filter);
        return withKept(result.columns, result.kept);
    }
    Stream stream(*device);
    const Evaluated<Stream> result = evaluate(stream, upload(stream, table), columns, filter);
    return withKept(download(stream, result.columns), stream.download(result.kept));
}

/// The reference, and both shapes of the kernel. Without a device, the test counts as skipped.
inline std::vector<const Device*> everyInterpreter() {
    return device() ? std::vector<const Device*>{nullptr, deviceAsCpu(), deviceAsGpu()}
                    : std::vector<const Device*>{nullptr};
}

/// "1 _ 3", where the second value is missing.
inline QString spelled(const Column& column) {
    QStringList values;
    for (std::size_t row = 0; row < column.size(); ++row)
        values << (column.isMissing(row) ? "_" : QString::fromStdString(column.toText(row)));
    return values.join(' ');
}

} // namespace seedbed::test
