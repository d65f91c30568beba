// Adding and removing the game's handlers.

#include "world/world_state.hpp"

namespace thud {

HandlerId World::on_contact(ContactHandler handler) {
    return state_->handlers.add(std::move(handler), std::nullopt);
}

HandlerId World::on_begin(std::uint32_t categories_a, std::uint32_t categories_b,
                          ContactHandler handler) {
    return state_->handlers.add(std::move(handler),
                                {{ContactEvent::Type::begin, categories_a, categories_b}});
}

HandlerId World::on_end(std::uint32_t categories_a, std::uint32_t categories_b,
                        ContactHandler handler) {
    return state_->handlers.add(std::move(handler),
                                {{ContactEvent::Type::end, categories_a, categories_b}});
}

HandlerId World::on_step(std::function<void()> handler) {
    return state_->handlers.add(std::move(handler));
}

HandlerId World::on_part_event(std::function<void(const PartEvent&)> handler) {
    return state_->handlers.add_entry({.on_part_event = std::move(handler)});
}

bool World::remove_handler(HandlerId handler) {
    return state_->handlers.remove(handler);
}

}  // namespace thud
