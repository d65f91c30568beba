// The envelope of snapshot and recording files. It is the same in every version, so that any Thud
// can tell a newer file from a damaged one.

#include <thud/snapshot_file.hpp>

#ifdef THUD_HAS_ZLIB
#include <zlib.h>
#endif

#include <algorithm>
#include <fstream>
#include <string>

#include <thud/detail/whole_file.hpp>

#include "replay/recording_data.hpp"
#include "support/counts.hpp"
#include "text_file.hpp"
#include "world/snapshot_codec.hpp"

namespace thud {
namespace {

using Bytes = std::span<const std::byte>;

struct FileKind {
    std::string_view magic;
    std::string_view noun;
};

/// What the envelope holds.
struct Payload {
    Bytes bytes;
    detail::FormatVersion version;
};

constexpr FileKind snapshot_kind{"THUDSNAP", "snapshot"};
constexpr FileKind recording_kind{"THUDRECD", "recording"};
constexpr std::size_t magic_size = 8;
/// The magic, the version, the content's size and the checksum.
constexpr std::size_t envelope_size = magic_size + 4 + 8 + 4;

std::uint32_t checksum_of([[maybe_unused]] Bytes bytes) {
#ifdef THUD_HAS_ZLIB
    const auto* data = reinterpret_cast<const Bytef*>(bytes.data());
    return static_cast<std::uint32_t>(crc32_z(0, data, bytes.size()));
#else
    throw Error("snapshot and recording files need zlib; install it (zlib1g-dev) and build again");
#endif
}

std::vector<std::byte> wrap(const FileKind& kind, const Payload& payload) {
    bytes::Writer<> out;
    for (const char letter : kind.magic) out(letter);
    out(payload.version);
    out.block(payload.bytes);
    out(checksum_of(out.written()));
    return out.copy();
}

/// As far as the bytes go.
bool starts_as(const FileKind& kind, Bytes file) {
    const std::size_t size = std::min(file.size(), magic_size);
    return std::ranges::equal(file.first(size), std::as_bytes(std::span{kind.magic}).first(size));
}

Payload unwrap(const FileKind& kind, Bytes file) {
    const std::string noun{kind.noun};
    detail::check_count(file.size(), limits::snapshot_bytes, "bytes in a " + noun);
    if (!starts_as(kind, file)) {
        for (const FileKind& other : {snapshot_kind, recording_kind}) {
            if (!starts_as(other, file)) continue;
            throw Error("this is a " + std::string(other.noun) + ", not a " + noun);
        }
        throw Error("this is not a Thud " + noun);
    }
    const std::string cut_short =
        "the " + noun + " is truncated: it ends after " + std::to_string(file.size()) + " bytes";
    if (file.size() < envelope_size) throw Error(cut_short);
    bytes::Reader<> in{file.subspan(magic_size)};
    const auto version = in.next<std::uint32_t>();
    const auto size = in.next<std::uint64_t>();
    if (size > file.size() - envelope_size) throw Error(cut_short);
    const Bytes content = in.take(size);

    const std::string corrupt = "the " + noun + " is corrupt: ";
    const auto checksum = in.next<std::uint32_t>();
    if (!in.finished()) throw Error(corrupt + "it is longer than it says");
    if (checksum != checksum_of(file.first(file.size() - sizeof checksum))) {
        throw Error(corrupt + "its checksum does not match");
    }
    if (version == 0) throw Error(corrupt + "its format version is 0");
    if (version > detail::current_format) {
        throw Error("the " + noun + " is from a newer Thud: its format version is " +
                    std::to_string(version) + ", and this one reads up to " +
                    std::to_string(detail::current_format));
    }
    return {content, version};
}

template <class Decode>
auto decoded(const FileKind& kind, Bytes file, const Decode& decode) {
    const Payload payload = unwrap(kind, file);
    try {
        return decode(payload.bytes, payload.version);
    } catch (const std::runtime_error& error) {
        throw Error("the " + std::string(kind.noun) + " is corrupt: " + error.what());
    }
}

template <class Call>
auto naming(const std::filesystem::path& path, const std::string& lead, const Call& call) {
    try {
        return call();
    } catch (const Error& error) {
        throw Error(files::to_utf8(path) + ": " + lead + error.what());
    }
}

template <class Content>
Content load(const std::filesystem::path& path, Content (*from_bytes)(Bytes)) {
    const std::string file = files::read_bytes(path, limits::snapshot_bytes);
    return naming(path, "", [&] { return from_bytes(std::as_bytes(std::span{file})); });
}

// A file that would be refused must not replace one that opens.
template <class Content>
void save(const Content& content, const std::filesystem::path& path, Content (*from_bytes)(Bytes)) {
    const std::vector<std::byte> file = to_bytes(content);
    naming(path, "not written, since it could not be read back: ", [&] { from_bytes(file); });
    files::Draft draft{path};
    draft.write(file);
    draft.commit();
}

}  // namespace

std::vector<std::byte> to_bytes(const Snapshot& snapshot) {
    detail::Writer out;
    detail::write_snapshot(out, snapshot);
    return wrap(snapshot_kind, {out.written(), detail::current_format});
}

std::vector<std::byte> to_bytes(const Recording& recording) {
    return wrap(recording_kind, {recording.data().bytes, recording.data().version});
}

Snapshot snapshot_from_bytes(Bytes bytes) {
    return decoded(snapshot_kind, bytes, [](Bytes content, detail::FormatVersion version) {
        detail::Reader in = detail::reader_of(content, version);
        Snapshot snapshot = detail::read_snapshot(in);
        bytes::require(in.finished(), "more follows its end");
        return snapshot;
    });
}

Recording recording_from_bytes(Bytes bytes) {
    return decoded(recording_kind, bytes, detail::checked_recording);
}

void save_snapshot(const Snapshot& snapshot, const std::filesystem::path& path) {
    save(snapshot, path, snapshot_from_bytes);
}

void save_recording(const Recording& recording, const std::filesystem::path& path) {
    save(recording, path, recording_from_bytes);
}

Snapshot load_snapshot(const std::filesystem::path& path) {
    return load(path, snapshot_from_bytes);
}

Recording load_recording(const std::filesystem::path& path) {
    return load(path, recording_from_bytes);
}

bool is_recording_file(const std::filesystem::path& path) {
    // Looking into a pipe would use up what the real reader needs.
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(path, ignored)) return false;
    std::string start(magic_size, '\0');
    std::ifstream(path, std::ios::binary).read(start.data(), magic_size);
    return start == recording_kind.magic;
}

}  // namespace thud
