#include "ui/kit/views/rounded_table.h"

#include <QString>

namespace seedbed::ui {

Table withFewDigits(const Table& exact) {
    Table rounded = exact;
    for (const auto& [name, column] : exact.columns()) {
        if (!isReal(column.type()))
            continue;
        std::vector<float> values(column.size());
        for (std::size_t row = 0; row < values.size(); ++row)
            values[row] = QString::number(column.number(row), 'g', 4).toFloat();
        rounded.set(name, std::move(values));
    }
    return rounded;
}

} // namespace seedbed::ui
