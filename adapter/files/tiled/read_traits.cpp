// Custom properties, and the classes of a project.

#include "reader.hpp"
#include "settings.hpp"

namespace thud::files::tiled {

Traits Reader::read_traits(const Element& element, std::string class_name, const Traits& base) {
    return assembly_.traits_from(types_.properties_in(element), std::move(class_name), base);
}

void Reader::read_classes() {
    if (!options_.project.empty()) {
        const auto read = [&](const Element& root) {
            for (const Element& type : root.children) map_.project_types.insert(type.label("name"));
            return types_.read_project(root);
        };
        for (const auto& [name, members] :
             files_.with_file(options_.project, "project", nullptr, read)) {
            map_.classes[name] = assembly_.traits_from(members, {});
            map_.class_names.insert(name);
        }
    }
    for (const auto& [name, settings] : options_.classes) {
        BodySettings& merged = map_.classes[name].settings;
        merged = over(settings, merged);
    }
}

}  // namespace thud::files::tiled
