import Foundation
import ThereaboutsCore

/// Gives samples to the core, and holds them in memory while it cannot take them, as before the first unlock.
@MainActor
final class Journal {
    static let capacity = 1000

    private let runner: AgentRunner
    private let battery: BatteryLevel
    private var waiting: [Sample] = []

    init(runner: AgentRunner, battery: BatteryLevel) {
        self.runner = runner
        self.battery = battery
    }

    func hold(_ samples: [Sample]) {
        waiting = (waiting + samples).suffix(Self.capacity)
    }

    func flush() async {
        // Recording a fix can send it to a follower.
        if !waiting.isEmpty { await battery.record() }
        while !waiting.isEmpty {
            let sample = waiting.removeFirst()
            do {
                try await runner.call { try sample.record(in: $0, now: $1) }
            } catch {
                runner.report(error, "record a sample")
                // Drop a sample that the core rejects. A retry would fail again, and block the rest.
                if case AgentError.Invalid = error { continue }
                waiting.insert(sample, at: 0)
                return
            }
        }
    }
}
