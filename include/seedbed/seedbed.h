// Seedbed's compute library: the jobs of the command line, with their tables in memory. It needs C++20 and no Qt.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <stop_token>
#include <string>
#include <string_view>
#include <type_traits>
#include <variant>
#include <vector>

// For a program that is built with -fvisibility=hidden, and must still catch Error.
#pragma GCC visibility push(default)

namespace seedbed::v1 {

/// Such as "1.2.0".
std::string_view version();

/// A failure, worded for the user.
class Error : public std::runtime_error {
public:
    enum class Kind {
        Run,          ///< of the device, the memory or the disk
        Input,        ///< bad input, settings or arguments
        Verification, ///< the device and the reference differ
        Cancelled
    };

    Error(Kind kind, const std::string& message) : std::runtime_error(message), m_kind(kind) {}
    Kind kind() const { return m_kind; }

private:
    Kind m_kind;
};

/// All the settings, by the keys that `seedbed settings` lists. Copies are independent.
class Study {
public:
    Study();

    /// The value is read as `--set` reads it. Whether it suits the other settings is checked by a run.
    Study& set(std::string_view key, std::string_view value);
    Study& set(std::string_view key, double value);
    /// A whole number keeps all its digits, and a bool is true or false.
    template <class Integer>
        requires std::is_integral_v<Integer>
    Study& set(std::string_view key, Integer value) {
        if constexpr (std::is_same_v<Integer, bool>)
            return set(key, value ? "true" : "false");
        else
            return set(key, std::to_string(value));
    }
    /// Lays a built-in preset, or a study file, over the present settings.
    Study& apply(std::string_view presetOrFile);
    /// The value as set() takes it.
    std::string get(std::string_view key) const;

private:
    friend struct Access;
    struct State;
    std::shared_ptr<const State> m_state;
};

/// The study's input, indexed. It serves any study with the same input, and threads can share it.
class Data {
public:
    explicit Data(const Study& study, std::stop_token stop = {});

    std::size_t eventCount() const;

private:
    friend struct Access;
    struct State;
    std::shared_ptr<const State> m_state;
};

/// Named columns of one length. Copies share the values, and a span is good for as long as any copy lives.
class Table {
public:
    /// Ids take the narrowest type that holds them. Yes and no are 1 and 0, and text is a code; see text().
    using Values =
        std::variant<std::span<const std::int32_t>, std::span<const std::uint32_t>, std::span<const std::int64_t>,
                     std::span<const std::uint64_t>, std::span<const float>, std::span<const double>>;

    std::size_t rowCount() const;
    std::vector<std::string> columnNames() const;

    /// The column as it is stored, without a copy. A missing value is NaN among reals, and otherwise 0.
    Values values(std::string_view column) const;
    /// The same, for a column whose type is known. Throws Error if it has another.
    template <class T>
    std::span<const T> values(std::string_view column) const {
        const Values stored = values(column);
        if (const auto* span = std::get_if<std::span<const T>>(&stored))
            return *span;
        throw Error(Error::Kind::Input, "The column '" + std::string(column) + "' has another type. Use numbers().");
    }
    /// A copy of any column, with NaN for missing values. Ids above 2^53 are rounded.
    std::vector<double> numbers(std::string_view column) const;
    /// One value exactly, as text; empty if it is missing.
    std::string text(std::string_view column, std::size_t row) const;

private:
    friend struct Access;
    struct State;
    explicit Table(std::shared_ptr<const State> state) : m_state(std::move(state)) {}
    std::shared_ptr<const State> m_state;
};

class Result {
public:
    /// One of the tables that the run kept, such as "cells".
    Table table(std::string_view name) const;
    /// A number of the summary, such as "hits" or "efficiency"; nothing if this run has none of that name.
    std::optional<double> figure(std::string_view name) const;
    std::vector<std::string> warnings() const;
    /// As `--json` prints it.
    std::string summaryJson() const;
    /// Writes a result folder, as `--out` does. The folder must be new or empty.
    void save(const std::filesystem::path& folder) const;

private:
    friend struct Access;
    struct State;
    explicit Result(std::shared_ptr<const State> state) : m_state(std::move(state)) {}
    std::shared_ptr<const State> m_state;
};

enum class Job { Grid, Booklet, Fold, Detector, Tracks };

/// A later version may add members at the end.
struct RunOptions {
    std::size_t firstEvent = 0;               ///< a position, in the order of event numbers
    std::optional<std::size_t> endEvent = {}; ///< one past the last; without it, the data's end
    std::vector<std::string> tables = {};     ///< those to keep; without any, those that `--out` writes
    bool verify = false;                      ///< also run the reference, and throw if any byte differs
    std::stop_token stop = {};
};

/// Keeps devices open, with their compiled kernels, from one run to the next. On a few events it keeps their results
/// too, so that a run redoes only what its settings changed. One thread may use it at a time.
class Runner {
public:
    /// As `--device`: "auto", "all", "reference", or numbers such as "0,1".
    explicit Runner(std::string_view devices = "auto");

    Result run(Job job, const Study& study, const Data& data, const RunOptions& options = {});

private:
    struct State;
    std::shared_ptr<State> m_state;
};

} // namespace seedbed::v1

#pragma GCC visibility pop

// The namespace v1 keeps these names apart from those of a later interface, and from the library's inner ones.
namespace seedbed {
using namespace v1;
}
