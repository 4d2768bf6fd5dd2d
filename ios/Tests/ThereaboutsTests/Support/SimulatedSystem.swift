import Foundation
import ThereaboutsCore
import ThereaboutsHost

/// Core Location, as far as its documentation says what it does.
@MainActor
final class SimulatedSensors: Sensors {
    var authorization = Authorization(level: .always, isPrecise: true) {
        didSet { report?(.authorizationChanged) }
    }
    var power = PowerState(charge: 0.8, isPluggedIn: false, isLowPowerMode: false)
    /// Nil where there is no signal.
    var accuracy: Metres? = 10
    var cached: LocationReading?
    var network: AccessPoint?

    private(set) var position = Point.home
    private(set) var plan = SensorPlan.off
    private(set) var hasSession = false
    /// Every fence that a plan has had since the launch.
    private(set) var fencesSinceLaunch: [Circle?] = []
    private(set) var watchedFence: Circle?
    private(set) var watchedCircles: [Circle] = []
    /// For each time that live updates were started, whether with GPS.
    private(set) var looks: [Bool] = []
    private(set) var report: (@MainActor (SensorEvent) -> Void)?
    let openStreams = Shared(0)

    private let clock: ManualClock
    private var track: (@MainActor (LocationReading) -> Void)?
    private var lastSignificant = Point.home

    init(clock: ManualClock) {
        self.clock = clock
    }

    func start(
        reporting: @escaping @MainActor (SensorEvent) -> Void, tracking: @escaping @MainActor (LocationReading) -> Void
    ) {
        report = reporting
        track = tracking
    }

    func follow(_ plan: SensorPlan) {
        self.plan = plan
        watchedFence = plan.fence
        watchedCircles = plan.circles
        fencesSinceLaunch.append(plan.fence)
    }

    func holdSession(_ isOn: Bool) {
        hasSession = isOn
    }

    /// The session and live updates end with the process. Regions do not.
    func endProcess() {
        plan = .off
        hasSession = false
        fencesSinceLaunch = []
    }

    func readings(gps: Bool) -> AsyncStream<LocationReading> {
        looks.append(gps)
        let present = accuracy.map { LocationReading(time: clock.now.time, point: position, accuracy: $0) }
        openStreams.update { $0 += 1 }
        return AsyncStream { stream in
            stream.onTermination = { [openStreams] _ in openStreams.update { $0 -= 1 } }
            for case let reading? in [cached, present] {
                stream.yield(reading)
            }
        }
    }

    func connectedNetwork() async -> AccessPoint? { network }

    /// Moves the phone, which the app hears of only through a source that it has started.
    func move(to point: Point, unnoticed: Bool = false) {
        let before = position
        position = point
        guard !unnoticed, hasSession else { return }
        if plan.followsTrip, let accuracy {
            track?(LocationReading(time: clock.now.time, point: point, accuracy: accuracy))
        }
        if plan.circles.contains(where: { $0.contains(before) != $0.contains(point) }) { report?(.crossedCircle) }
        if let fence = plan.fence, fence.contains(before), !fence.contains(point) { report?(.leftFence) }
        if plan.monitors, lastSignificant.distance(to: point) > 500 {
            lastSignificant = point
            report?(.moved([LocationReading(time: clock.now.time, point: point, accuracy: 65)]))
        }
    }

    func announceVisit(to point: Point, from arrival: Date, until departure: Date, accuracy: Metres = 30) {
        report?(.visited(VisitReading(arrival: arrival, departure: departure, point: point, accuracy: accuracy)))
    }
}

@MainActor
final class SimulatedBackground: BackgroundExecution {
    private(set) var scheduled: [BackgroundJob: Date] = [:]
    private var holds: [UUID: (name: String, onExpiry: @MainActor () -> Void)] = [:]

    var canSuspend: Bool { holds.isEmpty }
    /// The names of all that holds off suspension.
    var reasons: [String] { holds.values.map(\.name) }

    func postponeSuspension(for name: String, onExpiry: @escaping @MainActor () -> Void) -> @MainActor () -> Void {
        let id = UUID()
        holds[id] = (name, onExpiry)
        return { precondition(self.holds.removeValue(forKey: id) != nil, "\(name) ended twice") }
    }

    func schedule(_ job: BackgroundJob, notBefore time: Date?) {
        scheduled[job] = time ?? .distantPast
    }

    func expire() {
        for hold in holds.values {
            hold.onExpiry()
        }
    }
}

@MainActor
final class SimulatedNotifications: NotificationPresenter {
    private(set) var shown: [LocalNotification] = []
    /// Every notification that was given, including those that were replaced or removed since.
    private(set) var given: [LocalNotification] = []
    private var scheduled: [String: (LocalNotification, Date)] = [:]

    func show(_ notification: LocalNotification) async {
        shown = shown.filter { $0.identifier != notification.identifier } + [notification]
        given.append(notification)
    }

    func schedule(_ notification: LocalNotification, at time: Date) async {
        scheduled[notification.identifier] = (notification, time)
    }

    func unschedule(_ identifier: String) {
        scheduled[identifier] = nil
    }

    /// Shows what is due by `time`, which needs no running app.
    func deliver(dueBy time: Date) async {
        for (identifier, (notification, due)) in scheduled where due <= time {
            unschedule(identifier)
            await show(notification)
        }
    }

    func remove(_ identifier: String) {
        unschedule(identifier)
        shown.removeAll { $0.identifier == identifier }
    }

    func identifiersOnShow() async -> Set<String> { Set(shown.map(\.identifier)) }
}

struct SimulatedVault: Vault {
    let key = Shared<Data?>(nil)
    let failure = Shared<VaultError?>(nil)
    let keptOutOfBackups = Shared<[URL]>([])

    func readKey() throws -> Data? {
        if let failure = failure.value { throw failure }
        return key.value
    }

    func addKey(_ new: Data) throws {
        precondition(key.value == nil, "a key was replaced")
        key.update { $0 = new }
    }

    func prepare(_ folder: URL) throws {
        keptOutOfBackups.update { $0.append(folder) }
    }
}

extension Circle {
    fileprivate func contains(_ other: Point) -> Bool { point.distance(to: other) <= radius }
}

extension Point {
    static let home = Point(lat: 52.5200, lon: 13.4050)
    /// 3 km north of home.
    static let office = Point(lat: 52.5470, lon: 13.4050)
    /// 3 km east of the office.
    static let clinic = Point(lat: 52.5470, lon: 13.4494)

    /// Good enough within one town.
    func distance(to other: Point) -> Metres {
        111_195 * hypot(lat - other.lat, (lon - other.lon) * cos(lat * .pi / 180))
    }
}
