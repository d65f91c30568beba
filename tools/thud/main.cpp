#include <exception>
#include <iostream>
#include <new>
#include <string>
#include <vector>

#include <fmt/format.h>

#include <thud/backends.hpp>

#include "command_line.hpp"
#include "compare.hpp"
#include "run.hpp"
#include "trace/trace.hpp"
#include "view/view.hpp"

namespace thud::command {
namespace {

int list_backends() {
    const BackendRegistry registry;
    std::string lines;
    for (const Backend& backend : registry.all()) {
        lines += fmt::format("{:<9} {}\n", backend.schema.name, backend.version);
    }
    print_result(lines);
    return exit_done;
}

std::vector<Command> all_commands() {
    return {
        {"backends", "List the backends built in", {}, list_backends},
        run_command(),
        compare_command(),
        view_command(),
        trace_command(),
    };
}

}  // namespace
}  // namespace thud::command

int main(int argc, char** argv) {
    try {
        return thud::command::dispatch(thud::command::all_commands(), argc, argv);
    } catch (const std::bad_alloc&) {
        std::cerr << "thud: there is not enough memory for this input\n";
        return thud::command::exit_bad_input;
    } catch (const std::exception& error) {
        std::cerr << "thud: " << error.what() << '\n';
        return thud::command::exit_bad_input;
    }
}
