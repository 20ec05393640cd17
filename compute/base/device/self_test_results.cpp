#include "compute/base/device/self_test_results.h"

#include "compute/base/core/embedded.h"
#include "compute/base/core/files.h"
#include "compute/base/core/machine.h"

#include <fmt/core.h>
#include <sys/utsname.h>

namespace seedbed {
namespace {

constexpr std::string_view failureFileName = "failure";

const std::string& kernelsChecksum() {
    static const std::string sum = [] {
        std::string sums;
        for (const auto& [path, source] : kernelFiles())
            sums += checksum(source);
        return checksum(sums);
    }();
    return sum;
}

/// The kind and the limits choose among the kernels, and a driver's settings can change them.
std::string selfTestKey(const DeviceInfo& info) {
    return checksum(fmt::format("{}\n{}\n{}\n{}\n{} {} {}\n{} {}", info.platform, info.name, info.version, info.driver,
                                static_cast<int>(info.kind), info.maxWorkGroup, info.localBytes, version(),
                                kernelsChecksum()));
}

std::string passFileName(std::string_view test) {
    return fmt::format("passed-{}", test);
}

} // namespace

SelfTestResults::SelfTestResults(const DeviceInfo& info, const std::filesystem::path& cache)
    : m_folder(cache.empty() ? cache : cache / "self-tests" / selfTestKey(info)) {}

bool SelfTestResults::hasPassed(std::string_view test) const {
    std::error_code absent;
    return exists(pathOf(passFileName(test)), absent);
}

std::optional<std::string> SelfTestResults::failure() const try {
    std::error_code absent;
    const std::filesystem::path file = pathOf(failureFileName);
    return exists(file, absent) ? std::optional(readFile(file)) : std::nullopt;
} catch (const InputError& unreadable) {
    return unreadable.what();
}

void SelfTestResults::storePass(std::string_view test) const {
    store(passFileName(test), {});
}

void SelfTestResults::storeFailure(std::string_view why) const {
    store(failureFileName, why);
}

void SelfTestResults::forget() const {
    std::error_code absent;
    remove_all(m_folder, absent);
}

std::filesystem::path SelfTestResults::attemptsFile() const {
    utsname host{};
    uname(&host);
    return pathOf(fmt::format("attempts-{:.12}", checksum(host.nodename)));
}

std::filesystem::path SelfTestResults::pathOf(std::string_view name) const {
    return m_folder.empty() ? m_folder : m_folder / name;
}

void SelfTestResults::store(std::string_view name, std::string_view text) const try {
    std::error_code noFolder;
    create_directories(m_folder, noFolder);
    if (!noFolder)
        writeFile(pathOf(name), text);
} catch (const Error&) {
    return;
}

} // namespace seedbed
