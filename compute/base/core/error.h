#pragma once

#include <cstddef>
#include <stdexcept>
#include <stop_token>
#include <string>
#include <string_view>

namespace seedbed {

/// What went wrong. The values are the program's exit statuses.
enum class Failure { Run = 1, Input = 2, Verification = 3 };

/// A failure whose message is written for the user.
class Error : public std::runtime_error {
public:
    Error(Failure failure, const std::string& message) : std::runtime_error(message), m_failure(failure) {}
    Failure failure() const { return m_failure; }

private:
    Failure m_failure;
};

/// A file, and a line in it counted from 1. Line 0 means the file as a whole.
struct Place {
    std::string file;
    std::size_t line = 0;
};

/// "file:line", or the file alone.
std::string toText(const Place& place);

/// Bad input or settings, worded as "file:line: cause. Remedy." Pass both parts without their full stops.
class InputError : public Error {
public:
    InputError(std::string_view cause, std::string_view remedy);
    InputError(const Place& place, std::string_view cause, std::string_view remedy);
};

/// Unwinds a job that was asked to stop. It is no Error, because there is nothing to report.
class Cancelled : public std::exception {
public:
    const char* what() const noexcept override { return "cancelled"; }
};

inline void throwIfStopped(const std::stop_token& stop) {
    if (stop.stop_requested())
        throw Cancelled();
}

} // namespace seedbed
