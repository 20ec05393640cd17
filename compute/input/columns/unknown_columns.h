#pragma once

#include "compute/base/core/error.h"

#include <memory>

namespace seedbed {

/// Nothing gives a coordinate in a file of hits, or an `input.columns.*` does not fit it. The window answers with its
/// import dialog.
class UnknownColumns : public Error {
public:
    UnknownColumns(const std::string& message, const std::string& file)
        : Error(Failure::Input, message), m_file(std::make_shared<const std::string>(file)) {}

    const std::string& file() const { return *m_file; }

private:
    std::shared_ptr<const std::string> m_file; ///< shared, since copying an exception must not throw
};

} // namespace seedbed
