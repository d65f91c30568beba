#include "laws/kit/laws.hpp"

#include <array>
#include <utility>

namespace thud::laws {
namespace {

constexpr std::array table{
    Law{"containment", violent_trial, check_containment},
    Law{"travel", violent_trial, check_travel},
    Law{"overlap", overlap_trial, check_overlap},
    Law{"separation", separation_trial, check_separation},
    Law{"seams", seam_trial, check_seams},
    Law{"energy", energy_trial, check_energy, false},
    Law{"continuity", pile_trial, check_continuity, false},
    Law{"rest", heap_trial, check_rest, false},
};

/// Keeps each change to a trial after which the law is still broken.
struct Shrinker {
    const Law* law;
    Trial trial;
    Violation found;

    template <class Change>
    void attempt(Change change) {
        Trial smaller = trial;
        change(smaller);
        if (Verdict verdict = law->check(smaller)) {
            trial = std::move(smaller);
            found = std::move(*verdict);
        }
    }

    template <class Value>
    void reset(std::size_t actor, Value BodyDef::*field) {
        const Value usual = BodyDef{}.*field;
        if (trial.actors[actor].def.*field == usual) return;
        attempt([&](Trial& each) { each.actors[actor].def.*field = usual; });
    }

    void run() {
        for (std::size_t i = trial.actors.size(); i-- > 0;) {
            if (trial.actors[i].role == Role::extra) attempt([&](Trial& each) { each.remove(i); });
        }
        for (std::size_t i = 0; i < trial.actors.size(); ++i) {
            if (trial.actors[i].role != Role::extra) continue;
            reset(i, &BodyDef::velocity);
            reset(i, &BodyDef::spin);
            reset(i, &BodyDef::density);
        }
    }
};

}  // namespace

std::span<const Law> all_laws() {
    return table;
}

const Law& law_named(std::string_view name) {
    for (const Law& law : table) {
        if (law.name == name) return law;
    }
    throw Error("there is no law called '" + std::string(name) + "'");
}

Trial trial_of(const Law& law, const std::string& backend, unsigned seed) {
    // Laws that share a generator get different scenes from it. The stride is fixed, so that a new
    // law leaves each seed of the others its scene.
    constexpr unsigned stride = 7;
    const auto index = static_cast<unsigned>(&law_named(law.name) - table.data());
    Dice dice{seed * stride + index};
    Trial trial = law.generate(dice);
    trial.config.backend = backend;
    return trial;
}

std::string shrunk_scene_file(const Law& law, Trial trial, unsigned seed) {
    Violation found = law.check(trial).value_or(Violation{trial.steps, "nothing went wrong"});
    Shrinker shrinker{&law, std::move(trial), std::move(found)};
    shrinker.run();
    return "# Law " + std::string(law.name) + ", seed " + std::to_string(seed) + " (" +
           shrinker.trial.family + ").\n# --steps " + std::to_string(shrinker.found.step) + ": " +
           shrinker.found.what + "\n" + scene_file_of(shrinker.trial);
}

}  // namespace thud::laws
