#pragma once

#include <deque>
#include <exception>
#include <span>

#include <thud/world.hpp>

namespace thud::detail {

/// The game's callbacks. One may add or remove any, itself included, while it runs.
class Handlers {
public:
    /// Takes only events of `type` between the two sets of categories.
    struct Selection {
        ContactEvent::Type type = ContactEvent::Type::begin;
        std::uint32_t first = 0;
        std::uint32_t second = 0;
    };

    struct Entry {
        HandlerId id{};
        ContactHandler on_contact{};
        std::optional<Selection> selection{};
        std::function<void()> on_step{};
        std::function<void(const ContactHit&)> on_hit{};
        std::function<void(const PartEvent&)> on_part_event{};
        /// A removed handler may be running, so it is destroyed later.
        bool removed = false;
    };

    /// Each throws `Error` for an empty function.
    HandlerId add_entry(Entry entry);
    HandlerId add(ContactHandler handler, std::optional<Selection> selection);
    HandlerId add(std::function<void()> step_handler);
    bool remove(HandlerId id);

    /// These keep the first exception for `finish`.
    void run_step_handlers();
    void run_contact_handlers(std::span<const ContactEvent> events);
    void run_hit_handlers(std::span<const ContactHit> hits);
    void run_part_handlers(std::span<const PartEvent> events);
    /// Call when the world is fit to use again. Throws what a handler threw.
    void finish();

private:
    template <class Call>
    void run_each(Call&& call);
    void drop_removed();

    /// A deque, so that adding one does not move the one that is running.
    std::deque<Entry> entries_;
    std::uint32_t added_ = 0;
    bool running_ = false;
    std::exception_ptr failure_;
};

}  // namespace thud::detail
