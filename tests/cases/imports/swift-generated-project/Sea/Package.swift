import PackageDescription

let package = Package(
    name: "Sea",
    targets: [
        .target(name: "Sea", dependencies: ["Moon"], path: "Water", exclude: ["Old"]),
        .target(name: "Moon"),
    ]
)
