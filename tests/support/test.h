#pragma once

#include "compute/base/core/error.h"
#include "compute/base/device/device.h"
#include "compute/base/table/table.h"

#include <QTest>

#include <filesystem>

namespace seedbed::test {

using TestMain = int (*)(int, char**);
bool registerTest(std::string_view file, TestMain main) noexcept;

template <class Suite, class Application>
int runSuite(int argc, char** argv) {
    if constexpr (!std::is_same_v<Application, QCoreApplication>)
        prepareDrivers(); // a window looks for devices on another thread
    const Application application(argc, argv);
    Suite suite;
    return QTest::qExec(&suite, argc, argv);
}

bool hasDevice();
/// The best OpenCL device, or the one that $SEEDBED_TEST_DEVICE names. If there is none, it gives null, which means the
/// reference, and the test function that asked can no longer pass: it goes on, but counts as skipped unless it fails.
const Device* device();
/// The same device posing as a GPU or as a CPU, so that the kernels shaped for either can run on any.
const Device* deviceAsGpu();
const Device* deviceAsCpu();
/// Counts the running test function as skipped if there is no device, and lets it go on.
void wantDevice();

/// A path in the project's source tree.
std::filesystem::path sourcePath(std::string_view relative);
/// A public data set in $SEEDBED_DATA, or else in shared/data beside the checkout; empty if it is absent.
std::filesystem::path publicData(std::string_view name);
std::string whyDataIsAbsent(std::string_view name);

/// A folder that is removed with the object.
class Folder {
public:
    Folder();
    Folder(const Folder&) = delete;
    Folder& operator=(const Folder&) = delete;
    ~Folder();

    const std::filesystem::path& path() const { return m_path; }
    /// Returns the file's path.
    std::filesystem::path write(std::string_view name, std::string_view bytes) const;

private:
    std::filesystem::path m_path;
};

/// The message of the Error that `action` throws; empty if it throws none.
template <class Action>
std::string errorOf(const Action& action) {
    try {
        action();
    } catch (const Error& error) {
        return error.what();
    }
    return {};
}

} // namespace seedbed::test

/// Makes a Qt Test class the test that its file names. Follow it with the file's `#include "NAME_test.moc"`.
#define SEEDBED_TEST_IN(Suite, Application)                                                                            \
    static const bool registered##Suite =                                                                              \
        seedbed::test::registerTest(__FILE__, seedbed::test::runSuite<Suite, Application>);
#define SEEDBED_TEST(Suite) SEEDBED_TEST_IN(Suite, QCoreApplication)

#define SKIP_WITHOUT_DEVICE()                                                                                          \
    if (!seedbed::test::hasDevice())                                                                                   \
    QSKIP("there is no OpenCL device")

#define SKIP_WITHOUT_DATA(name)                                                                                        \
    if (seedbed::test::publicData(name).empty())                                                                       \
    QSKIP(seedbed::test::whyDataIsAbsent(name).c_str())

#define COMPARE_TABLES(actual, expected)                                                                               \
    do {                                                                                                               \
        if (const auto firstFound = seedbed::firstDifference(actual, expected))                                        \
            QFAIL(firstFound->c_str());                                                                                \
    } while (false)

#define VERIFY_CONTAINS(text, part)                                                                                    \
    do {                                                                                                               \
        const std::string wholeText(text); /* NOLINT(performance-*): a reference could dangle */                       \
        QVERIFY2(wholeText.find(part) != std::string::npos, ("the text is: " + wholeText).c_str());                    \
    } while (false)
