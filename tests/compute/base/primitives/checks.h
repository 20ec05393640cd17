#pragma once

#include "compute/base/primitives/launcher.h"

#include <list>

namespace seedbed::test {

/// Compares the primitives, on one path through their kernels, with their references. Each comparison returns the
/// first difference in words, or nothing.
class PrimitivePath {
public:
    PrimitivePath(std::string name, const Device& device, const PrimitiveTuning& tuning)
        : m_name(std::move(name)), m_stream(device), m_launcher(m_stream, tuning) {}

    template <class T>
    std::string reduceDifference(const std::vector<T>& values, Reduction reduction);
    /// Both kinds, in place and not.
    template <class T>
    std::string scanDifference(const std::vector<T>& values);
    std::string compactDifference(const std::vector<std::uint32_t>& flags);
    /// Also sees that the inputs are left as they were.
    template <class Key>
    std::string sortDifference(const std::vector<Key>& keys, const std::vector<std::uint32_t>& values, unsigned bits);

private:
    template <class T>
    std::string difference(std::string_view what, const Buffer<T>& found, const std::vector<T>& expected);

    std::string m_name;
    Stream m_stream;
    primitives::Launcher m_launcher;
};

/// Each path that the device can run, as it is tuned.
std::list<PrimitivePath> tunedPaths();
/// The same paths with short runs, so that a few items reach all of their code.
std::list<PrimitivePath> shortRunPaths();

/// The same numbers below 2^`bits` for the same seed.
template <class T>
std::vector<T> randomWords(std::size_t count, unsigned bits, std::uint64_t seed = 1);

} // namespace seedbed::test

#define VERIFY_NO_DIFFERENCE(difference) QCOMPARE(QString::fromStdString(difference), QString())
