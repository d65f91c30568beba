# cmake -DPAGE=FOLDER -DOUTPUT=FILE -P embed_page.cmake
# Writes a C++ file that holds report.html, with the styles and scripts that it links put inline.

file(READ ${PAGE}/report.html html)

string(REGEX MATCHALL "[a-z]+\\.css" sheets "${html}")
foreach(sheet IN LISTS sheets)
    file(READ ${PAGE}/${sheet} text)
    string(REPLACE "<link rel=\"stylesheet\" href=\"${sheet}\">" "<style>\n${text}</style>"
        html "${html}")
endforeach()

string(REGEX MATCHALL "[a-z]+\\.js" scripts "${html}")
foreach(script IN LISTS scripts)
    file(READ ${PAGE}/${script} text)
    string(REPLACE "<script src=\"${script}\">" "<script>\n${text}" html "${html}")
endforeach()

# As bytes, because compilers limit the length of a string literal.
string(HEX "${html}" bytes)
string(REGEX REPLACE "(..)" "'\\\\x\\1'," bytes "${bytes}")
file(WRITE ${OUTPUT} "#include <string_view>
namespace thud::detail {
std::string_view page_template() {
    static constexpr char page[] = {${bytes}};
    return {page, sizeof page};
}
}
")
