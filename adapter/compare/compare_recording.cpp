#include <map>

#include <thud/compare.hpp>
#include <thud/recording.hpp>

namespace thud {
namespace {

class RecordingPlaythrough final : public Playthrough {
public:
    /// Keeps `*refused_edits` up to date.
    RecordingPlaythrough(const Recording& recording, const Backend& backend,
                         std::shared_ptr<std::uint64_t> refused_edits)
        : player_(recording, World(recording.config(), backend)),
          refused_edits_(std::move(refused_edits)) {}

    World& world() override { return player_.world(); }
    void step() override {
        if (!player_.step()) player_.world().step();
        *refused_edits_ = player_.refused_edits();
    }

private:
    RecordingPlayer player_;
    std::shared_ptr<std::uint64_t> refused_edits_;
};

}  // namespace

Comparison compare(const Recording& recording, std::span<const Backend> backends,
                   const CompareOptions& options) {
    // Only a backend's first run counts, so that the nudged one is left out.
    std::map<std::string, std::shared_ptr<std::uint64_t>> refused;
    const auto start = [&](const Backend& backend) {
        auto count = std::make_shared<std::uint64_t>();
        refused.try_emplace(backend.schema.name, count);
        return std::make_unique<RecordingPlaythrough>(recording, backend, std::move(count));
    };
    CompareOptions whole = options;
    whole.steps = options.steps.value_or(recording.step_count());
    Comparison comparison = compare(start, backends, whole);
    for (const auto& [backend, count] : refused) {
        if (*count == 0) continue;
        comparison.notes.push_back(backend + " passed over " + std::to_string(*count) +
                                   " of the recorded edits, which no longer fitted its world.");
    }
    return comparison;
}

}  // namespace thud
