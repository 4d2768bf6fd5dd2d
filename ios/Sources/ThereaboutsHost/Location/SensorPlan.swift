import ThereaboutsCore

/// Which of Core Location's sources should run: the core's plan, as far as the owner has allowed access.
public struct SensorPlan: Equatable, Sendable {
    public static let off = SensorPlan()

    /// Visits and significant changes, which cost next to nothing and relaunch the app.
    public private(set) var monitors = false
    /// Coarse live updates, under which the app keeps running and can take a fix whenever one is due.
    public private(set) var followsTrip = false
    /// Whether those updates are by GPS, and are themselves recorded.
    public private(set) var isContinuous = false
    /// The roughest live updates, which run only so that the app is not suspended and its stream stays open.
    public private(set) var staysAwake = false
    /// A circle whose exit wakes the app. Significant changes alone come only after 500 m or more.
    public private(set) var fence: Circle?
    /// Circles whose edge wakes the app, on the way in and on the way out.
    public private(set) var circles: [Circle] = []
}

extension SensorPlan {
    /// The plan for a phone that is logging but cannot read its database. It only listens.
    ///
    /// It keeps the regions of an earlier launch, since one of them may have caused this launch and not yet delivered
    /// its event.
    @MainActor
    init(listeningWith sensors: any Sensors) {
        guard sensors.authorization.level == .always else { return }
        monitors = true
        guard sensors.authorization.isPrecise else { return }
        fence = sensors.watchedFence
        circles = sensors.watchedCircles
    }

    /// The plan for a phone that is logging, and has tried `misses` times in a row for a useful fix.
    @MainActor
    init(_ sampling: Sampling, for sensors: any Sensors, misses: UInt32) {
        self.init(listeningWith: sensors)
        guard monitors, sensors.authorization.isPrecise else { return }
        circles = sampling.circles
        staysAwake = sampling.staysAwake
        fence = sampling.fence ?? fence
        followsTrip = sampling.pace != .still && misses < sampling.giveUpAfter ?? .max
        isContinuous = followsTrip && sampling.pace == .continuous
    }
}
