import Foundation
import ThereaboutsCore

/// Tells the core the battery's level, which it adds to the answers of contacts who may know it.
@MainActor
final class BatteryLevel {
    /// The relay loop takes many turns in a row, and each would otherwise write the same level again.
    private static let repeatAfter: TimeInterval = 60

    private let runner: AgentRunner
    private let sensors: any Sensors
    private var last: (percent: UInt8, uptime: TimeInterval)?

    init(runner: AgentRunner, sensors: any Sensors) {
        self.runner = runner
        self.sensors = sensors
    }

    func record() async {
        guard let percent = sensors.power.percent else { return }
        let uptime = runner.clock.uptime
        if let last, last.percent == percent, uptime - last.uptime < Self.repeatAfter { return }
        // An error is ignored here, since the agent call that follows fails in the same way and reports it.
        let result: Void? = try? await runner.call { try $0.history().recordBattery(percent: percent, now: $1) }
        if result != nil { last = (percent, uptime) }
    }
}
