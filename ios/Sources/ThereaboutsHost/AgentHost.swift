import Foundation
import ThereaboutsCore

/// Runs the agent on a phone that is asleep nearly all the time.
///
/// Whatever wakes the app, the same round follows: take a fix, let the core's relay loop read and answer, notify,
/// and ask to be woken again. An app makes one host as it launches, and keeps it.
@MainActor
public final class AgentHost {
    private static let refreshEvery: TimeInterval = 15 * 60

    /// The way to the agent's own API.
    public private(set) lazy var agent = AgentRunner(folder: folder, system: system) { [weak self] in
        self?.hear($0)
    }

    private(set) lazy var battery = BatteryLevel(runner: agent, sensors: system.sensors)

    let mapRanges = MapRanges()

    private let folder: URL
    let system: SystemServices
    private var observers: [UUID: AsyncStream<Event>.Continuation] = [:]
    private var nextRound: Alarm?
    private var lastRound = Date.distantPast
    private var isListening = false
    /// Nil until this process has caught up once.
    private var catchUpDue: Date?

    private lazy var recorder = Recorder(runner: agent, sensors: system.sensors, battery: battery)
    private lazy var notifier = Notifier(runner: agent, presenter: system.notifications)
    private lazy var reminders = Reminders(runner: agent, presenter: system.notifications)
    private lazy var relay = LoopDriver(runner: agent, background: system.background, battery: battery) {
        [weak self] time in
        await self?.planning.run()
        await self?.recorder.tryForFix(within: time)
    }
    private lazy var round = chore("Wake") { await $0.makeRound() }
    private lazy var planning = chore("Plan the sensors") { await $0.plan() }
    private lazy var notifying = chore("Notify") {
        await $0.notifier.refresh()
        await $0.reminders.scheduleOverdue()
    }
    private lazy var schedulingQuestions = chore("Schedule the questions") { await $0.reminders.scheduleQuestions() }

    /// The install lives in `folder`. Nothing runs until ``start()``.
    public init(folder: URL, system: SystemServices) {
        self.folder = folder
        self.system = system
    }

    /// Call it at every launch: iOS hands over the event that launched the app only once the sensors run again.
    public func start() {
        // The session must start before the database can say whether logging is on. If it is off, the first plan ends
        // the session.
        system.sensors.holdSession(system.sensors.authorization.level == .always)
        system.sensors.start { [weak self] event in
            self?.recorder.note(event)
            // Plan at once, without waiting for a round's fix, since the owner may have withdrawn location access.
            self?.planning.request()
            self?.wake()
        } tracking: { [weak self] reading in
            if self?.recorder.track(reading) == true { self?.planning.request() }
        }
        wake()
    }

    /// Makes a round. Call it when the phone has been unlocked, since the database may not have opened before.
    public func wake() {
        round.request()
    }

    /// Whether the app is on screen. While it is, requests are answered as they come.
    public var isInForeground = false {
        didSet {
            guard isInForeground != oldValue else { return }
            recorder.isInForeground = isInForeground
            listen()
            planning.request()
            wake()
        }
    }

    /// Says that the phone has another way to the internet, or none. Open calls are made afresh, and waits end.
    public func networkChanged(isAvailable: Bool = true) {
        relay.tell(.network(isAvailable: isAvailable))
        if isAvailable { wake() }
    }

    /// Says whether the network costs by the byte, which holds up a map's download. Until then it is taken to.
    public func setNetwork(isMetered: Bool) {
        mapRanges.setMetered(isMetered)
    }

    /// Does a job that the system has launched. `completion` is called once, at expiry at the latest.
    public func perform(_ job: BackgroundJob, completion: @escaping @MainActor (Bool) -> Void) -> ExpiringWork {
        // Schedule the next jobs first, so that they run even if this one is cut short.
        scheduleJobs()
        let work = ExpiringWork()
        work.start(
            { [self] in
                await round.run()
                return job == .processing || isCatchUpDue ? await catchUp() : !Task.isCancelled
            },
            finish: completion
        )
        return work
    }

    /// Does what a button of a notification says, and tells the owner if that fails.
    public func perform(_ action: NoticeAction, about kind: NoticeKind) {
        system.background.protect("Act on a notice") { [self] in
            // "Send once" needs a fresh position now. For a share, the relay loop asks for a fix itself.
            if case .sendOnce = action { await takeFix() }
            do {
                try await agent.call { try $0.mail().actOn(action: action, now: $1) }
                relay.wake()
            } catch {
                await notifier.showFailure(error, of: action, about: kind)
            }
            // iOS removes a notification when its button is pressed, so repost it if its trip or call is still running.
            await notifying.run()
        }
    }

    /// Records a fresh, precise fix if it can, as is worth doing before `sendNow`.
    public func takeFix() async {
        await planning.run()
        await recorder.takeFix(gps: true)
    }

    /// Each change from now on, for an app with screens of its own.
    public func events() -> AsyncStream<Event> {
        let id = UUID()
        let (events, observer) = AsyncStream<Event>.makeStream()
        observers[id] = observer
        observer.onTermination = { [weak self] _ in Task { @MainActor in self?.observers[id] = nil } }
        return events
    }

    private func hear(_ event: Event) {
        relay.wake()
        switch event {
        case .settings: wake()
        case .contacts, .policy:
            planning.request()
            notifying.request()
        // A trip has no event for running out or for entering a quiet zone, so each fix updates its notification.
        case .log, .history: notifying.request()
        case .questions: schedulingQuestions.request()
        case .suggestions, .mail: break
        }
        for observer in observers.values {
            observer.yield(event)
        }
    }

    private func makeRound() async {
        scheduleJobs()
        lastRound = system.clock.now.time
        await agent.attempt("count a wake") { try $0.recordWake(now: $1) }
        await planning.run()
        // Repeat this at each round, since the database may not have been open when the app came on screen.
        listen()
        relay.tell(.collect)
        await recorder.takeFix()
        await relay.finish()
        lastRound = system.clock.now.time
        await planning.run()
        await reminders.putOffWarning(under: recorder.plan ?? .off)
        // On screen the pages choose the questions, so that a card does not change while the owner is answering it.
        if !isInForeground { await reminders.chooseQuestions() }
        await notifying.run()
        await schedulingQuestions.run()
    }

    /// Whether the app stays running, so that a stream to the relay can stay open.
    private var canListen: Bool { isInForeground || recorder.plan?.staysAwake == true }

    private func listen() {
        isListening = canListen
        relay.tell(.listen(isOn: isListening))
    }

    private func plan() async {
        let wasMonitoring = recorder.plan?.monitors == true
        await recorder.review()
        // With logging off, no round follows the end of a call for help. So cancel the "stopped waking" warning here.
        if wasMonitoring, recorder.plan == .off { await reminders.putOffWarning(under: .off) }
        if isListening != canListen { listen() }
        nextRound?.cancel()
        // Count from the last round and not from now, or a stream of events would postpone the next round for ever.
        let start = min(lastRound, system.clock.now.time)
        nextRound = recorder.interval.map { interval in
            system.clock.alarm(at: start + interval) { [weak self] in self?.wake() }
        }
    }

    private var isCatchUpDue: Bool { catchUpDue ?? .distantPast <= system.clock.now.time }

    private func catchUp() async -> Bool {
        do {
            catchUpDue = try await agent.run { agent, now, handle in
                try agent.catchUp(now: now, task: handle)
                return try agent.mail().nextQuestionTime(now: now)
            }
        } catch {
            agent.report(error, "catch up")
            return false
        }
        scheduleJobs()
        await notifying.run()
        return true
    }

    private func scheduleJobs() {
        system.background.schedule(.refresh, notBefore: system.clock.now.time + Self.refreshEvery)
        system.background.schedule(.processing, notBefore: catchUpDue)
    }

    private func chore(_ name: String, _ work: @escaping @MainActor (AgentHost) async -> Void) -> Chore {
        Chore(name, background: system.background) { [weak self] in
            if let self { await work(self) }
        }
    }
}
