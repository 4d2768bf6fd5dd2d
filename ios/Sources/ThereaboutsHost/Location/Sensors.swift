import Foundation
import ThereaboutsCore

/// Core Location, the Wi-Fi network and the battery, as plain data.
@MainActor
public protocol Sensors: AnyObject {
    var authorization: Authorization { get }
    var power: PowerState { get }

    /// The fence that the system watches. It outlives the process, as the circles do.
    var watchedFence: Circle? { get }
    var watchedCircles: [Circle] { get }

    /// Holds or ends the session without which iOS 18 gives an app in the background no location.
    func holdSession(_ isOn: Bool)

    /// Hands over, from now on, what the system reports of its own accord.
    ///
    /// `tracking` gets the live updates of the plan, which may come every second.
    func start(
        reporting: @escaping @MainActor (SensorEvent) -> Void, tracking: @escaping @MainActor (LocationReading) -> Void)

    /// Starts and stops sources so that just those of `plan` run.
    func follow(_ plan: SensorPlan)

    /// Live updates for as long as the stream is read. The first is often an old one from the system's cache.
    func readings(gps: Bool) -> AsyncStream<LocationReading>

    func connectedNetwork() async -> AccessPoint?
}

/// What wakes the app.
public enum SensorEvent: Sendable {
    /// A significant change.
    case moved([LocationReading])
    case visited(VisitReading)
    case leftFence
    /// The phone has entered or left one of the plan's circles.
    case crossedCircle
    case authorizationChanged
}

public struct PowerState: Sendable {
    private static let lowCharge: Float = 0.2

    let battery: Battery
    /// Nil where it is unknown.
    let percent: UInt8?

    /// `charge` is from 0 to 1, or negative where it is unknown.
    public init(charge: Float, isPluggedIn: Bool, isLowPowerMode: Bool) {
        battery = isLowPowerMode || (!isPluggedIn && (0...Self.lowCharge).contains(charge)) ? .low : .fine
        percent = (0...1).contains(charge) ? UInt8((charge * 100).rounded()) : nil
    }
}
