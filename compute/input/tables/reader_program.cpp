#include "compute/input/tables/reader_program.h"

#include "compute/base/core/text.h"
#include "compute/input/archives/extras.h"
#include "compute/input/tables/stream_decoder.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <memory>
#include <utility>

namespace seedbed {
namespace {

/// A running program with a file as its input. It is killed if it outlives the object.
class ReaderProcess {
public:
    ReaderProcess(std::vector<std::string> arguments, const OpenFile& input)
        : m_messages(OpenFile::holding("", input.name())) {
        std::array<int, 2> ends{-1, -1};
        const OpenFile writingEnd = OpenFile::adopt(pipe2(ends.data(), O_CLOEXEC) == 0 ? ends[1] : -1, input.name());
        m_output.reset(fdopen(ends[0], "rb"));
        std::vector<char*> pointers(arguments.size() + 1);
        std::ranges::transform(arguments, pointers.begin(), [](std::string& argument) { return argument.data(); });

        posix_spawn_file_actions_t actions;
        posix_spawn_file_actions_init(&actions);
        posix_spawn_file_actions_adddup2(&actions, input.descriptor(), STDIN_FILENO);
        posix_spawn_file_actions_adddup2(&actions, writingEnd.descriptor(), STDOUT_FILENO);
        posix_spawn_file_actions_adddup2(&actions, m_messages.descriptor(), STDERR_FILENO);
        const int error =
            m_output ? posix_spawn(&m_id, pointers[0], &actions, nullptr, pointers.data(), environ) : errno;
        posix_spawn_file_actions_destroy(&actions);
        if (error != 0)
            throw InputError(
                {input.name()},
                fmt::format("{} cannot be started ({})", arguments[0], std::generic_category().message(error)),
                fmt::format("Run {} again", extrasInstaller()));
    }

    ReaderProcess(const ReaderProcess&) = delete;
    ReaderProcess& operator=(const ReaderProcess&) = delete;
    ~ReaderProcess() { stop(); }

    std::FILE* output() const { return m_output.get(); }

    /// Why it ended early: the first thing that it printed, or else how it ended.
    std::string failure() {
        const int status = stop();
        const std::string printed = m_messages.read(0, 400);
        if (const std::string_view message = trimmed(printed); !message.empty())
            return std::string(message.substr(0, message.find('\n')));
        if (WIFSIGNALED(status))
            return fmt::format("signal {}", WTERMSIG(status));
        return fmt::format("status {}", WEXITSTATUS(status));
    }

private:
    struct Closer {
        void operator()(std::FILE* file) const { std::fclose(file); }
    };

    int stop() {
        int status = 0;
        if (const pid_t id = std::exchange(m_id, 0); id > 0) {
            kill(id, SIGKILL);
            while (waitpid(id, &status, 0) < 0 && errno == EINTR) {
            }
        }
        return status;
    }

    OpenFile m_messages;
    std::unique_ptr<std::FILE, Closer> m_output;
    pid_t m_id = 0;
};

} // namespace

const ReaderProgram* readerFor(std::string_view start) {
    using namespace std::string_view_literals;
    static constexpr std::array readers{
        ReaderProgram{"Parquet", "PAR1\x15", "seedbed-read-parquet", "pyarrow.parquet.read_table"},
        ReaderProgram{"ROOT", "root\0"sv, "seedbed-read-root", "uproot's arrays(library=\"np\")"}};
    const auto found =
        std::ranges::find_if(readers, [&](const ReaderProgram& reader) { return start.starts_with(reader.mark); });
    return found == readers.end() ? nullptr : &*found;
}

EntryTable runReader(const ReaderProgram& reader, const OpenFile& file, std::size_t mostEntries,
                     const std::string& tree) {
    const Place place{file.name()};
    const std::filesystem::path program = findExtraProgram(reader.name);
    if (program.empty())
        throw InputError(place, fmt::format("is a {} file, whose optional reader is not installed", reader.format),
                         fmt::format("Run {}. In Python, you can also read it with {} and pass the table",
                                     extrasInstaller(), reader.inPython));
    ReaderProcess process({program.string(), std::to_string(mostEntries), tree}, file);
    if (std::optional<EntryTable> table = decodeColumnStream(process.output(), place))
        return std::move(*table);
    throw InputError(place, fmt::format("the {} reader stopped ({})", reader.format, process.failure()),
                     fmt::format("Check that the file is whole and that there is memory to spare, or run {} again",
                                 extrasInstaller()));
}

} // namespace seedbed
