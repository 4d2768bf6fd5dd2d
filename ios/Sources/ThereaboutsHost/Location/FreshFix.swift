import Foundation
import ThereaboutsCore

/// Runs live updates just long enough for one fix.
@MainActor
enum FreshFix {
    /// A round must fit into the half minute that a woken app gets.
    static let patience: TimeInterval = 8
    /// An older reading is the system's cached one.
    private static let oldest: TimeInterval = 10

    /// The first new reading that is good enough, or else the best that came in time.
    ///
    /// `onBetter` gets each reading that is the best so far.
    static func take(
        gps: Bool, from sensors: any Sensors, clock: any WallClock, within time: TimeInterval = patience,
        onBetter: @escaping @MainActor (Fix) async -> Void = { _ in }
    ) async -> Fix? {
        let earliest = clock.now.time - oldest
        return await clock.within(time) {
            var best: Fix?
            var bestAccuracy = Metres.infinity
            for await reading in sensors.readings(gps: gps) where reading.accuracy <= bestAccuracy {
                guard let fix = reading.fix(during: earliest...max(earliest, clock.now.time)) else { continue }
                best = fix
                bestAccuracy = reading.accuracy
                await onBetter(fix)
                if gps ? isGoodAccuracy(accuracy: bestAccuracy) : reading.isUseful { break }
            }
            return best
        }
    }
}
