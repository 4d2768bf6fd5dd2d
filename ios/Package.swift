// swift-tools-version: 6.0
// Generated/ and Sources/ThereaboutsHost/Maps are written by scripts/xcframework on a Mac, and by scripts/check-ios on
// Linux.

import PackageDescription

let package = Package(
    name: "Thereabouts",
    platforms: [.iOS(.v17)],
    products: [
        .library(name: "ThereaboutsCore", targets: ["ThereaboutsCore"]),
        .library(name: "Thereabouts", targets: ["ThereaboutsCore", "ThereaboutsHost", "ThereaboutsSystem"]),
    ],
    targets: [
        .target(
            name: "ThereaboutsCore",
            dependencies: ["ThereaboutsFFI"],
            path: "Generated/Bindings",
            linkerSettings: [
                // SQLCipher takes its random numbers from there.
                .linkedFramework("Security", .when(platforms: [.iOS])),
                .linkedLibrary("thereabouts_mobile", .when(platforms: [.linux])),
            ]
        ),
        .target(name: "ThereaboutsHost", dependencies: ["ThereaboutsCore"], resources: [.copy("Maps")]),
        .target(
            name: "ThereaboutsSystem",
            dependencies: ["ThereaboutsCore", "ThereaboutsHost"],
            resources: [.copy("PrivacyInfo.xcprivacy")],
            // Apple's concurrency annotations change from one SDK to the next, which should warn and not break a build.
            swiftSettings: [.swiftLanguageMode(.v5), .enableUpcomingFeature("StrictConcurrency")]
        ),
        .testTarget(name: "ThereaboutsTests", dependencies: ["ThereaboutsCore", "ThereaboutsHost"]),
    ]
)

#if os(Linux)
package.targets.append(.systemLibrary(name: "ThereaboutsFFI", path: "Generated/Headers"))
#else
package.targets.append(.binaryTarget(name: "ThereaboutsFFI", path: "Generated/ThereaboutsFFI.xcframework"))
#endif
