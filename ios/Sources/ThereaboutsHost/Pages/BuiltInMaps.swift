import Foundation
import ThereaboutsCore

/// Hands the package's map of the world and its towns to the pages. Call it off the main thread, before `Screens`.
public func loadBuiltInMaps() throws {
    func read(_ name: String) throws -> Data {
        guard let file = Bundle.module.url(forResource: name, withExtension: nil, subdirectory: "Maps") else {
            throw CocoaError(.fileNoSuchFile)
        }
        return try Data(contentsOf: file)
    }
    try ThereaboutsCore.loadBuiltInMaps(world: read("world.pmtiles"), towns: read("towns.bin"))
}
