// Snapshots, in memory and in files.

#include <mutex>

#include "c/owned_world.hpp"

#ifdef THUD_HAS_FILES
#include <thud/snapshot_file.hpp>
#endif

namespace thud::c {
namespace {

#ifndef THUD_HAS_FILES
void save_snapshot(const Snapshot& /*snapshot*/, const char* /*path*/) {
    fail_without_files();
}
Snapshot load_snapshot(const char* /*path*/) {
    fail_without_files();
}
std::vector<std::byte> to_bytes(const Snapshot& /*snapshot*/) {
    fail_without_files();
}
Snapshot snapshot_from_bytes(std::span<const std::byte> /*bytes*/) {
    fail_without_files();
}
#endif

struct OwnedSnapshot {
    explicit OwnedSnapshot(const Snapshot& taken) : snapshot(taken) {}

    Snapshot snapshot;
    /// Empty until they are first asked for, which threads may do together.
    std::vector<std::byte> bytes;
    std::mutex bytes_mutex;
};

constinit HandleTable<OwnedSnapshot> snapshots{"the snapshot"};

void keep(const Snapshot& snapshot, ThudSnapshot& handle) {
    handle = snapshots.add<ThudSnapshot>(std::make_unique<OwnedSnapshot>(snapshot));
}

}  // namespace

}  // namespace thud::c

using namespace thud;
using namespace thud::c;

ThudStatus thud_snapshot(ThudWorld world, ThudSnapshot* snapshot) {
    return with_world(world, [&](World& w) { keep(w.snapshot(), out(snapshot)); });
}

ThudStatus thud_restore(ThudWorld world, ThudSnapshot snapshot) {
    return with_world(world, [&](World& w) { w.restore(snapshots.at(snapshot).snapshot); });
}

ThudStatus thud_destroy_snapshot(ThudSnapshot snapshot) {
    return call([&] { snapshots.remove(snapshot); });
}

ThudStatus thud_state_hash(ThudWorld world, uint64_t* hash) {
    return with_world(world, [&](World& w) { out(hash) = w.state_hash(); });
}

ThudStatus thud_save_snapshot(ThudSnapshot snapshot, const char* path) {
    return call(
        [&] { save_snapshot(snapshots.at(snapshot).snapshot, required(path, "the path")); });
}

ThudStatus thud_load_snapshot(const char* path, ThudSnapshot* snapshot) {
    return call([&] { keep(load_snapshot(required(path, "the path")), out(snapshot)); });
}

ThudStatus thud_snapshot_to_bytes(ThudSnapshot snapshot, const void** bytes, size_t* size) {
    return call([&] {
        OwnedSnapshot& owned = snapshots.at(snapshot);
        const std::lock_guard lock{owned.bytes_mutex};
        if (owned.bytes.empty()) owned.bytes = to_bytes(owned.snapshot);
        std::size_t& count = out(size);
        out(bytes) = owned.bytes.data();
        count = owned.bytes.size();
    });
}

ThudStatus thud_snapshot_from_bytes(const void* bytes, size_t size, ThudSnapshot* snapshot) {
    return call([&] {
        keep(snapshot_from_bytes(array(static_cast<const std::byte*>(bytes), size, "bytes")),
             out(snapshot));
    });
}
