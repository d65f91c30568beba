#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <thud/error.hpp>
#include <thud/geometry/vec2.hpp>

#include "document.hpp"

namespace thud::files {

using Names = std::vector<std::string>;

/// The `name` of each row of a look-up table.
template <class Rows>
[[nodiscard]] Names names_of(const Rows& rows) {
    Names names;
    for (const auto& row : rows) names.emplace_back(row.name);
    return names;
}

/// A checked view of one value in a document, which must outlive it. Asking for what the value is
/// not throws an `Error` that names the file, the line and the key.
class Value {
public:
    explicit Value(const Document& document) : Value(document, document.root) {}

    [[nodiscard]] const std::string& key() const { return node_->key; }
    [[nodiscard]] bool is(Node::Kind kind) const { return node_->kind == kind; }
    /// `FILE:LINE`.
    [[nodiscard]] std::string origin() const;
    /// The scene's.
    [[nodiscard]] YAxis y_axis() const { return document_->y_axis; }
    [[nodiscard]] MaskCache& masks() const;

    [[nodiscard]] bool flag() const;
    /// Finite, and within the range of a float.
    [[nodiscard]] double number() const;
    [[nodiscard]] float real() const { return static_cast<float>(number()); }
    [[nodiscard]] std::int64_t whole(std::int64_t min, std::int64_t max) const;
    [[nodiscard]] Vec2 vec2() const;
    [[nodiscard]] std::vector<Vec2> points() const;
    [[nodiscard]] const std::string& text() const;
    /// Any value as a file would have it, and text without its quotes.
    [[nodiscard]] std::string spelled() const;
    /// The index of this text among `names`, in any letter case.
    [[nodiscard]] std::size_t choice(std::span<const std::string> names) const;
    /// The file that this text names, relative to the document. It must exist.
    [[nodiscard]] std::filesystem::path existing_file() const;

    /// Of an array.
    [[nodiscard]] std::vector<Value> items() const;
    /// Of an array of tables, such as `[[body]]`.
    [[nodiscard]] std::vector<Value> tables() const;

    /// These four are for a table. `owner` is how a message calls it, such as "a box".
    [[nodiscard]] std::vector<Value> entries() const;
    [[nodiscard]] std::optional<Value> find(std::string_view key) const;
    [[nodiscard]] Value require(std::string_view key, std::string_view owner) const;
    void allow_only(std::span<const std::string> keys, std::string_view owner) const;

    [[noreturn]] void fail(const std::string& cause) const;
    /// Fails with "KEY must be EXPECTED, not VALUE".
    [[noreturn]] void expected(const std::string& what) const;

    /// Calls into the library, and lays any `Error` that it throws at this value's line.
    template <class Call>
    auto blame(const Call& call) const {
        try {
            return call();
        } catch (const Error& error) {
            fail(error.what());
        }
    }

private:
    Value(const Document& document, const Node& node) : document_(&document), node_(&node) {}

    [[nodiscard]] std::vector<Value> children() const;

    const Document* document_;
    const Node* node_;
};

/// A name as it is compared: in lower case, without the spaces around it.
[[nodiscard]] std::string folded(std::string_view name);

}  // namespace thud::files
