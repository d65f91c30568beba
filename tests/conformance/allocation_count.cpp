#include "conformance/allocation_count.hpp"

#include <cstdlib>
#include <new>

namespace {

std::size_t& counter() {
    thread_local std::size_t count = 0;
    return count;
}

// NOLINTBEGIN(*-no-malloc, *-owning-memory): these are what `new` and `delete` are made of.
void* allocate(std::size_t size) noexcept {
    ++counter();
    return std::malloc(size == 0 ? 1 : size);
}

void* allocate(std::size_t size, std::align_val_t alignment) noexcept {
    ++counter();
    const auto unit = static_cast<std::size_t>(alignment);
    return std::aligned_alloc(unit, (size / unit + 1) * unit);
}

void release(void* memory) noexcept {
    std::free(memory);
}
// NOLINTEND(*-no-malloc, *-owning-memory)

void* or_throw(void* memory) {
    if (memory == nullptr) throw std::bad_alloc{};
    return memory;
}

}  // namespace

std::size_t thud::test::allocation_count() {
    return counter();
}

// The array forms call these.
void* operator new(std::size_t size) {
    return or_throw(allocate(size));
}
void* operator new(std::size_t size, std::align_val_t alignment) {
    return or_throw(allocate(size, alignment));
}
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
    return allocate(size);
}
void operator delete(void* memory) noexcept {
    release(memory);
}
void operator delete(void* memory, std::size_t /*size*/) noexcept {
    release(memory);
}
void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept {
    release(memory);
}
void operator delete(void* memory, std::size_t /*size*/, std::align_val_t /*alignment*/) noexcept {
    release(memory);
}
