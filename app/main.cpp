#include "app/commands.h"
#include "app/console.h"

#include <csignal>

int main(int argc, char** argv) {
    using namespace seedbed;
    std::signal(SIGXFSZ, SIG_IGN); // so that a write past `ulimit -f` fails with a message
    try {
        return app::runCommandLine(argc, argv);
    } catch (const Error& error) {
        app::printNotice("error", error.what());
        return static_cast<int>(error.failure());
    } catch (const Cancelled&) {
        app::endAsInterrupted();
    } catch (const std::bad_alloc&) {
        app::printNotice("error", "The machine ran out of memory. Use fewer events at a time.");
    } catch (const std::exception& error) {
        app::printNotice("internal error", error.what());
    }
    return static_cast<int>(Failure::Run);
}
