"""Which file a name in Swift stands for. `test_swift_projects` is about modules."""

import pytest
from scanning import scanner_of

from archline.checker.languages.swift.names.view import View
from support import as_bytes, links

PACKAGE = {
    "Package.swift": 'import PackageDescription\nlet p = Package(targets: [.target(name: "App"),\n'
    '.target(name: "Kit"), .target(name: "Base")])\n'
}
USER = "Sources/App/User.swift"


def reached(text, **declared):
    """Each keyword names a file of the module App, or as `Kit_A` one of another module."""
    files = PACKAGE | {USER: text}
    for name, source in declared.items():
        module, _, stem = name.rpartition("_")
        files[f"Sources/{module or 'App'}/{stem}.swift"] = source
    return [
        (line, target.split("/")[-1].removesuffix(".swift"))
        for line, _, target in links(USER, files)
    ]


@pytest.mark.parametrize(
    ("use", "declared"),
    [
        ("let a: [String: Oven?]", "final class Oven {}"),
        ('let a = "\\(Oven.hot)"', "enum Oven { case hot }"),
        ("struct A<T: Oven> {}", "protocol Oven {}"),
        ("extension Oven: Equatable {}", "actor Oven {}"),
        ("struct A { @Oven var b = 1 }", "@propertyWrapper struct Oven<T> {}"),
        ("func f(_ a: Int, b: `Oven`) {}", "typealias Oven = Int"),
        ("struct A { struct Oven {} }; struct B { let a: Oven }", "struct Oven {}"),
        ("func f<Oven>(_ a: Oven) {}; let b = App.Oven()", "struct Oven {}"),
        ("let a = fire(at: 1, [:])", "func fire<T>(at: T, _ b: [T: T], slow: Bool = true) {}"),
        ("let a = fire { }", "func fire(then: () -> Void) {}"),
        ("let a = 0..<heat", "let heat = 1200"),
        ("let a = b ? heat : 0", "private(set) var heat = 1200"),
        ("let a = [b: 1, heat: 2]", "let cold = Pair<A, B, C>(),\n  heat: Int = 1200"),
        ("func f(_ stat: stat) {}", "struct stat {}"),
        ("func f() { if let a = b, heat, c {} }", "let heat = true"),
        ("extension Box where A == Pair<B, Oven> {}", "struct Oven {}"),
        ("let a = #heat(1)", "macro heat(_ a: Int) = #externalMacro()"),
    ],
)
def test_a_name_of_the_same_module_needs_no_import(use, declared):
    assert reached(f"\n{use}", Other=declared) == [(2, "Other")]


@pytest.mark.parametrize(
    "use",
    [
        "struct A<Oven> { let a: Oven }",
        "func f<each Oven>(_ a: repeat each Oven) {}",
        "protocol A { associatedtype Oven; var a: Oven { get } }",
        "struct A { let a: Oven; enum Oven {} }",
        "func f() { struct Oven {}; _ = Oven() }",
        "private struct Oven {}; let a = Oven()",
        "let a: Foundation.Oven = .heat",
        "enum A { case heat, Oven(Int) }",
        "func f(heat: Int) -> Int { heat }",
        "func f(heat a: Int) { g(heat: a) }",
        "func f() { for (a, heat) in b { print(heat) } }",
        "func f() { if case let .some(heat) = a { print(heat) } }",
        "let a = b.map { [weak self] heat, _ in heat }",
        "struct A { var heat: Int; var b: Int { heat } }",
        "struct A { let a, heat, b: Int; var c: Int { heat } }",
        "func f() { let a = 1, heat: Int = 2; print(heat) }",
        "var a: Int { get { 1 } set(heat) { print(heat) } }",
        "func f() { do {} catch { print(error) } }",
        "let a = g(b: 1, Oven: 2)",
        "extension Store where Oven: Equatable, Context.ID == Int { var a: Oven }",
        "let a = fire(with: 1)",
        "let a = Hidden()",
        "let a = max(1, 2)",
        "#if canImport(Oven)\n#endif",
        "@objc(Oven) class A {}",
        "#Preview { }",
        "struct A: UIViewRepresentable { func f(context: Context) {} }",
        "extension Array { var a: Element? { nil } }",
    ],
)
def test_what_only_looks_like_another_files_name(use):
    declared = """struct Oven {}; let heat = 1; func fire(at: Int) {}; fileprivate struct Hidden {}
    func max(_ a: Oven, _ b: Oven) {}; struct Context {}; struct Element {}; struct Preview {}
    func error(_ a: String) {}"""
    assert reached(use, Other=declared) == []


def test_a_type_nested_in_another_file_hides_the_top_level_one():
    files = {"Kiln": "class Kiln<T> { enum State {} }", "State": "struct State {}; struct T {}"}
    assert reached("class A: Kiln<Int> { let a: State }", **files) == [(1, "Kiln")]
    assert reached("extension Kiln { var a: T }", **files) == [(1, "Kiln")]


@pytest.mark.parametrize(
    ("use", "is_linked"),
    [
        ("let a = Oven()", False),
        ("let a = Oven(hot: true)", True),
        ("let a: Oven.Door", True),
        ("let a = Oven.shared.cool(by: 1)", True),
        ("let a = Oven.shared.cool()", False),
        ("func f(a: Oven?) { a?.cool(by: 1) }", True),
        ("func f() { let a = Oven(); a.cool(by: 1) }", True),
        ("extension Oven { func f() { cool(by: 1) } }", True),
        ("class A: Oven { func f() { self.cool(by: 1) } }", True),
        ("func f(a: Oven) { b.cool(by: 1) }", False),
        ("extension Oven { var a: Int { tableView.count } }", False),
    ],
)
def test_an_extension_counts_where_the_receivers_type_is_plain(use, is_linked):
    oven = "class Oven { static let shared = Oven(); func cool() {} }"
    more = """extension Oven { init(hot: Bool) {}; struct Door {}; func cool(by: Int) {}
    func tableView(_ a: UITableView, didSelectRowAt: Int) {} }"""
    assert reached(use, Oven=oven, More=more) == [(1, "Oven"), (1, "More")][: 1 + is_linked]


@pytest.mark.parametrize(
    ("use", "extension", "is_linked"),
    [
        ('"a".shouted', "String { var shouted: String }", True),
        ("2.doubled", "Int { var doubled: Int }", True),
        ("b.shouted", "String { var shouted: String }", False),
        ("b.shoutedFromRooftops", "String { var shoutedFromRooftops: String }", True),
        ('"a".contains("b")', "String { func contains(_ a: Oven) {} }", False),
        ("Color(hex: 1)", "Color { init(hex: Int) {} }", True),
        ("Color(b)", "Color { init(_ a: Oven) {} }", False),
        ("b.card()", "View { func card() {} }", True),
        ("b.padding(1)", "View { func padding(_ a: Oven) {} }", False),
        ("Environment(\\.theme)", "EnvironmentValues { var theme: Int }", True),
    ],
)
def test_an_extension_of_an_outside_type(use, extension, is_linked):
    assert reached(f"let a = {use}", More=f"extension {extension}") == [(1, "More")] * is_linked


def test_a_file_for_the_mac_does_not_use_an_extension_for_ios():
    more = "import UIKit\nextension UIView { func pinToEdges() {} }"
    assert (2, "More") in reached("import UIKit\nlet a = b.pinToEdges()", More=more)
    assert (2, "More") not in reached("import AppKit\nlet a = b.pinToEdges()", More=more)


KIT = {"Kit_A": "public struct A {}", "Kit_B": "open class B {}", "Kit_C": "struct C {}"}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("import Kit\nlet a = (B(), C())", [(1, "B")]),
        ("@testable\nimport Kit\nlet a = C()", [(1, "C")]),
        ("@_spi(X) public import Kit\nlet a = Kit.B()", [(1, "B")]),
        ("import Kit\nimport class Kit.B\nlet a = (A(), B())", [(1, "A"), (2, "B")]),
        ("import class Kit.B\nlet a = A()", [(1, "B")]),
        ("import class Kit.Gone", [(1, "Kit.Gone")]),
        ("let a = B()", []),
        ("import Kit", [(1, "Kit")]),
    ],
)
def test_the_names_that_are_used_pick_a_modules_files(text, expected):
    assert reached(text, **KIT) == expected


def test_an_import_with_no_known_use_leads_to_the_module_and_to_none_of_its_files():
    more = "public extension UIStoryboard { static var main: Int }"
    assert reached("import Kit\nlet a = Bundle.main", **KIT, Kit_More=more) == [(1, "Kit")]
    assert reached("import Kit", Kit_Only="") == [(1, "Only")]


def test_an_exported_import_is_passed_on():
    files = {"Kit_Exports": "@_exported import Base", "Base_A": "public struct A {}"}
    assert reached("import Kit\nlet a = A()", **files) == [(1, "A"), (1, "Exports")]
    files = {"Exports": "@_exported import Base", "Base_A": "public struct A {}"}
    assert reached("\nlet a = A()", **files) == [(2, "A")]


def test_namesakes_in_two_modules():
    text = "import Kit\nimport Base\nlet a = (A(), K(), L())"
    files = {"Kit_K": "public struct K {}", "Base_L": "public struct L {}"}
    files |= {"Kit_One": "public struct A {}", "Base_Two": "public struct A {}"}
    assert reached(text, **files) == [(1, "K"), (2, "L"), (3, "A")]
    assert (3, "Own") in reached(text, **files, Own="struct A {}")
    files["Kit_One"] = "import Base\npublic struct A {}"
    assert reached(text, **files) == [(1, "One"), (1, "K"), (2, "L")]


def test_a_qualified_type_has_only_its_own_members():
    source = "public struct A { public struct Id {} }"
    found = reached("import Kit\nimport Base\nlet a: Kit.A.Id", Kit_One=source, Base_Two=source)
    assert found == [(1, "One"), (2, "Two")]


def test_swiftui_keeps_its_names_beside_a_module_that_does_not_import_it():
    files = {"Kit_A": "", "Kit_List": "public struct List {}"}
    assert (2, "List") not in reached("import SwiftUI\nimport Kit\nlet a = List {}", **files)
    assert (2, "List") in reached("import SwiftUI\nimport Kit\nlet a: Kit.List", **files)


def test_a_type_with_a_declaration_for_each_platform_leads_to_each():
    files = {"Mac": "#if os(macOS)\nclass A {}\n#endif", "Phone": "#if os(iOS)\nclass A {}\n#endif"}
    assert reached("let a = A()", **files) == [(1, "Mac"), (1, "Phone")]
    assert reached("let a = A()", Mac="class A {}", Phone="class A {}") == [(1, "A")]


def test_a_types_extensions_are_its_companions():
    files = {"A.swift": "struct A {}", "B.swift": "extension A {}", "C.swift": "struct C {}"}
    scanner = scanner_of({path: as_bytes(text) for path, text in files.items()})
    assert scanner.companions("A.swift") == ["B.swift"]


@pytest.mark.parametrize(
    "before",
    [
        'public macro first() = #externalMacro(module: "M", type: "First")',
        "public typealias Pair<T> = (T, T)",
    ],
)
@pytest.mark.parametrize(
    ("declaration", "use"),
    [
        ('public macro second() = #externalMacro(module: "M", type: "Second")', "#second()"),
        ("public final class Oven {}", "Oven()"),
        ("public actor Oven {}", "Oven()"),
    ],
)
def test_a_declaration_with_no_body_does_not_take_in_the_next(before, declaration, use):
    assert reached(f"let a = {use}", Parts=f"{before}\n{declaration}") == [(1, "Parts")]


def test_a_private_name_is_seen_only_in_its_own_file():
    declared = {"Hidden": "private struct Row {}", "Shared": "struct Row {}"}
    assert reached("let a = Row()", **declared) == [(1, "Shared")]
    assert reached("private struct Row {}\nlet a = Row()", **declared) == []


def test_a_file_looks_at_few_of_the_namesakes_in_a_large_module(monkeypatch):
    looked_at = []
    sees = View._sees
    monkeypatch.setattr(View, "_sees", lambda *given: looked_at.append(1) or sees(*given))
    source = """struct V%d: View { func setUpAll() { make().setUpAll(); Row() } }
        extension View { func other() {} }
        private struct Row {}"""
    files = {f"V{number}.swift": source % number for number in range(200)}
    assert links("V0.swift", files) == []
    assert 200 <= len(looked_at) < 200 * 20
