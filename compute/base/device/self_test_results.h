#pragma once

#include "compute/base/device/device_info.h"

#include <filesystem>

namespace seedbed {

/// The stored outcomes of one device's self-tests. Another driver, other kernels or another version of the program
/// start with none. What cannot be stored is found out again by the next run.
class SelfTestResults {
public:
    /// An empty `cache` stores nothing.
    SelfTestResults(const DeviceInfo& info, const std::filesystem::path& cache);

    bool hasPassed(std::string_view test) const;
    /// One failed test rules the device out for every job.
    std::optional<std::string> failure() const;

    void storePass(std::string_view test) const;
    void storeFailure(std::string_view why) const;
    void forget() const;

    /// For a LockFile that counts the attempts that never ended. Each host has its own, since not every network file
    /// system locks across hosts, and another's running attempt would pass for a dead one.
    std::filesystem::path attemptsFile() const;

private:
    std::filesystem::path pathOf(std::string_view name) const;
    void store(std::string_view name, std::string_view text) const;

    std::filesystem::path m_folder;
};

} // namespace seedbed
