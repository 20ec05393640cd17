#include "python/binding/columns.h"

#include "python/binding/interruptible.h"

namespace seedbed::python {
namespace {

template <class T, class... Scalar>
std::span<const T> spanOf(const Array<Scalar...>& array) {
    return {static_cast<const T*>(array.data()), array.size()};
}

template <class T, class... Others>
ColumnView::Values valuesOf(const Array<>& array) {
    if (array.dtype() == nanobind::dtype<T>())
        return spanOf<T>(array);
    if constexpr (sizeof...(Others) > 0)
        return valuesOf<Others...>(array);
    else
        throw nanobind::type_error("A column's numbers must have 32 or 64 bits.");
}

} // namespace

std::vector<ArrayColumn> arraysOf(const Table& table) {
    const nanobind::capsule owner(new Table(table), [](void* held) noexcept { delete static_cast<Table*>(held); });
    const auto arrayOf = [&]<class T>(std::span<const T> values) {
        return Array<>(values.data(), {values.size()}, owner, {}, nanobind::dtype<T>());
    };
    std::vector<ArrayColumn> columns;
    for (const std::string& name : table.columnNames()) {
        ColumnView view = table.view(name);
        columns.emplace_back(name, std::visit(arrayOf, view.values), view.kind, std::move(view.texts),
                             Array<std::uint8_t>(view.missing.data(), {view.missing.size()}, owner), std::nullopt);
    }
    return columns;
}

InputTable inputTableOf(const std::string& name, const std::vector<ArrayColumn>& columns) {
    std::vector<ColumnView> views;
    views.reserve(columns.size());
    for (const auto& [title, values, kind, texts, missing, lengths] : columns)
        views.push_back({title,
                         valuesOf<std::int32_t, std::uint32_t, std::int64_t, std::uint64_t, float, double>(values),
                         kind, texts, spanOf<std::uint8_t>(missing),
                         lengths ? std::optional(spanOf<std::uint32_t>(*lengths)) : std::nullopt});
    return interruptible([&](const std::stop_token& /*stop*/) { return InputTable(name, views); });
}

} // namespace seedbed::python
