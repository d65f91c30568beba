#pragma once

#include <unordered_map>

#include <thud/world.hpp>

#include "codec/journal.hpp"

namespace thud::detail {

/// Reads a recording's edits, and makes them in a world if it has one.
class EditReader {
public:
    /// Both must outlive it. `world` may be null.
    EditReader(Reader& in, World* world) : in_(in), world_(world) {}

    /// Throws `bytes::Invalid` or `Error` for bad bytes, but counts an edit that the world refuses.
    void read(Entry entry);
    /// After a restore, joints have their recorded handles again.
    void forget_joints() { joints_.clear(); }
    [[nodiscard]] std::uint64_t refused() const { return refused_; }

private:
    template <class Call>
    void attempt(const Call& edit);
    template <class Row>
    void play();
    void slide();

    template <class T>
    [[nodiscard]] T argument() {
        return in_.next<T>();
    }

    Reader& in_;
    World* world_;
    /// From the recorded handle. Joints break at other times on another backend, and so free their
    /// slots in another order.
    std::unordered_map<JointId, JointId> joints_;
    std::uint64_t refused_ = 0;
};

}  // namespace thud::detail
