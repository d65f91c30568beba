#include "tile_data.hpp"

#include <algorithm>
#include <charconv>
#include <limits>

#include "formats.hpp"

namespace thud::files::tiled {
namespace {

constexpr std::int64_t least_gid = std::numeric_limits<std::int32_t>::min();
constexpr std::int64_t most_gid = std::numeric_limits<Gid>::max();

bool is_space(char c) {
    return c == ' ' || c == '\n' || c == '\t' || c == '\r';
}

[[noreturn]] void fail_in_text(const Element& holder, std::size_t offset,
                               const std::string& cause) {
    const auto line_ends =
        std::ranges::count(std::string_view{holder.text}.substr(0, offset), '\n');
    Origin{holder.origin.file, holder.text_line + line_ends}.fail(cause);
}

[[noreturn]] void fail_count(const Element& holder, std::size_t found, std::size_t wanted) {
    holder.origin.fail("the width and height call for " + std::to_string(wanted) +
                       " tiles, but the data has " +
                       (found > wanted ? "more" : std::to_string(found)));
}

std::optional<Gid> to_gid(std::string_view word) {
    Gid gid = 0;
    const char* const end = word.data() + word.size();
    const auto [stop, error] = std::from_chars(word.data(), end, gid);
    if (error == std::errc{} && stop == end) return gid;
    const std::optional<std::int64_t> unusual = to_whole(word, least_gid, most_gid);
    return unusual ? std::optional{static_cast<Gid>(*unusual)} : std::nullopt;
}

/// `what` names a value, which may be from 0 to `most`.
std::vector<Gid> from_csv(const Element& holder, std::size_t count, const char* what, Gid most) {
    const std::string_view text = holder.text;
    std::vector<Gid> gids;
    gids.reserve(std::min(count, text.size()));
    std::size_t at = 0;
    const auto skip_spaces = [&] {
        while (at < text.size() && is_space(text[at])) ++at;
    };
    for (skip_spaces(); at < text.size() && gids.size() <= count; skip_spaces()) {
        const std::size_t start = at;
        while (at < text.size() && text[at] != ',' && !is_space(text[at])) ++at;
        const std::string_view word = text.substr(start, at - start);
        const std::optional<Gid> gid = to_gid(word);
        if (!gid || *gid > most) {
            fail_in_text(holder, start,
                         what + (" must be " + whole_range(0, most)) + ", not " + shown(word));
        }
        gids.push_back(*gid);
        skip_spaces();
        if (at < text.size() && text[at] == ',') ++at;
    }
    return gids;
}

std::vector<Gid> from_tags(const Element& holder) {
    std::vector<Gid> gids;
    for (const Element& tile : holder.children) {
        if (tile.name == "tile") gids.push_back(gid_of(tile));
    }
    return gids;
}

int base64_digit(char c) {
    if (c >= 'A' && c <= 'Z') return c - 'A';
    if (c >= 'a' && c <= 'z') return c - 'a' + 26;
    if (c >= '0' && c <= '9') return c - '0' + 52;
    if (c == '+') return 62;
    return c == '/' ? 63 : -1;
}

std::vector<unsigned char> base64_bytes(const Element& holder) {
    const std::string& text = holder.text;
    const std::size_t end = text.find_last_not_of("= \t\r\n") + 1;
    std::vector<unsigned char> bytes;
    bytes.reserve(end / 4 * 3 + 2);
    unsigned bits = 0;
    unsigned bit_count = 0;
    for (std::size_t i = 0; i < end; ++i) {
        if (is_space(text[i])) continue;
        const int digit = base64_digit(text[i]);
        if (digit < 0) fail_in_text(holder, i, "the tile data has a character that is not base64");
        bits = bits << 6U | static_cast<unsigned>(digit);
        bit_count += 6;
        if (bit_count < 8) continue;
        bit_count -= 8;
        bytes.push_back(static_cast<unsigned char>(bits >> bit_count));
    }
    return bytes;
}

std::vector<Gid> from_base64(const Element& holder, Compression method, std::size_t count) {
    const std::vector<unsigned char> bytes = base64_bytes(holder);
    std::vector<Gid> gids(count);
    const std::span room{reinterpret_cast<unsigned char*>(gids.data()), count * sizeof(Gid)};
    std::size_t size = bytes.size();
    if (method != Compression::none) {
        size = holder.origin.blame([&] { return decompress(method, bytes, room); });
    } else if (size == room.size()) {
        std::ranges::copy(bytes, room.begin());
    }
    if (size != room.size()) fail_count(holder, size > room.size() ? count + 1 : size / 4, count);
    for (std::size_t i = 0; i < count; ++i) {
        const unsigned char* low = &room[4 * i];
        gids[i] = Gid{low[0]} | Gid{low[1]} << 8U | Gid{low[2]} << 16U | Gid{low[3]} << 24U;
    }
    return gids;
}

}  // namespace

Gid gid_of(const Element& element) {
    return static_cast<Gid>(element.whole("gid", least_gid, most_gid));
}

std::vector<Gid> read_gids(const Element& data, const Element& holder, std::size_t count) {
    const std::size_t encoding = data.choice("encoding", {"xml", "csv", "base64"});
    if (encoding == 2) {
        const std::size_t method = data.choice("compression", {"none", "zlib", "gzip", "zstd"});
        return from_base64(holder, static_cast<Compression>(method), count);
    }
    std::vector<Gid> gids =
        encoding == 1 ? from_csv(holder, count, "a tile", most_gid) : from_tags(holder);
    if (gids.size() != count) fail_count(holder, gids.size(), count);
    return gids;
}

std::vector<Gid> read_int_grid_values(const Element& array, std::size_t count) {
    std::vector<Gid> values = from_csv(array, count, "an IntGrid value", last_gid);
    if (values.size() != count) fail_count(array, values.size(), count);
    return values;
}

}  // namespace thud::files::tiled
