import Foundation
import ThereaboutsCore

/// Runs the sensors as the core plans and the owner allows, and records what they report.
@MainActor
final class Recorder {
    /// A visit's arrival that is older than this is treated as unknown, like iOS's "distant past".
    private static let oldestSample: TimeInterval = 30 * 24 * 3600

    var isInForeground = false

    private let runner: AgentRunner
    private let sensors: any Sensors
    private let journal: Journal
    private(set) var plan: SensorPlan?
    private var sampling: Sampling?
    private var misses: UInt32 = 0
    private var lastTracked: Date?
    private var hasCrossedCircle = false

    init(runner: AgentRunner, sensors: any Sensors, battery: BatteryLevel) {
        self.runner = runner
        self.sensors = sensors
        journal = Journal(runner: runner, battery: battery)
    }

    /// The time between rounds, while the app stays running to make them.
    var interval: TimeInterval? {
        guard canTakeFix, let sampling, let plan else { return nil }
        if isInForeground, !plan.isContinuous { return TimeInterval(sampling.interval) }
        if plan.followsTrip { return TimeInterval(sampling.roundEvery) }
        return plan.staysAwake ? TimeInterval(sampling.roundAtRestEvery) : nil
    }

    /// With logging on, or during a call for help.
    private var wantsFixes: Bool { (sampling?.pace ?? .off) != .off }

    private var canTakeFix: Bool {
        wantsFixes && sensors.authorization.allowsFixes(inForeground: isInForeground)
    }

    /// Keeps what an event holds, for the next `review`.
    func note(_ event: SensorEvent) {
        let now = runner.clock.now.time
        let period = (now - Self.oldestSample)...now
        switch event {
        case .moved(let readings): journal.hold(readings.compactMap { $0.fix(during: period) }.map(Sample.fix))
        case .visited(let visit): journal.hold(visit.samples(during: period))
        case .crossedCircle: hasCrossedCircle = true
        case .leftFence, .authorizationChanged: break
        }
        misses = 0
    }

    /// Keeps one useful live update in each planned interval for the next `review`. Returns whether it kept this one.
    func track(_ reading: LocationReading) -> Bool {
        guard plan?.isContinuous == true, let sampling, reading.isUseful else { return false }
        let now = runner.clock.now.time
        let interval = TimeInterval(sampling.interval)
        guard let fix = reading.fix(during: (now - interval)...now) else { return false }
        if let lastTracked, abs(fix.time.timeIntervalSince(lastTracked)) < interval { return false }
        journal.hold([.fix(fix)])
        lastTracked = fix.time
        misses = 0
        return true
    }

    /// Records what waits, and brings the sensors into line with the plan and the access.
    func review() async {
        await journal.flush()
        let battery = sensors.power.battery
        let sampling: Sampling
        do {
            sampling = try await runner.call { try $0.sampling(battery: battery, now: $1) }
        } catch VaultError.locked {
            // The database is locked. A location source must have launched the app, so restart those to get its event.
            return follow(SensorPlan(listeningWith: sensors))
        } catch {
            runner.report(error, "ask how to sample")
            // Nothing can be stored, so stop live updates to save battery. Keep the wakes, so as to try again.
            if let plan, plan.followsTrip || plan.staysAwake { follow(SensorPlan(listeningWith: sensors)) }
            return
        }
        self.sampling = sampling
        follow(wantsFixes ? SensorPlan(sampling, for: sensors, misses: misses) : .off)
        if wantsFixes, !canTakeFix {
            await runner.attempt("record a gap") { try $0.history().recordGap(now: $1) }
        }
    }

    /// Records a fresh fix and the Wi-Fi network, where that is allowed. Without `gps` it follows the plan.
    func takeFix(gps: Bool? = nil) async {
        guard canTakeFix else { return }
        // A coarse fix cannot tell on which side of an edge the phone is.
        let needsGPS = gps ?? (hasCrossedCircle || sampling?.gps == true)
        hasCrossedCircle = false
        let fix = await FreshFix.take(gps: needsGPS, from: sensors, clock: runner.clock)
        if let fix { journal.hold([.fix(fix)]) }
        misses = fix?.isUseful == true ? 0 : misses + 1
        if let network = await sensors.connectedNetwork() {
            journal.hold([.network(WifiScan(time: runner.clock.now.time, accessPoints: [network]))])
        }
        await journal.flush()
    }

    /// Runs the satellites for the relay loop. Each useful reading is recorded as it comes, since an answer waits.
    func tryForFix(within time: TimeInterval) async {
        guard canTakeFix else { return }
        _ = await FreshFix.take(gps: true, from: sensors, clock: runner.clock, within: time) { [journal] fix in
            guard fix.isUseful else { return }
            journal.hold([.fix(fix)])
            await journal.flush()
        }
    }

    private func follow(_ new: SensorPlan) {
        guard new != plan else { return }
        plan = new
        sensors.holdSession(new.monitors)
        sensors.follow(new)
    }
}
