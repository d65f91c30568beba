#include "world/handlers.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

namespace thud::detail {
namespace {

ContactEvent turned_round(ContactEvent event) {
    std::swap(event.a, event.b);
    std::swap(event.user_a, event.user_b);
    std::swap(event.category_a, event.category_b);
    event.normal = -event.normal;
    return event;
}

void deliver(const ContactHandler& handler, const Handlers::Selection& wanted,
             const ContactEvent& event) {
    if (event.type != wanted.type) return;
    if ((event.category_a & wanted.first) != 0 && (event.category_b & wanted.second) != 0) {
        handler(event);
    } else if ((event.category_b & wanted.first) != 0 && (event.category_a & wanted.second) != 0) {
        handler(turned_round(event));
    }
}

}  // namespace

HandlerId Handlers::add_entry(Entry entry) {
    if (!entry.on_contact && !entry.on_step && !entry.on_hit && !entry.on_part_event)
        throw Error("the handler is an empty function");
    entry.id = {added_++, 1};
    return entries_.emplace_back(std::move(entry)).id;
}

HandlerId Handlers::add(ContactHandler handler, std::optional<Selection> selection) {
    return add_entry({.on_contact = std::move(handler), .selection = selection});
}

HandlerId Handlers::add(std::function<void()> step_handler) {
    return add_entry({.on_step = std::move(step_handler)});
}

bool Handlers::remove(HandlerId id) {
    const auto entry = std::ranges::find(entries_, id, &Entry::id);
    if (entry == entries_.end() || std::exchange(entry->removed, true)) return false;
    if (!running_) drop_removed();
    return true;
}

void Handlers::drop_removed() {
    std::erase_if(entries_, [](const Entry& entry) { return entry.removed; });
}

template <class Call>
void Handlers::run_each(Call&& call) {
    assert(!running_);
    running_ = true;
    const std::size_t count = entries_.size();
    for (std::size_t i = 0; i < count; ++i) {
        try {
            if (!entries_[i].removed) call(entries_[i]);
        } catch (...) {
            if (!failure_) failure_ = std::current_exception();
        }
    }
    running_ = false;
}

void Handlers::run_step_handlers() {
    run_each([](const Entry& entry) {
        if (entry.on_step) entry.on_step();
    });
}

void Handlers::run_contact_handlers(std::span<const ContactEvent> events) {
    if (entries_.empty()) return;
    for (const ContactEvent& event : events) {
        run_each([&](const Entry& entry) {
            if (entry.selection) {
                deliver(entry.on_contact, *entry.selection, event);
            } else if (entry.on_contact) {
                entry.on_contact(event);
            }
        });
    }
}

void Handlers::run_hit_handlers(std::span<const ContactHit> hits) {
    for (const ContactHit& hit : hits) {
        run_each([&](const Entry& entry) {
            if (entry.on_hit) entry.on_hit(hit);
        });
    }
}

void Handlers::run_part_handlers(std::span<const PartEvent> events) {
    for (const PartEvent& event : events) {
        run_each([&](const Entry& entry) {
            if (entry.on_part_event) entry.on_part_event(event);
        });
    }
}

void Handlers::finish() {
    drop_removed();
    if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

}  // namespace thud::detail
