#include <algorithm>
#include <numeric>

#include <thud/thud.hpp>

#include "benchmarks/thud_runner.hpp"
#include "benchmarks/trial.hpp"

namespace thud::benchmark {
namespace {

Vec2 middle_of(const GamePiece& piece) {
    return std::accumulate(piece.points.begin(), piece.points.end(), Vec2{}) /
           static_cast<float>(piece.points.size());
}

class GameTrial final : public Trial {
public:
    explicit GameTrial(GameScene scene) : scene_(std::move(scene)) {}

    void start(const Runner& runner) override {
        game_ = runner.play(scene_, runner.threads);
        add_newborn();
    }

    void step() override {
        add_newborn();
        for (; next_to_die_ < born_; ++next_to_die_) {
            if (scene_.bodies[next_to_die_].motion != Motion::dynamic) continue;
            if (scene_.bodies[next_to_die_].death > steps_) break;
            game_->remove(next_to_die_);
        }
        game_->step();
        hits_ = game_->cast_rays();
        if (scene_.rollback) game_->roll_back();
        ++steps_;
    }

    [[nodiscard]] std::size_t size() const override { return scene_.bodies.size(); }

    [[nodiscard]] std::vector<double> quality() const override {
        constexpr double centimetres = 100;
        World still = make_world();
        std::vector<BodyId> ids(born_);
        double lost = 0;
        for (std::size_t index = 0; index < born_; ++index) {
            const GameBody& body = scene_.bodies[index];
            if (body.death < steps_) continue;
            const bool dynamic = body.motion == Motion::dynamic;
            const Pose pose = game_->pose(index);
            if (dynamic && !in_arena(to_world(pose, middle_of(body.pieces.front())))) {
                ++lost;
            } else if (!body.aloof) {
                ids[index] = still.create({.motion = dynamic ? Motion::kinematic : Motion::fixed,
                                           .shape = shape_of(body),
                                           .position = pose.position * pixels_per_meter,
                                           .angle = angle_of(pose.rotation)});
            }
        }
        double widest_gap = 0;
        for (const GameHinge& hinge : std::span{scene_.hinges}.first(hinged_)) {
            widest_gap = std::max<double>(
                widest_gap, length(pivot_on(hinge.body, hinge) - pivot_on(hinge.base, hinge)));
            if (ids[hinge.body] && ids[hinge.base]) {
                still.set_ignored(ids[hinge.body], ids[hinge.base]);
            }
        }
        still.detect();
        const std::vector<BodyContact> contacts = still.contacts();
        double mean_depth = 0;
        double max_depth = 0;
        for (const BodyContact& contact : contacts) {
            const double depth = contact.depth / pixels_per_meter * centimetres;
            mean_depth += depth / static_cast<double>(contacts.size());
            max_depth = std::max(max_depth, depth);
        }
        return {widest_gap * centimetres, mean_depth, max_depth, lost, static_cast<double>(hits_)};
    }

private:
    void add_newborn() {
        for (; born_ < scene_.bodies.size() && scene_.bodies[born_].birth <= steps_; ++born_) {
            game_->add(scene_.bodies[born_]);
        }
        for (; hinged_ < scene_.hinges.size() && scene_.hinges[hinged_].body < born_; ++hinged_) {
            game_->add(scene_.hinges[hinged_]);
        }
    }

    [[nodiscard]] bool in_arena(Vec2 point) const {
        return contains(scene_.arena, {point, point}) &&
               length(point - scene_.arena.center()) < scene_.arena_radius;
    }

    [[nodiscard]] Vec2 pivot_on(std::size_t body, const GameHinge& hinge) const {
        return to_world(game_->pose(body), hinge.pivot - scene_.bodies[body].position);
    }

    GameScene scene_;
    std::unique_ptr<Game> game_;
    int steps_ = 0;
    std::size_t born_ = 0;
    std::size_t hinged_ = 0;
    std::size_t next_to_die_ = 0;
    std::size_t hits_ = 0;
};

}  // namespace

Kind game_kind() {
    return {"body", {"gap", "overlap", "deepest", "lost", "hits"}, [](const Runner& runner) {
                return bool{runner.play};
            }};
}

std::unique_ptr<Trial> game_trial(GameScene scene) {
    return std::make_unique<GameTrial>(std::move(scene));
}

}  // namespace thud::benchmark
