#pragma once

#include <cstddef>
#include <string>
#include <unordered_map>
#include <unordered_set>

namespace thud::files::tiled {

/// Hands out each name once: `NAME`, then `NAME-2`, `NAME-3` and so on.
class UniqueNames {
public:
    [[nodiscard]] std::string from(const std::string& wanted) {
        std::string name = wanted;
        std::size_t& uses = uses_by_name_[wanted];
        do {
            if (++uses > 1) name = wanted + "-" + std::to_string(uses);
        } while (!taken_.insert(name).second);
        return name;
    }

private:
    std::unordered_map<std::string, std::size_t> uses_by_name_;
    std::unordered_set<std::string> taken_;
};

}  // namespace thud::files::tiled
