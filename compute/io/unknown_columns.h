#pragma once

#include "compute/core/error.h"

#include <memory>

namespace seedbed {

/// A file of hits has no column that is known to hold a coordinate. The window answers with its import dialog.
class UnknownColumns : public InputError {
public:
    UnknownColumns(const InputError& error, const std::string& file)
        : InputError(error), m_file(std::make_shared<const std::string>(file)) {}

    const std::string& file() const { return *m_file; }

private:
    std::shared_ptr<const std::string> m_file; ///< shared, since copying an exception must not throw
};

} // namespace seedbed
