// The functions of the sprite sync.

#include <limits>

#include "c/array_sync.hpp"
#include "c/owned_world.hpp"

namespace thud::c {
namespace {

struct OwnedSync {
    OwnedSync(OwnedWorld& world, const SpriteLayout& layout)
        : owner(world), sprites(world.world, layout) {}

    OwnedWorld& owner;
    ArraySync sprites;
};

constinit HandleTable<OwnedSync> syncs{"the sync"};

std::byte* sprites_from_c(void* sprites, std::size_t count = 1) {
    return static_cast<std::byte*>(count == 0 ? sprites : required(sprites, "the sprite pointer"));
}

Fit fit_from_c(std::int32_t fit) {
    return choice(fit, Fit::none, "fit");
}

}  // namespace

void discard(ThudSync sync) {
    syncs.remove(sync);
}

}  // namespace thud::c

using namespace thud;
using namespace thud::c;

ThudMember thud_member(int32_t type, size_t offset) {
    return {type, static_cast<std::uint32_t>(offset)};
}

ThudSpriteLayout thud_default_layout(size_t stride, size_t body) {
    ThudSpriteLayout layout{};
    layout.version = struct_version;
    layout.stride = stride;
    layout.body = body;
    layout.anchor = {0.5F, 0.5F};
    layout.pivot = {THUD_UNSET, THUD_UNSET};
    layout.teleport_distance = std::numeric_limits<float>::infinity();
    return layout;
}

ThudStatus thud_create_sync(ThudWorld world, const ThudSpriteLayout* layout, ThudSync* sync) {
    return with_owned(world, [&](OwnedWorld& owned, const char* /*function*/) {
        ThudSync& made = out(sync);
        const SpriteLayout checked{definition(layout, "the layout", "THUD_LAYOUT")};
        made = syncs.add<ThudSync>(std::make_unique<OwnedSync>(owned, checked));
        owned.syncs.push_back(made);
    });
}

ThudStatus thud_destroy_sync(ThudSync sync) {
    return call([&] {
        const std::unique_ptr<OwnedSync> gone = syncs.remove(sync);
        std::erase_if(gone->owner.syncs, [&](ThudSync other) { return other.index == sync.index; });
    });
}

ThudStatus thud_sync_attach(ThudSync sync, void* sprite, int32_t fit, const ThudBodyDef* def) {
    return call([&] {
        ArraySync& found = syncs.at(sync).sprites;
        found.attach(sprites_from_c(sprite), fit_from_c(fit),
                     def != nullptr ? from_c(def) : BodyDef{});
    });
}

ThudStatus thud_sync_adopt(ThudSync sync, void* sprite, ThudBody body, int32_t fit,
                           ThudShape shape) {
    return call([&] {
        OwnedSync& found = syncs.at(sync);
        found.sprites.adopt(sprites_from_c(sprite), live(found.owner.world, body), fit_from_c(fit),
                            from_c(shape));
    });
}

ThudStatus thud_sync_read(ThudSync sync, void* sprites, size_t count) {
    return call([&] { syncs.at(sync).sprites.read(sprites_from_c(sprites, count), count); });
}

ThudStatus thud_sync_write(ThudSync sync, void* sprites, size_t count) {
    return call([&] { syncs.at(sync).sprites.write(sprites_from_c(sprites, count), count); });
}

ThudStatus thud_sync_advance(ThudSync sync, void* sprites, size_t count, double frame_seconds) {
    return call([&] {
        OwnedSync& found = syncs.at(sync);
        std::byte* first = sprites_from_c(sprites, count);
        if (found.owner.busy > 0)
            throw Error("a world cannot be stepped from one of its callbacks");
        if (!(frame_seconds >= 0) || std::isinf(frame_seconds))
            throw Error("frame_seconds must be finite and not negative, but is " +
                        std::to_string(frame_seconds));
        const Busy busy{found.owner};
        found.sprites.read_all(first, count);
        found.owner.world.advance(frame_seconds);
        // A handler may have destroyed the sync.
        syncs.at(sync).sprites.write(first, count);
    });
}

ThudStatus thud_sync_push_apart(ThudSync sync, void* sprites, size_t count,
                                const ThudFreePlaceOptions* options) {
    return call([&] {
        syncs.at(sync).sprites.push_apart(sprites_from_c(sprites, count), count, from_c(options));
    });
}

ThudStatus thud_sync_sprite(ThudSync sync, ThudBody body, void** sprite) {
    return call([&] { out(sprite) = syncs.at(sync).sprites.sprite(from_c(body)); });
}

ThudStatus thud_sync_teleport(ThudSync sync, void* sprite) {
    return call([&] { syncs.at(sync).sprites.teleport(sprites_from_c(sprite)); });
}

ThudStatus thud_sync_set_shape(ThudSync sync, void* sprite, int32_t fit, ThudShape shape) {
    return call([&] {
        syncs.at(sync).sprites.set_shape(sprites_from_c(sprite), fit_from_c(fit), from_c(shape));
    });
}
