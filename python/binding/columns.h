// Columns as NumPy arrays, in both directions. seedbed/_frames.py makes DataFrames of them.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>
#include <seedbed/seedbed.h>

namespace seedbed::python {

template <class... Scalar>
using Array = nanobind::ndarray<nanobind::numpy, nanobind::ro, nanobind::ndim<1>, nanobind::c_contig,
                                nanobind::device::cpu, Scalar...>;

/// A ColumnView's members, in their order.
using ArrayColumn = std::tuple<std::string, Array<>, ColumnView::Kind, std::vector<std::string>, Array<std::uint8_t>,
                               std::optional<Array<std::uint32_t>>>;

/// The arrays share the table's values.
std::vector<ArrayColumn> arraysOf(const Table& table);

InputTable inputTableOf(const std::string& name, const std::vector<ArrayColumn>& columns);

} // namespace seedbed::python
