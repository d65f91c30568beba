#include <algorithm>
#include <utility>

#include <pugixml.hpp>

#include <thud/detail/names.hpp>

#include "formats.hpp"

namespace thud::files::tiled {
namespace {

class XmlParser {
public:
    XmlParser(std::string text, const std::filesystem::path& file)
        : text_(std::move(text)), file_(&file) {}

    Element parse(Tally& values) {
        // pugixml allocates for every tag and attribute, so they are counted before it starts.
        for (std::size_t i = 0; i < text_.size(); ++i) {
            if (text_[i] == '\n') line_ends_.push_back(static_cast<std::uint32_t>(i));
            if (text_[i] == '<' || text_[i] == '=') values.add(1, {file_, line_ends_.size() + 1});
        }
        // It neither recurses nor expands entities that a file defines.
        pugi::xml_document document;
        const pugi::xml_parse_result result = document.load_buffer_inplace(
            text_.data(), text_.size(), pugi::parse_default, pugi::encoding_utf8);
        if (!result) {
            Origin{file_, line_at(result.offset)}.fail("this is not valid XML: " +
                                                       detail::lower_case(result.description()));
        }
        return copy_of(document.document_element(), 1);
    }

private:
    [[nodiscard]] std::uint32_t line_at(std::ptrdiff_t offset) const {
        const auto next = std::ranges::lower_bound(line_ends_, static_cast<std::uint32_t>(offset));
        return static_cast<std::uint32_t>(next - line_ends_.begin()) + 1;
    }

    [[nodiscard]] Element copy_of(pugi::xml_node node, std::size_t depth) const {
        Element element{.name = node.name(), .origin = {file_, line_at(node.offset_debug())}};
        element.origin.check_limit(depth, limits::map_nesting, "levels of nesting");
        element.text_line = element.origin.line;
        for (const pugi::xml_attribute attribute : node.attributes()) {
            element.attributes.push_back(
                {attribute.name(), attribute.value(), line_at(attribute.name() - text_.data())});
        }
        for (const pugi::xml_node child : node.children()) {
            if (child.type() == pugi::node_element) {
                element.children.push_back(copy_of(child, depth + 1));
            } else {
                if (element.text.empty()) element.text_line = line_at(child.offset_debug());
                element.text += child.value();
            }
        }
        return element;
    }

    std::string text_;
    const std::filesystem::path* file_;
    std::vector<std::uint32_t> line_ends_;
};

}  // namespace

Element parse_xml(std::string text, const std::filesystem::path& file, Tally& values) {
    return XmlParser(std::move(text), file).parse(values);
}

}  // namespace thud::files::tiled
