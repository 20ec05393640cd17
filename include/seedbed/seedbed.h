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
#include <utility>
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

/// A column's values, which someone else owns. Yes and no are 1 and 0, and text is a code.
struct ColumnView {
    using Values =
        std::variant<std::span<const std::int32_t>, std::span<const std::uint32_t>, std::span<const std::int64_t>,
                     std::span<const std::uint64_t>, std::span<const float>, std::span<const double>>;
    enum class Kind { Number, Flag, Text };

    std::string name;
    Values values; ///< of flags and text, std::uint32_t
    Kind kind = Kind::Number;
    std::vector<std::string> texts = {};        ///< what the codes stand for
    std::span<const std::uint8_t> missing = {}; ///< not 0 where a value is missing; may be empty. So is a NaN
    /// For input whose rows are lists, as in ROOT and Parquet: their lengths. The values are the lists end to end.
    std::optional<std::span<const std::uint32_t>> listLengths = {};
};

/// Input from memory. Its path stands for it in a study, and it is then read and checked as a file is.
class InputTable {
public:
    /// Copies the columns. The name does what a file's does: "hits", "truth", "particles", "seeds" or "tracks".
    InputTable(std::string_view name, const std::vector<ColumnView>& columns);

    /// Such as "memory:3fa94c01d2e7/hits". A study that is given it keeps the table alive.
    std::string path() const;

private:
    struct State;
    std::shared_ptr<const State> m_state;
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
    /// For a list of paths, such as `input.paths`.
    Study& setPaths(std::string_view key, const std::vector<std::filesystem::path>& paths);
    /// Lays a built-in preset, or a study file, over the present settings.
    Study& apply(std::string_view presetOrFile);
    /// Lays a study file over them, whatever its name.
    Study& applyFile(const std::filesystem::path& file);

    /// The value as set() takes it.
    std::string get(std::string_view key) const;
    /// The same as a study file spells it, with text in quotes.
    std::string getToml(std::string_view key) const;
    std::vector<std::string> keys() const;
    /// Those that were set or applied. The others follow the data, or have their default.
    std::vector<std::string> givenKeys() const;

    /// For another process of the same version. Unlike a file, it keeps which settings follow the data. It holds only
    /// the path of an InputTable.
    std::string serialize() const;
    static Study deserialize(std::string_view bytes);

    /// Writes a study file. It replaces no file but another study, whose comments it keeps.
    void save(const std::filesystem::path& file) const;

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
    using Values = ColumnView::Values;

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
    /// The same, with its kind, its texts and which values are missing.
    ColumnView view(std::string_view column) const;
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

/// As `seedbed settings` lists them: key, default, takes and help.
Table listSettings();
/// The OpenCL devices: number, name, platform, memory in bytes, and the problem of one that cannot be used.
Table listDevices();

struct SaveOptions {
    bool force = false; ///< replace an earlier result's files
    std::stop_token stop = {};
};

/// Of a job, an explanation, a sweep, a tune or a comparison.
class Result {
public:
    std::vector<std::string> tableNames() const;
    /// One of those, such as "cells". A session makes a table that it did not keep when that is first asked for.
    Table table(std::string_view name, std::stop_token stop = {}) const;
    /// A number of the summary, such as "hits" or "efficiency"; nothing if this run has none of that name.
    std::optional<double> figure(std::string_view name) const;
    std::vector<std::string> warnings() const;
    /// As `--json` prints it.
    std::string summaryJson() const;
    /// As the command prints it.
    std::string summaryText() const;
    /// A fold's values as `--uhi` writes them.
    std::string histogramsJson() const;
    /// The settings that it ran under, with those that the data suggested.
    Study study() const;
    /// Writes a result folder, as `--out` does. Unless it is forced, the folder must be new or empty.
    void save(const std::filesystem::path& folder, const SaveOptions& options = {}) const;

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
    std::vector<std::string> tables = {};     ///< those to keep; without any, a Runner keeps what `--out` writes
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

/// What is explained, or what a sweep or a tune is judged by.
enum class Of { Seeds, Tracks };

/// Narrows an explanation down to one event, and perhaps to one particle of it.
struct Focus {
    std::optional<std::uint64_t> event = {}; ///< its number
    std::optional<std::uint64_t> particle = {};
};

struct SweepOptions {
    std::vector<std::pair<std::string, std::string>> vary; ///< keys, each with its values as `--vary` reads them
    std::size_t random = 0;                                ///< so many points are drawn; with 0, all combinations run
    std::uint64_t randomSeed = 1;
    std::size_t firstHeldOut = 0; ///< with the next, the positions of `--holdout`
    std::size_t endHeldOut = 0;
};

/// As the options of `seedbed tune`. Exactly one of the first three is given.
struct TuneOptions {
    std::string maximize = {};
    std::string minimize = {};
    std::string goal = {}; ///< the name of a ready one
    std::vector<std::string> require = {};
    std::vector<std::pair<std::string, std::string>> vary =
        {};                    ///< keys, each with its range or ""; by default the cuts
    std::size_t trials = 1000; ///< in all, with those of a tune that is continued
    std::uint64_t randomSeed = 1;
    bool holdOut = true;
    std::size_t firstHeldOut = 0; ///< with the next, the positions of `--holdout`; by default a quarter is held out
    std::size_t endHeldOut = 0;
    bool resume = false; ///< go on with the session's latest tune, or with the one saved in the next
    std::filesystem::path resumeFrom = {};
};

/// A study's data with a runner, for trying one study after another. A run makes only the summary and the tables that
/// it names, so a trial costs about what a point of a sweep does. Threads can share a session, and take turns.
class Session {
public:
    /// Reads the study's input. `devices` is as for a Runner.
    explicit Session(const Study& study, std::string_view devices = "auto", std::stop_token stop = {});

    /// The one that it was opened with, and what the data suggests for the settings that were not given.
    Study study() const;
    std::size_t eventCount() const;

    // A study with other `input.*` or `example.*` settings has its input read too.

    Result run(Job job, const Study& study, const RunOptions& options = {});
    /// Runs Booklet or Tracks, and says in the summary and in the table "particles" why targets were lost.
    Result explain(Of of, const Study& study, const Focus& focus = {}, const RunOptions& options = {});
    /// Its table is "sweep". Asked to stop, it returns the points so far.
    Result sweep(Of of, const Study& study, const SweepOptions& sweep, const RunOptions& options = {});
    /// Its table is "trials", and its study() is the winner. Asked to stop, it returns the trials so far.
    Result tune(Of of, const Study& study, const TuneOptions& tune, const RunOptions& options = {});

private:
    struct State;
    std::shared_ptr<State> m_state;
};

using ResultOrFolder = std::variant<Result, std::filesystem::path>;

/// As `seedbed compare`. Its tables are "figures", "settings" and, where the two share particles, "gained" and "lost".
Result compare(const ResultOrFolder& reference, const ResultOrFolder& current, std::stop_token stop = {});
/// Two or more, of which the first is the reference. With over two, each table starts with a column `result`, which
/// holds the place in this list of the result that a row is about.
Result compare(const std::vector<ResultOrFolder>& results, std::stop_token stop = {});

} // namespace seedbed::v1

#pragma GCC visibility pop

// The namespace v1 keeps these names apart from those of a later interface, and from the library's inner ones.
namespace seedbed {
using namespace v1;
}
