"""Which module a Swift file is in, and which one an import means."""

import pytest
from scanning import scanner_of

from support import as_bytes, links, scanned

OVEN = "public struct Oven {}"
USES_KIT = "import Kit\nlet a = Oven()"


def package(*parts):
    return f"import PackageDescription\nlet package = Package({', '.join(parts)})\n"


def targets(source, files):
    return [target for _, _, target in links(source, files)]


@pytest.mark.parametrize(
    ("target", "path"),
    [
        ('.target(name: "Kit")', "Source/Kit/A.swift"),
        ('.target(name: "Kit")', "Sources/A.swift"),
        ('.target(name: "Kit", path: "./Lib/", exclude: ["Old"])', "Lib/A.swift"),
        ('.target(name: "Kit", path: "Lib", sources: ["New"])', "Lib/New/A.swift"),
        ('.target(name: kit, path: "Lib/\\(kit)" + "s")', "Lib/Kits/A.swift"),
        ("feature(.kit)", "Sources/Kit/A.swift"),
    ],
)
def test_where_a_package_keeps_a_target(target, path):
    app = '.executableTarget(name: "App", dependencies: [.target(name: "Kit")], path: "App")'
    files = {"Package.swift": 'let kit = "Kit"\n' + package(f"targets: [{app}, {target}]")}
    files |= {"App/main.swift": USES_KIT, path: OVEN, "Lib/Old/A.swift": OVEN}
    assert targets("App/main.swift", files) == [path]


@pytest.mark.parametrize(
    ("dependency", "expected"),
    [
        ('.package(path: "../Two")', ("file", "Two/Sources/Kit/A.swift")),
        ('.package(url: "https://a.example/Kit.git", from: "1.0.0")', ("external", "Kit")),
        ('.package(path: "../Kit")', ("unresolved", "Kit")),
        ('.package(path: "../../Kit")', ("external", "Kit")),
        ("", ("unresolved", "Kit")),
    ],
)
def test_a_packages_dependencies_say_which_module_is_meant(dependency, expected):
    files = {"App/Package.swift": package(f"dependencies: [{dependency}]")}
    files["App/Sources/App/main.swift"] = USES_KIT
    for folder in ("One", "Two"):
        files[f"{folder}/Package.swift"] = package('targets: [.target(name: "Kit")]')
        files[f"{folder}/Sources/Kit/A.swift"] = OVEN
    assert links("App/Sources/App/main.swift", files) == [(1, *expected)]


def test_a_folder_with_the_name_of_a_target_that_lies_elsewhere_is_not_that_target():
    files = {"Package.swift": package('targets: [.target(name: "Kit", path: "Lib")]')}
    files |= {"Sources/App/main.swift": USES_KIT, "Lib/A.swift": OVEN, "Sources/Kit/A.swift": OVEN}
    assert targets("Sources/App/main.swift", files) == ["Lib/A.swift"]


def test_a_package_does_not_take_in_the_projects_below_it():
    files = {"Package.swift": package(), "Tests/Apps/one/A.swift": "let a = Oven()"}
    files |= {"Tests/Apps/one/Podfile": "", "Tests/Apps/two/B.swift": OVEN}
    assert targets("Tests/Apps/one/A.swift", files) == []


def test_a_c_target_is_its_headers_and_a_binary_one_is_outside():
    listed = '.target(name: "App"), .target(name: "C-Kit"), .binaryTarget(name: "B", path: "b.zip")'
    files = {"Package.swift": package(f"targets: [{listed}]")}
    files |= {"Sources/App/a.swift": "import C_Kit\nimport B", "Sources/C-Kit/inner.h": ""}
    files["Sources/C-Kit/include/kit.h"] = ""
    assert targets("Sources/App/a.swift", files) == ["Sources/C-Kit/include/kit.h", "B"]


XCODE = """// !$*UTF8*$!
{ objects = {
  P /* Project */ = {isa = PBXProject; mainGroup = G; targets = (APP, WIDGET, KIT, ); };
  G = {isa = PBXGroup; children = (SHARED, SYNCED, FK); sourceTree = "<group>"; };
  SHARED = {isa = PBXGroup; children = (FA); path = "Shared Code"; sourceTree = "<group>"; };
  FA = {isa = PBXFileReference; path = a.swift; sourceTree = "<group>"; };
  FK = {isa = PBXFileReference; path = Lib/Oven.swift; sourceTree = SOURCE_ROOT; };
  SYNCED = {isa = PBXFileSystemSynchronizedRootGroup; path = App; exceptions = (OUT, IN); };
  OUT = {membershipExceptions = (Tiny.swift, ); target = APP; };
  IN = {membershipExceptions = (Tiny.swift, ); target = WIDGET; };
  BA = {isa = PBXBuildFile; fileRef = FA /* A.swift */; };
  BK = {isa = PBXBuildFile; fileRef = FK; };
  SA = {isa = PBXSourcesBuildPhase; files = (BA); };
  SK = {isa = PBXSourcesBuildPhase; files = (BK); };
  APP = {name = "My App"; buildPhases = (SA); fileSystemSynchronizedGroups = (SYNCED); };
  WIDGET = {name = Widget; buildPhases = (SA); };
  KIT = {name = "Kit-iOS"; buildPhases = (SK); buildConfigurationList = L; };
  L = {buildConfigurations = (C); };
  C = {buildSettings = {PRODUCT_NAME = Kit; OTHER = "a; \\"b\\" /* c"; }; };
  D = {isa = XCSwiftPackageProductDependency; package = R; productName = Remote; };
  R = {isa = XCRemoteSwiftPackageReference; repositoryURL = "https://a.example/r"; };
}; rootObject = P; }
"""
APP = {
    "My.xcodeproj/project.pbxproj": XCODE,
    "Shared Code/A.swift": "let a = Theme()",
    "App/Full.swift": "struct Theme {}",
    "App/Tiny.swift": "struct Theme {}",
    "Lib/Oven.swift": OVEN,
}


def test_a_file_of_two_xcode_targets_has_the_links_of_both():
    assert targets("Shared Code/A.swift", APP) == ["App/Full.swift", "App/Tiny.swift"]


def test_a_new_file_in_a_synchronized_folder_is_in_its_target():
    files = APP | {"App/Deep/New.swift": USES_KIT + "\nlet b = Theme()"}
    assert targets("App/Deep/New.swift", files) == ["Lib/Oven.swift", "App/Full.swift"]


def test_a_remote_product_and_an_sdk_module_are_not_taken_from_a_stray_package():
    files = APP | {"App/New.swift": "import Remote\nimport Network\nimport Local"}
    files["Other/Package.swift"] = package()
    files |= {f"Other/Sources/{name}/A.swift": "" for name in ("Remote", "Network", "Local")}
    assert targets("App/New.swift", files) == ["Remote", "Network", "Other/Sources/Local/A.swift"]


@pytest.mark.parametrize(
    ("path", "text", "line", "cause"),
    [
        ("A.xcodeproj/project.pbxproj", "{\n<<<<<<< ours\n}", 2, "merge conflict"),
        ("A.xcodeproj/project.pbxproj", "{ a = (\nb, }", 2, "'}' is out of place"),
        ("A.xcodeproj/project.pbxproj", "{ a = {\n", 1, "ends too early"),
        ("A.xcodeproj/project.pbxproj", "<?xml version='1.0'?>\n<plist><a", 2, "not a valid"),
        ("project.yml", "targets:\n  A: [\n", 2, "never closed"),
        ("Package.swift", "import PackageDescription\nlet a = Package(", 2, "never closed"),
    ],
)
def test_a_broken_manifest_is_reported(path, text, line, cause):
    [fault] = scanned({path: text, "A.swift": "import Kit"}).unreadable
    assert (fault.path, fault.line) == (path, line)
    assert cause in fault.cause


@pytest.mark.parametrize(
    "manifest",
    [
        {
            "project.yml": "targets:\n  App:\n    sources: Phone\n  Kit:\n    sources:\n"
            "      - path: Lib\n        excludes: ['**/Old*']\n"
        },
        {
            "Project.swift": "import ProjectDescription\nlet a = Project(targets: [\n"
            '.target(name: "App", sources: "Phone/**"), .target(name: "Kit", sources: ["Lib/O*"])])'
        },
    ],
)
def test_the_spec_of_a_generated_project(manifest):
    files = manifest | {"Phone/A.swift": USES_KIT, "Lib/Oven.swift": OVEN, "Lib/X/Old.swift": OVEN}
    assert targets("Phone/A.swift", files) == ["Lib/Oven.swift"]


def test_with_no_manifest_an_imported_folder_is_a_module_and_the_rest_one_app():
    files = {
        "Shop/Views/A.swift": USES_KIT + "\nimport Alamofire\nlet b = (Cart(), Hidden(), Fake())",
        "Shared/Cart.swift": "struct Cart {}",
        "Shop/Alamofire/More.swift": "import Alamofire\npublic func more() {}",
        "Modules/Kit/Sources/Oven.swift": OVEN,
        "Modules/Kit/Sources/Hidden.swift": "struct Hidden {}",
        "ShopTests/Fake.swift": "@testable import Shop\nstruct Fake { let a: Cart }",
    }
    assert targets("Shop/Views/A.swift", files) == [
        "Modules/Kit/Sources/Oven.swift",
        "Alamofire",
        "Shared/Cart.swift",
    ]
    assert targets("ShopTests/Fake.swift", files) == ["Shared/Cart.swift"]


def test_with_no_manifest_the_nearer_of_two_namesakes_is_meant():
    files = {"Mac/A.swift": "let a = Theme()", "Shared/A.swift": "let b = Theme()"}
    files |= dict.fromkeys(("Mac/Theme.swift", "Phone/Theme.swift"), "struct Theme {}")
    assert links("Mac/A.swift", files) == [(1, "file", "Mac/Theme.swift")]
    assert links("Shared/A.swift", files) == [(1, "unresolved", "Theme")]


def test_two_apps_keep_their_names_apart():
    files = {"one/Podfile": "", "one/A.swift": "let a = Oven()"}
    assert targets("one/A.swift", files | {"two/Podfile": "", "two/B.swift": OVEN}) == []


def test_a_pod_is_a_module_unless_it_was_installed():
    files = {"Example/Podfile": "", "Example/A.swift": USES_KIT}
    own = {"Kit.podspec": "", "Classes/Oven.swift": OVEN}
    assert targets("Example/A.swift", files | own) == ["Classes/Oven.swift"]
    assert targets("Example/A.swift", files | {"Example/Pods/Kit/Oven.swift": OVEN}) == ["Kit"]


def test_a_model_may_have_the_name_of_a_manifest():
    files = {"Models/Package.swift": "struct Package {}", "A.swift": "let a = Package()"}
    assert targets("A.swift", files) == ["Models/Package.swift"]


@pytest.mark.parametrize(
    ("path", "zone"),
    [
        ("ShopUITests/Robot.swift", "test"),
        ("Shop/CartTests.swift", "test"),
        ("Shop/Strings+Generated.swift", "generated"),
        ("Shop/Guide.docc/Step1.swift", "config"),
        ("Shop/Contests/Prize.swift", "production"),
    ],
)
def test_zones(path, zone):
    assert scanner_of({path: as_bytes("")}).zones.of(path) == zone


@pytest.mark.parametrize("content", ["<date>2020Z</date>", "<date>x</date>", "<key>a</key>"])
def test_a_damaged_project_in_xml_is_reported(content):
    project = f'<?xml version="1.0"?><plist>{content}</plist>'
    [fault] = scanned({"A.xcodeproj/project.pbxproj": project, "a.swift": "import B"}).unreadable
    assert fault.cause.startswith("it is not a valid project")


def test_a_spec_of_xcodegen_is_read_in_utf_16():
    spec = "targets:\n  Kit:\n    sources: one\n  App:\n    sources: two\n"
    files = {"project.yml": spec.encode("utf-16"), "one/a.swift": OVEN, "two/b.swift": USES_KIT}
    assert links("two/b.swift", files) == [(1, "file", "one/a.swift")]
